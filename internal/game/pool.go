package game

import (
	"cmp"
	"slices"

	"github.com/vnkit/vnkit/internal/engine"
)

// A Stored string is one as the file holds it, which many lines may share.
type Stored struct {
	engine.Place
	Raw, Text string
	// IDs are the lines that use the string. A file name has none.
	IDs []string
}

// Pool returns every string in the file's order, offered or not.
func (s *Script) Pool() (pool []Stored) {
	uses := s.Text.Uses(&s.Reading)
	slices.SortStableFunc(uses, func(a, b engine.Use) int {
		return cmp.Or(cmp.Compare(a.Stored.Group, b.Stored.Group), cmp.Compare(a.Stored.Index, b.Stored.Index))
	})

	prefix := s.idPrefix()
	for i, use := range uses {
		if i == 0 || use.Stored != uses[i-1].Stored {
			pool = append(pool, Stored{Place: use.Stored, Raw: use.Raw, Text: s.Charset.Decode(use.Raw)})
		}
		if line, offered := s.line(prefix, use); offered {
			stored := &pool[len(pool)-1]
			stored.IDs = append(stored.IDs, line.ID)
		}
	}
	return pool
}
