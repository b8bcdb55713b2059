package vnasm

import (
	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine"
)

// Share returns a file with what several models have in common, or nil. Its Model is
// what its text assembles to, so each listing that includes it is checked against the text.
func (d Dialect) Share(name string, models []format.Script, p *engine.Profile, encoding *charset.Charset) *engine.Include {
	w := d.NewWriter(p, encoding)
	w.version = sourceVersion
	if d.WriteShared == nil || !d.WriteShared(w, models) {
		return nil
	}

	// Should this fail, each listing keeps its own copy, and nothing is lost.
	shared, _ := d.ReadInclude(p.Engine, engine.ListingFile{Name: name, Text: string(w.finish())})
	return shared
}

// ReadInclude reads a file that listings include. It is a whole listing, with a
// header of its own, and includes no other.
func (d Dialect) ReadInclude(e *engine.Engine, in engine.ListingFile) (*engine.Include, error) {
	in.Open = nil
	model, a, err := d.read(e, in)
	if err != nil {
		return nil, err
	}

	shared := &engine.Include{Name: in.Name, Text: in.Text, Model: model, Charset: a.charset, Calls: map[string]int32{}}
	for name, m := range a.declared[Calls] {
		shared.Calls[name] = m.Number
	}
	return shared, nil
}

// Include returns the model of the file that a string names, or nil. The names
// that the file declares for calls are known from then on.
func (a *Assembler) Include(name Token) format.Script {
	switch {
	case name.Kind != Quoted:
		a.Fail(name, "%s is not a file's name in quotes", name)
		return nil
	case a.open == nil:
		a.Fail(name, "no file can be included here; an included file, or a listing without a folder, must hold all of its functions")
		return nil
	case a.included != nil:
		a.Fail(name, "a listing includes only one file")
		return nil
	}

	shared, err := a.open(name.Text)
	switch {
	case err != nil:
		a.Fail(name, "%w", err)
		a.abandon()
	case shared.Model.Info().Format != a.dialect.Format:
		a.Fail(name, "%s is of another format", name)
	case shared.Charset != a.charset:
		a.Fail(name, "%s has the encoding %s, and this listing has %s", name, shared.Charset, a.charset)
	default:
		a.included = shared
		return shared.Model
	}
	return nil
}
