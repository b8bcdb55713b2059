// Package inspect describes files, and proves that vnkit can rebuild them.
package inspect

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/tool/archives"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A Verdict is the result of verifying one path.
type Verdict struct {
	Path         string   `json:"path"`
	Archives     int      `json:"archives"`
	Scripts      int      `json:"scripts"` // and tables
	Images       int      `json:"images"`  // and bitmap fonts
	Unrecognised int      `json:"unrecognised"`
	Problems     []string `json:"problems"`
	// Remedies has the remedy of each problem, in the same order.
	Remedies []remedy.Remedy `json:"-"`
}

// Verify decodes every entry at or below top, and rebuilds every known file to
// compare it. Its error is that of a cancelled task.
func Verify(t task.Task, top *vfs.File, options game.ScriptOptions) (Verdict, error) {
	listing := vfs.Walk(top)
	images, rest := splitImages(top, listing.Files)
	set, err := game.ParseFiles(t, top, rest, options)
	if err != nil {
		return Verdict{}, err
	}

	var jobs []func() error
	var total int64
	add := func(f *vfs.File, weight int64, job func() error) {
		total += f.Size
		jobs = append(jobs, func() error {
			defer t.Advance(f.Size)
			defer parallel.Hold(weight)()
			return job()
		})
	}

	for _, c := range listing.Archives {
		if _, damage := c.Self.Enter(); damage == nil {
			add(c.Self, c.Self.Weight(), func() error { return c.Self.Blame(rebuildArchive(t, c.Self)) })
		}
	}

	for _, s := range set.Scripts {
		add(s.File, s.File.Size, func() error { return s.File.Blame(rebuildScript(s)) })
	}

	var recognised atomic.Int64
	for _, f := range images {
		add(f, 2*f.Size, func() error { return rebuildImage(f, &recognised) })
	}

	for _, f := range set.Other {
		if f.Disk == "" && !f.InPAK() {
			add(f, f.Weight(), func() error { return f.Blame(f.CopyTo(io.Discard, t.Quiet().Step)) })
		}
	}

	t.Begin("verifying", total)
	err = errors.Join(listing.Damage, set.Damage, parallel.All(t, len(jobs), func(i int) error { return jobs[i]() }))
	for _, c := range listing.Archives {
		err = archives.WithoutRepeats(c.Self, err)
	}

	imageCount := int(recognised.Load())
	if err == nil && len(listing.Archives)+len(set.Scripts)+imageCount == 0 {
		err = fmt.Errorf("%s holds no known archive, script, table or image", top.Where())
	}

	verdict := Verdict{
		Path:         top.Where(),
		Archives:     len(listing.Archives),
		Scripts:      len(set.Scripts),
		Images:       imageCount,
		Unrecognised: len(set.Other) + len(images) - imageCount,
		Problems:     []string{},
	}
	for _, problem := range fault.Split(err) {
		verdict.Problems = append(verdict.Problems, problem.Error())
		verdict.Remedies = append(verdict.Remedies, remedy.Of(problem))
	}
	return verdict, t.Err()
}

var errNotIdentical = errors.New("rebuilding it gives other bytes; this is a fault in vnkit, so please report it")

func rebuildArchive(t task.Task, f *vfs.File) error {
	original, err := f.Open()
	if err != nil {
		return err
	}
	defer original.Close()

	err = new(vfs.Changes).Write(binio.Comparer{Want: original}, f, t.Quiet().Step)
	leftOver, _ := original.Read(make([]byte, 1))
	if errors.Is(err, binio.ErrDiffers) || (err == nil && leftOver > 0) {
		return errNotIdentical
	}
	return err
}

func rebuildScript(s *game.Script) error {
	original, err := binio.ReadFile(s.File.File)
	if err != nil {
		return err
	}
	if rebuilt, err := s.Text.MarshalBinary(); err != nil || !bytes.Equal(rebuilt, original) {
		return errNotIdentical
	}
	return s.Text.Facts().Irregular
}

// splitImages goes by the name. Only top, which the user chose, is also tried by content.
func splitImages(top *vfs.File, files []*vfs.File) (images, rest []*vfs.File) {
	for _, f := range files {
		isImage := texture.Named(f) || namedAsFont(f)
		if f == top && !isImage {
			m, _, _ := readImage(f)
			isImage = m != nil
		}
		if isImage {
			images = append(images, f)
		} else {
			rest = append(rest, f)
		}
	}
	return images, rest
}

func rebuildImage(f *vfs.File, recognised *atomic.Int64) error {
	picture, original, err := readImage(f)
	if err != nil {
		return err
	}

	var m format.Script = picture
	if picture == nil {
		m, _, err = parseGlyphs(original)
	}
	if m == nil {
		return f.Blame(err)
	}

	recognised.Add(1)
	if rebuilt, err := m.MarshalBinary(); err != nil || !bytes.Equal(rebuilt, original) {
		return f.Blame(errNotIdentical)
	}
	return nil
}
