package po

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Bytes returns the file as UTF-8. Entries that are as they were read keep
// their bytes. The others get the file's line ending and are not wrapped; if
// there are any, a header that declares another charset is corrected.
//
// Gettext has no way to hold two characters: it ends a string at U+0000 and
// refuses U+0004. They are written as escapes, which Parse reads back.
func (f *File) Bytes() []byte {
	w := writer{file: f, lineEnding: cmp.Or(f.lineEnding, "\n")}
	w.out = make([]byte, 0, len(f.text)+len(f.text)/8)

	before := min(f.headerIndex, len(f.Entries))
	for _, e := range f.Entries[:before] {
		w.entry(e, false)
	}

	if f.header != nil {
		header := *f.header
		if f.charset() != "UTF-8" && slices.ContainsFunc(f.Entries, w.changed) {
			header.Target = withField(header.Target, "Content-Type", utf8ContentType)
		}
		w.entry(&header, true)
	}

	for _, e := range f.Entries[before:] {
		w.entry(e, false)
	}

	if f.trailer != w.copiedTo {
		w.endLine()
	}
	return append(w.out, f.text[f.trailer:]...)
}

type writer struct {
	file       *File
	lineEnding string
	out        []byte
	copiedTo   int // the offset in file.text that out ends with, or -1

	parser   parser
	original Entry
}

// changed compares e with a second reading of its text, so that Parse need
// keep no copy. It also catches what only ParseLoose would read the same.
func (w *writer) changed(e *Entry) bool {
	if e.file == nil || e.file.lineEnding != w.lineEnding {
		return true
	}

	// The parser and the entry keep their buffers, since this runs for every entry.
	p, old := &w.parser, &w.original
	*p = parser{buffer: p.buffer, scanner: scanner{text: e.file.text[e.start:e.end], onlyCR: w.lineEnding == "\r", line: 1}}
	*old = Entry{Comments: old.Comments[:0], Extracted: old.Extracted[:0], References: old.References[:0], Flags: old.Flags[:0]}

	p.next()
	return !p.entry(old) || len(p.problems) > 0 || !e.sameContent(old)
}

func (w *writer) entry(e *Entry, isHeader bool) {
	if w.changed(e) {
		w.separate()
		w.comments(e)
		w.message(e, isHeader)
		w.copiedTo = -1
		return
	}

	// An entry that has moved needs a blank line above it, unless it brings its own.
	text := e.file.text[e.start:e.end]
	if e.file != w.file || e.start != w.copiedTo {
		w.endLine()
		if len(w.out) == 0 || !atLineEnd(text) {
			w.separate()
			text = strings.TrimLeft(text, " \t\r\n")
		}
	}

	w.write(text)
	w.copiedTo = e.end
	if e.file != w.file {
		w.copiedTo = -1
	}
}

// endLine supplies the line break that the last line of a file may lack.
func (w *writer) endLine() {
	if n := len(w.out); n > 0 && w.out[n-1] != '\n' && w.out[n-1] != '\r' {
		w.write(w.lineEnding)
	}
}

// separate writes the blank line between two entries.
func (w *writer) separate() {
	w.endLine()
	if len(w.out) > 0 {
		w.write(w.lineEnding)
	}
}

func (w *writer) write(parts ...string) {
	for _, part := range parts {
		w.out = append(w.out, part...)
	}
}

func (w *writer) comments(e *Entry) {
	w.comment("#", e.Comments...)
	w.comment("#.", e.Extracted...)
	w.comment("#:", e.References...)

	// Each flag goes back on the kind of line that it came from, and keeps its order.
	prefixOf := func(flag string) string {
		if e.equalsFlags[flag] {
			return "#="
		}
		return "#,"
	}

	start := 0
	for i, flag := range e.Flags {
		if i+1 == len(e.Flags) || prefixOf(e.Flags[i+1]) != prefixOf(flag) {
			w.comment(prefixOf(flag), strings.Join(e.Flags[start:i+1], ", "))
			start = i + 1
		}
	}
}

func (w *writer) comment(prefix string, texts ...string) {
	for _, text := range texts {
		for _, line := range splitLines(text) {
			w.write(prefix)
			if line != "" {
				w.write(" ", line)
			}
			if endsInBackslash(line) {
				w.write(" ")
			}
			w.write(w.lineEnding)
		}
	}
}

func (w *writer) message(e *Entry, isHeader bool) {
	prefix, previousPrefix := "", "#| "
	if e.Obsolete {
		prefix, previousPrefix = "#~ ", "#~| "
	}

	w.previous(previousPrefix, e)

	// An empty context keeps an entry with no source from being taken for the header.
	if e.Context != "" || e.emptyContext || e.Source == "" && !isHeader {
		w.field(prefix, "msgctxt", e.Context)
	}

	w.field(prefix, "msgid", e.Source)
	if !e.isPlural() {
		w.field(prefix, "msgstr", e.Target)
		return
	}

	w.field(prefix, "msgid_plural", e.Plural)
	w.field(prefix, "msgstr[0]", e.Target)
	for i, target := range e.PluralTargets {
		w.field(prefix, "msgstr["+strconv.Itoa(i+1)+"]", target)
	}
}

func (w *writer) previous(prefix string, e *Entry) {
	if e.PreviousContext != "" {
		w.field(prefix, "msgctxt", e.PreviousContext)
	}
	if e.PreviousContext != "" || e.PreviousSource != "" || e.PreviousPlural != "" {
		w.field(prefix, "msgid", e.PreviousSource)
	}
	if e.PreviousPlural != "" {
		w.field(prefix, "msgid_plural", e.PreviousPlural)
	}
}

// field writes a value of several lines as gettext does, with an empty string first.
func (w *writer) field(prefix, keyword, value string) {
	w.write(prefix, keyword, " ")
	if !strings.Contains(strings.TrimSuffix(value, "\n"), "\n") {
		w.quotedLine(value)
		return
	}

	w.quotedLine("")
	for line := range strings.Lines(value) {
		w.write(prefix)
		w.quotedLine(line)
	}
}

func (w *writer) quotedLine(text string) {
	w.out = append(appendQuoted(w.out, text), w.lineEnding...)
}
