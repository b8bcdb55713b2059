package po

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/limits"
)

// Parse reads a PO file from UTF-8 text without a BOM. It reports up to 100
// problems, each as "name:line: ...". Duplicated entries are not among them.
func Parse(name, text string) (*File, error) { return parse(name, text, false) }

// ParseLoose is Parse for DRAT's files, where only \n and \" are escapes and
// any other backslash is text. Bytes escapes those as gettext requires.
func ParseLoose(name, text string) (*File, error) { return parse(name, text, true) }

func parse(name, text string, loose bool) (*File, error) {
	f := &File{text: text, lineEnding: lineEndingOf(text)}
	p := parser{scanner: scanner{text: text, loose: loose, onlyCR: f.lineEnding == "\r", line: 1}}
	p.next()

	for {
		e := &Entry{file: f, start: f.trailer}
		if !p.entry(e) {
			break
		}

		e.end = p.endOfEntry()
		f.trailer = e.end
		if f.header == nil && e.looksLikeHeader() {
			f.header, f.headerIndex = e, len(f.Entries)
		} else {
			f.Entries = append(f.Entries, e)
		}
	}

	if problems := append(f.encodingProblems(), p.problems...); len(problems) > 0 {
		return nil, joinProblems(name, problems)
	}
	return f, nil
}

func lineEndingOf(text string) string {
	switch i := strings.IndexByte(text, '\n'); {
	case i > 0 && text[i-1] == '\r':
		return "\r\n"
	case i < 0 && strings.Contains(text, "\r"):
		return "\r"
	}
	return "\n"
}

func (f *File) encodingProblems() []problem {
	if utf8.ValidString(f.text) {
		return nil
	}

	var problems []problem
	charset := f.charset()
	if !slices.Contains([]string{"", "UTF-8", "UTF8", "ASCII", "US-ASCII", "CHARSET"}, charset) {
		problems = append(problems, problem{f.header.Line,
			fmt.Sprintf("the header declares the charset %.30q, but only UTF-8 is read; convert the file with msgconv --to-code=UTF-8", charset)})
	}

	for i, line := range splitLines(f.text) {
		if len(problems) <= limits.Reported && !utf8.ValidString(line) {
			problems = append(problems, problem{i + 1, "the line is not valid UTF-8; save the file as UTF-8"})
		}
	}
	return problems
}

// joinProblems keeps the first problem of each line.
func joinProblems(name string, problems []problem) error {
	slices.SortStableFunc(problems, func(a, b problem) int { return cmp.Compare(a.line, b.line) })
	problems = slices.CompactFunc(problems, func(a, b problem) bool { return a.line == b.line })
	if len(problems) > limits.Reported {
		problems = problems[:limits.Reported]
		problems[limits.Reported-1].text += " (more problems follow; fix these and run again)"
	}

	var errs []error
	for _, p := range problems {
		errs = append(errs, fmt.Errorf("%s:%d: %s", name, p.line, p.text))
	}
	return errors.Join(errs...)
}

type parser struct {
	scanner
	valueEnd, valueLine int // where the latest string ended
	buffer              []byte
}

// entry reads the next entry into e. It is false if only comments were left.
func (p *parser) entry(e *Entry) bool {
	for {
		switch t := &p.token; {
		case t.kind == endOfText:
			return false
		case t.kind == comment:
			e.addComment(t.text)
			p.next()
		case t.previous && t.kind == msgctxt:
			e.PreviousContext = p.value()
		case t.previous && t.kind == msgid:
			e.PreviousSource = p.value()
		case t.previous && t.kind == msgidPlural:
			e.PreviousPlural = p.value()
		case t.kind == msgctxt || t.kind == msgid:
			p.message(e)
			return true
		case t.kind == quoted:
			p.misplaced(t.line, "this string belongs to no keyword; move it directly below its msgid or msgstr")
			p.next()
		default:
			p.misplaced(t.line, "this line has no msgid of its own above it; add one or delete the line")
			p.value()
		}
	}
}

// misplaced reports a fault of structure, unless an earlier problem may have caused it.
func (p *parser) misplaced(line int, text string) {
	if !p.recovering {
		p.report(line, "%s", text)
	}
}

func (p *parser) message(e *Entry) {
	e.Line, e.Obsolete = p.token.line, p.token.obsolete
	if e.Line == p.valueLine {
		p.misplaced(e.Line, "an entry starts in the middle of the line; give it a line of its own")
	}

	if p.at(e, msgctxt) {
		p.recovering = false
		e.Context = p.value()
		e.emptyContext = e.Context == ""
	}

	if !p.at(e, msgid) {
		p.misplaced(e.Line, "msgctxt is not followed by msgid; add one directly below it")
		return
	}

	p.recovering = false
	e.Source = p.value()
	if p.at(e, msgidPlural) {
		e.Plural = p.value()
		e.emptyPlural = e.Plural == ""
	}

	p.targets(e)
}

func (p *parser) targets(e *Entry) {
	e.TargetLine = p.token.line
	switch {
	case p.at(e, msgstr):
		if e.isPlural() {
			p.misplaced(e.TargetLine, "an entry with msgid_plural has a plain msgstr; write msgstr[0], msgstr[1] and so on")
		}
		e.Target = p.value()
	case p.at(e, msgstrIndexed):
		if !e.isPlural() {
			p.misplaced(e.TargetLine, "msgstr has an index but the entry has no msgid_plural; remove the index")
		}
		e.Target = p.pluralTarget(0)
		for p.at(e, msgstrIndexed) {
			e.PluralTargets = append(e.PluralTargets, p.pluralTarget(len(e.PluralTargets)+1))
		}
	default:
		p.misplaced(e.Line, `the entry has no msgstr; add msgstr "" directly below its msgid, with no comment between`)
	}
}

func (p *parser) pluralTarget(index int) string {
	if got, err := strconv.Atoi(p.token.text); err != nil || got != index {
		p.misplaced(p.token.line, fmt.Sprintf("expected msgstr[%d]; number the plural forms in order, from 0", index))
	}
	return p.value()
}

// at reports whether the token is the given keyword of e.
func (p *parser) at(e *Entry, kind tokenKind) bool {
	if p.token.kind != kind || p.token.previous {
		return false
	}
	p.requireObsolete(e.Obsolete)
	return true
}

func (p *parser) requireObsolete(obsolete bool) {
	if p.token.obsolete != obsolete {
		p.misplaced(p.token.line, "only part of the entry is marked obsolete; start all its lines with #~, or none")
	}
}

// value consumes a keyword and joins the strings after it. A single string
// without escapes is not copied.
func (p *parser) value() string {
	keyword, start := p.token, p.offset
	value, pieces := "", 0
	p.buffer = p.buffer[:0]

	for p.next(); p.token.kind == quoted && p.token.previous == keyword.previous; p.next() {
		p.requireObsolete(keyword.obsolete)
		p.valueEnd, p.valueLine = p.offset, p.line
		pieces++

		if value == "" && len(p.buffer) == 0 && !p.token.escaped {
			value = p.token.text
			continue
		}
		p.buffer = append(p.buffer, value...)
		value = ""
		p.decode()
	}

	if pieces == 0 {
		p.misplaced(keyword.line, `the keyword has no text; add it in quotes, or "" for none`)
	}
	if keyword.previous {
		p.valueLine = 0 // The entry itself is still to start.
	}

	if len(p.buffer) == 0 {
		return value
	}
	if !utf8.Valid(p.buffer) && utf8.ValidString(p.text[start:p.valueEnd]) {
		p.report(keyword.line, `numeric escapes here do not make valid UTF-8; type the characters themselves, and a backslash as \\`)
	}
	return string(p.buffer)
}

// decode adds the current string to the buffer.
func (p *parser) decode() {
	if p.loose {
		p.buffer = append(p.buffer, looseEscapes.Replace(p.token.text)...)
		return
	}

	var unknown string
	p.buffer, unknown = appendUnescaped(p.buffer, p.token.text)
	if unknown != "" {
		p.report(p.token.line, `the backslash before %q is not a valid escape; write a backslash as \\`, unknown)
	}
}

// endOfEntry returns the offset past the latest string and its line break.
func (p *parser) endOfEntry() int {
	rest := trimIndent(p.text[p.valueEnd:])
	return len(p.text) - len(rest) + lineBreakLength(rest)
}

// addComment takes what follows a #.
func (e *Entry) addComment(text string) {
	if endsInBackslash(text) {
		text = strings.TrimSuffix(text, " ")
	}

	list := &e.Comments
	switch text[:min(1, len(text))] {
	case ".":
		list, text = &e.Extracted, text[1:]
	case ":":
		list, text = &e.References, text[1:]
	case ",", "!":
		e.addFlags(text[1:])
		return
	case "=":
		if !strings.HasPrefix(text, "==") { // A row of them is somebody's ruler.
			e.addEqualsFlags(text[1:])
			return
		}
	}
	*list = append(*list, strings.TrimPrefix(text, " "))
}

func (e *Entry) addEqualsFlags(text string) {
	if e.equalsFlags == nil {
		e.equalsFlags = map[string]bool{}
	}

	known := len(e.Flags)
	e.addFlags(text)
	for _, flag := range e.Flags[known:] {
		e.equalsFlags[flag] = true
	}
}

// addFlags splits at commas and, as gettext does, at spaces, but keeps whole
// the flags with a value, such as range: 1..5 or Weblate's regex:"a,b".
func (e *Entry) addFlags(text string) {
	start := 0
	var inQuotes, hasValue bool
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text), !inQuotes && text[i] == ',', !hasValue && (text[i] == ' ' || text[i] == '\t'):
			if flag := strings.TrimSpace(text[start:i]); flag != "" {
				e.Flags = append(e.Flags, flag)
			}
			start, hasValue = i+1, false
		case text[i] == ':':
			hasValue = true
		case text[i] == '"' && hasValue:
			inQuotes = !inQuotes
		}
	}
}
