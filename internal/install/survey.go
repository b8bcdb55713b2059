package install

import (
	"errors"
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/patch"
)

// A survey compares a game with what its originals and some patches add up to.
type survey struct {
	*session
	originals *patch.Originals
	// layers holds the patches. Of two in conflict, the later one wins.
	layers []*layer
	places map[string]*place // by folded path
	opened []*patch.Patch
}

// A place is a path in the game.
type place struct {
	path string       // It is spelt as in the game's folder.
	now  *markedFile  // It is nil if no file is there.
	was  *patchedFile // It is nil unless the record has the file.
	ours bool         // It says that now is the file of the record.

	// pristine is path, or that of the backup, or empty if the game has no such
	// file. Whatever the store or a mod has put in the place is an original too.
	pristine string
	original *markedFile

	// changes are those that the file should have.
	changes []patch.Change
}

// A layer is one patch, and what comes of it in this game.
type layer struct {
	installedPatch
	// patch is nil if the game has no copy of it. Its files then stay as they are.
	patch   *patch.Patch
	unsaved bool // It says that the game has yet to get its copy.

	parts   map[string]patch.Part // by path in the patch, for the files that fit
	misfits []*patch.Misfit
	rests   []need // It is empty if there are misfits.
	lost    []patch.Loss
}

// inSurvey runs a job on the installed patches, and closes all that it has opened.
// The copy of the patch that the job replaces, if it names one, is not read.
func (s *session) inSurvey(replaced string, job func(v *survey) error) error {
	v := &survey{session: s, places: map[string]*place{}}
	v.originals = patch.NewOriginals(s.task, v.locate)
	defer func() {
		v.originals.Close()
		for _, p := range v.opened {
			p.Close()
		}
	}()

	for _, p := range s.record.Patches {
		l := &layer{installedPatch: p}
		if !sameName(p.Name, replaced) {
			l.patch = v.openCopy(p.ID, patch.Reopen)
		}
		v.layers = append(v.layers, l)
	}
	return job(v)
}

// openCopy returns the game's copy of a patch, or nil if there is no sound one.
func (v *survey) openCopy(id string, open func(path string) (*patch.Patch, error)) *patch.Patch {
	if id == "" {
		return nil
	}

	p, err := open(v.where(copyOf(id)))
	if err != nil {
		return nil
	}
	if p.Format == 1 {
		p.Close()
		return nil
	}

	v.opened = append(v.opened, p)
	return p
}

// indexOf returns the place of a patch among the layers, or -1.
func (v *survey) indexOf(name string) int {
	return slices.IndexFunc(v.layers, func(l *layer) bool { return sameName(l.Name, name) })
}

func (v *survey) locate(name string) (string, error) {
	at, err := v.place(name)
	if err != nil || at.pristine == "" {
		return "", err
	}
	return v.where(at.pristine), nil
}

// place finds out, once, what lies at a path and where its original is.
func (v *survey) place(name string) (at *place, err error) {
	if known, ok := v.places[names.Fold(name)]; ok {
		return known, nil
	}

	at = &place{was: v.record.file(name)}
	at.path, err = v.spellingOf(name)
	if err == nil {
		at.now, err = v.read(at.path)
	}
	if err == nil && at.was != nil {
		at.ours, err = v.owns(at.path, at.now, at.was)
	}
	if err != nil {
		return nil, err
	}

	switch {
	case at.now != nil && !at.ours:
		at.pristine, at.original = at.path, at.now
	case at.was != nil && at.was.Before != nil:
		at.pristine = backupOf(at.was.Path)
		at.original, err = v.read(at.pristine)
		if err == nil && !at.original.is(at.was.Before) {
			err = fmt.Errorf("the backup of %s is missing or damaged; let the store verify the game's files, and then try again", v.where(at.path))
		}
	}
	if err != nil {
		return nil, err
	}

	v.places[names.Fold(name)] = at
	return at, nil
}

// isSettled reports whether the file has just the changes that it should have.
func (at *place) isSettled() bool {
	if len(at.changes) == 0 {
		return at.was == nil || at.isForeign()
	}
	return at.ours && at.was.Recipe == patch.Digest(at.changes)
}

// isForeign reports whether something else has taken the place of a patched file.
func (at *place) isForeign() bool { return at.was != nil && at.now != nil && !at.ours }

// isUpdated is isForeign, but for the very original that the patches went into.
func (v *survey) isUpdated(at *place) (bool, error) {
	if !at.isForeign() || !at.now.is(at.was.Before) {
		return at.isForeign(), nil
	}
	if at.was.Before.Sample == "" || !v.exists(backupOf(at.was.Path)) {
		return false, nil
	}

	same, err := v.sameBytes(at.path, backupOf(at.was.Path))
	return !same, err
}

// fitAll finds what each patch makes of this game.
func (v *survey) fitAll() error {
	for _, l := range v.layers {
		if err := v.fit(l); err != nil {
			return err
		}
	}
	return nil
}

// fit finds the files of a patch that suit the game. Each goes in whole or not at all.
func (v *survey) fit(l *layer) error {
	if l.patch == nil || l.parts != nil {
		return nil
	}

	rests, checked, err := v.restsOf(l)
	if err != nil {
		return err
	}

	l.parts = map[string]patch.Part{}
	for _, f := range l.patch.Files {
		part, err := v.originals.Part(l.patch, f)
		if err == nil && !checked {
			err = v.originals.Check(part.Changes)
		}
		if err == nil {
			l.parts[f.Path] = part
		} else if err := l.noteMisfits(err); err != nil {
			return err
		}
	}

	if len(l.misfits) == 0 {
		l.rests = rests
	}
	return nil
}

// restsOf marks the originals that a patch rests on. checked says that they have
// been found to suit it, and have not changed since.
func (v *survey) restsOf(l *layer) (rests []need, checked bool, err error) {
	earlier := map[string]markedFile{}
	for _, need := range l.Needs {
		earlier[need.Path] = markedFile{need.mark, need.Stamp}
	}

	checked = true
	for _, original := range l.patch.Originals() {
		at, err := v.place(original.Path)
		if err != nil {
			return nil, false, err
		}
		if at.original != nil {
			rests = append(rests, need{at.path, *at.original.recorded(), at.original.Stamp})
			checked = checked && at.original.isStill(earlier[at.path])
		}
	}
	return rests, checked, nil
}

// noteMisfits returns err unless it consists of misfits.
func (l *layer) noteMisfits(err error) error {
	for _, single := range fault.Split(err) {
		misfit, ok := errors.AsType[*patch.Misfit](single)
		if !ok {
			return single
		}
		l.misfits = append(l.misfits, misfit)
	}
	return nil
}

// problems lists the misfits in words, each once.
func (l *layer) problems() (problems []string) {
	for _, misfit := range l.misfits {
		problems = append(problems, misfit.Error())
	}
	slices.Sort(problems)
	return slices.Compact(problems)
}

// changes lists those of the files that fit.
func (l *layer) changes() (changes []patch.Change) {
	if l.patch != nil {
		for _, f := range l.patch.Files {
			changes = append(changes, l.parts[f.Path].Changes...)
		}
	}
	return changes
}

// lacking lists the optional files that the game does not have.
func (l *layer) lacking() (files []string) {
	for _, part := range l.parts {
		files = append(files, part.Lacking...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// stack gives each place the changes that win there, and each layer its losses.
func (v *survey) stack() error {
	if err := v.fitAll(); err != nil {
		return err
	}

	var all [][]patch.Change
	layerOf := map[*patch.Patch]*layer{}
	for _, l := range v.layers {
		all, layerOf[l.patch] = append(all, l.changes()), l
	}

	won, lost := patch.Stack(all...)
	for _, loss := range lost {
		layerOf[loss.Patch].lost = append(layerOf[loss.Patch].lost, loss)
	}
	for _, c := range won {
		at, err := v.place(c.File)
		if err != nil {
			return err
		}
		at.changes = append(at.changes, c)
	}
	return nil
}
