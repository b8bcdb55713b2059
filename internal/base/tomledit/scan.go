package tomledit

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

const blanks = " \t"

// A document says where the parts of a text lie, as offsets of bytes.
type document struct {
	text, newline string
	// entries are in the order of the text, so an inline table precedes its own.
	entries []entry
	// sections start with the one that has no heading.
	sections []section
}

// An entry is a key, counted from the top of the file, with its value.
type entry struct {
	key               Key
	start, value, end int
	inline            bool
}

// A section is a heading and the lines up to the next.
type section struct {
	key       Key
	heading   entry
	body, end int
}

// scan reads as far as text is TOML.
func scan(text string) *document {
	d := &document{text: text, newline: "\n", sections: []section{{end: len(text)}}}
	if strings.HasSuffix(text[:lineEnd(text, 0)], "\r\n") {
		d.newline = "\r\n"
	}

	var parser unstable.Parser
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		node, current := parser.Expression(), &d.sections[len(d.sections)-1]
		if node.Kind == unstable.KeyValue {
			d.addEntry(node, current.key, false)
			continue
		}

		key, end := keyOf(node)
		current.end = strings.LastIndexByte(text[:end], '\n') + 1
		heading := entry{start: current.end, end: len(text) - len(strings.TrimLeft(text[end:], blanks+"]"))}
		d.sections = append(d.sections, section{key, heading, lineEnd(text, end), len(text)})
	}
	return d
}

func (d *document) addEntry(node *unstable.Node, table Key, inline bool) {
	key, keyEnd := keyOf(node)
	key = slices.Concat(table, key)
	value := len(d.text) - len(strings.TrimLeft(d.text[keyEnd:], blanks+"="))
	d.entries = append(d.entries, entry{key, int(node.Raw.Offset), value, int(node.Raw.Offset + node.Raw.Length), inline})

	if node.Value().Kind == unstable.InlineTable {
		for children := node.Value().Children(); children.Next(); {
			d.addEntry(children.Node(), key, true)
		}
	}
}

func keyOf(node *unstable.Node) (key Key, end int) {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		key, end = append(key, string(part.Data)), int(part.Raw.Offset+part.Raw.Length)
	}
	return key, end
}

// lineEnd returns where the line after the one that holds at starts.
func lineEnd(text string, at int) int {
	if i := strings.IndexByte(text[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(text)
}
