package install

import (
	"errors"
	"strconv"

	"github.com/vnkit/vnkit/internal/patch"
)

// adoptAll lets the patches of a version 1 record stack with others. That
// version kept no copy of a patch, so one is made from its files and their
// backups. A patch whose files are not as it left them stays as it is.
func (v *survey) adoptAll() error {
	for i, l := range v.layers {
		if l.ID != "" {
			continue
		}

		options, room, intact := v.remainsOf(l)
		if !intact {
			continue
		}
		if err := errors.Join(v.checkSpace(room), v.makeFolder(workDir)); err != nil {
			return errors.Join(err, errUnchanged)
		}

		file := v.where(workDir + "/adopted" + strconv.Itoa(i))
		v.task.Begin("reading the installed patch "+l.Name, 0)
		_, err := patch.Make(v.task.Quiet(), v.root.Name(), v.root.Name(), file, options)
		if err == nil {
			l.patch, err = patch.Open(file)
		}
		if err != nil {
			return errors.Join(err, errUnchanged)
		}

		v.opened = append(v.opened, l.patch)
		l.ID, l.Needs, l.unsaved = l.patch.ID, nil, true
	}
	return nil
}

// remainsOf says how to make a patch from what it has left in the game, and how
// much room that takes.
func (v *survey) remainsOf(l *layer) (o patch.MakeOptions, room int64, intact bool) {
	o = patch.MakeOptions{Name: l.Name, Version: l.Version, Pristine: map[string]string{}, Partial: true}
	for _, f := range l.Files {
		at, err := v.place(f.Path)
		if err != nil || !at.ours {
			return o, 0, false
		}

		o.Only, room = append(o.Only, at.path), room+at.now.Size
		o.Pristine[at.path], _ = v.locate(at.path) // The place is known by now.
	}

	for _, need := range l.Needs {
		at, err := v.place(need.Path)
		if err != nil || at.pristine != at.path || !at.original.is(&need.mark) {
			return o, 0, false
		}
		o.Only = append(o.Only, at.path)
	}
	return o, room, len(l.Files) > 0
}
