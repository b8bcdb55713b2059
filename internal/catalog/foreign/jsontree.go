package foreign

import (
	"encoding/json"
	"errors"
	"strings"
)

// A node is a JSON value that knows its line.
type node struct {
	place
	key   string // in the object that holds it
	value any    // a string, a json.Number, a bool or nil
	items []node // of an array or object
}

// field returns the value of a key, or an empty node at n's place.
func (n node) field(key string) node {
	for _, item := range n.items {
		if strings.EqualFold(item.key, key) {
			return item
		}
	}
	return node{place: n.place}
}

type treeParser struct {
	*json.Decoder
	text    string
	at      place
	counted int
}

func parseTree(path, text string) (node, error) {
	// The whole text is checked first, which bounds the nesting and gives errors a true offset.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &struct{}{})); ok {
		line := 1 + strings.Count(text[:min(max(int(syntax.Offset)-1, 0), len(text))], "\n")
		return node{}, place{path, line}.errorf("this is not valid JSON: %w", syntax)
	}

	p := treeParser{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, at: place{path, 1}}
	p.UseNumber()
	return p.node(), nil
}

func (p *treeParser) node() node {
	token, _ := p.Token()
	end := int(p.InputOffset())
	p.at.line += strings.Count(p.text[p.counted:end], "\n")
	p.counted = end

	opening, nested := token.(json.Delim)
	if !nested {
		return node{place: p.at, value: token}
	}

	n := node{place: p.at}
	for p.More() {
		key := ""
		if opening == '{' {
			key, _ = p.node().value.(string)
		}
		item := p.node()
		item.key = key
		n.items = append(n.items, item)
	}

	_, _ = p.Token() // This is the closing bracket.
	return n
}
