package catalog

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/vnkit/vnkit/internal/catalog/sheet"
)

const months = `(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`

var (
	// Spreadsheets save a date or time in these forms, and people seldom type one so.
	savedDate = regexp.MustCompile(`^(\d\d?(-|\. )` + months + `(-\d\d)?|` + months + `-\d\d|\d\d?[/.]\d\d?[/.]\d{4}|\d\d/\d\d/\d\d|\d{4}[-/]\d\d?[-/]\d\d?|\d\d?:\d\d:00( [AP]M)?)$`)
	// Excel puts "=" before text that starts with a sign.
	savedFormula = regexp.MustCompile(`^=([-+@]\pL|[A-Z][A-Z.]+\(.*\)$|\$?[A-Z]\$?\d+$)`)
	scientific   = regexp.MustCompile(`^-?\d([.,]\d+)?E[-+]\d\d+$`)
	decimal      = regexp.MustCompile(`^[-+]?\d+(\.\d+)?$`)
	digitGroup   = regexp.MustCompile(`\d+`)

	// These find question marks where no question can be: inside a word, or as whole words.
	marksInWord  = regexp.MustCompile(`(^|[\pL ])\?+\p{Ll}`)
	marksAsWords = regexp.MustCompile(`(^|[^\pL?])(\?{5}|\?{2,},? \?{2,}|\?+,? \?+,? \?{2,})`)
)

// TargetDamage says what a spreadsheet seems to have done to a target, and the
// remedy. It returns "" for a target that may be meant as it is.
func TargetDamage(source, target string) string {
	source = strings.TrimSpace(source)
	value := strings.TrimSpace(target)
	switch {
	case target == "" || value == source || CheckLength(target) != nil:
		return ""
	case sheet.IsErrorValue(value):
		return turnedInto("a formula's error", target)
	case savedFormula.MatchString(value) && !strings.HasPrefix(width.Fold.String(source), "="):
		return turnedInto("a formula", target)
	case savedDate.MatchString(value) && !mayBeDate(width.Fold.String(source)):
		return turnedInto("a date or time", target)
	case scientific.MatchString(value), decimal.MatchString(value) && isShortened(width.Fold.String(source), value):
		return turnedInto("a number that has lost its form", target)
	}
	return lostCharacters(source, target)
}

func turnedInto(what, target string) string {
	return fmt.Sprintf("the target has become %s (%.60q); format the cell as text and type it again, or in CSV put ' before it", what, target)
}

func mayBeDate(source string) bool {
	numbers := len(digitGroup.FindAllString(source, 3))
	hasNumberOrUnit := numbers > 0 || strings.ContainsAny(source, "月時")
	return numbers == 3 || hasNumberOrUnit && strings.ContainsFunc(source, unicode.IsLetter)
}

// isShortened reports whether target is the source's number without its zeros or its sign.
func isShortened(source, target string) bool {
	before, _ := strconv.ParseFloat(source, 64)
	after, _ := strconv.ParseFloat(target, 64)
	return decimal.MatchString(source) && before == after && len(target) < len(source)
}

func lostCharacters(source, target string) string {
	if strings.Contains(target, "\ufffd") && !strings.Contains(source, "\ufffd") {
		return fmt.Sprintf("characters of the target have become U+FFFD (%.60q); check the encoding that the CSV is read in, or type them again and save as XLSX or CSV UTF-8", target)
	}
	if strings.Contains(target, "?") && hasStrayMarks(width.Fold.String(source), target) {
		return fmt.Sprintf(`characters of the target have become "?" (%.60q); type them again, and save as XLSX or CSV UTF-8`, target)
	}
	return ""
}

func hasStrayMarks(source, target string) bool {
	if marksInWord.MatchString(target) && !marksInWord.MatchString(source) {
		return true
	}
	if strings.Contains(source, "??") || !strings.ContainsFunc(source, unicode.IsLetter) {
		return false
	}

	// "???" is how games name the unknown, and "?!" or "...?" may stand for any cry.
	onlyMarks := !strings.ContainsFunc(target, unicode.IsLetter) && !strings.Contains(source, "?") && !strings.Contains(target, "!")
	count := strings.Count(target, "?")
	return marksAsWords.MatchString(target) || onlyMarks && count != 1 && count != 3
}
