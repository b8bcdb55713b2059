package inspect

import (
	"errors"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A Description says what a file is.
type Description struct {
	Path        string `json:"path"`
	Format      string `json:"format"`
	Variant     string `json:"variant"`
	Compression string `json:"compression,omitempty"`
	Size        int64  `json:"size"`
	Game        string `json:"game,omitempty"`
	Inferred    string `json:"inferred,omitempty"`
	Encoding    string `json:"encoding,omitempty"`
	// Counts has keys such as "entries", "instructions" and "lines".
	Counts map[string]int64 `json:"counts"`
}

// Describe returns what f is. With a damaged archive it may return both.
func Describe(t task.Task, f *vfs.File, options game.ScriptOptions) (*Description, error) {
	if f.Folder {
		return nil, f.Blame(remedy.Verify.Errorf("this is a folder"))
	}

	c, err := f.Enter()
	if c != nil {
		counts := map[string]int64{"entries": int64(len(c.Files)), "unpacked_bytes": vfs.TotalSize(c.Files)}
		return describe(f, c.Archive.Info(), counts), err
	}
	if !errors.Is(err, format.ErrUnrecognized) {
		return nil, err
	}
	if d, err := describePicture(f); d != nil || err != nil {
		return d, err
	}

	set, err := game.ParseFiles(t, f, []*vfs.File{f}, options)
	if err != nil {
		return nil, err
	}
	if errors.Is(set.Damage, format.ErrUnrecognized) {
		return nil, f.Blame(errors.New("not a known script, table, image or archive"))
	}
	if set.Damage != nil {
		return nil, set.Damage
	}

	s := set.Scripts[0]
	d := describe(f, s.Text.Info(), map[string]int64{})
	for what, n := range s.Text.Facts().Counts {
		d.Counts[what] = int64(n)
	}

	if err := set.Recognise(t.Quiet()); err != nil {
		t.Warn(f.Blame(err))
		return d, nil
	}

	d.Game, d.Inferred, d.Encoding = s.Profile.ID, s.Profile.Inferred, s.Charset.String()
	d.Counts["lines"] = int64(len(s.Lines()))
	return d, nil
}

func describe(f *vfs.File, info format.Info, counts map[string]int64) *Description {
	return &Description{Path: f.Where(), Format: info.Format, Variant: info.Variant, Compression: info.Compression, Size: f.Size, Counts: counts}
}
