// Package listing turns scripts and tables into the text that docs/listings.md
// describes, and back.
package listing

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/script"
)

// Extension is added to a script's name to name its listing.
const Extension = ".vnasm"

// The first line of a listing is the magic, the version and the format.
const (
	magic   = "vnasm"
	version = 1
)

// A builder makes the model of one format from statements.
type builder interface {
	statement(s *statement)
	finish() format.Script
}

var formats = map[string]struct {
	family engine.Engine
	start  func(*assembler) builder
}{
	"forcebin": {engine.Force, newForceBuilder},
	"nexasbin": {engine.NeXAS, newNexasBuilder},
	"nexasdat": {engine.NeXAS, newTableBuilder},
	"lin":      {engine.Danganronpa, newLINBuilder},
}

// Has reports whether a script has a listing. A string of a text PAK has none.
func Has(s *script.Script) bool { return formats[s.Model.Info().Format].start != nil }

// Disassemble returns the listing of a script whose game has been recognised.
// It assembles the listing, and fails unless that gives the script's bytes.
func Disassemble(s *script.Script) ([]byte, error) {
	w := newWriter(s.Game, s.Charset)
	var err error
	switch model := s.Model.(type) {
	case *forcebin.Script:
		err = writeForce(w, model)
	case *nexasbin.Script:
		writeNexas(w, model)
	case *nexasdat.Table:
		writeTable(w, model)
	case *lin.Script:
		writeLIN(w, model)
	default:
		err = fault.Unsupported(`a string of a text PAK has no listing; edit it with "vnkit text export"`)
	}
	if err != nil {
		return nil, err
	}

	text := w.finish(s.Model.Info().Format)
	if len(text) > limits.TextFile {
		return nil, fault.Unsupported("the listing would pass the limit of %d MiB", limits.TextFile>>20)
	}

	want, err := s.Model.MarshalBinary()
	if err != nil {
		return nil, err
	}
	if got, err := Assemble("listing", string(text), nil); err != nil || !bytes.Equal(got, want) {
		return nil, errors.Join(errors.New("its listing would not assemble to the same bytes; please report this as a fault of vnkit"), err)
	}
	return text, nil
}

// Assemble returns the file that a listing describes. name is for errors.
// override may be nil; it supplies the names that the listing does not declare
// and, for Baldr Force, the jumps.
func Assemble(name, text string, override *engine.Profile) ([]byte, error) {
	a := &assembler{scanner: scanner{name: name, rest: text}, override: override, charset: charset.ShiftJIS}
	b := a.firstLine()
	if b == nil {
		return nil, a.err()
	}

	for s := a.next(); s != nil; s = a.next() {
		if !a.header(s) {
			a.begun = true
			b.statement(s)
		}
	}

	model := b.finish()
	if err := a.err(); err != nil {
		return nil, err
	}

	data, err := model.MarshalBinary()
	if err != nil {
		return nil, fmt.Errorf("%s:1:1: %w", name, err)
	}
	return data, nil
}

// An assembler holds what the listings of all formats have in common.
type assembler struct {
	scanner
	family   engine.Engine
	charset  *charset.Charset
	override *engine.Profile
	builtIn  *engine.Profile // the one that .game names, if this release has it
	declared vocabulary
	spare    *vocabulary // the profile's, made when first needed
	begun    bool        // whether the header is over
	gaps     int         // the unused numbers in all pools
}

func (a *assembler) firstLine() builder {
	s := a.next()
	if s == nil || s.head.text != magic || len(s.args) == 0 {
		a.problems, a.dropped = nil, 0
		a.fail(token{line: 1}, `not a listing, whose first line is like "%s %d lin"; make one with "vnkit disasm"`, magic, version)
		return nil
	}

	if n := a.number(s.args[0], 1, 1<<31); n > version {
		a.fail(s.args[0], "the listing has version %d, and this vnkit reads up to %d; get a newer vnkit", n, version)
	}
	if len(a.problems) > 0 || !a.takes(s, 2, 2) {
		return nil
	}

	f, known := formats[s.args[1].text]
	switch {
	case !known:
		a.fail(s.args[1], "%s is not a format; use forcebin, nexasbin, nexasdat or lin", s.args[1])
	case a.override != nil && a.override.Engine != f.family:
		a.fail(s.args[1], "%s does not use this format; leave out --game or name another", a.override.ID)
	default:
		a.family, a.declared = f.family, newVocabulary(nil)
		return f.start(a)
	}
	return nil
}

// header takes a statement if it is one that every format has.
func (a *assembler) header(s *statement) bool {
	if s.head.kind != word || s.label.kind != none {
		return false
	}

	switch s.head.text {
	case ".game":
		if a.takes(s, 1, 1) && slices.Contains(engine.IDs, s.args[0].text) && engine.BuiltIn(s.args[0].text).Engine == a.family {
			a.builtIn = engine.BuiltIn(s.args[0].text)
		}
	case ".encoding":
		a.setEncoding(s)
	case ".op":
		a.declare(s, opcodes)
	case ".call":
		a.declare(s, calls)
	case ".speaker":
		a.declare(s, speakers)
	default:
		return false
	}
	return true
}

func (a *assembler) setEncoding(s *statement) {
	if !a.takes(s, 1, 1) {
		return
	}
	switch found, err := charset.Lookup(s.args[0].text); {
	case a.family == engine.Danganronpa:
		a.fail(s.head, "the text of a LIN script is always UTF-16; remove this line")
	case a.begun:
		a.fail(s.head, ".encoding belongs in the header, above all strings and code")
	case err != nil:
		a.fail(s.args[0], "%v", err)
	default:
		a.charset = found
	}
}

// unknown reports a statement that the format does not have.
func (a *assembler) unknown(s *statement) {
	a.fail(s.head, "%s has no meaning here; check its spelling and its place", s.head)
}
