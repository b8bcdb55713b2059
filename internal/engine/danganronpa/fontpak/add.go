package fontpak

import (
	"bytes"
	"errors"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/drfont"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

// Add gives each font of a font.pak those of chars that it lacks, and returns
// them by font, in order. A character that the outline lacks is an error only
// if the dialogue font needs it.
func Add(pak []byte, o *font.Outline, chars []rune) (out []byte, added [][]rune, err error) {
	if _, err := drfont.Parse(pak); err == nil {
		return nil, nil, errors.New("a glyph table alone has no atlas to draw in; name the font.pak")
	}

	archive, fonts, err := openPAK(pak)
	if err != nil {
		return nil, nil, err
	}

	// Sorting makes the result the same whatever order the characters came in.
	chars = slices.Compact(slices.Sorted(slices.Values(chars)))
	problems := []error{o.Check(fonts[0].font().Lacks(chars))}

	edit := format.Edit{Replace: map[int]*format.File{}}
	added = make([][]rune, len(fonts))
	for i, f := range fonts {
		added[i], err = f.add(o, chars, i == 0)
		if added[i] != nil {
			edit.Replace[2*i], edit.Replace[2*i+1], err = f.members()
		}
		problems = append(problems, fault.In(f.name, err))
	}

	if err := errors.Join(problems...); err != nil {
		return nil, nil, err
	}
	if len(edit.Replace) == 0 {
		return pak, added, nil
	}

	var buffer bytes.Buffer
	if err := archive.Rewrite(&buffer, edit); err != nil {
		return nil, nil, err
	}
	return buffer.Bytes(), added, nil
}

// add draws into the atlas those of chars that are missing and can be made, and
// enters them in the table. Unless they are required, it skips any that are too wide.
func (f *storedFont) add(o *font.Outline, chars []rune, required bool) (added []rune, err error) {
	before := f.font()
	chars = slices.DeleteFunc(before.Lacks(chars), func(r rune) bool { return o.Check([]rune{r}) != nil })
	if len(chars) == 0 {
		return nil, nil
	}
	if f.atlas == nil {
		return nil, fault.Unsupported("the atlas is a BMP, as on the PSP; glyphs can be added only to the PC games' TGA atlases")
	}

	metrics := before.Metrics()
	maker, err := font.NewMaker(metrics, o)
	if err != nil {
		return nil, err
	}

	space := newSpace(f, metrics.Height)
	inks := before.Inks(metrics.Style.Opacity)
	for i, r := range chars {
		g, ok := maker.Glyph(r)
		if !ok && required {
			return nil, fault.Unsupported("%s would be wider than the limit of %d pixels", font.Spell([]rune{r}), limits.Glyph)
		}
		if !ok {
			continue
		}

		at, ok := space.take(g.Width)
		if !ok {
			return nil, fault.Unsupported("the %dx%d atlas is full after %d of %d new glyphs; use fewer characters. No room for %s",
				f.atlas.Rect.Dx(), f.atlas.Rect.Dy(), len(added), len(chars), font.Spell(chars[i:]))
		}

		for y := range metrics.Height {
			for x := range g.Width {
				ink := inks[g.Image.NRGBAAt(x, y).A]
				if ink.A > 0 {
					f.atlas.SetNRGBA(at.X+x, at.Y+y, ink)
				}
			}
		}

		f.enter(drfont.Glyph{Char: uint16(r), X: uint16(at.X), Y: uint16(at.Y), Width: uint16(g.Width), Height: uint16(metrics.Height)})
		added = append(added, r)
	}
	return added, nil
}

func (f *storedFont) enter(g drfont.Glyph) {
	for len(f.table.Map) <= int(g.Char) {
		f.table.Map = append(f.table.Map, drfont.None)
	}
	f.table.Map[g.Char] = uint16(len(f.table.Glyphs))
	f.table.Glyphs = append(f.table.Glyphs, g)
}

// members returns the font as the two files of a font.pak.
func (f *storedFont) members() (atlas, table *format.File, err error) {
	texture, err := f.texture.With(f.atlas)
	if err != nil {
		return nil, nil, err
	}

	atlasData, atlasErr := texture.MarshalBinary()
	tableData, tableErr := f.table.MarshalBinary()
	return binio.MemoryFile("", atlasData), binio.MemoryFile("", tableData), errors.Join(atlasErr, tableErr)
}
