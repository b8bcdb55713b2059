package texture

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/memo"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

// IsPNG reports whether f is named as a PNG.
func IsPNG(f *vfs.File) bool { return f.Extension() == pngExtension }

// Target returns the game's file that a PNG stands for, or nil: a PNG of the
// same path or, for x.png and x.tga.png, the image x.tga.
func Target(png *vfs.File, find func(path string) (*vfs.File, error)) (*vfs.File, error) {
	f, err := find(png.Path)
	switch {
	case err != nil:
		return nil, err
	case f == nil || safefile.SameFile(f.Disk, png.Disk):
		// The game has no file of this very name, so a TGA is meant.
	case IsPNG(f) || Named(f):
		return f, nil
	default:
		return nil, fmt.Errorf("it would replace %s, which is no TGA image", f.Where())
	}

	for _, path := range []string{stem(png.Path) + tgaExtension, stem(png.Path)} {
		f, err := find(path)
		if err != nil || (f != nil && Named(f)) {
			return f, err
		}
	}
	return nil, nil
}

// A Pair is a PNG and the TGA that it stands for.
type Pair struct {
	PNG, TGA *vfs.File
	Name     string // Messages call the PNG by this name.
}

// Convert imports the pairs on all cores, and reports their warnings in order.
// It returns the new TGA of each, or nil where the picture has not changed.
// kept may be nil.
func Convert(t task.Task, pairs []Pair, kept *memo.Store) ([][]byte, error) {
	converted, errs := ConvertEach(t, pairs, kept)
	return converted, cmp.Or(t.Err(), errors.Join(errs...))
}

// ConvertEach is Convert with an error, which may be nil, for each pair. Its
// caller must ask t whether it was cancelled.
func ConvertEach(t task.Task, pairs []Pair, kept *memo.Store) ([][]byte, []error) {
	if len(pairs) == 0 {
		return nil, nil
	}

	var total int64
	for _, p := range pairs {
		total += p.PNG.Size
	}

	t.Begin("importing images", total)
	converted := make([][]byte, len(pairs))
	warnings := make([][]string, len(pairs))
	errs := make([]error, len(pairs))
	_ = parallel.Each(len(pairs), func(i int) error {
		defer t.Advance(pairs[i].PNG.Size)
		converted[i], warnings[i], errs[i] = pairs[i].convert(kept)
		return t.Err()
	})

	for i, p := range pairs {
		for _, warning := range warnings[i] {
			t.Warnf("%s: %s", p.Name, warning)
		}
	}
	return converted, errs
}

// A conversion is what is kept of an import from one build to the next.
type conversion struct {
	TGA      []byte
	Warnings []string
}

func (p Pair) convert(kept *memo.Store) ([]byte, []string, error) {
	png, err := p.PNG.Bytes()
	if err != nil {
		return nil, nil, err
	}

	c, err := memo.Do(kept, memo.Key("picture", p.Name, digest.Bytes(png)), func() (c conversion, err error) {
		defer parallel.Hold(weight(p.TGA) + weight(p.PNG))()

		original, err := parse(p.TGA)
		if err != nil {
			return c, err
		}

		result, warnings, err := Import(original, png)
		c.Warnings = warnings
		if err != nil || result == original {
			return c, fault.In(p.Name, err)
		}

		freeAfter(4 * int64(result.Bounds().Dx()) * int64(result.Bounds().Dy()))
		c.TGA, err = result.MarshalBinary()
		return c, err
	})
	return c.TGA, c.Warnings, err
}

// A Tally counts the images of an import.
type Tally struct {
	Changed   int `json:"changed"`
	Unchanged int `json:"unchanged"`
}

func (t *Tally) add(changed bool) {
	if changed {
		t.Changed++
	} else {
		t.Unchanged++
	}
}

// ImportTo writes to out a copy of top with new pictures: a TGA with one PNG,
// or a folder or archive with a folder of them, laid out as Export does.
func ImportTo(t task.Task, top, source *vfs.File, out string) (Tally, error) {
	container, err := top.Enter()
	switch {
	case safefile.SameFile(out, source.OnDisk().Disk):
		return Tally{}, remedy.Output.For(task.Usagef("%s is what is being imported", out))
	case source.Folder && err != nil:
		return Tally{}, errors.Join(err, errors.New("a folder of PNGs goes into an intact archive or a folder"))
	case !source.Folder && container != nil:
		return Tally{}, task.Usagef("%s is no single image; add the TGA's path to it, or give a folder of PNGs", top.Where())
	}

	changes := new(vfs.Changes)
	pairs := []Pair{{source, top, source.Where()}}
	var tally Tally
	var unmatched error
	if source.Folder {
		pairs, unmatched = match(t, container, source)
		pairs = replaceOwnPNGs(changes, pairs, &tally)
	}

	converted, err := Convert(t, pairs, nil)
	if err := errors.Join(unmatched, err); err != nil {
		return Tally{}, err
	}

	for i, data := range converted {
		tally.add(data != nil)
		if data != nil {
			changes.ReplaceBytes(pairs[i].TGA, data)
		}
	}
	return tally, changes.Save(t, top, out)
}

// match pairs each PNG in the folder source with its image in the container.
func match(t task.Task, in *vfs.Container, source *vfs.File) (pairs []Pair, errs error) {
	folder, err := source.Enter()
	if err != nil {
		return nil, err
	}

	taken := map[*vfs.File]*vfs.File{}
	others := 0
	for _, png := range folder.Files {
		if names.Clutter(png.Path) {
			continue
		}
		if !IsPNG(png) {
			others++
			continue
		}

		target, err := Target(png, func(path string) (*vfs.File, error) {
			f, _, _, err := in.Resolve(path)
			return f, err
		})

		switch {
		case err != nil:
		case target == nil:
			err = remedy.ExportImages.Errorf("%s has no image for %s", in.Self.Where(), png.Path)
		case taken[target] != nil:
			err = fmt.Errorf("it and %s are one image to the game; keep one of them", taken[target].Where())
		default:
			pairs = append(pairs, Pair{png, target, png.Where()})
			taken[target] = png
		}
		errs = errors.Join(errs, png.Blame(err))
	}

	if len(pairs) == 0 && errs == nil {
		return nil, fmt.Errorf("%s holds no PNG", source.Where())
	}
	if others > 0 {
		t.Warnf("left out: %s in %s not named .png", task.Count(others, "file"), source.Where())
	}
	return pairs, errs
}

// replaceOwnPNGs deals with the pairs whose target is itself a PNG, and returns the rest.
func replaceOwnPNGs(changes *vfs.Changes, pairs []Pair, tally *Tally) (rest []Pair) {
	for _, p := range pairs {
		if Named(p.TGA) {
			rest = append(rest, p)
			continue
		}

		same, _ := binio.SameContent(p.TGA.File, p.PNG.File)
		tally.add(!same)
		if !same {
			changes.Replace(p.TGA, p.PNG.File)
		}
	}
	return rest
}
