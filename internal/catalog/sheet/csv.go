package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/textfile"
)

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|])"?[,;\t]*\r?\n`)

func readCSV(path string, data []byte, named *charset.Charset) ([]Sheet, error) {
	unmarked := encoding.Nop
	if named != nil && named != charset.UTF8 {
		unmarked = named.Encoding()
	}

	text, err := textfile.Decode(path, data, unmarked)
	if _, ok := errors.AsType[*textfile.EncodingError](err); ok {
		return nil, remedy.CSVEncoding.For(err)
	} else if err != nil {
		return nil, err
	}

	// Excel's "CSV (Macintosh)" ends rows in CR, whatever is within cells.
	end := strings.IndexAny(text, "\r\n")
	if end >= 0 && !strings.HasPrefix(strings.TrimLeft(text[end:], "\r"), "\n") {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}

	var separator rune
	if match := separatorLine.FindStringSubmatch(text); match != nil {
		separator = rune(match[1][0])
		text = text[len(match[0])-1:] // The line break stays, so that lines keep their numbers.
	} else {
		separator = separatorOf(text)
	}

	// The reader allocates a whole record before it can be counted.
	if strings.Count(text, string(separator)) > 2*limits.Items {
		return nil, fmt.Errorf("%s: %w", path, errTooManyCells)
	}

	var sheet Sheet
	reader := newReader(text, separator)
	for cells := 0; cells <= limits.Items; {
		record, err := reader.Read()
		if err == io.EOF {
			return []Sheet{sheet}, nil
		}
		if parse, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, fmt.Errorf(`%s:%d: a quote is out of place or not closed; put the whole cell in quotes, and write a quote within it as ""`, path, parse.StartLine)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}

		row := Row{Cells: make([]Cell, len(record))}
		row.Line, _ = reader.FieldPos(0)
		for i, field := range record {
			row.Cells[i].Text = field
		}
		sheet.add(row)
		cells += len(record)
	}
	return nil, fmt.Errorf("%s: %w", path, errTooManyCells)
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(unpadded(text, byte(separator))))
	reader.Comma = separator
	reader.FieldsPerRecord = -1 // Rows may differ in width.
	reader.ReuseRecord = true
	return reader
}

// unpadded takes out the space that people type after a separator. A space may
// also start a cell's text, so it goes only before a quote, or where every bare
// cell has one. The reader's TrimLeadingSpace would take any indent, U+3000 too.
func unpadded(text string, separator byte) string {
	if !strings.Contains(text, string(separator)+" ") {
		return text
	}

	var starts []int // of the cells that start with a space
	quoted, everyCell := false, true
	for i := range len(text) - 1 {
		switch next := text[i+1]; {
		case text[i] == '"':
			quoted = !quoted
		case quoted || text[i] != separator:
		case next == ' ':
			starts = append(starts, i+1)
		case next != '"' && next != separator && next != '\r' && next != '\n':
			everyCell = false
		}
	}

	var out strings.Builder
	copied := 0
	for _, start := range starts {
		out.WriteString(text[copied:start])
		copied = start
		if rest := strings.TrimLeft(text[start:], " "); strings.HasPrefix(rest, `"`) {
			copied = len(text) - len(rest)
		} else if everyCell {
			copied++
		}
	}
	return out.String() + text[copied:]
}

// separatorOf returns the separator that cuts the start of text into the
// largest table, that is, the most cuts in rows of one width.
func separatorOf(text string) rune {
	const sampleBytes = 64 << 10
	best, mostCuts := ',', 0
	for _, separator := range ",;\t" {
		reader := newReader(text[:min(len(text), sampleBytes)], separator)
		cuts := map[int]int{} // by the width of a row
		for record, err := reader.Read(); err != io.EOF; record, err = reader.Read() {
			if err != nil {
				continue
			}

			cuts[len(record)] += len(record) - 1
			if cuts[len(record)] > mostCuts {
				best, mostCuts = separator, cuts[len(record)]
			}
		}
	}
	return best
}

// writeCSV quotes every cell, which encoding/csv cannot: LibreOffice splits
// a bare cell at semicolons too.
func writeCSV(rows [][]string, separator byte) []byte {
	out := []byte("\ufeff")
	for _, row := range rows {
		for i, cell := range row {
			if i > 0 {
				out = append(out, separator)
			}
			if cell != "" {
				out = append(out, `"`+strings.ReplaceAll(cell, `"`, `""`)+`"`...)
			}
		}
		out = append(out, "\r\n"...)
	}
	return out
}
