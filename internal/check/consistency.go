package check

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// Wordings are what Consistency needs of one file's rows. They share no memory
// with those, so the file can be dropped.
type Wordings struct {
	file  string
	lines []worded
}

// A worded is the little that is kept of a translated row.
type worded struct {
	id, source, target string
	line               int
}

// WordingsOf takes the rows of one file. Fuzzy ones do not count.
func WordingsOf(rows []catalog.Row) Wordings {
	w := Wordings{lines: make([]worded, 0, len(rows))}
	for _, row := range rows {
		if row.Target != "" && row.State != catalog.Fuzzy {
			// Joining copies the three strings with one allocation.
			all := strings.Join([]string{row.ID, row.Source, row.Target}, "")
			source, target := len(row.ID), len(row.ID)+len(row.Source)
			w.lines = append(w.lines, worded{all[:source], all[source:target], all[target:], row.Line})
			w.file = row.File
		}
	}
	return w
}

// Consistency warns at each row that translates its source otherwise than the
// first row with that source. Differences of spacing, line breaks or codes do
// not count.
func Consistency(syntax *markup.Syntax, files []Wordings) []Finding {
	type place struct{ file, row int32 }
	count := 0
	for _, w := range files {
		count += len(w.lines)
	}

	var findings []Finding
	firsts := make(map[string]place, count)
	for i, w := range files {
		for k, row := range w.lines {
			at, seen := firsts[row.source]
			if !seen {
				firsts[row.source] = place{int32(i), int32(k)}
				continue
			}

			first := files[at.file].lines[at.row]
			if first.contradicts(syntax, row) {
				findings = append(findings, Finding{
					File: w.file, Line: row.line, ID: row.id, Severity: Warning, Rule: "consistency",
					Message: fmt.Sprintf("the same source is translated as %.80q at %s:%d; use one wording, unless the scene calls for two",
						first.target, files[at.file].file, first.line),
				})
			}
		}
	}
	return findings
}

// contradicts compares two rows with the same source. The cheapest test is first.
func (w worded) contradicts(syntax *markup.Syntax, other worded) bool {
	return w.target != other.target &&
		hasWords(syntax.Plain(w.source)) &&
		bareWords(syntax, w.target) != bareWords(syntax, other.target)
}

// bareWords returns text without its codes and spaces.
func bareWords(syntax *markup.Syntax, text string) string {
	return strings.Join(strings.Fields(catalog.Comparable(syntax.Plain(text))), "")
}

// hasWords is false for a silence or a gasp, such as "……" or "えっ！？".
func hasWords(source string) bool {
	letters := 0
	for _, r := range source {
		if unicode.IsLetter(r) && !strings.ContainsRune("っッーぁぃぅぇぉ", r) {
			letters++
		}
	}
	return letters > 1
}
