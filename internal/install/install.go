package install

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/patch"
)

// Options tune Install.
type Options struct {
	// Allow asks the player whether the patch may add or change these programs.
	// Nil means no.
	Allow func(programs []string) bool
	// Winner settles conflicts with installed patches. Without one, Install
	// returns them as an error of the type Conflicts.
	Winner Winner
}

// Install installs, repairs or updates a patch.
func Install(t task.Task, dir string, p *patch.Patch, o Options) (Installed, error) {
	result := Installed{Name: p.Name, Version: p.Version, Written: listed(), Kept: listed(), Restored: listed(), LastStep: p.LastStep()}
	if !holdsState(dir) && !looksRight(dir, p.Manifest) {
		if _, err := os.Stat(dir); err != nil {
			return result, err
		}
		required, _ := p.Requires()
		if len(required) > 0 {
			return result, fmt.Errorf("%s has no %s, so it is not the folder of the game that this patch is for", dir, required[0])
		}
	}

	kept, err := changeGame(t, dir, p.Name, func(v *survey) error { return v.install(p, o, &result) })
	result.KeptOriginals = kept
	return result, err
}

// changeGame runs a job that may change the game, and returns the originals that it has set aside.
func changeGame(t task.Task, dir, replaced string, job func(v *survey) error) ([]KeptOriginal, error) {
	earlier := keptIn(dir)
	err := inSession(t, dir, func(s *session) error { return s.inSurvey(replaced, job) })
	return slices.DeleteFunc(keptIn(dir), func(k KeptOriginal) bool { return slices.Contains(earlier, k) }), err
}

func (v *survey) install(p *patch.Patch, o Options, result *Installed) error {
	l, err := v.layerFor(p)
	if err != nil {
		return err
	}

	// A newer version takes the place of the older one.
	earlier := v.indexOf(p.Name)
	switch {
	case earlier >= 0:
		v.layers[earlier] = l
	case len(v.layers) >= limits.Patches:
		return fmt.Errorf("the game has the limit of %d patches already; uninstall one", limits.Patches)
	default:
		v.layers = append(v.layers, l)
	}

	if err := v.adoptAll(); err != nil {
		return err
	}
	result.Conflicts, err = v.rank(l, earlier >= 0, o.Winner)
	if err != nil {
		return err
	}
	if err := v.stack(); err != nil {
		return err
	}
	if err := v.askAboutPrograms(l, o.Allow); err != nil {
		return err
	}

	hidden := v.hidden(l)
	s, err := v.settle()
	if err != nil {
		return err
	}

	result.Written, result.Restored = listed(s.written), listed(s.restored, s.deleted)
	result.Skipped, result.Hidden = l.lacking(), hidden
	slices.Sort(s.kept)
	for _, f := range s.next.Patches[v.indexOf(p.Name)].Files {
		if _, kept := slices.BinarySearch(s.kept, f.Path); kept {
			result.Kept = append(result.Kept, f.Path)
		}
	}
	return nil
}

// layerFor returns the layer of a patch that is to go in, all of which must suit the game.
func (v *survey) layerFor(p *patch.Patch) (l *layer, err error) {
	l = &layer{installedPatch: installedPatch{Name: p.Name, Version: p.Version, ID: p.ID}}
	if i := v.indexOf(p.Name); i >= 0 {
		l.Files, l.Rivals = v.layers[i].Files, v.layers[i].Rivals

		// The game's copy of a patch of format 1 fits more games than the patch itself.
		if v.layers[i].ID == p.ID {
			l.Needs = v.layers[i].Needs
			l.patch = v.openCopy(p.ID, patch.Open)
		}
	}

	if l.patch == nil {
		l.unsaved = true
		l.patch, err = v.originals.Upgrade(p)
	}
	if err == nil {
		err = v.fit(l)
	} else {
		err = l.noteMisfits(err)
	}

	switch {
	case err != nil:
		return nil, errors.Join(err, errUnchanged)
	case len(l.misfits) > 0:
		return nil, OtherVersion.errorf("the patch does not fit the game in %s: %s; %w; let the store verify the game's files, which removes other mods, or get the patch for this version of the game",
			v.root.Name(), task.FirstFew(l.problems()), errUnchanged)
	case len(l.changes()) == 0 && len(l.lacking()) > 0:
		return nil, OtherVersion.errorf("%s has none of the files that the patch is for: %s", v.root.Name(), task.FirstFew(l.lacking()))
	}
	return l, nil
}

// rank returns the conflicts of a layer with the others, and moves it above or
// below them. An update keeps its place towards those that it has met before.
func (v *survey) rank(l *layer, isUpdate bool, winner Winner) (Conflicts, error) {
	if err := v.fitAll(); err != nil {
		return nil, err
	}

	var all, unsettled Conflicts
	var rivals []string
	for _, other := range v.layers {
		if other == l {
			continue
		}

		conflicts := conflictsOf(l, other)
		if len(conflicts) == 0 {
			continue
		}

		all, rivals = append(all, conflicts...), append(rivals, other.Name)
		if !isUpdate || !l.hasMet(other) && !other.hasMet(l) {
			unsettled = append(unsettled, conflicts...)
		}
	}
	l.Rivals = rivals

	switch {
	case len(all) > 0 && winner == NewWins:
		v.move(l, len(v.layers)-1)
	case len(all) > 0 && winner == InstalledWins:
		v.move(l, 0)
	case len(unsettled) > 0:
		return all, remedy.ChooseWinner.For(unsettled)
	}
	return all, nil
}

func conflictsOf(l, other *layer) (conflicts Conflicts) {
	_, lost := patch.Stack(l.changes(), other.changes())
	for _, loss := range lost {
		conflicts = append(conflicts, Conflict{Entry: loss.Path(), Patch: l.Name, Other: other.Name})
	}
	return conflicts
}

func (l *layer) hasMet(other *layer) bool {
	return slices.ContainsFunc(l.Rivals, func(name string) bool { return sameName(name, other.Name) })
}

// move gives a layer another index.
func (v *survey) move(l *layer, to int) {
	others := slices.DeleteFunc(v.layers, func(other *layer) bool { return other == l })
	v.layers = slices.Insert(others, to, l)
}
