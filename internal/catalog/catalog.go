// Package catalog reads and writes the files that translators work on.
package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog/sheet"
)

// A Row is one line of a catalog, as docs/reference/catalogs.md describes it.
type Row struct {
	ID      string `json:"id"`
	Kind    string `json:"kind"`
	Speaker string `json:"speaker"`
	Source  string `json:"source"`
	Target  string `json:"target"`
	State   State  `json:"state"`
	Note    string `json:"note"`
	Base    string `json:"base"`
	// Language is the tag of the target's language, where the file records one.
	Language string `json:"language,omitempty"`
	// Reviewed says that someone has approved this very translation of this source.
	Reviewed bool `json:"reviewed,omitempty"`
	// ReviewChanged says that the row's file gives or withdraws a review, and does
	// not just repeat what was exported.
	ReviewChanged bool `json:"-"`

	// File and Line say where the row was read.
	File string `json:"-"`
	Line int    `json:"-"`
	// Sheet names the worksheet, in a workbook that has several.
	Sheet string `json:"-"`
	// Room is how many bytes fit in a Baldr Force slot, where that is known.
	Room int `json:"-"`
	// Message is set if the player sees the line as a piece of a longer text.
	Message *Message `json:"-"`
	// Markup names the syntax of the line's codes, or is empty for the engine's usual one.
	Markup string `json:"-"`
	// Box names the place on screen that shows the line, unless its kind does.
	Box string `json:"-"`
	// Splits says that the line can take several text boxes. SplitsUnknown says that
	// its project is too old to tell.
	Splits        bool `json:"-"`
	SplitsUnknown bool `json:"-"`
	// Damage says why the target must not be imported, such as what a spreadsheet did to it.
	Damage string `json:"-"`
}

// A Message is a text that the game puts together from several lines.
type Message struct {
	// Pieces holds those lines as they stand, in the order that they are shown.
	Pieces []*Row
}

// Where returns "file:line", or "file[worksheet]:line".
func (r Row) Where() string {
	if r.Sheet != "" {
		return fmt.Sprintf("%s[%s]:%d", r.File, r.Sheet, r.Line)
	}
	return fmt.Sprintf("%s:%d", r.File, r.Line)
}

// Errorf returns an error at the row.
func (r Row) Errorf(message string, args ...any) error {
	return fmt.Errorf("%s: %w", r.Where(), fmt.Errorf(message, args...))
}

// SameText compares text as it comes back from an editor, which may have
// changed the line ends or split accents from their letters.
func SameText(a, b string) bool { return a == b || Comparable(a) == Comparable(b) }

// Comparable returns the form in which SameText compares text.
func Comparable(text string) string { return norm.NFC.String(strings.ReplaceAll(text, "\r\n", "\n")) }

// SameLine reports whether a stored source is still the game's line. Version 1
// stored each character of the user area of Shift-JIS as U+FFFD, and such a source fits.
func SameLine(a, b string) bool {
	if strings.ContainsRune(a, utf8.RuneError) == strings.ContainsRune(b, utf8.RuneError) {
		return SameText(a, b)
	}
	return LineKey(a) == LineKey(b)
}

// LineKey returns a form that is equal for any sources that SameLine accepts.
func LineKey(source string) string {
	return strings.Map(func(r rune) rune {
		if charset.InUserArea(r) {
			return utf8.RuneError
		}
		return r
	}, Comparable(source))
}

// SameSource reports whether a source that comes back in a file is the game's.
// Editors trim, join and respell white space, so that does not count.
func SameSource(a, b string) bool { return a == b || SourceKey(a) == SourceKey(b) }

// SourceKey returns the form in which SameSource compares text.
func SourceKey(text string) string { return strings.Join(strings.Fields(LineKey(text)), " ") }

// CheckLength reports a target that is past the limit for one line.
func CheckLength(target string) error {
	if len(target) > limits.Target {
		return fmt.Errorf("the translation has %d bytes, and the limit for one line is %d KiB; shorten it", len(target), limits.Target>>10)
	}
	return nil
}

// Options say how to read a catalog.
type Options struct {
	// CSVEncoding says how a CSV file without a BOM is encoded. Nil means UTF-8.
	CSVEncoding *charset.Charset
	// Into, if set, refuses a file that records another language.
	Into Destination
	// Warn, if set, hears of what may not be read as it was meant. Hidden
	// worksheets are left out only if it is set, so that none goes unmentioned.
	Warn func(warning error)
}

type codec struct {
	read  func(path string, options Options) ([]Row, error)
	write func(path string, rows []Row, language string) ([]byte, error)
}

var codecs = map[string]codec{
	".po":   {readPO, writePO},
	".pot":  {readPO, writePO},
	".json": {readJSON, writeJSON},
	".csv":  {readSheets, writeSheet},
	".tsv":  {readSheets, writeSheet},
	".xlsx": {readSheets, writeSheet},
}

func codecFor(path string) (codec, error) {
	if err := sheet.CheckOtherFormat(path); err != nil {
		return codec{}, task.Usagef("%v", err)
	}

	c, ok := codecs[names.Extension(path)]
	if !ok {
		return c, task.Usagef("%s: a catalog's name must end in one of %s", path, strings.Join(slices.Sorted(maps.Keys(codecs)), " "))
	}
	return c, nil
}

// CheckName reports a path whose extension names no catalog format.
func CheckName(path string) error {
	_, err := codecFor(path)
	return err
}

// Read reads a catalog in the format that its extension names. A row's State
// is that of StateOf, whatever the file says.
func Read(path string) ([]Row, error) { return ReadWith(path, Options{}) }

// ReadWith is Read with options.
func ReadWith(path string, options Options) ([]Row, error) {
	c, err := codecFor(path)
	if err != nil {
		return nil, err
	}

	rows, err := c.read(path, options)
	if err != nil {
		return nil, err
	}

	unknown := map[string]bool{}
	for i := range rows {
		row := &rows[i]
		word := strings.ToLower(strings.TrimSpace(string(row.State)))
		known := row.settleState()
		row.File = path
		if err := CheckLength(row.Target); err != nil {
			row.Damage = err.Error()
		}

		// Each unknown word is warned of once.
		if !known && !unknown[word] && row.Target != "" && options.Warn != nil && len(unknown) < limits.Reported {
			unknown[word] = true
			options.Warn(fmt.Errorf("%s: the state %.40q counts as translated, here and in later rows; write draft, translated or reviewed", row.Where(), word))
		}
	}

	if err := options.Into.Check(rows); err != nil {
		return nil, err
	}
	return rows, nil
}

// Encode returns rows in the format that the extension of path names. It records
// the language in place of any that the rows have.
func Encode(path string, rows []Row, language string) ([]byte, error) {
	c, err := codecFor(path)
	if err != nil {
		return nil, err
	}
	return c.write(path, rows, language)
}
