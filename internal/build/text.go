package build

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/vfs"
)

// translate checks the text and puts it into the scripts, those among the assets too.
func (b *builder) translate(assets []*asset) error {
	copies, err := b.shadowedScripts()
	if err != nil {
		return err
	}

	chapters := b.chapters(copies)
	if err := b.useModded(assets, chapters); err != nil {
		return err
	}

	names, namesErr := b.readNames()
	results := make([]translated, len(chapters))
	err = parallel.All(b.t, len(chapters), func(i int) (err error) {
		results[i], err = b.translateChapter(chapters[i], names.lines)
		return err
	})

	err = errors.Join(namesErr, err)
	if err != nil {
		return cmp.Or(b.t.Err(), explain(err, names.lines))
	}
	b.Fuzzy, b.Warnings = names.fuzzy, names.warnings
	return b.gather(chapters, results, names.lines)
}

// shadowedScripts returns the copies that other archives hide, if some players get them.
func (b *builder) shadowedScripts() ([]*game.Script, error) {
	if !b.game.Profile.Engine.Archives.HiddenCopiesPlayed || b.Override {
		return nil, nil
	}
	copies, err := game.ParseFiles(b.t, nil, b.game.Shadowed, game.ScriptOptions{Game: b.game.Profile})
	if err != nil {
		return nil, err
	}
	return copies.Scripts, copies.Recognise(b.t)
}

// chapters sorts the scripts by catalog. One that has only names has none.
func (b *builder) chapters(copies []*game.Script) (chapters []*chapter) {
	byPath := map[string]*chapter{}
	at := func(path string) *chapter {
		if byPath[path] == nil {
			byPath[path] = &chapter{path: path}
			chapters = append(chapters, byPath[path])
		}
		return byPath[path]
	}

	for i, locked := range b.project.Lock.Scripts {
		if locked.Path != game.NamesPath {
			at(locked.Path).catalog = &b.project.Lock.Scripts[i]
		}
	}

	for _, s := range b.game.Set.Scripts {
		c := at(s.CatalogPath())
		c.scripts = append(c.scripts, s)
	}

	for _, s := range copies {
		c := at(s.CatalogPath())
		c.copies = append(c.copies, s)
	}
	return chapters
}

func (b *builder) readNames() (checked, error) {
	for _, locked := range b.project.Lock.Scripts {
		if locked.Path == game.NamesPath && !b.Pseudo {
			data, err := b.project.CatalogBytes(b.tag, locked)
			if err != nil {
				return checked{}, badCatalog{err}
			}
			return b.check(locked, data)
		}
	}
	return checked{}, nil
}

// gather takes the chapters' results into the build.
func (b *builder) gather(chapters []*chapter, results []translated, names translations) error {
	files, changedNames, shippedNames := map[*vfs.File][]byte{}, map[string]bool{}, map[string]bool{}
	for i, result := range results {
		c, changed := chapters[i], false
		for k, s := range slices.Concat(c.scripts, c.copies) {
			if data := result.Files[k]; len(data) > 0 {
				b.replace(s.File, binio.MemoryFile(s.File.Name, data))
				files[s.File], changed = data, changed || k < len(c.scripts)
			}
		}

		if changed {
			b.Scripts++
		}
		if !result.reused {
			b.Redone++
		}

		b.Lines, b.Fuzzy, b.Warnings = b.Lines+result.Lines, b.Fuzzy+result.Fuzzy, b.Warnings+result.Warnings
		for id := range result.Names {
			shippedNames[id] = true
		}

		for _, id := range result.ChangedNames {
			changedNames[id] = true
		}

		for _, char := range result.Chars {
			b.alphabet[char] = true
		}

		for _, warning := range result.OfMods {
			b.t.Warnf("%s", warning)
		}
	}

	b.Lines += len(changedNames)
	inOrder := make([][]byte, len(b.game.Set.Scripts))
	for i, s := range b.game.Set.Scripts {
		inOrder[i] = files[s.File]
	}
	b.game.Set.WarnIfGrown(b.t, inOrder)
	return names.locate(names.unused(func(id string) bool { return shippedNames[id] }))
}

// explain keeps the errors that the team should see first: those of reading or
// else those of check, from which the others may follow.
func explain(err error, names translations) error {
	var unread, found []error
	for _, err := range fault.Split(err) {
		if bad, ok := errors.AsType[badCatalog](err); ok {
			unread = append(unread, bad.error)
		} else if _, ok := errors.AsType[badLine](err); ok {
			found = append(found, err)
		}
	}

	switch {
	case len(unread) > 0:
		return errors.Join(unread...)
	case len(found) > 0:
		return errors.Join(append(found, fmt.Errorf("nothing was built, because of %s; mend each line, or mark it fuzzy to leave it out", task.Count(len(found), "error")))...)
	}
	return names.locate(err)
}
