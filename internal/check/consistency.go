package check

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/vnkit/vnkit/internal/catalog"
)

// Consistency warns at each row that translates its source otherwise than the
// first row with that source. Fuzzy rows, and differences of spacing, line
// breaks or codes, do not count.
func Consistency(rows []catalog.Row) []Finding {
	var findings []Finding
	firsts := make(map[string]*catalog.Row, len(rows))
	for i := range rows {
		row := &rows[i]
		if row.Target == "" || row.State == catalog.Fuzzy {
			continue
		}
		first, seen := firsts[row.Source]
		if !seen {
			firsts[row.Source] = row
		} else if first.Target != row.Target && hasWords(row.Source) && wording(first.Target) != wording(row.Target) {
			message := fmt.Sprintf("the same source is translated as %.80q at %s; use one wording, unless the scene calls for two", first.Target, first.Where())
			findings = append(findings, Finding{row.File, row.Line, row.ID, Warning, "consistency", message})
		}
	}
	return findings
}

func wording(text string) string {
	return strings.Join(strings.Fields(catalog.Comparable(plainInAny(text))), "")
}

// hasWords is false for a silence or a gasp, such as "……" or "えっ！？".
func hasWords(source string) bool {
	letters := 0
	for _, r := range plainInAny(source) {
		if unicode.IsLetter(r) && !strings.ContainsRune("っッーぁぃぅぇぉ", r) {
			letters++
		}
	}
	return letters > 1
}
