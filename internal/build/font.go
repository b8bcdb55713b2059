package build

import (
	"fmt"
	"maps"
	"slices"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/memo"
	"github.com/vnkit/vnkit/internal/base/task"
)

// An extendedFont is what is kept of a font file from one build to the next.
type extendedFont struct {
	File  []byte
	Added [][]rune
}

// addGlyphs gives the fonts, as assets/ has left them, what the text needs.
func (b *builder) addGlyphs() error {
	if b.outline == nil {
		return nil
	}

	// A character that neither font has is one that check let pass: the source has it too.
	chars := slices.DeleteFunc(slices.Sorted(maps.Keys(b.alphabet)), func(c rune) bool { return !b.rules.Font.Has(c) })

	for i, file := range b.game.Fonts() {
		if i > 0 && b.Override {
			break // An override hides all copies at once, so it needs only the one that wins.
		}

		content, err := b.changes.Content(file)
		if err != nil {
			return err
		}

		data, err := binio.ReadFile(content)
		if err != nil {
			return file.Blame(err)
		}

		result, _, err := memo.Do(b.memo, memo.Key("font", digest.Bytes(data), chars), func() (r extendedFont, err error) {
			r.File, r.Added, err = b.game.Profile.Engine.Fonts.Add(data, b.outline, chars, nil)
			return r, err
		})
		if err != nil {
			return file.Blame(err)
		}

		added := slices.Compact(slices.Sorted(slices.Values(slices.Concat(result.Added...))))
		if len(added) == 0 {
			continue
		}

		b.replace(file, binio.MemoryFile(file.Name, result.File))
		if b.Glyphs == "" {
			b.Glyphs = string(added)
			b.Notes = append(b.Notes, fmt.Sprintf("added %s to the fonts: %.80s", task.Count(len(added), "character"), b.Glyphs))
		}
	}
	return nil
}
