package project

// This file keeps what was made of each PO file, so that only edited ones are read again.

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/memo"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
)

// SettingsKey hashes all that bears on every line of a language. It leaves out the table
// of letters, which a build writes, so a step that needs the codes has those in its own key.
//
// Take it before reading a font or the glossary. Otherwise, what is made of an old one
// could be kept under the key of a new one that was saved meanwhile.
func (p *Project) SettingsKey(tag string) string {
	parts := []string{p.configKey, p.lockKey}
	for _, name := range p.SettingsFiles(tag) {
		if name == LettersName(tag) {
			continue
		}
		parts = append(parts, name, contentKey(p.Path(name)))

		// A setting may name a folder, such as that of a font's members.
		members, _ := os.ReadDir(p.Path(name))
		for _, member := range members {
			parts = append(parts, member.Name(), contentKey(filepath.Join(p.Path(name), member.Name())))
		}
	}
	return memo.Key(parts)
}

// contentKey stands for a file's content. It does not read a large one, such as a Chinese font.
func contentKey(path string) string {
	const large = 2 << 20
	if digest.StampOf(path).Size > large {
		return string(digest.KeyOf(path))
	}

	data, _ := os.ReadFile(path) // The job tells of a file that cannot be read.
	return digest.Bytes(data)
}

// StepsDir returns the folder for one kind of result, such as "scripts". Any may be deleted.
func (p *Project) StepsDir(tag, kind string) string {
	return p.LocalPath("steps/" + tag + "." + kind)
}

// openTable returns nil for a project that is only tried, since that stores nothing.
func openTable[T any](p *Project, tag, kind string, salt ...any) *memo.Table[T] {
	if p.tried {
		return nil
	}
	return memo.OpenTable[T](p.StepsDir(tag, kind), salt)
}

// fromCatalogs returns what keep makes of each of a language's files, so that they need
// not all be in memory. It takes what it can from earlier, which may be nil. Beside an
// error, it has the results of the files that could be read.
func fromCatalogs[T any](t task.Task, p *Project, tag string, earlier *memo.Table[*T], keep func(*Catalog) *T) ([]*T, error) {
	if err := p.RequireText(tag); err != nil {
		return nil, err
	}
	defer earlier.Save()

	kept := make([]*T, len(p.Lock.Scripts))
	err := parallel.All(t, len(kept), func(i int) (err error) {
		script := p.Lock.Scripts[i]
		kept[i], _, err = earlier.Do(memo.Step[*T]{
			Name: script.Path,
			Path: p.Path(CatalogName(tag, script.Path)),
			Read: func() ([]byte, error) { return p.CatalogBytes(tag, script) },
			Compute: func(data []byte) (*T, error) {
				c, err := ParseCatalog(tag, script, data)
				if err != nil {
					return nil, err
				}
				return keep(c), nil
			},
		})
		return err
	})
	return slices.DeleteFunc(kept, func(one *T) bool { return one == nil }), err
}
