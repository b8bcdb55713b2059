package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog/align"
)

// NamePrefix starts the id of a speaker's name.
const NamePrefix = "name#"

// IDKey returns the form in which ids are compared. Paths may differ in letter
// case, and names may not.
func IDKey(id string) string {
	if strings.HasPrefix(id, NamePrefix) {
		return id
	}
	return names.Fold(strings.TrimSpace(id))
}

// A Follower finds the lines of rows that were exported before the game changed.
type Follower struct {
	// Followed counts the translations that went to a line with another id.
	Followed int
	doubtful int

	lines    []Row
	byID     map[string]int   // by IDKey
	byScript map[string][]int // by scriptOf
	bySource map[string][]int // by SourceKey, and made at first need
}

// NewFollower takes the lines that the game has now.
func NewFollower(lines []Row) *Follower {
	f := &Follower{lines: lines, byID: make(map[string]int, len(lines)), byScript: map[string][]int{}}
	for i, line := range lines {
		script := scriptOf(line.ID)
		f.byID[IDKey(line.ID)] = i
		f.byScript[script] = append(f.byScript[script], i)
	}
	return f
}

// scriptOf returns what the ids of one script share. A PAK counts as one
// script, since a new member renumbers those after it.
func scriptOf(id string) string {
	if strings.HasPrefix(id, NamePrefix) {
		return NamePrefix
	}

	key := IDKey(id)
	script := key[:max(strings.LastIndexByte(key, '#'), 0)]
	if pak, _, ok := strings.Cut(script, ".pak/"); ok {
		return pak + ".pak"
	}
	return script
}

// A claim is a line as a file remembers it. Rows that are repeated share one.
type claim struct {
	id, source string // by IDKey and SourceKey
	rows       []*Row
	line       int // or align.None
	doubtful   bool
}

// Follow gives the rows of one file the ids that their lines have now. As in a
// sync, a line is first sought in its own script and then anywhere. A row whose
// source is nowhere keeps its id, and one that may mean several lines becomes fuzzy.
func (f *Follower) Follow(rows []Row) {
	if !slices.ContainsFunc(rows, func(row Row) bool { return f.confirmed(row) == align.None }) {
		return
	}

	byScript := f.claimsOf(rows)
	var all []*claim
	for _, script := range slices.Sorted(maps.Keys(byScript)) {
		f.followWithin(script, byScript[script])
		all = append(all, byScript[script]...)
	}
	f.followAcross(all)

	for _, c := range all {
		for _, row := range c.rows {
			if c.line != align.None {
				f.move(row, c)
			}
		}
	}
}

// Report warns of the translations that became fuzzy.
func (f *Follower) Report(t task.Task) {
	if f.doubtful > 0 {
		t.Warnf("marked as drafts, since the lines have moved and several have the same source: %s", task.Count(f.doubtful, "translation"))
	}
}

// confirmed returns the line that has a row's id and source.
func (f *Follower) confirmed(row Row) int {
	if i, ok := f.byID[IDKey(row.ID)]; ok && SameSource(row.Source, f.lines[i].Source) {
		return i
	}
	return align.None
}

func (f *Follower) claimsOf(rows []Row) map[string][]*claim {
	byScript := map[string][]*claim{}
	seen := map[[2]string]*claim{}
	for i, row := range rows {
		key := [2]string{IDKey(row.ID), SourceKey(row.Source)}
		if seen[key] == nil {
			script := scriptOf(row.ID)
			seen[key] = &claim{id: key[0], source: key[1], line: f.confirmed(row)}
			byScript[script] = append(byScript[script], seen[key])
		}
		seen[key].rows = append(seen[key].rows, &rows[i])
	}
	return byScript
}

// followWithin aligns a whole script once any of its lines has moved, since an
// id may then lead to another line with the same source.
func (f *Follower) followWithin(script string, claims []*claim) {
	if !slices.ContainsFunc(claims, func(c *claim) bool { return c.line == align.None }) {
		return
	}

	lines := f.byScript[script]
	sortByID(lines, func(i int) string { return IDKey(f.lines[i].ID) })
	sources := make([]string, len(lines))
	inGame := map[string]int{}
	for n, i := range lines {
		sources[n] = SourceKey(f.lines[i].Source)
		inGame[sources[n]]++
	}

	// A source whose lines all have their rows was overwritten, and has not moved.
	unclaimed := maps.Clone(inGame)
	for _, c := range claims {
		if c.line != align.None {
			unclaimed[c.source]--
		}
	}
	if !slices.ContainsFunc(claims, func(c *claim) bool { return c.line == align.None && unclaimed[c.source] > 0 }) {
		return
	}

	// The file may have been sorted, and only its ids still tell the old order.
	sortByID(claims, func(c *claim) string { return c.id })
	claimed := make([]string, len(claims))
	inFile := map[string]int{}
	for k, c := range claims {
		claimed[k] = c.source
		inFile[c.source]++
	}

	// The script's two ends stand in for the neighbours of its first and last line.
	match := slices.Concat([]int{-1}, align.Same(sources, claimed), []int{len(lines)})
	for k, c := range claims {
		before, n, after := match[k], match[k+1], match[k+2]
		c.line = align.None
		if n != align.None {
			c.line = lines[n]
			c.doubtful = inFile[c.source] != inGame[c.source] && (before != n-1 || after != n+1)
		}
	}
}

// followAcross takes a source to another script if the game has it once, and no other row means that line.
func (f *Follower) followAcross(claims []*claim) {
	inFile := map[string]int{}
	for _, c := range claims {
		inFile[c.source]++
	}

	for _, c := range claims {
		if c.line != align.None || inFile[c.source] > 1 || strings.HasPrefix(c.id, NamePrefix) {
			continue
		}
		if lines := f.linesWith(c.source); len(lines) == 1 {
			c.line = lines[0]
		}
	}
}

func (f *Follower) linesWith(source string) []int {
	if f.bySource == nil {
		f.bySource = map[string][]int{}
		for i, line := range f.lines {
			if !strings.HasPrefix(line.ID, NamePrefix) {
				key := SourceKey(line.Source)
				f.bySource[key] = append(f.bySource[key], i)
			}
		}
	}
	return f.bySource[source]
}

func (f *Follower) move(row *Row, c *claim) {
	row.ID = f.lines[c.line].ID
	if row.Target == "" {
		return
	}

	if IDKey(row.ID) != c.id {
		f.Followed++
	}

	// A review is of one line, and does not go to another that it may not have meant.
	if c.doubtful {
		row.Reviewed, row.ReviewChanged = false, false
	}

	// A row that nobody edited must not turn a finished line into a draft.
	if c.doubtful && row.State != Fuzzy && row.Base != row.Version() {
		row.State = Fuzzy
		f.doubtful++
	}
}

// sortByID puts #9 before #10.
func sortByID[T comparable](items []T, idOf func(T) string) {
	keys := make(map[T]string, len(items))
	for _, item := range items {
		keys[item] = digitGroup.ReplaceAllStringFunc(idOf(item), func(digits string) string { return fmt.Sprintf("%010s", digits) })
	}
	slices.SortStableFunc(items, func(a, b T) int { return strings.Compare(keys[a], keys[b]) })
}
