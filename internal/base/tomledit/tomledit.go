// Package tomledit changes one key of a TOML file, and keeps the file's comments,
// order and line ends.
package tomledit

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Set returns text with a value for key. The value is text, a bool, a whole number,
// a list of those, or a Literal. Nil removes the key, with all that is under it.
func Set(text string, key Key, value any) (string, error) {
	var want map[string]any
	if err := toml.Unmarshal([]byte(text), &want); err != nil {
		return "", err
	}
	if len(key) == 0 {
		return "", errors.New("no key is named")
	}

	doc := scan(text)
	var attempts []string
	if value == nil {
		attempts = []string{doc.without(key)}
	} else {
		literal, err := format(value)
		if err != nil {
			return "", fmt.Errorf("%s: %w", key, err)
		}
		value, attempts = literal.decoded(), doc.with(key, string(literal))
	}

	// TOML has many rules on where a key may stand, so the decoder judges each attempt.
	wanted := meaning(put(want, key, value))
	for _, attempt := range attempts {
		var got map[string]any
		if toml.Unmarshal([]byte(attempt), &got) == nil && meaning(got) == wanted {
			return attempt, nil
		}
	}
	return "", fmt.Errorf("%s cannot take this value without changing another key", key)
}

// put returns a copy of table in which key has the value.
func put(table map[string]any, key Key, value any) map[string]any {
	changed := map[string]any{}
	maps.Copy(changed, table)

	inner, isTable := table[key[0]].(map[string]any)
	switch {
	case len(key) == 1:
		changed[key[0]] = value
	case isTable || value != nil:
		changed[key[0]] = put(inner, key[1:], value)
	}
	return changed
}

// meaning spells all that a table holds. An empty table counts as none.
func meaning(table map[string]any) string {
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(table)) {
		inner, isTable := table[name].(map[string]any)
		if held := meaning(inner); held != "" {
			fmt.Fprintf(&out, "%q{%s}", name, held)
		} else if !isTable && table[name] != nil {
			fmt.Fprintf(&out, "%q=%T%q", name, table[name], fmt.Sprint(table[name]))
		}
	}
	return out.String()
}

// with returns the texts that may give key its value, the best first.
func (d *document) with(key Key, value string) (attempts []string) {
	for _, e := range slices.Backward(d.entries) {
		switch {
		case slices.Equal(e.key, key):
			return []string{d.text[:e.value] + value + d.text[e.end:]}
		case key.under(e.key):
			return []string{d.inInlineTable(e, key[len(e.key):].String()+" = "+value)}
		}
	}

	home := d.sections[0]
	for _, s := range d.sections {
		if len(s.key) > len(home.key) && len(s.key) < len(key) && key.under(s.key) {
			home = s
		}
	}

	rest := key[len(home.key):]
	line := rest.String() + " = " + value
	if at, ok := d.example(home, rest); ok {
		attempts = append(attempts, d.insertLine(at, line))
	}
	if len(rest) > 1 {
		last := len(key) - 1
		attempts = append(attempts, d.insertLine(len(d.text), d.newline+"["+key[:last].String()+"]"+d.newline+key[last:].String()+" = "+value))
	}
	return append(attempts, d.insertLine(d.afterEntries(home), line))
}

func (d *document) inInlineTable(table entry, pair string) string {
	at := table.value + len("{")
	for _, e := range d.entries {
		if e.start > table.start && e.end < table.end {
			at = max(at, e.end)
		}
	}

	if at == table.value+len("{") {
		return d.text[:at] + " " + pair + " " + d.text[at:]
	}
	return d.text[:at] + ", " + pair + d.text[at:]
}

// example returns the end of a line of the section such as "# key = 1".
func (d *document) example(s section, key Key) (at int, ok bool) {
	at = s.body
	for line := range strings.Lines(d.text[s.body:s.end]) {
		at += len(line)
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "#")
		if !isComment {
			continue
		}

		shown := scan(comment)
		if len(shown.sections) > 1 {
			break // The examples that follow are of another table.
		}
		if len(shown.entries) > 0 && slices.Equal(shown.entries[0].key, key) {
			return at, true
		}
	}
	return 0, false
}

// afterEntries returns the end of a section's last entry or, if it has none, of the
// comments that stand between its heading and an empty line.
func (d *document) afterEntries(s section) int {
	for _, e := range slices.Backward(d.entries) {
		if !e.inline && e.start >= s.body && e.start < s.end {
			return lineEnd(d.text, e.end)
		}
	}

	at := s.body
	for strings.HasPrefix(d.text[at:], "#") {
		at = lineEnd(d.text, at)
	}
	if at == s.end && at < len(d.text) {
		return s.body // Those comments are about the next table.
	}
	return at
}

func (d *document) insertLine(at int, line string) string {
	if at > 0 && d.text[at-1] != '\n' {
		return d.text + d.newline + line // The file's last line has no end.
	}
	return d.text[:at] + line + d.newline + d.text[at:]
}

// without cuts out the entries and headings at or under key. Their comments stay.
func (d *document) without(key Key) string {
	var cuts []entry
	for _, e := range d.entries {
		if e.key.under(key) && (len(cuts) == 0 || e.start >= cuts[len(cuts)-1].end) {
			cuts = append(cuts, e)
		}
	}
	for _, s := range d.sections {
		if s.key.under(key) {
			cuts = append(cuts, s.heading)
		}
	}
	slices.SortFunc(cuts, func(a, b entry) int { return a.start - b.start })

	var out []byte
	copied := 0
	for _, e := range cuts {
		out = append(out, d.text[min(copied, e.start):e.start]...)
		rest := strings.TrimLeft(d.text[e.end:], blanks)
		copied = len(d.text) - len(rest)

		switch {
		case e.inline && strings.HasPrefix(rest, ","):
			copied = len(d.text) - len(strings.TrimLeft(rest[1:], blanks))
		case e.inline:
			out, copied = bytes.TrimSuffix(bytes.TrimRight(out, blanks), []byte(",")), e.end
		case !strings.HasPrefix(rest, "#"):
			out, copied = bytes.TrimRight(out, blanks), lineEnd(d.text, e.end)
		}
	}
	return string(out) + d.text[copied:]
}
