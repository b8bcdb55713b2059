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

	groups := b.groupScripts(copies)
	if err := b.useScriptAssets(assets, groups); err != nil {
		return err
	}

	names, namesErr := b.readNames()
	results := make([]groupResult, len(groups))
	err = parallel.All(b.t, len(groups), func(i int) (err error) {
		results[i], err = b.translateGroup(groups[i], names.lines)
		return err
	})
	b.groups.Save()
	if err := errors.Join(namesErr, err); err != nil {
		return cmp.Or(b.t.Err(), explain(err, names.lines))
	}

	b.Fuzzy, b.Result.Drafts, b.Warnings = names.fuzzy, len(names.drafts), names.warnings+len(b.lettering.Findings)
	return b.gather(groups, results, names.lines)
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
	if err := copies.Recognise(b.t); err != nil {
		return nil, err
	}

	copies.LinkTo(b.game.Set)
	return copies.Scripts, nil
}

// groupScripts sorts the scripts by catalog. One that has only names has none.
func (b *builder) groupScripts(copies []*game.Script) (groups []*scriptGroup) {
	byPath := map[string]*scriptGroup{}
	at := func(path string) *scriptGroup {
		if byPath[path] == nil {
			byPath[path] = &scriptGroup{path: path}
			groups = append(groups, byPath[path])
		}
		return byPath[path]
	}

	for i, locked := range b.project.Lock.Scripts {
		if locked.Path != game.NamesPath {
			at(locked.Path).catalog = &b.project.Lock.Scripts[i]
		}
	}

	for _, s := range b.game.Set.Scripts {
		group := at(s.CatalogPath())
		if group.takes(s) {
			group.scripts = append(group.scripts, s)
		}
	}
	for _, s := range copies {
		group := at(s.CatalogPath())
		sameFormat := func(winner *game.Script) bool { return winner.Format == s.Format }
		if s.Format.Names == "" || slices.ContainsFunc(group.scripts, sameFormat) {
			group.copies = append(group.copies, s)
		}
	}
	return groups
}

// takes leaves out a file that goes by its name, if the lock was made before its
// format was known. Until a sync, the project then builds as it always did.
func (group *scriptGroup) takes(s *game.Script) bool {
	if s.Format.Names == "" {
		return true
	}
	return group.catalog != nil && slices.ContainsFunc(s.Lines(), group.catalog.Has)
}

func (b *builder) readNames() (checkedCatalog, error) {
	for _, locked := range b.project.Lock.Scripts {
		if locked.Path == game.NamesPath {
			data, err := b.readCatalog(&locked)
			if err != nil {
				return checkedCatalog{}, err
			}
			return b.check(&locked, data, nil)
		}
	}
	return checkedCatalog{}, nil
}

// gather takes the groups' results into the build.
func (b *builder) gather(groups []*scriptGroup, results []groupResult, names translations) error {
	files := map[*vfs.File][]byte{}
	usedNames := map[string]bool{}
	var changedNames []string
	shown := 0
	for i, group := range groups {
		result := results[i]
		for k, s := range slices.Concat(group.scripts, group.copies) {
			if built := result.Files[k]; len(built.Data) > 0 {
				b.putScript(s.File, built)
				files[s.File] = built.Data
			}
		}

		if slices.ContainsFunc(group.scripts, func(s *game.Script) bool { return files[s.File] != nil }) {
			b.Scripts++
		}
		if !result.reused {
			b.Redone++
		}
		shown = max(shown, result.Shown)
		b.Lines += result.Lines
		b.Fuzzy += result.Fuzzy
		b.Result.Drafts += result.Drafts
		b.Warnings += result.Warnings

		for id := range result.Names {
			usedNames[id] = true
		}
		changedNames = append(changedNames, result.ChangedNames...)
		for _, char := range result.Chars {
			b.alphabet[char] = true
		}
		for _, cause := range result.Refusals {
			b.t.Warnf("drafts of %s were left out: %s", group.path, cause)
		}
		for _, warning := range result.ModWarnings {
			b.t.Warnf("%s", warning)
		}
	}

	if shown < len(b.specimen) {
		b.t.Warnf("no script has room to show more than %d of the %d new letters", shown, len(b.specimen))
	}

	// A name counts as one line, however many scripts have it.
	slices.Sort(changedNames)
	b.Lines += len(slices.Compact(changedNames))

	inOrder := make([][]byte, len(b.game.Set.Scripts))
	for i, s := range b.game.Set.Scripts {
		inOrder[i] = files[s.File]
	}
	b.game.Set.WarnIfGrown(b.t, inOrder)

	return names.locate(names.unused(usedNames))
}

// putScript takes a translated script. One that is new to the game is added later, as its asset.
func (b *builder) putScript(f *vfs.File, built builtScript) {
	content := binio.MemoryFile(f.Name, built.Data)
	if a := b.assetOf[f]; a != nil && a.file == nil {
		a.content = content
		return
	}
	b.replace(f, content, built.Hash)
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
		return errors.Join(append(found, fmt.Errorf("nothing was built, because of %s; mend each line, or mark it as a draft to leave it out", task.Count(len(found), "error")))...)
	}
	return names.locate(err)
}
