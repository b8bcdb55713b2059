package foreign

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/catalog/po"
)

const emptyLine = "[EMPTY_LINE]"

// A numbered record says which string it is.
type numbered struct {
	record
	number int
}

func unnumbered(list []numbered) []record {
	records := make([]record, len(list))
	for i, n := range list {
		records[i] = n.record
	}
	return records
}

var copySuffix = regexp.MustCompile(`(?i) - Copy( \(\d+\))?$`)

func (im *importer) readDRAT(in input) error {
	name := copySuffix.ReplaceAllString(scriptName(in.path), "")
	original := filepath.FromSlash(name) + filepath.Ext(in.path)
	if original != in.path && in.path != in.top {
		if _, err := os.Stat(original); err == nil {
			im.task.Warnf("left out %s, a copy of %s; to import it, name it alone", in.path, filepath.Base(original))
			im.result.Files--
			return nil
		}
	}

	text, err := textfile.Read(in.path)
	if err != nil {
		return err
	}

	parse := parseDRAT
	if names.Extension(in.path) == ".xml" {
		parse = parseDRATBlocks
	}

	entries, err := parse(in.path, text)
	if err != nil {
		return err
	}

	s := im.scriptFor(name, unnumbered(entries))
	if s == nil {
		return nil
	}

	for _, e := range entries {
		// DRAT counts from 1, through the strings of a script or the members of a text PAK.
		row := im.rows[fmt.Sprintf("%s#%d", s.Path, e.number-1)]
		if row == nil {
			row = im.rows[fmt.Sprintf("%s/%04d#0", s.Path, e.number-1)]
		}
		if row == nil {
			im.reject(e.record, "%s has no text as string %d", s.Path, e.number)
			continue
		}

		if im.translated(e.record) && im.key(straighten(row.Source)) == im.key(straighten(e.source)) {
			e.source = row.Source
		}
		im.confirm(e.record, slot{row.Source, []string{row.ID}})
	}
	return nil
}

var (
	straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'")
	droppedStyle   = regexp.MustCompile(`<CLT( 0?8| 12| 16| 21| 22)?>`)
)

// straighten removes what DRAT's clean-up option may have.
func straighten(source string) string {
	return droppedStyle.ReplaceAllString(straightQuotes.Replace(source), "")
}

func dratRecord(at place, source, target string) record {
	r := record{place: at, source: strings.TrimSpace(source), target: strings.TrimSpace(target)}
	if r.source == emptyLine {
		r.source = ""
	}
	if r.target == emptyLine {
		r.target = ""
		r.erases = true
	}
	return r
}

func parseDRAT(path, text string) ([]numbered, error) {
	file, err := po.ParseLoose(path, text)
	if err != nil {
		return nil, err
	}

	var entries []numbered
	var problems faults
	for _, e := range file.Entries {
		if e.Obsolete {
			continue
		}

		digits, _, _ := strings.Cut(e.Context, "|")
		number, err := strconv.Atoi(strings.TrimSpace(digits))
		if err != nil {
			problems.add(place{path, e.Line}, `msgctxt must start with the string's number, as in "0012 | NAME", and is %.40q`, e.Context)
		}

		r := dratRecord(place{path, e.TargetLine}, e.Source, e.Target)
		r.fuzzy = e.Fuzzy()
		entries = append(entries, numbered{r, number})
	}
	return entries, problems.err()
}

var blockStart = regexp.MustCompile(`<(ORIGINAL|TRANSLATED) N°(\d{1,9})>`)

// parseDRATBlocks reads the older .xml files, which only look like XML.
func parseDRATBlocks(path, text string) ([]numbered, error) {
	var entries []numbered
	var problems faults
	sources := map[int]string{}
	starts := blockStart.FindAllStringSubmatchIndex(text, -1)

	at := place{path, 1}
	counted := 0
	for i, m := range starts {
		at.line += strings.Count(text[counted:m[0]], "\n")
		counted = m[0]

		end := len(text)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}

		tag := text[m[0]:m[1]]
		number, _ := strconv.Atoi(text[m[4]:m[5]])
		body, _, closed := strings.Cut(text[m[1]:end], "</"+tag[1:])
		source, known := sources[number]
		switch {
		case !closed:
			problems.add(at, "%s is never closed", tag)
		case text[m[2]:m[3]] == "ORIGINAL":
			sources[number] = body
		case !known:
			problems.add(at, "%s has no ORIGINAL before it", tag)
		default:
			entries = append(entries, numbered{dratRecord(at, source, body), number})
		}
	}

	if len(starts) == 0 {
		problems.add(at, "there is no <ORIGINAL N°001> block, so this is not one of DRAT's files")
	}
	return entries, problems.err()
}
