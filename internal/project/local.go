package project

import (
	"encoding/json"
	"os"
	"slices"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/catalog"
)

const localName = "local"

// local is what one machine knows.
type local struct {
	GameDir string               `json:"game_dir"`
	Hashes  map[string]knownHash `json:"hashes"` // by path on disk
}

type knownHash struct {
	digest.Stamp
	SHA256 string `json:"sha256"`
}

func (p *Project) readLocal() { p.ReadCache(localName, &p.local) }

// makeLocalDir makes the folder ignore itself, whatever the project's own
// .gitignore says.
func (p *Project) makeLocalDir() error {
	ignore := p.Path(localDir + "/.gitignore")
	if _, err := os.Stat(ignore); err == nil {
		return nil
	}
	return safefile.WriteBytes(ignore, []byte("*\n"))
}

// LocalPath returns a path in the folder that the team does not share.
func (p *Project) LocalPath(name string) string { return p.Path(localDir + "/" + name) }

// ReadCache fills value as far as it can: all in a cache can be found again.
func (p *Project) ReadCache(name string, value any) {
	if data, err := os.ReadFile(p.LocalPath(name + ".json")); err == nil {
		_ = json.Unmarshal(data, value)
	}
}

// WriteCache stores a value for ReadCache.
func (p *Project) WriteCache(name string, value any) error {
	data, err := catalog.MarshalJSON(value)
	if path := p.LocalPath(name + ".json"); err == nil && !holds(path, data) {
		return safefile.WriteBytes(path, data)
	}
	return err
}

const builtName = "built"

// RememberBuilt notes the hash of a file that the project has made.
func (p *Project) RememberBuilt(hash string) {
	const remembered = 500
	if hashes := p.BuiltHashes(); !slices.Contains(hashes, hash) {
		_ = p.WriteCache(builtName, append(hashes[max(len(hashes)-remembered, 0):], hash)) // a build says if caches fail
	}
}

// BuiltHashes returns what RememberBuilt has noted.
func (p *Project) BuiltHashes() (hashes []string) {
	p.ReadCache(builtName, &hashes)
	return hashes
}
