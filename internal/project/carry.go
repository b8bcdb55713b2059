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
	now      []catalog.Row // the lines that the game has
	vanished bool          // the game no longer has the script
	original string        // the file's bytes, or empty for a new one
	settled  *settled      // if set, the rest is dropped, but for the Catalog's names

	old, new []string    // the sources, in the game's order
	same     []int       // from align.Same
	heirs    []*po.Entry // for each of now, the entry that it takes over
	lent     []*po.Entry // obsolete copies of the entries that go to other files
}

// A settled file is as a sync would write it, so it neither gives an entry nor takes one.
// Most are such, and only this little of them need stay in memory.
type settled struct {
	template   *game.Template
	translated int
}

// settle drops the file from memory if it is settled, and reports whether it is.
func (s *syncing) settle(template *game.Template) bool {
	isCurrent := func(e *po.Entry, row catalog.Row) bool {
		return !e.Obsolete && e.Context == row.ID && e.Source == row.Source && slices.Equal(e.Extracted, catalog.EntryOf(row).Extracted)
	}
	if !slices.EqualFunc(s.file.Entries, s.now, isCurrent) {
		return false
	}

	done := &settled{template: template}
	for _, e := range s.file.Entries {
		if e.Target != "" {
			done.translated++
		}
	}
	*s = syncing{Catalog: &Catalog{LockedScript: s.LockedScript, Name: s.Name, file: &po.File{}}, settled: done}
	return true
}

// oldRows returns the lines that the file had.
func (s *syncing) oldRows() []catalog.Row {
	if s.settled != nil {
		return s.settled.template.Rows()
	}
	return s.Rows
}

// carry gives each line the entry that it was: first the same text in the same
// script, then the same text anywhere, then the text that it replaces.
func carry(scripts []*syncing, counts *Synced) {
	taken := map[*po.Entry]bool{}
	for _, s := range scripts {
		s.matchSame(taken)
		adopt([]*syncing{s}, taken)
	}

	// The first file holds the names, whose translations no line may take.
	adopt(scripts[1:], taken)

	for _, s := range scripts {
		s.matchEdited(taken)
		s.copyLeavers(taken)
	}

	// Rewriting changes entries, so it waits until every file has copied its leavers.
	for _, s := range scripts {
		s.rewrite(taken, counts)
	}
}

// inherit gives an entry to the line at k in now.
func (s *syncing) inherit(k int, e *po.Entry, taken map[*po.Entry]bool) {
	s.heirs[k] = e
	taken[e] = true
}

// unchanged reports whether the game has the lines that it had. Their ids then
// hold, whatever was done to the file.
func (s *syncing) unchanged() bool { return lockLines(s.now) == s.Lines }

// current reports whether the file has the game's lines already, as it does
// after a sync that was cut off before it wrote the lock.
func (s *syncing) current() bool {
	return slices.EqualFunc(s.Rows, s.now, func(a, b catalog.Row) bool { return a.ID == b.ID && a.Source == b.Source })
}

// matchSame pairs the lines that the script still has with their entries.
func (s *syncing) matchSame(taken map[*po.Entry]bool) {
	s.heirs = make([]*po.Entry, len(s.now))
	if s.unchanged() || s.current() {
		// Of an entry that is there twice, the translated copy counts.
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
		s.old = append(s.old, catalog.LineKey(e.Source))
	}

	for _, row := range s.now {
		s.new = append(s.new, catalog.LineKey(row.Source))
	}

	s.same = align.Same(s.old, s.new)
	s.inheritAligned(s.same, taken)
}

// inheritAligned gives each line the entry that an alignment pairs it with.
func (s *syncing) inheritAligned(pairs []int, taken map[*po.Entry]bool) {
	for k, i := range pairs {
		if i != align.None {
			s.inherit(k, s.entries[i], taken)
		}
	}
}

// restoreOrder undoes the sorting that some PO tools do.
func (s *syncing) restoreOrder() {
	lines := s.lines()
	places := map[*po.Entry]int{}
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
				source := catalog.LineKey(e.Source)
				orphans[source] = append(orphans[source], e)
			}
		}
	}

	for _, s := range scripts {
		for k := 0; k < len(s.now) && len(orphans) > 0; k++ {
			source := catalog.LineKey(s.now[k].Source)
			if s.heirs[k] == nil && len(orphans[source]) > 0 {
				s.inherit(k, orphans[source][0], taken)
				orphans[source] = orphans[source][1:]
			}
		}
	}
}

// matchEdited pairs each line that is left with the entry whose place it took.
// A name is never an edit of another.
func (s *syncing) matchEdited(taken map[*po.Entry]bool) {
	if s.same == nil || s.Path == game.NamesPath {
		return
	}

	entryIsFree := func(i int) bool { return !taken[s.entries[i]] }
	lineIsFree := func(k int) bool { return s.heirs[k] == nil }
	s.inheritAligned(align.Edited(s.old, s.new, s.same, entryIsFree, lineIsFree), taken)
}

// copyLeavers fills lent, before the entries' new files rewrite them.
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
	file := *s.file
	file.Entries = slices.Concat(file.Entries, s.lent)

	keys := entryKeys{}
	for _, e := range file.Entries {
		keys.claim(e)
	}
	return file.Bytes()
}

// entryKeys keeps entries apart: gettext allows no repeat, even of an obsolete one.
type entryKeys map[[2]string]bool

// claim changes the entry's id until no other has its key.
func (keys entryKeys) claim(e *po.Entry) {
	for keys[[2]string{e.Context, e.Source}] {
		e.Context += "~"
	}
	keys[[2]string{e.Context, e.Source}] = true
}

// rewrite gives the file the game's lines. After them, as obsolete entries, comes
// all the team's work that no line took.
func (s *syncing) rewrite(taken map[*po.Entry]bool, counts *Synced) {
	entries := make([]*po.Entry, len(s.now))
	keys := entryKeys{}
	for k, row := range s.now {
		entries[k] = renewed(s.heirs[k], row, counts)
		keys[[2]string{row.ID, row.Source}] = true
	}

	for _, e := range s.file.Entries {
		if taken[e] || !e.Obsolete && e.Target == "" && len(e.Comments) == 0 {
			continue
		}

		if !e.Obsolete {
			e.Obsolete, e.Extracted = true, nil
			counts.Obsolete++
		}
		keys.claim(e)
		entries = append(entries, e)
	}
	s.file.Entries = entries
}

// renewed returns the entry of a line, with all that the team put in its old one.
func renewed(e *po.Entry, row catalog.Row, counts *Synced) *po.Entry {
	fresh := catalog.EntryOf(row)
	switch {
	case e == nil:
		counts.New++
		return fresh
	case e.Target == "": // There is no translation to count.
	case !catalog.SameLine(e.Source, row.Source):
		counts.Fuzzy++
		if !e.Fuzzy() || e.PreviousSource == "" {
			e.PreviousSource = e.Source
		}
		e.Target = markup.MatchEdges(row.Source, e.Target)
		e.SetFuzzy(true)
		catalog.SetReviewed(e, false)
	case e.Context != row.ID || e.Obsolete:
		counts.Moved++
	default:
		counts.Kept++
	}

	e.Context, e.Source, e.Extracted, e.Obsolete = row.ID, row.Source, fresh.Extracted, false
	return e
}
