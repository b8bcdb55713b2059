package vnasm

import (
	"cmp"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine"
)

// An Assembler reads one listing. It takes the header itself, and its methods
// read the values of the other statements for a Builder. A method that meets a
// bad value reports it with Fail, and returns a harmless one.
type Assembler struct {
	scanner
	// Override is the profile that the user gave, or nil.
	Override *engine.Profile

	engine    *engine.Engine
	dialect   Dialect
	charset   *charset.Charset
	builtIn   *engine.Profile // the one that .game names, if this release has it
	declared  vocabulary
	inProfile *vocabulary                                // made when first needed
	inBody    bool                                       // whether the header is over
	gaps      int                                        // the unused numbers in all pools
	open      func(name string) (*engine.Include, error) // It may be nil.
	included  *engine.Include
}

// IsSource reports whether the listing may hold structured source.
func (a *Assembler) IsSource() bool { return a.keywords != nil }

// Profile returns the profile that supplies what the listing does not declare, or nil.
func (a *Assembler) Profile() *engine.Profile { return cmp.Or(a.Override, a.builtIn) }

// header takes a statement if it is one that every format has.
func (a *Assembler) header(s *Statement) bool {
	if s.Head.Kind != Word || s.Label.Kind != None {
		return false
	}

	switch s.Head.Text {
	case ".game":
		a.setGame(s)
	case ".encoding":
		a.setEncoding(s)
	case ".op":
		a.declare(s, Opcodes)
	case ".call":
		a.declare(s, Calls)
	case ".speaker":
		a.declare(s, Speakers)
	default:
		return false
	}
	return true
}

// setGame passes over a game that it cannot use, since a listing declares the
// names that it needs.
func (a *Assembler) setGame(s *Statement) {
	if a.Takes(s, 1, 1) {
		a.builtIn = cmp.Or(a.engine.Profile(s.Args[0].Text), a.builtIn)
	}
}

func (a *Assembler) setEncoding(s *Statement) {
	if !a.Takes(s, 1, 1) {
		return
	}

	found, err := charset.Lookup(s.Args[0].Text)
	switch {
	case a.dialect.AlwaysUTF16 != "":
		a.Fail(s.Head, "the text of %s is always UTF-16; remove this line", a.dialect.AlwaysUTF16)
	case a.inBody:
		a.Fail(s.Head, ".encoding belongs in the header, above all strings and code")
	case err != nil:
		a.Fail(s.Args[0], "%v", err)
	default:
		a.charset = found
	}
}

// checkAnnotations refuses an origin or a suffix in a dialect that has none.
func (a *Assembler) checkAnnotations(s *Statement) {
	for _, t := range []Token{s.Origin, s.Suffix} {
		if t.Kind != None && !a.dialect.Annotations {
			a.Fail(t, "%s is out of place", t)
		}
	}
}

// Unknown reports a statement that the format does not have.
func (a *Assembler) Unknown(s *Statement) {
	a.Fail(s.Head, "%s has no meaning here; check its spelling and its place", s.Head)
}
