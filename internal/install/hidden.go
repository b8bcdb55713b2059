package install

import (
	"os"
	"path"
	"slices"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/patch"
)

// hidden lists the changes of a patch that the game does not show.
func (v *survey) hidden(l *layer) (hidden []Hidden) {
	if l.patch == nil {
		return nil
	}

	lost := map[string]bool{}
	for _, loss := range l.lost {
		lost[loss.Path()] = true
		hidden = append(hidden, Hidden{Entry: loss.Path(), Patch: loss.To.Name})
	}

	for _, f := range l.patch.Files {
		part := l.parts[f.Path]
		for _, c := range part.Blocked {
			hidden = append(hidden, Hidden{Entry: c.Path(), Archive: c.File})
		}
		if len(part.Changes) == 0 || part.Changes[0].Entry == "" {
			continue
		}

		for _, above := range v.archivesAbove(f.Path) {
			holds := v.unpatchedEntries(above)
			for _, c := range part.Changes {
				if !c.Removes() && !lost[c.Path()] && holds(c.Entry) {
					lost[c.Path()] = true
					hidden = append(hidden, Hidden{Entry: c.Path(), Archive: above})
				}
			}
		}
	}
	return hidden
}

// archivesAbove lists those that the game prefers to an archive, the winner first.
func (v *survey) archivesAbove(archive string) (above []string) {
	folder := path.Dir(v.places[names.Fold(archive)].path)
	entries, _ := os.ReadDir(v.where(folder)) // The folder of a new archive may not be there yet.
	for _, entry := range entries {
		if name := path.Join(folder, entry.Name()); !entry.IsDir() && patch.Outranks(name, archive) {
			above = append(above, name)
		}
	}

	slices.SortStableFunc(above, func(a, b string) int {
		if patch.Outranks(a, b) {
			return -1
		}
		return 1
	})
	return above
}

// unpatchedEntries tells which entries an archive holds that no patch changes.
// Contests between patches have been settled by patch.Stack.
func (v *survey) unpatchedEntries(archive string) (holds func(entry string) bool) {
	has, err := v.originals.Entries(archive)
	if err != nil {
		v.task.Warnf("%v; so it is not known whether that hides any of a patch", err)
		return func(string) bool { return false }
	}

	changed := map[string]bool{}
	for _, c := range v.places[names.Fold(archive)].changes {
		changed[names.Fold(c.Entry)] = true
	}

	// A change with no entry makes the whole archive.
	return func(entry string) bool { return !changed[""] && !changed[names.Fold(entry)] && has(entry) }
}
