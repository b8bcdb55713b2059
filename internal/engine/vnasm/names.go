package vnasm

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/vnkit/vnkit/internal/engine"
)

// A Space is a kind of name. One name may stand in several.
type Space int

// The spaces.
const (
	Opcodes Space = iota
	Calls
	Speakers
)

// Without a name, an opcode or a call is its prefix and its hexadecimal number.
var spaces = [...]struct{ directive, prefix, noun string }{
	Opcodes:  {".op", "op", "an instruction"},
	Calls:    {".call", "fn", "a call"},
	Speakers: {".speaker", "", "a speaker"},
}

// AnyShape is the shape of an opcode that is used or declared without one.
const AnyShape = "*"

// A Meaning is what a name stands for.
type Meaning struct {
	Number int32
	Shape  string // of an opcode, in a dialect that has shapes
}

// A vocabulary holds the names of each space.
type vocabulary [len(spaces)]map[string]Meaning

// reserved matches the words that mean something without being declared.
var reserved = regexp.MustCompile(`^((op|fn)[0-9A-Fa-f]+|(L|var|str)[0-9]+)$`)

// vocabulary returns the usable names of a profile, which may be nil.
func (d Dialect) vocabulary(p *engine.Profile) vocabulary {
	v := vocabulary{{}, {}, {}}
	if p == nil {
		return v
	}

	for _, name := range slices.Sorted(maps.Keys(p.Opcodes)) {
		m := Meaning{Number: p.Opcodes[name]}
		if d.ShapeOf != nil {
			m.Shape = d.ShapeOf(p, m.Number)
		}
		if !slices.Contains(d.Keywords, name) {
			v.add(Opcodes, name, m)
		}
	}

	byNumber := func(a, b engine.Number) int { return cmp.Compare(a.N, b.N) }
	for _, id := range slices.SortedFunc(maps.Keys(p.Calls), byNumber) {
		v.add(Calls, p.Calls[id].Name, Meaning{Number: id.N})
	}

	for _, id := range slices.SortedFunc(maps.Keys(p.Speakers), byNumber) {
		v.add(Speakers, p.Speakers[id], Meaning{Number: id.N})
	}
	return v
}

// words holds the word for each number, in each space.
type words [len(spaces)]map[int32]string

// latestWords spares a game's thousands of scripts from each working out the same words.
var latestWords atomic.Pointer[knownWords]

type knownWords struct {
	format  string
	profile *engine.Profile
	words   words
}

// wordsOf returns the words that are written for a profile's numbers. Do not modify them.
func (d Dialect) wordsOf(p *engine.Profile) words {
	if known := latestWords.Load(); known != nil && known.format == d.Format && known.profile == p {
		return known.words
	}

	w := words{{}, {}, {}}
	for in, names := range d.vocabulary(p) {
		// Of the names of one number, the first in the alphabet is written last, and wins.
		for _, name := range slices.Backward(slices.Sorted(maps.Keys(names))) {
			w[in][names[name].Number] = name
		}
	}

	latestWords.Store(&knownWords{d.Format, p, w})
	return w
}

// WordFor makes one word of a name, and reports whether a listing can use it.
func WordFor(name string) (string, bool) {
	parts := strings.FieldsFunc(strings.ReplaceAll(name, "'", ""), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	name = strings.Join(parts, "_")

	// A name that starts with a digit would be read as a number.
	return name, name != "" && name[0] > '9' && !reserved.MatchString(name)
}

// add leaves out a name that is taken or unusable.
func (v vocabulary) add(in Space, name string, m Meaning) {
	name, usable := WordFor(name)
	if _, taken := v[in][name]; usable && !taken {
		v[in][name] = m
	}
}

// declare reads a statement such as .call wait = 0x1F.
func (a *Assembler) declare(s *Statement, in Space) {
	most := 2
	if in == Opcodes && a.dialect.ShapeOf != nil {
		most = 3
	}

	// Structured source may declare several names on a line.
	for a.IsSource() && most == 2 && len(s.Args) > most {
		a.declare(&Statement{Head: s.Head, Args: s.Args[:most]}, in)
		s.Args = s.Args[most:]
	}
	if !a.Takes(s, 2, most) {
		return
	}

	name := s.Args[0]
	m := Meaning{Number: a.Int32(s.Args[1]), Shape: AnyShape}
	if len(s.Args) == 3 {
		m.Shape = s.Args[2].Text
		if err := a.dialect.CheckShape(m.Shape); err != nil {
			a.Fail(s.Args[2], "%v", err)
		}
	}

	if old, taken := a.declared[in][name.Text]; name.Kind != Word || (taken && old != m) {
		a.Fail(name, "%s is not a name, or is already declared otherwise", name)
	}
	a.declared[in][name.Text] = m
}

// Find returns the meaning of a name, and reports no problem if it has none. It
// looks in the listing first, so that no profile can change what a listing means.
func (a *Assembler) Find(in Space, name string) (Meaning, bool) {
	if m, ok := a.declared[in][name]; ok {
		return m, true
	}
	if digits, ok := strings.CutPrefix(name, spaces[in].prefix); ok && in != Speakers {
		if n, err := strconv.ParseUint(digits, 16, 32); err == nil {
			return Meaning{int32(n), AnyShape}, true
		}
	}

	if a.included != nil && in == Calls {
		if n, ok := a.included.Calls[name]; ok {
			return Meaning{n, AnyShape}, true
		}
	}

	if a.inProfile == nil {
		a.inProfile = new(a.dialect.vocabulary(a.Profile()))
	}
	m, ok := a.inProfile[in][name]
	return m, ok
}

// Lookup is Find for a name that must exist, and whose number must fit in so many bits.
func (a *Assembler) Lookup(in Space, name Token, bits int) (Meaning, bool) {
	m, ok := a.Find(in, name.Text)
	switch {
	case !ok || name.Kind != Word:
		a.Fail(name, `%s is not known as %s; check its spelling, or declare it above with "%s NAME = NUMBER"`, name, spaces[in].noun, spaces[in].directive)
	case uint64(uint32(m.Number))>>bits != 0:
		a.Fail(name, "the number of %s does not fit in %d bits", name, bits)
	default:
		return m, true
	}
	return Meaning{}, false
}
