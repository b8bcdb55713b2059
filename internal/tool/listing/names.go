package listing

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/vnkit/vnkit/internal/engine"
)

// A space is a kind of name. One name may stand in several.
type space int

const (
	opcodes space = iota
	calls
	speakers
)

// Without a name, an opcode or a call is its prefix and its hexadecimal number.
var spaces = [...]struct{ directive, prefix, noun string }{
	opcodes:  {".op", "op", "an instruction"},
	calls:    {".call", "fn", "a call"},
	speakers: {".speaker", "", "a speaker"},
}

// A meaning is what a name stands for. Only LIN's opcodes have a shape.
type meaning struct {
	number int32
	shape  string
}

type vocabulary [len(spaces)]map[string]meaning

// reserved matches the words that mean something without being declared.
var reserved = regexp.MustCompile(`^((op|fn)[0-9A-Fa-f]+|(L|var|str)[0-9]+)$`)

// newVocabulary returns the usable names of a profile, which may be nil.
func newVocabulary(p *engine.Profile) vocabulary {
	v := vocabulary{{}, {}, {}}
	if p == nil {
		return v
	}

	for _, name := range slices.Sorted(maps.Keys(p.Opcodes)) {
		m := meaning{number: p.Opcodes[name]}
		if p.Engine == engine.Danganronpa {
			m.shape = linShape(p, byte(m.number))
		}
		if p.Engine != engine.Force || name != "push" && name != "call" {
			v.add(opcodes, name, m)
		}
	}

	byNumber := func(a, b engine.Number) int { return cmp.Compare(a.N, b.N) }
	for _, id := range slices.SortedFunc(maps.Keys(p.Calls), byNumber) {
		v.add(calls, p.Calls[id].Name, meaning{number: id.N})
	}

	for _, id := range slices.SortedFunc(maps.Keys(p.Speakers), byNumber) {
		v.add(speakers, p.Speakers[id], meaning{number: id.N})
	}
	return v
}

// add makes one word of a name. It leaves out a name that is taken or unusable.
func (v vocabulary) add(in space, name string, m meaning) {
	name = strings.Join(strings.FieldsFunc(strings.ReplaceAll(name, "'", ""), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "_")
	if _, taken := v[in][name]; !taken && name != "" && name[0] > '9' && !reserved.MatchString(name) {
		v[in][name] = m
	}
}

func (a *assembler) declare(s *statement, in space) {
	shaped := in == opcodes && a.family == engine.Danganronpa
	most := 2
	if shaped {
		most = 3
	}
	if !a.takes(s, 2, most) {
		return
	}

	name, m := s.args[0], meaning{number: a.int32(s.args[1]), shape: anyBytes}
	if len(s.args) == 3 {
		m.shape = s.args[2].text
		if m.shape != anyBytes && strings.Trim(m.shape, "bws") != "" {
			a.fail(s.args[2], `a shape is made of b (byte), w (word) and s (speaker), or is "*"`)
		}
	}

	if old, taken := a.declared[in][name.text]; name.kind != word || taken && old != m {
		a.fail(name, "%s is not a name, or is already declared otherwise", name)
	}
	a.declared[in][name.text] = m
}

// find looks in the listing first, so that no profile can change its meaning.
func (a *assembler) find(in space, name string) (meaning, bool) {
	if m, ok := a.declared[in][name]; ok {
		return m, true
	}
	if digits, ok := strings.CutPrefix(name, spaces[in].prefix); ok && in != speakers {
		if n, err := strconv.ParseUint(digits, 16, 32); err == nil {
			return meaning{int32(n), anyBytes}, true
		}
	}

	if a.spare == nil {
		a.spare = new(newVocabulary(cmp.Or(a.override, a.builtIn)))
	}
	m, ok := a.spare[in][name]
	return m, ok
}

// lookup is find for a name that must exist, with a number of at most bits.
func (a *assembler) lookup(in space, name token, bits int) (meaning, bool) {
	m, ok := a.find(in, name.text)
	switch {
	case !ok || name.kind != word:
		a.fail(name, `%s is not known as %s; check its spelling, or declare it above with "%s NAME = NUMBER"`, name, spaces[in].noun, spaces[in].directive)
	case uint64(uint32(m.number))>>bits != 0:
		a.fail(name, "the number of %s does not fit in %d bits", name, bits)
	default:
		return m, true
	}
	return meaning{}, false
}
