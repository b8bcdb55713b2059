package build

import (
	"fmt"
	"maps"
	"slices"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/memo"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

type extendedFont struct {
	PAK   []byte
	Added [][]rune
}

// addGlyphs gives the fonts, as assets/ has left them, what the text needs.
func (b *builder) addGlyphs() error {
	if b.outline == nil {
		return nil
	}

	// A character that neither font has is one that check let pass: the source has it too.
	chars := slices.DeleteFunc(slices.Sorted(maps.Keys(b.alphabet)), func(c rune) bool { return !b.rules.Font.Has(c) })
	for i, pak := range b.game.Fonts() {
		if i > 0 && b.Override {
			break
		}

		content, err := b.changes.Content(pak)
		if err != nil {
			return err
		}

		data, err := binio.ReadFile(content)
		if err != nil {
			return pak.Blame(err)
		}

		result, _, err := memo.Do(b.memo, memo.Key("font", digest.Bytes(data), chars), func() (r extendedFont, err error) {
			r.PAK, r.Added, err = font.Add(data, b.outline, chars)
			return r, err
		})
		if err != nil {
			return pak.Blame(err)
		}

		if all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(result.Added...)))); len(all) > 0 {
			b.replace(pak, binio.MemoryFile(pak.Name, result.PAK))
			if b.Glyphs == "" {
				b.Glyphs = string(all)
				b.Notes = append(b.Notes, fmt.Sprintf("added %s to the fonts: %.80s", task.Count(len(all), "character"), b.Glyphs))
			}
		}
	}
	return nil
}
