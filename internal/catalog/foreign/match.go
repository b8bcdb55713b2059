package foreign

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/game"
)

type place struct {
	file string
	line int
}

func (p place) errorf(message string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", p.file, p.line, fmt.Errorf(message, args...))
}

// faults gathers the errors of one file, up to the limit.
type faults []error

func (f *faults) add(at place, message string, args ...any) {
	if len(*f) < limits.Reported {
		*f = append(*f, at.errorf(message, args...))
	} else if len(*f) == limits.Reported {
		*f = append(*f, at.errorf("further faults are not listed"))
	}
}

func (f faults) err() error { return errors.Join(f...) }

// A record is one string of another tool's file.
type record struct {
	place
	source, target string
	damage, base   string
	// These help to see a shift: the line's speaker, the file's name for them,
	// and the translation that the project has.
	speaker, name, current string
	fuzzy                  bool
	// doubtful says that the record may belong to another line.
	doubtful bool
	// erases says that the tool takes an empty target as empty text.
	erases bool
}

// A slot is a string of the game, and the lines that show it.
type slot struct {
	source string
	ids    []string
}

func slotsOfRows(rows []catalog.Row) []slot {
	slots := make([]slot, len(rows))
	for i, row := range rows {
		slots[i] = slot{row.Source, []string{row.ID}}
	}
	return slots
}

func slotOf(stored game.Stored) slot { return slot{stored.Text, stored.IDs} }

type importer struct {
	task     task.Task
	text     GameText
	options  Options
	scripts  scriptIndex
	rows     map[string]*catalog.Row // by id
	names    map[string]*catalog.Row // by key
	follower *catalog.Follower

	result   Result
	taken    map[string]int     // the place of each id in result.Rows
	told     map[[2]string]bool // the names, with their translations, that were seen
	homeless []record           // from sheets that name no script
	doubtful int
}

func newImporter(t task.Task, g GameText, o Options) *importer {
	im := &importer{
		task: t, text: g, options: o, scripts: indexScripts(g.Scripts),
		rows: map[string]*catalog.Row{}, names: map[string]*catalog.Row{}, taken: map[string]int{}, told: map[[2]string]bool{},
	}

	var lines []catalog.Row
	for _, s := range g.Scripts {
		lines = append(lines, s.Rows...)
		for i, row := range s.Rows {
			im.rows[row.ID] = &s.Rows[i]
		}
	}

	for i, row := range g.Names {
		im.rows[row.ID] = &g.Names[i]
		im.names[im.key(row.Source)] = &g.Names[i]
	}

	im.follower = catalog.NewFollower(append(lines, g.Names...))
	return im
}

// key returns the form in which sources are compared.
func (im *importer) key(text string) string { return catalog.SourceKey(im.trimmed(text)) }

// trimmed undoes what sets a tool's copy of a string apart: tools trim it, and
// spell line breaks in their own way.
func (im *importer) trimmed(text string) string {
	return strings.TrimSpace(strings.ReplaceAll(catalog.Comparable(text), im.text.Engine.Markup.LineBreak, "\n"))
}

// translated reports whether a record is more than a copy of its source or an empty place.
func (im *importer) translated(r record) bool {
	if r.damage != "" {
		return true
	}
	target := im.trimmed(r.target)
	return r.target != r.source && target != im.trimmed(r.source) && (target != "" || r.erases)
}

// reject lists a record as unmatched, if it holds a translation.
func (im *importer) reject(r record, reason string, args ...any) {
	if im.translated(r) {
		why := fmt.Errorf(reason, args...)
		im.result.Unmatched = append(im.result.Unmatched, Unmatched{r.file, r.line, r.target, why.Error(), remedy.Of(why)})
	}
}

func (im *importer) rejectAll(records []record, reason error) {
	for _, r := range records {
		im.reject(r, "%w", reason)
	}
}

// confirm gives a record to the slot at its position, if their sources agree.
func (im *importer) confirm(r record, s slot) {
	if im.key(r.source) != im.key(s.source) {
		im.reject(r, "its source is %.80q, and the game has %.80q there", r.source, s.source)
		return
	}
	im.give(r, s)
}

// give takes a record as the translation of every line that shows the slot.
func (im *importer) give(r record, s slot) {
	if err := catalog.CheckLength(r.target); err != nil {
		r.target, r.damage = r.target[:limits.Target], err.Error()
	}

	// Spaces that an editor added to the end of the source are no part of the translation either.
	if padding, ok := strings.CutPrefix(r.source, s.source); ok && strings.TrimSpace(padding) == "" {
		r.source, r.target = s.source, strings.TrimSuffix(r.target, padding)
	}

	switch {
	case !im.translated(r):
	case len(s.ids) == 0:
		im.reject(r, "%.80q is not offered for translation: it is a file name, an identifier or empty", s.source)
	case im.key(r.target) == "" && r.damage == "":
		im.reject(r, "it erases %.80q, and to vnkit an empty translation is none", s.source)
	default:
		for _, id := range slices.Compact(slices.Clone(s.ids)) {
			im.store(r, id)
		}
	}
}

func (im *importer) store(r record, id string) {
	current := im.rows[id]
	if current == nil {
		im.reject(r, "%w", remedy.Sync.Errorf("the project has no line %s", id))
		return
	}

	row := *current
	row.Target = im.text.Engine.Syntax(row.Markup).Conform(row.Source, r.target)
	if row.Target == im.text.Engine.Syntax(row.Markup).Conform(row.Source, current.Target) {
		row.Target = current.Target
		r.doubtful = r.doubtful && current.State == catalog.Fuzzy // The project confirms it.
	}

	row.State, row.Reviewed = catalog.StateOf(row.Target, r.fuzzy || r.doubtful), false
	row.File, row.Line = r.file, r.line
	row.Damage = r.damage
	row.Base = r.base

	at, repeated := im.taken[id]
	if !repeated {
		im.taken[id] = len(im.result.Rows)
		im.result.Rows = append(im.result.Rows, row)
		if r.doubtful {
			im.doubtful++
		}
		return
	}

	// Of two translations, one that the project already has is no news.
	switch first := &im.result.Rows[at]; {
	case row.Target == first.Target || row.Target == current.Target:
	case first.Target == current.Target:
		*first = row
	default:
		im.reject(r, "%s is already translated as %.80q at %s", id, first.Target, first.Where())
	}
}

// giveName takes the translation of a speaker's name, which files repeat on
// every line.
func (im *importer) giveName(r record) {
	pair := [2]string{r.source, r.target}
	if im.told[pair] {
		return
	}

	im.told[pair] = true
	if row := im.names[im.key(r.source)]; row != nil {
		im.give(r, slot{row.Source, []string{row.ID}})
	} else {
		im.reject(r, "%.80q is not among the names that the game holds as text", r.source)
	}
}

// align matches records that have no numbers by their sources. Repeats go by
// order, and are doubtful if some are missing or the records were reordered.
func (im *importer) align(records []record, slots []slot, within string) {
	// A group is the slots and the records that have one source.
	type group struct {
		slots         []int
		records, used int
		target        string
		varied        bool // its records differ in their targets
	}

	groups := map[string]*group{}
	groupOf := func(source string) *group {
		key := im.key(source)
		if groups[key] == nil {
			groups[key] = &group{}
		}
		return groups[key]
	}

	for i, s := range slots {
		g := groupOf(s.source)
		g.slots = append(g.slots, i)
	}

	// Only the sources that the game has once can show the order.
	reordered := false
	last := -1
	for _, r := range records {
		g := groupOf(r.source)
		g.varied = g.varied || g.records > 0 && g.target != r.target
		g.target = r.target
		g.records++

		if len(g.slots) == 1 && g.records == 1 {
			reordered = reordered || g.slots[0] < last
			last = g.slots[0]
		}
	}

	for _, r := range records {
		switch g := groupOf(r.source); {
		case g.used < len(g.slots):
			r.doubtful = r.doubtful || g.records < len(g.slots) || reordered && g.varied
			im.give(r, slots[g.slots[g.used]])
			g.used++
		case im.names[im.key(r.source)] != nil:
			im.giveName(r)
		case len(g.slots) > 0:
			im.reject(r, "%s has %.80q only %s", within, r.source, task.Count(len(g.slots), "time"))
		default:
			im.reject(r, "%s has no line %.80q", within, r.source)
		}
	}
}

// splitLines returns the lines of a text file, whichever way they end.
func splitLines(text string) []string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}
