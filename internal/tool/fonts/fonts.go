// Package fonts has the jobs on one font file: showing what it holds, and adding
// glyphs to it.
package fonts

import (
	"errors"
	"maps"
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

// A File is a font file, or a folder or archive with a game's many font files.
type File struct {
	*vfs.File

	files  []*vfs.File
	top    *vfs.File // The user named this, which may be an archive around the file.
	engine *engine.Engine
	codes  font.Codes
}

// Open finds the font files that top is, or holds. table, which may be empty, is the
// path of a tbl.txt that gives letters their codes.
func Open(top *vfs.File, table string) (*File, error) {
	files, err := find(top)
	if err != nil {
		return nil, err
	}

	f := &File{File: top, files: files, top: top}
	if len(files) == 1 {
		f.File = files[0]
	}

	f.engine, err = engineOf(files[0])
	if err != nil || table == "" {
		return f, err
	}
	if !f.engine.Fonts.ByCode {
		return nil, task.Usagef("%s finds its glyphs by character, and needs no table of codes", f.Where())
	}

	text, err := textfile.Read(table)
	if err == nil {
		f.codes, err = charset.ParseCodes(table, text)
	}
	return f, err
}

// engineOf returns the engine that reads a file. If none does, the refusal is that of
// the one whose fonts are named so.
func engineOf(file *vfs.File) (*engine.Engine, error) {
	var refusal error
	for _, e := range all.WithFonts() {
		_, err := e.Fonts.Read(file, nil)
		if !errors.Is(err, format.ErrUnrecognized) {
			return e, err
		}
		if refusal == nil || e.Fonts.Names(file) {
			refusal = err
		}
	}
	return nil, refusal
}

// eachFont reads one file at a time, since a game's fonts together are large.
func (f *File) eachFont(visit func(*font.Font)) error {
	var problems []error
	for _, file := range f.files {
		fonts, err := f.engine.Fonts.Read(file, f.codes)
		problems = append(problems, err)
		for _, each := range fonts {
			visit(each)
		}
	}
	return errors.Join(problems...)
}

// Summaries says what each font covers, and what it lacks of text.
func (f *File) Summaries(text string) (summaries []font.Summary, err error) {
	err = f.eachFont(func(each *font.Font) { summaries = append(summaries, each.Summary(text)) })
	return summaries, err
}

// WriteSheet writes a PNG specimen of the fonts, with text set in each. Many font
// files would not fit on one, so of those it shows only the glyphs of the text.
func (f *File) WriteSheet(out, text string) error {
	if len(f.files) > 1 && text == "" {
		return task.Usagef("%s holds %d fonts, too many to draw whole; name one, such as %s, or give a text", f.Where(), len(f.files), f.files[0].Where())
	}

	var fonts []*font.Font
	chars := font.Needed(text)
	err := f.eachFont(func(each *font.Font) {
		if len(f.files) > 1 {
			maps.DeleteFunc(each.Glyphs, func(r rune, _ font.Glyph) bool { return !slices.Contains(chars, r) })
		}
		fonts = append(fonts, each)
	})
	if err != nil {
		return err
	}

	sheet, err := font.Sheet(fonts, text, f.engine.Fonts.Fallback)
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
	// LeftOut holds the characters that the outline lacks too, or that the font has no place for.
	LeftOut string `json:"left_out"`
}

// Add writes to out a copy of what was opened, whose fonts have the characters of
// text. With no text, they get all the letters of the table.
func (f *File) Add(t task.Task, from *font.Outline, text, out string) ([]Addition, error) {
	chars := font.Needed(text)
	if text == "" {
		chars = slices.Sorted(maps.Keys(f.codes))
	}

	var changes vfs.Changes
	var additions []Addition
	for _, file := range f.files {
		if err := t.Err(); err != nil {
			return nil, err
		}

		more, err := f.addTo(file, &changes, from, chars)
		if err != nil {
			return nil, err
		}
		additions = append(additions, more...)
	}
	return additions, changes.Save(t, f.top, out)
}

func (f *File) addTo(file *vfs.File, changes *vfs.Changes, from *font.Outline, chars []rune) (additions []Addition, err error) {
	fonts, err := f.engine.Fonts.Read(file, nil)
	if err != nil {
		return nil, err
	}
	data, err := file.Bytes()
	if err != nil {
		return nil, err
	}

	extended, added, err := f.engine.Fonts.Add(data, from, chars, f.codes)
	if err != nil {
		return nil, file.Blame(err)
	}

	for i, before := range fonts {
		if added[i] != nil {
			changes.ReplaceBytes(file, extended)
		}

		leftOut := slices.DeleteFunc(before.Lacks(chars), func(r rune) bool {
			_, found := slices.BinarySearch(added[i], r)
			return found
		})
		additions = append(additions, Addition{before.Name, string(added[i]), string(leftOut)})
	}
	return additions, nil
}
