package font

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/drfont"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
)

// Add gives each font of a font.pak those of chars that it lacks, and returns
// them by font, in order. Every character counts: Needed takes them from text.
// A character that the outline lacks is an error only if the dialogue font needs it.
func Add(pak []byte, o *Outline, chars []rune) (out []byte, added [][]rune, err error) {
	archive, fonts, err := openPAK(pak)
	if err != nil {
		return nil, nil, err
	}

	chars = slices.Compact(slices.Sorted(slices.Values(chars)))
	edit := format.Edit{Replace: map[int]*format.File{}}
	added = make([][]rune, len(fonts))
	problems := []error{checkChars(fonts[0].Lacks(chars), o)}
	for i, f := range fonts {
		var atlas, table []byte
		added[i], err = f.add(o, f.Lacks(chars), i == 0)
		if err == nil && added[i] != nil {
			atlas, table, err = f.marshal()
			edit.Replace[2*i], edit.Replace[2*i+1] = binio.MemoryFile("", atlas), binio.MemoryFile("", table)
		}

		if err != nil {
			problems = append(problems, fault.In(f.Name, err))
		}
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

// Lacks returns those of chars that have no glyph.
func (f *Font) Lacks(chars []rune) []rune { return slices.DeleteFunc(slices.Clone(chars), f.Has) }

func checkChars(chars []rune, o *Outline) error {
	var beyond, marks, absent []rune
	for _, r := range chars {
		if beyondTable(r) {
			beyond = append(beyond, r)
		} else if combining(r) {
			marks = append(marks, r)
		} else if _, _, ok := o.load(r); !ok {
			absent = append(absent, r)
		}
	}

	var problems []error
	report := func(chars []rune, message string) {
		if chars != nil {
			problems = append(problems, fmt.Errorf(message, spell(chars)))
		}
	}

	report(beyond, "a game font cannot hold a character above U+FFFF; replace %s")
	report(marks, "the game would draw a combining mark beside its letter; use ready-made letters in place of %s")
	report(absent, "the TTF or OTF font has no glyph for %s; use another font or other characters")
	return errors.Join(problems...)
}

// add draws the chars that can be made into the atlas, and enters them in the table.
func (f *Font) add(o *Outline, chars []rune, required bool) (added []rune, err error) {
	chars = slices.DeleteFunc(chars, func(r rune) bool { return checkChars([]rune{r}, o) != nil })
	if len(chars) == 0 {
		return nil, nil
	}
	if f.atlas == nil {
		return nil, fault.Unsupported("the atlas is a BMP, as on the PSP; glyphs can be added only to the PC games' TGA atlases")
	}

	profile := f.Profile()
	maker, err := NewMaker(profile, o)
	if err != nil {
		return nil, err
	}

	space, inks := newSpace(f, profile.Height), f.inks(profile.Style.Opacity)
	for i, r := range chars {
		g, ok := maker.Glyph(r)
		if !ok && required {
			return nil, fault.Unsupported("%s would be wider than the limit of %d pixels", spell([]rune{r}), limits.Glyph)
		} else if !ok {
			continue
		}

		at, ok := space.take(g.Width)
		if !ok {
			return nil, fault.Unsupported("the %dx%d atlas is full after %d of %d new glyphs; use fewer characters. No room for %s",
				f.atlas.Rect.Dx(), f.atlas.Rect.Dy(), len(added), len(chars), spell(chars[i:]))
		}

		for y := range profile.Height {
			for x := range g.Width {
				if ink := inks[g.Image.NRGBAAt(x, y).A]; ink.A > 0 {
					f.atlas.SetNRGBA(at.X+x, at.Y+y, ink)
				}
			}
		}
		f.enter(drfont.Glyph{Char: uint16(r), X: uint16(at.X), Y: uint16(at.Y), Width: uint16(g.Width), Height: uint16(profile.Height)})
		added = append(added, r)
	}
	return added, nil
}

func (f *Font) enter(g drfont.Glyph) {
	t := f.table
	for len(t.Map) <= int(g.Char) {
		t.Map = append(t.Map, drfont.None)
	}
	t.Map[g.Char] = uint16(len(t.Glyphs))
	t.Glyphs = append(t.Glyphs, g)
}

// inks returns, for each alpha, the nearest colour that the font's letters use.
// The palette therefore needs no new entry, and new letters get the old ones' tint.
func (f *Font) inks(opacity uint8) (inks [256]color.NRGBA) {
	counts := map[color.NRGBA]int{}
	var commonest [256]color.NRGBA
	for r := 'A'; r <= 'z'; r++ {
		if g, ok := f.Glyph(r); ok {
			for i := range g.Width * g.Image.Rect.Dy() {
				c := g.Image.NRGBAAt(i%g.Width, i/g.Width)
				counts[c]++
				if c.A > 0 && (commonest[c.A].A == 0 || counts[c] > counts[commonest[c.A]]) {
					commonest[c.A] = c
				}
			}
		}
	}

	for alpha := range inks {
		distance := func(c color.NRGBA) int { return max(alpha-int(c.A), int(c.A)-alpha) }
		for _, c := range commonest[:int(opacity)+1] {
			if distance(c) < distance(inks[alpha]) {
				inks[alpha] = c
			}
		}
	}
	return inks
}

func (f *Font) marshal() (atlas, table []byte, err error) {
	texture, err := f.texture.With(f.atlas)
	if err != nil {
		return nil, nil, err
	}

	atlas, err = texture.MarshalBinary()
	if err != nil {
		return nil, nil, err
	}
	table, err = f.table.MarshalBinary()
	return atlas, table, err
}
