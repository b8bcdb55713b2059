package check

import (
	"fmt"
	"hash/fnv"
	"strings"
	"unicode"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// Wordings are what Consistency needs of one file's rows. They share no memory with those,
// so the file can be dropped. The fields are exported so that they can be kept on disk.
type Wordings struct {
	File  string
	Lines []worded
}

// A worded is the little that is kept of a translated row.
type worded struct {
	ID, Target string
	Source     uint64 // a hash
	Line       int
}

// WordingsOf takes the rows of one file. Drafts do not count, nor do rows without words.
func WordingsOf(syntax *markup.Syntax, rows []catalog.Row) Wordings {
	w := Wordings{Lines: make([]worded, 0, len(rows))}
	for _, row := range rows {
		if row.Target == "" || row.State == catalog.Fuzzy || !hasWords(syntax.Plain(row.Source)) {
			continue
		}

		source := fnv.New64a()
		source.Write([]byte(row.Source))
		w.Lines = append(w.Lines, worded{strings.Clone(row.ID), strings.Clone(row.Target), source.Sum64(), row.Line})
		w.File = row.File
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
		count += len(w.Lines)
	}

	var findings []Finding
	firsts := make(map[uint64]place, count)
	for i, w := range files {
		for k, row := range w.Lines {
			at, seen := firsts[row.Source]
			if !seen {
				firsts[row.Source] = place{int32(i), int32(k)}
				continue
			}

			first := files[at.file].Lines[at.row]
			if first.Target != row.Target && bareWords(syntax, first.Target) != bareWords(syntax, row.Target) {
				findings = append(findings, Finding{
					File: w.File, Line: row.Line, ID: row.ID, Severity: Warning, Rule: "consistency",
					Message: fmt.Sprintf("the same source is translated as %.80q at %s:%d; use one wording, unless the scene calls for two",
						first.Target, files[at.file].File, first.Line),
				})
			}
		}
	}
	return findings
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
		if letters > 1 {
			return true
		}
	}
	return false
}
