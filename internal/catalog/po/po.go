// Package po reads and writes gettext PO files. Whatever the caller leaves
// alone is written back byte for byte.
package po

import (
	"slices"
	"strings"
)

// File is a PO file. Its header is not among Entries.
type File struct {
	Entries []*Entry

	header      *Entry
	headerIndex int // how many entries precede the header
	text        string
	trailer     int // offset of what follows the last entry in text
	lineEnding  string
}

// Entry is one message.
type Entry struct {
	// Comments (#), Extracted (#.) and References (#:) have one element a line.
	Comments, Extracted, References []string
	Flags                           []string

	PreviousContext, PreviousSource, PreviousPlural string

	Context, Source, Target string

	// In a plural entry Target is msgstr[0], and PluralTargets are the rest.
	Plural        string
	PluralTargets []string

	Obsolete bool

	// Line is that of msgctxt, or else of msgid, and TargetLine that of the
	// first msgstr. They count from 1, and are 0 in a new entry.
	Line, TargetLine int

	// To gettext, an empty msgctxt or msgid_plural is not an absent one.
	emptyContext, emptyPlural bool

	// equalsFlags are the Flags that were read from gettext's newer line, "#=".
	equalsFlags map[string]bool

	// The entry was read from file.text[start:end], blank lines above included.
	file       *File
	start, end int
}

// The fields that msgfmt -c looks for. Those about dates and people stay empty.
const newHeader = "Project-Id-Version: \n" +
	"PO-Revision-Date: \n" +
	"Last-Translator: \n" +
	"Language-Team: \n" +
	"Language: \n" +
	"MIME-Version: 1.0\n" +
	"Content-Type: " + utf8ContentType + "\n" +
	"Content-Transfer-Encoding: 8bit\n"

const utf8ContentType = "text/plain; charset=UTF-8"

// New returns a file with only a header. The language may be empty, though
// msgfmt -c then warns of it.
func New(language string) *File {
	f := &File{}
	f.SetHeader("Language", language)
	return f
}

// Header returns a header field's value, or "". The key's case is ignored.
func (f *File) Header(key string) string {
	if f.header == nil {
		return ""
	}

	for line := range strings.Lines(f.header.Target) {
		if value, ok := fieldValue(line, key); ok {
			return value
		}
	}
	return ""
}

// SetHeader sets a header field, in place if it exists. Line breaks in it
// become spaces. A file without a header first gets that of New.
func (f *File) SetHeader(key, value string) {
	if f.header == nil {
		f.header = &Entry{Target: newHeader}
	}
	f.header.Target = withField(f.header.Target, key, value)
}

func fieldValue(line, key string) (string, bool) {
	name, value, ok := strings.Cut(line, ":")
	return strings.TrimSpace(value), ok && strings.EqualFold(strings.TrimSpace(name), key)
}

// withField returns header with one field set. A field that already has the value keeps its spelling.
func withField(header, key, value string) string {
	field := strings.Join(splitLines(key+": "+value), " ") + "\n"
	offset := 0
	for line := range strings.Lines(header) {
		if old, ok := fieldValue(line, key); ok {
			if old == value {
				return header
			}
			return header[:offset] + field + header[offset+len(line):]
		}
		offset += len(line)
	}

	if header != "" && !strings.HasSuffix(header, "\n") {
		header += "\n"
	}
	return header + field
}

// charset returns the encoding that the header declares, in capitals.
func (f *File) charset() string {
	_, name, _ := strings.Cut(strings.ToUpper(f.Header("Content-Type")), "CHARSET=")
	name, _, _ = strings.Cut(name, ";")
	return strings.TrimSpace(name)
}

// Fuzzy reports whether the translation is marked as needing review.
func (e *Entry) Fuzzy() bool { return slices.Contains(e.Flags, "fuzzy") }

// SetFuzzy adds or removes the fuzzy flag and keeps the others.
func (e *Entry) SetFuzzy(fuzzy bool) {
	switch {
	case fuzzy == e.Fuzzy():
		// The flags keep their order.
	case fuzzy:
		e.Flags = append([]string{"fuzzy"}, e.Flags...)
	default:
		e.Flags = slices.DeleteFunc(slices.Clone(e.Flags), func(flag string) bool { return flag == "fuzzy" })
	}
}

func (e *Entry) isPlural() bool {
	return e.Plural != "" || e.emptyPlural || len(e.PluralTargets) > 0
}

func (e *Entry) looksLikeHeader() bool {
	return e.Source == "" && e.Context == "" && !e.emptyContext && !e.Obsolete && !e.isPlural()
}

// sameContent compares everything that a caller can change and Bytes writes.
func (e *Entry) sameContent(o *Entry) bool {
	return e.Target == o.Target && e.Source == o.Source && e.Context == o.Context &&
		e.Plural == o.Plural && e.Obsolete == o.Obsolete &&
		e.PreviousContext == o.PreviousContext && e.PreviousSource == o.PreviousSource &&
		e.PreviousPlural == o.PreviousPlural &&
		slices.Equal(e.PluralTargets, o.PluralTargets) && slices.Equal(e.Flags, o.Flags) &&
		slices.Equal(e.Comments, o.Comments) && slices.Equal(e.Extracted, o.Extracted) &&
		slices.Equal(e.References, o.References)
}
