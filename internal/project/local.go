package project

import (
	"encoding/json"
	"os"
	"slices"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/parallel"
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

type knownHash struct {
	digest.Stamp
	SHA256 string `json:"sha256"`
}

func (p *Project) saveLocal(t task.Task) {
	if p.tried {
		return
	}
	if err := p.WriteCache(localName, p.local); err != nil {
		t.Warnf("the game's folder cannot be remembered: %v", err)
	}
}

// hash reads only the files that were written since they were last hashed.
func (p *Project) hash(t task.Task, files []*vfs.File) ([]Original, error) {
	known := make([]knownHash, len(files))
	var unread int64
	for i, f := range files {
		known[i].Stamp = digest.StampOf(f.Disk)
		if p.local.Hashes[f.Disk].Stamp == known[i].Stamp {
			known[i] = p.local.Hashes[f.Disk]
		} else {
			unread += f.Size
		}
	}

	t.Begin("hashing the game", unread)
	if err := parallel.Each(len(files), func(i int) (err error) {
		if known[i].SHA256 == "" {
			known[i].SHA256, err = digest.File(t, files[i].Disk)
		}
		return err
	}); err != nil {
		return nil, err
	}

	originals := make([]Original, len(files))
	p.local.Hashes = map[string]knownHash{}
	for i, f := range files {
		originals[i] = Original{f.Path, f.Size, known[i].SHA256}
		p.local.Hashes[f.Disk] = known[i]
	}
	return originals, nil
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
	hashes := p.BuiltHashes()
	if !slices.Contains(hashes, hash) {
		// The error is dropped, since a build itself warns of a cache that fails.
		_ = p.WriteCache(builtName, append(hashes[max(len(hashes)-remembered, 0):], hash))
	}
}

// BuiltHashes returns what RememberBuilt has noted.
func (p *Project) BuiltHashes() (hashes []string) {
	p.ReadCache(builtName, &hashes)
	return hashes
}
