package project

import (
	"cmp"
	"math"
	"slices"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/align"
	"github.com/vnkit/vnkit/internal/catalog/po"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/game"
)

// syncing is a PO file on its way to the game's present lines.
type syncing struct {
	*Catalog
	now      []catalog.Row
	vanished bool
	original string // the file's bytes, or empty for a new one

	old, new []string    // the sources, in the game's order
	same     []int       // from align.Same
	heirs    []*po.Entry // for each of now, the entry that it takes over
	lent     []*po.Entry // obsolete copies of the entries that go to other files
}

// carry gives each line the entry that it was: first the same text in the same
// script, then the same text anywhere, then the text that it replaces.
func carry(scripts []*syncing, n *Synced) {
	taken := map[*po.Entry]bool{}
	for _, s := range scripts {
		s.matchSame(taken)
	}

	for _, s := range scripts {
		adopt([]*syncing{s}, taken)
	}

	adopt(scripts[1:], taken) // a name is no line
	for _, s := range scripts {
		s.matchEdited(taken)
	}

	for _, s := range scripts {
		s.copyLeavers(taken)
	}

	for _, s := range scripts {
		s.rewrite(taken, n)
	}
}

func (s *syncing) inherit(k int, e *po.Entry, taken map[*po.Entry]bool) {
	s.heirs[k], taken[e] = e, true
}

// unchanged reports whether the game has the lines that it had. Their ids then
// hold, whatever was done to the file.
func (s *syncing) unchanged() bool { return lockScript(&game.Template{Rows: s.now}).Lines == s.Lines }

// current reports whether the file has the game's lines already, as it does
// after a sync that was cut off before it wrote the lock.
func (s *syncing) current() bool {
	return slices.EqualFunc(s.Rows, s.now, func(a, b catalog.Row) bool { return a.ID == b.ID && a.Source == b.Source })
}

func (s *syncing) matchSame(taken map[*po.Entry]bool) {
	s.heirs = make([]*po.Entry, len(s.now))
	if s.unchanged() || s.current() {
		byID := map[string]*po.Entry{}
		for _, e := range s.entries {
			if other := byID[e.Context]; other == nil || e.Target != "" && other.Target == "" {
				byID[e.Context] = e
			}
		}

		for k, row := range s.now {
			if e := byID[row.ID]; e != nil {
				s.inherit(k, e, taken)
			}
		}
		return
	}

	s.restoreOrder()
	for _, e := range s.entries {
		s.old = append(s.old, catalog.Comparable(e.Source))
	}

	for _, row := range s.now {
		s.new = append(s.new, catalog.Comparable(row.Source))
	}

	s.same = align.Same(s.old, s.new)
	for k, i := range s.same {
		if i != align.None {
			s.inherit(k, s.entries[i], taken)
		}
	}
}

// restoreOrder undoes the sorting that some PO tools do.
func (s *syncing) restoreOrder() {
	lines, places := s.lines(), map[*po.Entry]int{}
	for _, e := range s.entries {
		places[e] = math.MaxInt
		if line, ok := lines[lineHash(e.Context, e.Source)]; ok {
			places[e] = line.index
		}
	}
	slices.SortStableFunc(s.entries, func(a, b *po.Entry) int { return cmp.Compare(places[a], places[b]) })
}

// adopt hands the translations that have no line, obsolete ones too, to new
// lines with their text.
func adopt(scripts []*syncing, taken map[*po.Entry]bool) {
	orphans := map[string][]*po.Entry{}
	for _, s := range scripts {
		for _, e := range s.file.Entries {
			if !taken[e] && e.Target != "" {
				source := catalog.Comparable(e.Source)
				orphans[source] = append(orphans[source], e)
			}
		}
	}

	for _, s := range scripts {
		for k := 0; k < len(s.now) && len(orphans) > 0; k++ {
			if source := catalog.Comparable(s.now[k].Source); s.heirs[k] == nil && len(orphans[source]) > 0 {
				s.inherit(k, orphans[source][0], taken)
				orphans[source] = orphans[source][1:]
			}
		}
	}
}

func (s *syncing) matchEdited(taken map[*po.Entry]bool) {
	if s.same == nil || s.Path == game.NamesPath {
		return
	}
	for k, i := range align.Edited(s.old, s.new, s.same, func(i int) bool { return !taken[s.entries[i]] }, func(k int) bool { return s.heirs[k] == nil }) {
		if i != align.None {
			s.inherit(k, s.entries[i], taken)
		}
	}
}

func (s *syncing) copyLeavers(taken map[*po.Entry]bool) {
	stays := make(map[*po.Entry]bool, len(s.heirs))
	for _, e := range s.heirs {
		stays[e] = true
	}

	for _, e := range s.file.Entries {
		if taken[e] && !stays[e] {
			kept := *e
			kept.Obsolete, kept.Extracted = true, nil
			s.lent = append(s.lent, &kept)
		}
	}
}

// interim returns the rewritten file with its leavers still in it.
func (s *syncing) interim() []byte {
	final := s.file.Entries
	defer func() { s.file.Entries = final }()
	keys := entryKeys{}
	for _, e := range final {
		keys.claim(e)
	}

	for _, e := range s.lent {
		keys.claim(e)
	}
	s.file.Entries = slices.Concat(final, s.lent)
	return s.file.Bytes()
}

// entryKeys keeps entries apart: gettext allows no repeat, even of an obsolete one.
type entryKeys map[[2]string]bool

func (keys entryKeys) claim(e *po.Entry) {
	for keys[[2]string{e.Context, e.Source}] {
		e.Context += "~"
	}
	keys[[2]string{e.Context, e.Source}] = true
}

func (s *syncing) rewrite(taken map[*po.Entry]bool, n *Synced) {
	entries, keys := make([]*po.Entry, 0, len(s.now)), entryKeys{}
	for k, row := range s.now {
		entries, keys[[2]string{row.ID, row.Source}] = append(entries, renewed(s.heirs[k], row, n)), true
	}

	for _, e := range s.file.Entries {
		if taken[e] || !e.Obsolete && e.Target == "" && len(e.Comments) == 0 {
			continue
		}
		if !e.Obsolete {
			e.Obsolete, e.Extracted = true, nil
			n.Obsolete++
		}
		keys.claim(e)
		entries = append(entries, e)
	}
	s.file.Entries = entries
}

// renewed returns the entry of a line, with all that the team put in its old one.
func renewed(e *po.Entry, row catalog.Row, n *Synced) *po.Entry {
	fresh := catalog.EntryOf(row)
	switch {
	case e == nil:
		n.New++
		return fresh
	case e.Target == "":
	case !catalog.SameText(e.Source, row.Source):
		n.Fuzzy++
		if !e.Fuzzy() || e.PreviousSource == "" {
			e.PreviousSource = e.Source
		}
		e.Target = markup.MatchEdges(row.Source, e.Target)
		e.SetFuzzy(true)
	case e.Context != row.ID || e.Obsolete:
		n.Moved++
	default:
		n.Kept++
	}
	e.Context, e.Source, e.Extracted, e.Obsolete = row.ID, row.Source, fresh.Extracted, false
	return e
}
