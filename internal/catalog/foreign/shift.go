package foreign

import (
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// A clue is something in a translation that tells which line it is of.
type clue struct {
	kind  clueKind
	value string
}

type clueKind int

const (
	speakerClue clueKind = iota
	codeClue
	textClue // The whole text is a line's source, or the project's translation of it.
)

// clues holds, for each position, what the file's record shows and what the game's line has.
type clues struct {
	shown [][]clue
	has   []map[clue]bool
}

// refuseShift judges records that were paired with their sources by position.
// A dropped or repeated record puts those after it beside other lines, and then
// their clues fit a neighbouring line and not their own.
func (im *importer) refuseShift(records []record, within string) error {
	const farthest = 16
	c := im.cluesOf(records)

	start, offset := len(records), 0
	for distance := 1; distance <= farthest; distance++ {
		for _, by := range []int{distance, -distance} {
			// One clue may be a translator's slip, and far lines fit by chance more often than near ones.
			if at := c.shiftedFrom(by, min(distance+1, 3)); at < start {
				start, offset = at, by
			}
		}
	}
	if offset == 0 {
		start, offset = shiftByLength(records)
	}
	if offset == 0 {
		return nil
	}

	r := records[start]
	return r.errorf("from here on, the order is not that of %s: by speakers, codes, text or lengths, %.60q belongs to %.60q and not to %.60q; look for a missing or repeated entry here or just above",
		within, r.target, records[start+offset].source, r.source)
}

// shiftedFrom returns the start of the first run of records that all fit the
// lines at an offset, while enough of them do not fit their own. If there is no
// such run, it returns the number of records.
func (c clues) shiftedFrom(offset, enough int) int {
	start, misfits := 0, 0
	for i := range c.shown {
		switch {
		case !c.fits(i, i+offset):
			misfits = 0
		case !c.fits(i, i):
			if misfits == 0 {
				start = i
			}
			misfits++
		}

		if misfits == enough {
			return start
		}
	}
	return len(c.shown)
}

func (c clues) fits(record, line int) bool {
	if line < 0 || line >= len(c.has) {
		return false
	}

	for _, shown := range c.shown[record] {
		if !c.has[line][shown] {
			return false
		}
	}
	return true
}

// cluesOf keeps only the clues that some line has. What a translation lacks is
// no clue, since translators and tools drop codes and names.
func (im *importer) cluesOf(records []record) clues {
	c := clues{make([][]clue, len(records)), make([]map[clue]bool, len(records))}
	anywhere := map[clue]bool{}
	for i, r := range records {
		c.has[i] = map[clue]bool{}
		has := append(im.textClues(r.source), clue{speakerClue, im.key(r.speaker)})
		if r.current != "" {
			has = append(has, clue{textClue, im.key(r.current)})
		}

		for _, known := range has {
			c.has[i][known], anywhere[known] = true, true
		}
	}

	speakers := im.speakersByName(records)
	for i, r := range records {
		shown := im.textClues(r.target)
		if speaker, ok := speakers[im.key(r.name)]; ok && r.name != "" {
			shown = append(shown, clue{speakerClue, speaker})
		}

		for _, one := range shown {
			if anywhere[one] {
				c.shown[i] = append(c.shown[i], one)
			}
		}
	}
	return c
}

func (im *importer) textClues(text string) []clue {
	if text == "" || catalog.CheckLength(text) != nil {
		return nil
	}

	found := []clue{{textClue, im.key(text)}}
	for token := range im.text.Engine.Markup.Tokens(text) {
		if token.Kind == markup.Code || token.Kind == markup.Style || token.Kind == markup.Placeholder {
			found = append(found, clue{codeClue, token.Raw})
		}
	}
	return found
}

// speakersByName tells whom each name in a file stands for. A name that the
// project does not know stands for the speaker whom it is first given to.
func (im *importer) speakersByName(records []record) map[string]string {
	speakers := map[string]string{}
	for _, r := range records {
		if row := im.names[im.key(r.speaker)]; row != nil {
			speakers[im.key(row.Target)] = im.key(r.speaker)
		}
	}

	for _, r := range records {
		speakers[im.key(r.speaker)] = im.key(r.speaker)
	}

	for _, r := range records {
		if _, known := speakers[im.key(r.name)]; !known && r.speaker != "" {
			speakers[im.key(r.name)] = im.key(r.speaker)
		}
	}
	return speakers
}
