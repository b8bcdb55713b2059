// Package fonts has the jobs on one font file: showing what it holds, and adding
// glyphs to it.
package fonts

import (
	"errors"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/typeset/font"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A File is a font file that has been read.
type File struct {
	*vfs.File
	Fonts []*font.Font

	top    *vfs.File // The user named this, which may be an archive around the file.
	engine *engine.Engine
}

// Open reads the font file that top is, or holds.
func Open(top *vfs.File) (*File, error) {
	file, err := find(top)
	if err != nil {
		return nil, err
	}

	var refusals []error
	for _, e := range all.WithFonts() {
		fonts, err := e.Fonts.Read(file)
		if err == nil {
			return &File{File: file, Fonts: fonts, top: top, engine: e}, nil
		}
		if !errors.Is(err, format.ErrUnrecognized) {
			return nil, err
		}
		refusals = append(refusals, err)
	}
	return nil, errors.Join(refusals...)
}

// Summaries says what each font covers, and what it lacks of text.
func (f *File) Summaries(text string) (summaries []font.Summary) {
	for _, each := range f.Fonts {
		summaries = append(summaries, each.Summary(text))
	}
	return summaries
}

// WriteSheet writes a PNG specimen of the fonts, with text set in each.
func (f *File) WriteSheet(out, text string) error {
	sheet, err := font.Sheet(f.Fonts, text, f.engine.Fonts.Fallback)
	if err != nil {
		return f.Blame(err)
	}
	return safefile.WriteBytes(out, sheet)
}

// ReadText returns a text file, or what a player would read of a catalog's
// targets, by the markup of the font's engine.
func (f *File) ReadText(path string, csvEncoding *charset.Charset) (string, error) {
	if catalog.CheckName(path) != nil {
		return textfile.Read(path)
	}

	rows, err := catalog.ReadWith(path, catalog.Options{CSVEncoding: csvEncoding})
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(f.engine.Markup.Plain(row.Target) + "\n")
	}
	return text.String(), err
}

// An Addition says what one font gained.
type Addition struct {
	Font  string `json:"font"`
	Added string `json:"added"`
	// LeftOut holds the characters that the outline lacks too.
	LeftOut string `json:"left_out"`
}

// Add writes to out a copy of what was opened, whose fonts have the characters of text.
func (f *File) Add(t task.Task, from *font.Outline, text, out string) ([]Addition, error) {
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}

	chars := font.Needed(text)
	extended, added, err := f.engine.Fonts.Add(data, from, chars)
	if err != nil {
		return nil, f.Blame(err)
	}

	var changes vfs.Changes
	var additions []Addition
	for i, before := range f.Fonts {
		if added[i] != nil {
			changes.ReplaceBytes(f.File, extended)
		}

		leftOut := slices.DeleteFunc(before.Lacks(chars), func(r rune) bool { return slices.Contains(added[i], r) })
		additions = append(additions, Addition{before.Name, string(added[i]), string(leftOut)})
	}
	return additions, changes.Save(t, f.top, out)
}
