package archives

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/tool/standin"
	"github.com/vnkit/vnkit/internal/vfs"
)

// UpdateOptions tune Update.
type UpdateOptions struct {
	Out    string // empty to update in place
	Delete []string
	Best   bool
	// Scripts says how scripts are read, to judge what replaces them.
	Scripts game.ScriptOptions
	// Force lets any content replace an entry.
	Force bool
}

// Updated counts what Update did.
type Updated struct {
	Replaced  int `json:"replaced"`
	Added     int `json:"added"`
	Deleted   int `json:"deleted"`
	Unchanged int `json:"unchanged"`
}

// A replacement is an entry, and the file that may differ from it.
type replacement struct{ entry, source *vfs.File }

// An updater gathers the changes of one Update, and counts them.
type updater struct {
	Updated
	options UpdateOptions
	changes vfs.Changes
	deleted map[*vfs.File]bool
	added   []*vfs.File
}

// Update replaces or adds the files of folders in an archive.
func Update(t task.Task, archive *vfs.File, dirs []string, options UpdateOptions) (Updated, error) {
	c, err := archive.Enter()
	if err != nil {
		return Updated{}, err
	}
	if archive.Folder {
		return Updated{}, archive.Blame(errors.New("this is a folder; the archive comes first, and then the folders"))
	}

	top, out := archive, options.Out
	if out == "" {
		top = archive.OnDisk()
		out = top.Disk
	}

	vfs.WarnOfEncoding(t, archive, c.Files)

	// The archive may lie in one of the folders, and must not go into itself.
	sources, err := gather(dirs, out)
	self := archive.OnDisk()
	sources = slices.DeleteFunc(sources, func(f *vfs.File) bool { return f.Size == self.Size && safefile.SameFile(f.Disk, self.Disk) })

	u := &updater{options: options, changes: vfs.Changes{Best: options.Best}, deleted: map[*vfs.File]bool{}}
	err = errors.Join(err, u.delete(archive, options.Delete), u.put(t, c, sources, options.Delete))
	if err != nil {
		return Updated{}, errors.Join(err, Objections(func(stop func(int64) error) error { return u.changes.Write(io.Discard, archive, stop) }))
	}

	warnOfStrays(t, u.added)
	warnOfPictures(t, c, u.added)
	if u.Replaced+u.Unchanged == 0 && u.Added > 0 {
		warnOfLevel(t, c, u.added[0])
	}

	err = u.changes.Save(t, top, out)
	if err == nil && c.Archive.Info().Format == "pac" {
		warnOfGrown(t, out, c.Scheme.Charset, sources)
	}
	return u.Updated, err
}

// warnOfLevel catches a folder that is above or below the archive's top. Its
// files are added where the game will not look for them.
func warnOfLevel(t task.Task, c *vfs.Container, added *vfs.File) {
	meant := endingIn(c.Files, added.Path)
	for rest := added.Path; meant == nil && rest != ""; {
		_, rest, _ = strings.Cut(rest, "/")
		meant = c.Find(rest)
	}
	if meant != nil {
		t.Warnf("%s is added as %q, and does not replace %q; to replace an entry, give a folder that holds its whole path", added.Disk, added.Path, meant.Path)
	}
}

// warnOfPictures catches a PNG that was meant to replace the TGA of its name.
func warnOfPictures(t task.Task, c *vfs.Container, added []*vfs.File) {
	for _, f := range added {
		if stem, ok := strings.CutSuffix(f.Path, ".png"); ok && c.Find(stem+".tga") != nil {
			t.Warn(remedy.ImportImages.Errorf("%s is added beside the game's TGA, and does not replace it", f.Disk))
			return
		}
	}
}

func (u *updater) delete(archive *vfs.File, patterns []string) error {
	if len(patterns) == 0 {
		return nil
	}

	selection, err := Select(archive, patterns, false)
	if err != nil {
		return err
	}

	for _, f := range selection.Files {
		u.changes.Delete(f)
		u.deleted[f] = true
		u.Deleted++
	}
	return nil
}

// put adds each source, or lets it replace the entry at its path.
func (u *updater) put(t task.Task, c *vfs.Container, sources []*vfs.File, deletions []string) error {
	var errs []error
	var pairs []replacement
	var total int64
	paired := map[*vfs.File]*vfs.File{}
	for _, source := range sources {
		entry, in, rest, err := c.Resolve(source.Path)
		switch {
		case err != nil:
			errs = append(errs, source.Blame(err))
		case entry == nil:
			errs = append(errs, blameSource(source, u.add(in, rest, source)))
		case source.Extension() == ".png" && entry.Extension() == ".tga": // a member goes by its number alone
			errs = append(errs, source.Blame(remedy.ImportImages.Errorf("it is a PNG, and the game has a TGA there")))
		case u.deleted[entry]:
			t.Warnf("%s is left out, because the deletion of %q covers its entry", source.Disk, deletions)
		default:
			paired[entry] = source
			pairs = append(pairs, replacement{entry, source})
			total += source.Size
		}
	}

	for _, pair := range pairs {
		for outer := pair.entry.Parent; outer != nil; outer = outer.Self.Parent {
			if whole := paired[outer.Self]; whole != nil {
				errs = append(errs, fmt.Errorf("%s lies in a PAK that %s replaces whole; keep one of them", pair.source.Disk, whole.Disk))
			}
		}
	}

	if err := errors.Join(errs...); err != nil {
		return err
	}

	t.Begin("comparing", total)
	return u.replaceChanged(t, pairs)
}

func (u *updater) add(in *vfs.Container, path string, source *vfs.File) error {
	if in.IsPAK() {
		return fmt.Errorf("%s has members 0000 to %04d, and the game finds them by number, so none can be added", in.Self.Where(), len(in.Files)-1)
	}

	f, err := NewEntry(in.Scheme, path, source.File)
	if err == nil {
		u.changes.Add(in, f)
		u.added = append(u.added, source)
		u.Added++
	}
	return err
}

// replaceChanged leaves an entry that has the same content as it is stored.
func (u *updater) replaceChanged(t task.Task, pairs []replacement) error {
	same := make([]bool, len(pairs))
	err := parallel.Each(len(pairs), func(i int) (err error) {
		same[i], err = pairs[i].entry.Same(pairs[i].source)
		// An entry that does not decode is what a replacement mends.
		if err != nil && !errors.Is(err, format.ErrCorrupt) {
			return pairs[i].source.Blame(err)
		}
		return t.Step(pairs[i].source.Size)
	})
	if err != nil {
		return err
	}

	err = parallel.All(t, len(pairs), func(i int) error {
		if same[i] || u.options.Force {
			return nil
		}
		return u.judge(t, pairs[i])
	})
	if err != nil {
		return errors.Join(err, remedy.AnyContent.Errorf("those files do not fit their entries, so nothing was changed"))
	}

	for i, pair := range pairs {
		if same[i] {
			u.Unchanged++
		} else {
			u.changes.Replace(pair.entry, pair.source.File)
			u.Replaced++
		}
	}
	return nil
}

// judge holds a source to the rules that a project's assets follow.
func (u *updater) judge(t task.Task, pair replacement) error {
	if sizes := standin.Resized(pair.entry, pair.source); sizes != "" {
		t.Warnf("%s: %s; the game may stretch or cut it", pair.source.Disk, sizes)
	}
	return standin.Judge(pair.entry, pair.source.Disk, pair.source.File, u.options.Scripts)
}
