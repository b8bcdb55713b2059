// Package vnasm is the syntax that the listings of all engines share, as
// docs/listings.md describes it. It knows no engine. A format describes its own
// listings with a Dialect, which writes through a Writer and reads through an
// Assembler.
package vnasm

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/engine"
)

// The first line of a listing is the magic, the version and the format.
const (
	magic   = "vnasm"
	version = 1
)

// A Dialect is the engine.Listing of one format. The fields below NewBuilder are optional.
type Dialect struct {
	// Format is the format's name, which ends a listing's first line.
	Format string
	// Write writes everything below the header. The model is always of the format.
	Write func(w *Writer, model format.Script) error
	// NewBuilder starts the reading of one listing.
	NewBuilder func(a *Assembler) Builder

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
	// Add takes the next statement, which is valid only during the call.
	Add(s *Statement)
	// Finish returns the model, which is ignored if there were problems.
	Finish() format.Script
}

// Disassemble returns the listing of a model whose strings are in the given
// encoding. It assembles the listing, and fails unless that gives the model's bytes.
func (d Dialect) Disassemble(model format.Script, p *engine.Profile, encoding *charset.Charset) ([]byte, error) {
	w := newWriter(d, p, encoding)
	if err := d.Write(w, model); err != nil {
		return nil, err
	}

	text := w.finish(d.Format)
	if len(text) > limits.TextFile {
		return nil, fault.Unsupported("the listing would pass the limit of %d MiB", limits.TextFile>>20)
	}

	want, err := model.MarshalBinary()
	if err != nil {
		return nil, err
	}
	got, err := d.Assemble(p.Engine, "listing", string(text), nil)
	if err != nil || !bytes.Equal(got, want) {
		return nil, errors.Join(errors.New("its listing would not assemble to the same bytes; please report this as a fault of vnkit"), err)
	}
	return text, nil
}

// Assemble returns the file that a listing describes. The format belongs to e,
// and the name is for errors. The override may be nil; it takes the place of the
// profile that .game names.
func (d Dialect) Assemble(e *engine.Engine, name, text string, override *engine.Profile) ([]byte, error) {
	a := &Assembler{
		scanner:  scanner{name: name, rest: text},
		Override: override,
		engine:   e,
		dialect:  d,
		charset:  charset.ShiftJIS,
		declared: d.vocabulary(nil),
	}
	if d.AlwaysUTF16 != "" {
		a.charset = charset.UTF16
	}

	formatName := a.firstLine([]string{d.Format})
	if !a.Failed() && override != nil && override.Engine != e {
		a.Fail(formatName, "%w", remedy.Game.Errorf("%s does not use this format", override.ID))
	}
	if a.Failed() {
		return nil, a.err()
	}

	a.expressions = d.Expressions
	b := d.NewBuilder(a)
	for s := a.next(); s != nil; s = a.next() {
		if !a.header(s) {
			a.inBody = true
			a.checkAnnotations(s)
			b.Add(s)
		}
	}

	model := b.Finish()
	if err := a.err(); err != nil {
		return nil, err
	}

	data, err := model.MarshalBinary()
	if err != nil {
		return nil, fmt.Errorf("%s:1:1: %w", name, err)
	}
	return data, nil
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
		s.Fail(Token{Line: 1}, "%w", remedy.Disassemble.Errorf(`not a listing, whose first line is like "%s %d %s"`, magic, version, formats[0]))
		return Token{}
	}

	if n := s.Number(first.Args[0], 1, 1<<31); n > version {
		s.Fail(first.Args[0], "the listing has version %d, and this vnkit reads up to %d; get a newer vnkit", n, version)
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
