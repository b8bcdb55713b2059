package project

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"slices"

	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
)

// write stores files by slash path, all or none, and leaves alone those that
// already hold their content. It returns how many it wrote.
func (p *Project) write(t task.Task, files map[string][]byte) (int, error) {
	return p.writeWith(t, files, nil)
}

// writeWith is write with further files, which are new. Each is made only when its
// turn comes, so that all need not be in memory.
func (p *Project) writeWith(t task.Task, files map[string][]byte, fresh map[string]func() []byte) (int, error) {
	changed := slices.DeleteFunc(slices.Collect(maps.Keys(files)), func(name string) bool {
		return holds(p.Path(name), files[name])
	})
	changed = slices.AppendSeq(changed, maps.Keys(fresh))
	if len(changed) == 0 {
		return 0, nil
	}

	tree, err := safefile.NewTree(p.Dir)
	if err != nil {
		return 0, err
	}
	defer tree.Discard()

	if err := parallel.Each(len(changed), func(i int) error {
		data, made := files[changed[i]]
		if !made {
			data = fresh[changed[i]]()
		}
		return errors.Join(t.Err(), tree.WriteBytes(changed[i], data))
	}); err != nil {
		return 0, err
	}
	return len(changed), tree.Commit()
}

// holds reports whether the file at path has exactly this content.
func holds(path string, data []byte) bool {
	old, err := os.ReadFile(path)
	return err == nil && bytes.Equal(old, data)
}

// writeCatalogs stores catalogs that were changed in memory, all or none.
func (p *Project) writeCatalogs(t task.Task, catalogs ...*Catalog) error {
	files := map[string][]byte{}
	for _, c := range catalogs {
		files[c.Name] = c.file.Bytes()
	}

	// The history comes first, so that a crash between the two loses no text. A fault in it must not stop the work.
	if err := parallel.All(t, len(catalogs), func(i int) error { return p.writeHistory(catalogs[i]) }); err != nil {
		t.Warnf("earlier versions cannot be kept: %w", err)
	}

	_, err := p.write(t, files)
	return err
}
