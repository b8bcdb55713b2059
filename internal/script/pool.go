package script

import (
	"slices"

	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
)

// A Stored string is one as the file holds it, which many lines may share.
type Stored struct {
	// Group is the row of a table, or the unit of a NeXAS script with 0 for the
	// main one. Index is the column, or the place in the unit's pool.
	Group, Index int
	Raw, Text    string
	// IDs are the lines that use the string. A file name has none.
	IDs []string
}

// Pool returns every string in the file's order, offered or not.
func (s *Script) Pool() []Stored {
	var pool []Stored
	places := map[[2]int]int{}
	add := func(at [2]int, group, index int, raw string) {
		places[at] = len(pool)
		pool = append(pool, Stored{Group: group, Index: index, Raw: raw, Text: s.Charset.Decode(raw)})
	}

	uses := s.dialect.uses(s)
	switch d := s.dialect.(type) {
	case nexas:
		for unit := flow.Main; unit < len(d.Functions); unit++ {
			for i, raw := range flow.UnitOf(d.Script, unit).Constants {
				add([2]int{unit, i}, unit-flow.Main, i, raw)
			}
		}
	case table:
		for r, row := range d.Rows {
			for c, cell := range row {
				if d.Columns[c] == nexasdat.String {
					add([2]int{r, c}, r, c, cell.Text)
				}
			}
		}
	default:
		slices.SortFunc(uses, func(a, b use) int { return a.at[0] - b.at[0] })
		for i, u := range uses {
			add([2]int(u.at[:2]), 0, i, u.raw)
		}
	}

	prefix := s.File.EnginePath() + "#"
	for _, u := range uses {
		if line, offered := s.line(prefix, u); offered {
			stored := &pool[places[[2]int(u.at[:2])]]
			stored.IDs = append(stored.IDs, line.ID)
		}
	}
	return pool
}
