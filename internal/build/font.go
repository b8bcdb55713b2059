package build

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/memo"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/patch"
	"github.com/vnkit/vnkit/internal/typeset/font"
	"github.com/vnkit/vnkit/internal/vfs"
)

// An extendedFont is what is kept of a font file from one build to the next.
type extendedFont struct {
	File  []byte
	Added []rune
}

// addGlyphs gives the fonts, as assets/ has left them, what the text needs.
func (b *builder) addGlyphs() error {
	passes := b.glyphPasses()
	if passes == nil {
		return nil
	}

	b.warnOfNewFonts()

	added := map[rune]bool{}
	for i, file := range b.game.Fonts() {
		// An override hides all copies at once, so it needs only those that win.
		hidden := slices.Contains(b.game.Shadowed, file) || i > 0 && !b.game.Profile.Engine.Fonts.Many
		if hidden && b.Override {
			continue
		}

		result, err := b.extend(file, passes)
		if err != nil {
			return file.Blame(err)
		}

		for _, c := range result.Added {
			added[c] = true
		}
		if len(result.Added) > 0 {
			b.replace(file, binio.MemoryFile(file.Name, result.File), "")
		} else if len(passes[0].Codes) > 0 {
			b.Notes = append(b.Notes, file.Base()+" stays as it is, since it has no place for the new letters, or no letters to match them to")
		}
	}

	if len(added) > 0 {
		b.Glyphs = string(slices.Sorted(maps.Keys(added)))
		b.Notes = append(b.Notes, fmt.Sprintf("added %s to the fonts: %.80s", task.Count(len(added), "character"), b.Glyphs))
	}
	return nil
}

// warnOfNewFonts tells of each font of assets/ that replaces none of the game's.
func (b *builder) warnOfNewFonts() {
	for _, e := range b.edits {
		named, _ := path.Match(b.game.Profile.Engine.Fonts.Pattern, names.Fold(path.Base(e.path)))
		if named && e.file == nil {
			b.t.Warnf("%s is new to the game, so it ships as it is, with no letters added", e.path)
		}
	}
}

// A glyphPass is some characters to draw into a font. A letter with two codes takes two passes.
type glyphPass struct {
	Chars []rune
	Codes font.Codes
}

// glyphPasses returns nil if the fonts stay as they are.
func (b *builder) glyphPasses() (passes []glyphPass) {
	if b.outline == nil || b.rules.Font == nil || b.game.Profile.Engine.Fonts == nil {
		return nil
	}

	chars, plan := slices.Sorted(maps.Keys(b.alphabet)), b.lettering.Plan
	if plan == nil {
		// A character that no font has is one that check let pass: the source has it too.
		lacking := func(c rune) bool { return !b.rules.Font.Has(c) }
		return []glyphPass{{Chars: slices.DeleteFunc(chars, lacking)}}
	}

	for _, codes := range plan.Glyphs() {
		passes = append(passes, glyphPass{slices.Sorted(maps.Keys(codes)), codes})
	}

	// A font may have left the glyph of a character of Shift-JIS empty.
	atHome := slices.DeleteFunc(chars, func(c rune) bool { return !plan.AtHome(c) })
	passes[0].Chars = append(passes[0].Chars, atHome...)
	return passes
}

func (b *builder) extend(file *vfs.File, passes []glyphPass) (extendedFont, error) {
	content, err := b.changes.Content(file)
	if err != nil {
		return extendedFont{}, err
	}

	data, err := binio.ReadFile(content)
	if err != nil {
		return extendedFont{}, err
	}

	result, err := memo.Do(b.memo, memo.Key("glyphs", digest.Bytes(data), passes), func() (extendedFont, error) {
		r := extendedFont{File: data}
		for _, pass := range passes {
			out, added, err := b.game.Profile.Engine.Fonts.Add(r.File, b.outline, pass.Chars, pass.Codes)
			if err != nil {
				return r, err
			}
			r.File, r.Added = out, append(r.Added, slices.Concat(added...)...)
		}
		return r, nil
	})
	return result, err
}

// addSystemFont makes the font that shows the letters where Windows draws the text.
func (b *builder) addSystemFont() error {
	if b.outline == nil || b.lettering.Plan == nil {
		return nil
	}

	codes := b.lettering.Plan.Glyphs()
	if len(codes[0]) == 0 {
		return nil
	}

	family := b.project.SystemFontFamily(b.tag)
	data, err := memo.Do(b.memo, memo.Key("system font", family, codes), func() ([]byte, error) {
		return b.outline.SystemFont(family, codes...)
	})
	if err != nil {
		return err
	}

	name := family + patch.FontExtension
	b.edits = append(b.edits, edit{in: b.game.Container, path: name, content: binio.MemoryFile(name, data)})
	b.Glyphs = cmp.Or(b.Glyphs, string(b.lettering.New()))
	b.Notes = append(b.Notes, fmt.Sprintf("where Windows draws the text, the new letters show only once %q is installed and the game uses it", name))
	return nil
}
