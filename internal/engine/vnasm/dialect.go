// Package vnasm is the syntax that the listings of all engines share, as
// docs/modders/listings.md describes it. It knows no engine. A format describes its own
// listings with a Dialect, which writes through a Writer and reads through an
// Assembler.
package vnasm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/engine"
)

// The first line of a listing is the magic, the version and the format.
const (
	magic         = "vnasm"
	plainVersion  = 1
	sourceVersion = 2 // adds structured source
)

// A Dialect is the engine.Listing of one format. The fields below NewBuilder are optional.
type Dialect struct {
	// Format is the format's name, which ends a listing's first line.
	Format string
	// Write writes everything below the header. The model is always of the format.
	Write func(w *Writer, model format.Script) error
	// NewBuilder starts the reading of one listing.
	NewBuilder func(a *Assembler) Builder

	// WriteSource is Write for structured source. It must be set together with
	// SourceKeywords, the words that start a statement of it, such as "if" and "else".
	WriteSource    func(w *Writer, model format.Script) error
	SourceKeywords []string
	// WriteShared writes the source of what several models have in common, and
	// reports whether there is any.
	WriteShared func(w *Writer, models []format.Script) bool

	// AlwaysUTF16 is set for a format with no choice of encoding. It is what
	// messages call a file of the format, such as "a LIN script".
	AlwaysUTF16 string
	// Expressions allows operators and brackets in the arguments of calls.
	Expressions bool
	// Annotations allows a statement to have an Origin and a Suffix.
	Annotations bool
	// Keywords are instructions that the Builder reads by name, so a profile
	// cannot give these names to opcodes.
	Keywords []string
	// ShapeOf and CheckShape are both set where an opcode is declared with its
	// shape: a string that says which values it takes. ShapeOf gives the shape
	// that an opcode has in a game, and CheckShape judges one that a user wrote.
	ShapeOf    func(p *engine.Profile, op int32) string
	CheckShape func(shape string) error
}

// A Builder makes the model of one format from statements. It reports problems
// to its Assembler and carries on, so that one run shows them all.
type Builder interface {
	// Add takes the next statement, which is valid only during the call. It comes
	// with all of its block, if it has one.
	Add(s *Statement)
	// Finish returns the model, which is ignored if there were problems.
	Finish() format.Script
}

// Assemble returns the file that a listing describes. The format belongs to e.
func (d Dialect) Assemble(e *engine.Engine, in engine.ListingFile) ([]byte, error) {
	model, _, err := d.read(e, in)
	if err != nil {
		return nil, err
	}

	data, err := model.MarshalBinary()
	if err != nil {
		return nil, fmt.Errorf("%s:1:1: %w", in.Name, err)
	}
	return data, nil
}

func (d Dialect) read(e *engine.Engine, in engine.ListingFile) (format.Script, *Assembler, error) {
	a := &Assembler{
		scanner:  scanner{name: in.Name, rest: in.Text},
		Override: in.Override,
		engine:   e,
		dialect:  d,
		charset:  charset.ShiftJIS,
		declared: d.vocabulary(nil),
		open:     in.Open,
	}
	if d.AlwaysUTF16 != "" {
		a.charset = charset.UTF16
	}

	formatName := a.firstLine([]string{d.Format})
	if !a.Failed() && in.Override != nil && in.Override.Engine != e {
		a.Fail(formatName, "%w", remedy.Game.Errorf("%s does not use this format", in.Override.ID))
	}
	if a.Failed() {
		return nil, nil, a.err()
	}

	a.expressions = d.Expressions
	if a.version == sourceVersion {
		a.keywords = d.SourceKeywords
	}

	b := d.NewBuilder(a)
	for s := a.statement(); s != nil; s = a.statement() {
		b.Add(s)
	}

	model := b.Finish()
	return model, a, a.err()
}

// FormatOf returns the format that a listing's first line names, which must be
// one of the formats given. The name is for errors.
func FormatOf(name, text string, formats []string) (string, error) {
	s := scanner{name: name, rest: text}
	return s.firstLine(formats).Text, s.err()
}

// GameOf returns the id that a listing's header gives with .game, or "".
func GameOf(text string) string {
	s := scanner{rest: text}
	for statement := s.next(); statement != nil; statement = s.next() {
		if statement.Head.Text == ".game" && len(statement.Args) > 0 {
			return statement.Args[0].Text
		}
	}
	return ""
}

// firstLine returns the word that names the format, unless it reports a problem.
func (s *scanner) firstLine(formats []string) Token {
	first := s.next()
	if first == nil || first.Head.Text != magic || len(first.Args) == 0 {
		// Whatever else is wrong with a file that is no listing would only mislead.
		s.problems, s.dropped = nil, 0
		s.Fail(Token{Line: 1}, "%w", remedy.Disassemble.Errorf(`not a listing, whose first line is like "%s %d %s"`, magic, plainVersion, formats[0]))
		return Token{}
	}

	s.version = s.Number(first.Args[0], 1, 1<<31)
	if s.version > sourceVersion {
		s.Fail(first.Args[0], "the listing has version %d, and this vnkit reads up to %d; get a newer vnkit", s.version, sourceVersion)
	}
	if s.Failed() || !s.Takes(first, 2, 2) {
		return Token{}
	}

	name := first.Args[1]
	if !slices.Contains(formats, name.Text) {
		s.Fail(name, "%s is not a format; use %s", name, alternatives(formats))
	}
	return name
}

// alternatives joins words as in "a, b or c".
func alternatives(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
