package sheet

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// guard in front of text keeps a spreadsheet from computing or converting it.
// Whether text needs one does not depend on the guards that it starts with, so
// one can always be added and taken off again, and "'Tis" is left alone.
const guard = "'"

const formulaStarts = "=+-@＝＋－＠"

var (
	// Excel set to semicolons ignores our quotes, and starts a cell at each line break and semicolon.
	innerFormula = regexp.MustCompile(`(\n)([ ']*[=+@-])|(;)([ ']*[=+])`)
	innerGuard   = regexp.MustCompile(`(\n)'([ ']*[=+@-])|(;)'([ ']*[=+])`)

	valueWords   = regexp.MustCompile(`(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|[ap]m?\b|\d[et]|[年月日時分秒]`)
	plainInteger = regexp.MustCompile(`^(0|[1-9]\d{0,8})$`)
	errorValue   = regexp.MustCompile(`^(#(NAME\?|N/A|(VALUE|REF|DIV/0|NUM|NULL|SPILL|CALC|ERROR|WERT|BEZUG|VALEUR|VALOR|ЗНАЧ)!|(NOM|NOME|¿NOMBRE|NAAM|NAZWA|ИМЯ)\?)|Err: ?5\d\d)$`)

	escaped = regexp.MustCompile(`^\{U\+[0-9A-F]{4}\}`)
	// XLSX has an escape of its own, on which programs disagree.
	workbookEscaped = regexp.MustCompile(`^_x[0-9A-Fa-f]{1,4}_`)
)

// IsErrorValue reports whether text is what a failed formula shows.
func IsErrorValue(text string) bool { return errorValue.MatchString(text) }

func needsGuard(text string) bool {
	text = strings.TrimFunc(text, func(r rune) bool { return r == '\'' || unicode.IsSpace(r) })
	first, _ := utf8.DecodeRuneInString(text)
	if strings.ContainsRune(formulaStarts, first) {
		return true
	}
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false") || IsErrorValue(text)
}

// looksLikeValue reports whether text might be read as a number or date, and be saved in another form.
func looksLikeValue(text string) bool {
	const longestValue = 40
	text = strings.TrimLeft(text, guard)
	if len(text) > longestValue || !strings.ContainsFunc(text, unicode.IsDigit) || strings.Contains(text, "#") || plainInteger.MatchString(text) {
		return false
	}

	// Any letter that is no part of a date, a time or an exponent keeps it text.
	return !strings.ContainsFunc(valueWords.ReplaceAllString(text, ""), unicode.IsLetter)
}

// protect returns text as a cell that comes back whole. A cell that is typed
// as text needs a guard only where Restore would take one off.
func protect(text string, typed bool) string {
	text = escape(text)
	if strings.ContainsAny(text, "\n;") {
		if typed {
			text = innerGuard.ReplaceAllString(text, "$1$3''$2$4")
		} else {
			text = innerFormula.ReplaceAllString(text, "$1$3'$2$4")
		}
	}

	if (!typed || strings.HasPrefix(text, guard)) && (needsGuard(text) || looksLikeValue(text)) {
		return guard + text
	}
	return text
}

// Restore returns the text that a cell stands for, whether Encode wrote it or a person did.
func Restore(cell string) string {
	cell = strings.ReplaceAll(cell, "\r\n", "\n")
	if rest, ok := strings.CutPrefix(cell, guard); ok && (needsGuard(rest) || looksLikeValue(rest)) {
		cell = rest
	}
	if strings.Contains(cell, guard) {
		cell = innerGuard.ReplaceAllString(cell, "$1$3$2$4")
	}
	return unescape(cell)
}

// escape spells out the characters that spreadsheets drop or change.
func escape(text string) string {
	var out strings.Builder
	copied := 0
	for i, r := range text {
		switch {
		case unicode.IsControl(r) && r != '\n',
			r == 0x2028, r == 0x2029, // These separate lines and paragraphs.
			r == 0xfeff, r == 0xfffe, r == 0xffff, // These are the BOM, and what XML forbids.
			r == '{' && escaped.MatchString(text[i:]),
			r == '_' && workbookEscaped.MatchString(text[i:]):
			fmt.Fprintf(&out, "%s{U+%04X}", text[copied:i], r)
			copied = i + len(string(r))
		}
	}
	return out.String() + text[copied:]
}

var anyEscape = regexp.MustCompile(`\{U\+[0-9A-F]{4}\}`)

// unescape is the reverse of escape.
func unescape(text string) string {
	const prefix = "{U+"
	if !strings.Contains(text, prefix) {
		return text
	}

	return anyEscape.ReplaceAllStringFunc(text, func(match string) string {
		code, _ := strconv.ParseUint(match[len(prefix):len(match)-1], 16, 16)
		if utf16.IsSurrogate(rune(code)) {
			return match
		}
		return string(rune(code))
	})
}
