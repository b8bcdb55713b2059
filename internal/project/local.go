package project

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/vfs"
)

const localName = "local"

// local is what one machine knows.
type local struct {
	GameDir string               `json:"game_dir"`
	Hashes  map[string]knownHash `json:"hashes"` // by path on disk
}

func (p *Project) saveLocal(t task.Task) {
	if p.tried {
		return
	}

	maps.DeleteFunc(p.local.Hashes, func(path string, _ knownHash) bool { return digest.StampOf(path) == digest.Stamp{} })
	if err := p.WriteCache(localName, p.local); err != nil {
		t.Warnf("the game's folder cannot be remembered: %v", err)
	}
}

// knownHashesMu guards local.Hashes while files are hashed side by side.
var knownHashesMu sync.Mutex

// A knownHash is one that this machine has taken of a file.
type knownHash struct {
	Witness digest.Witness `json:"witness"`
	// Of is a hash of the words that say which parts of the file were read.
	Of  string `json:"of"`
	Sum string `json:"sum"`
}

// remembered calls hash only if the file may have been written since the last time.
func (p *Project) remembered(f *vfs.File, parts string, hash func() (string, error)) (string, error) {
	witness, settled := digest.PatientWitnessOf(f.Disk)
	now := knownHash{Witness: witness, Of: digest.Bytes([]byte(parts))}

	knownHashesMu.Lock()
	known := p.local.Hashes[f.Disk]
	knownHashesMu.Unlock()
	if known.Witness == now.Witness && known.Of == now.Of {
		return known.Sum, nil
	}

	sum, err := hash()
	if err != nil || !settled {
		return sum, err
	}

	knownHashesMu.Lock()
	defer knownHashesMu.Unlock()
	if p.local.Hashes == nil {
		p.local.Hashes = map[string]knownHash{}
	}
	now.Sum = sum
	p.local.Hashes[f.Disk] = now
	return sum, nil
}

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
	path := p.LocalPath(name + ".json")
	if err == nil && !holds(path, data) {
		return safefile.WriteBytes(path, data)
	}
	return err
}

const builtName = "built"

// RememberBuilt notes the hash of a file that the project has made.
func (p *Project) RememberBuilt(hash string) {
	const remembered = 500
	hashes := p.builtHashes()
	if !slices.Contains(hashes, hash) {
		// The error is dropped, since a build itself warns of a cache that fails.
		_ = p.WriteCache(builtName, append(hashes[max(len(hashes)-remembered, 0):], hash))
	}
}

// builtHashes returns what RememberBuilt has noted.
func (p *Project) builtHashes() (hashes []string) {
	p.ReadCache(builtName, &hashes)
	return hashes
}

// QuicklyHashed bounds the outputs that are remembered. Hashing larger ones would double
// the time of a build, and a sync has other signs of those.
const QuicklyHashed = 64 << 20

// WasBuilt reports whether a file in the game's folder is the output of a build.
func (p *Project) WasBuilt(t task.Task, f *vfs.File) bool {
	built := p.builtHashes()
	if f.Size >= QuicklyHashed || len(built) == 0 {
		return false
	}
	hash, err := digest.File(t.Quiet(), f.Disk)
	return err == nil && slices.Contains(built, hash)
}
