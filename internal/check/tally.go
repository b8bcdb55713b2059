package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// A Tally says which characters translations use. What is wrong with a letter is wrong in
// every line that has it, so it is said once, of the whole tally.
type Tally struct {
	// Counts is that of the lines which ship, and Others has the characters of the rest.
	Counts map[rune]int
	Others Characters
	// First has the first line that draws a character which its source does not.
	First map[tallied]Finding
}

type tallied struct {
	Char   rune
	Debate bool
}

// NewTally returns an empty one.
func NewTally() *Tally {
	return &Tally{Counts: map[rune]int{}, Others: Characters{}, First: map[tallied]Finding{}}
}

// Tally counts the characters of the rows' translations. Those of drafts are counted only
// if drafts ship, and are never an error.
func (r *Rules) Tally(rows []catalog.Row, draftsShip bool) *Tally {
	t := NewTally()
	for _, row := range rows {
		if row.Target == "" {
			continue
		}

		text := r.typed(row)
		if row.State != catalog.Fuzzy && text != row.Source {
			t.count(r.SyntaxOf(row), row, text)
			continue
		}

		counted := draftsShip && text != row.Source
		for _, c := range text {
			t.Others[c] = true
			if counted && c > unicode.MaxASCII && !needsJoining(c) {
				t.Counts[c]++
			}
		}
	}
	return t
}

func (t *Tally) count(syntax *markup.Syntax, row catalog.Row, text string) {
	for _, c := range text {
		if c > unicode.MaxASCII {
			t.Counts[c]++
		}
	}

	debate := inDebate(row)
	placed := func(c rune) bool { _, ok := t.First[tallied{c, debate}]; return ok }
	if !strings.ContainsFunc(text, func(c rune) bool { return !placed(c) }) {
		return
	}

	shown, inSource := syntax.Plain(text), Drawn(syntax, row.Source)
	for token := range syntax.Tokens(text) {
		if token.Kind == markup.Ruby {
			shown += token.Raw // Its reading is drawn too.
		}
	}
	for _, c := range shown {
		if c != '\n' && c != '\r' && !placed(c) && !slices.Contains(inSource, c) {
			t.First[tallied{c, debate}] = Finding{File: row.File, Line: row.Line, ID: row.ID}
		}
	}
}

// Add takes in the tally of later lines.
func (t *Tally) Add(later *Tally) {
	for c, n := range later.Counts {
		t.Counts[c] += n
	}
	maps.Copy(t.Others, later.Others)
	for key, place := range later.First {
		if _, ok := t.First[key]; !ok {
			t.First[key] = place
		}
	}
}

// joining lists the scripts whose letters change shape or order with their neighbours.
var joining = []*unicode.RangeTable{
	unicode.Arabic, unicode.Syriac, unicode.Nko, unicode.Mongolian, unicode.Tibetan, unicode.Myanmar, unicode.Khmer,
	unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati, unicode.Oriya,
	unicode.Tamil, unicode.Telugu, unicode.Kannada, unicode.Malayalam, unicode.Sinhala,
}

// needsJoining is false for Arabic's presentation forms, which are shaped already.
func needsJoining(c rune) bool {
	const firstShaped = 0xFB50
	return c < firstShaped && unicode.In(c, unicode.L, unicode.M) && unicode.In(c, joining...)
}

// Unsupplied returns one error for each reason why letters cannot be shown, at the first line
// that has one. homeless lists those for which no code is left.
func (r *Rules) Unsupplied(t *Tally, homeless []rune) (findings []Finding) {
	const (
		joined = "the game draws each letter by itself, so it cannot show a script that needs joining: %s; write the text in ready-made shapes, if the script has them, or in another script"
		mark   = "the game would draw a combining mark beside its letter; use ready-made letters in place of %s"
		beyond = "a game font cannot hold a character above U+FFFF; replace %s"
		absent = "the game's font lacks %s, which %s cannot supply; add a font that has it"
		noCode = "Shift-JIS has no free code left for %s; use fewer different characters, or delete unused letters from the table of codes"
	)

	reason := func(key tallied) string {
		c := key.Char
		_, replaced := r.lookAlike(c)
		_, codeless := slices.BinarySearch(homeless, c)
		switch {
		case needsJoining(c):
			return joined
		case codeless:
			return noCode
		case replaced || r.Font == nil || r.Font.of(key.Debate).Has(c):
			return ""
		case unicode.In(c, unicode.Mn, unicode.Me):
			return mark
		case c > 0xFFFF:
			return beyond
		}
		return absent
	}

	byReason := map[string][]tallied{}
	for key := range t.First {
		why := reason(key)
		byReason[why] = append(byReason[why], key)
	}

	for _, why := range []string{joined, mark, beyond, absent, noCode} {
		if byReason[why] == nil {
			continue
		}

		finding, chars := t.firstOf(byReason[why])
		finding.Severity, finding.Rule, finding.About = Error, "glyph", string(chars)
		if why == absent {
			finding.Message = fmt.Sprintf(absent, List(chars), r.Font.Source)
			finding.Remedy = remedy.SetFont
		} else {
			finding.Message = fmt.Sprintf(why, List(chars))
		}
		findings = append(findings, finding)
	}
	return findings
}

// firstOf returns the first line that has any of the keys, and their characters in order.
func (t *Tally) firstOf(keys []tallied) (Finding, []rune) {
	var places []Finding
	var chars []rune
	for _, key := range keys {
		places, chars = append(places, t.First[key]), append(chars, key.Char)
	}

	slices.Sort(chars)
	first := slices.MinFunc(places, func(a, b Finding) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return first, slices.Compact(chars)
}

// maxListed bounds the one list of a whole language's letters.
const maxListed = 300

// List names characters for a message: a few by their numbers too, and many in a row.
func List(chars []rune) string {
	if len(chars) > maxListed {
		return fmt.Sprintf("%q and %d more", string(chars[:maxListed]), len(chars)-maxListed)
	}
	if len(chars) > 5 {
		return fmt.Sprintf("%q", string(chars))
	}

	names := make([]string, len(chars))
	for i, c := range chars {
		names[i] = charset.Describe(c)
	}
	return strings.Join(names, ", ")
}
