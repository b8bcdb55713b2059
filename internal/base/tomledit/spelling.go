package tomledit

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

// A Key names the tables around a value, and then the value.
type Key []string

// ParseKey reads a dotted key. A part needs quotes only if it holds a dot, since
// a shell takes quotes away.
func ParseKey(text string) Key {
	if d := scan(text + " = 0"); len(d.entries) == 1 && d.entries[0].value == len(text+" = ") {
		return d.entries[0].key
	}
	return strings.Split(text, ".")
}

var bare = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

func (k Key) String() string {
	parts := slices.Clone(k)
	for i, part := range parts {
		if !bare.MatchString(part) {
			parts[i] = quote(part)
		}
	}
	return strings.Join(parts, ".")
}

// under reports whether k is table, or lies in it.
func (k Key) under(table Key) bool {
	return len(k) >= len(table) && slices.Equal(k[:len(table)], table)
}

// A Literal is a value as TOML spells it, such as 0x8440.
type Literal string

// Valid reports whether l is one value, with no comment after it.
func (l Literal) Valid() bool {
	entries := scan("v = " + string(l)).entries
	return l.decoded() != nil && entries[0].end == len("v = "+l)
}

func (l Literal) decoded() any {
	var table map[string]any
	if toml.Unmarshal([]byte("v = "+l), &table) != nil {
		return nil
	}
	return table["v"]
}

// format spells a value. The library's encoder is not used, since it puts text in
// single quotes, unlike the rest of our files.
func format(value any) (Literal, error) {
	switch value := value.(type) {
	case Literal:
		if value.Valid() {
			return value, nil
		}
	case string:
		if utf8.ValidString(value) {
			return Literal(quote(value)), nil
		}
	case bool, int, int64:
		return Literal(fmt.Sprint(value)), nil
	case float64: // JSON has no other numbers.
		if value == math.Trunc(value) && math.Abs(value) < 1<<53 {
			return format(int64(value))
		}
	case []string:
		return formatList(value)
	case []any:
		return formatList(value)
	}
	return "", fmt.Errorf("%.40q is no text, whole number, list, true or false", fmt.Sprint(value))
}

func formatList[T any](values []T) (Literal, error) {
	var items []string
	for _, value := range values {
		item, err := format(value)
		if err != nil {
			return "", err
		}
		items = append(items, string(item))
	}
	return Literal("[" + strings.Join(items, ", ") + "]"), nil
}

func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}
