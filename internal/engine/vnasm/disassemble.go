package vnasm

import (
	"bytes"
	"errors"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/engine"
)

// ErrTooLong refuses a script whose listing could not be read again.
var ErrTooLong = fault.Unsupported("the listing would pass the limit of %d MiB", limits.TextFile>>20)

// Unstructured starts a plain listing that stands in for structured source.
const Unstructured = "# This script is listed plainly, since its structured source would not give the same bytes.\n"

// Disassemble returns the listing of a model whose strings are in the given
// encoding. It assembles the listing, and fails unless that gives the model's bytes.
func (d Dialect) Disassemble(model format.Script, p *engine.Profile, encoding *charset.Charset) ([]byte, error) {
	return d.NewWriter(p, encoding).checked(d.Write, model)
}

// Structure is Disassemble for structured source, which leaves out what it can take
// from shared. A format that has no such source gets its plain listing.
func (d Dialect) Structure(model format.Script, p *engine.Profile, encoding *charset.Charset, shared *engine.Include) ([]byte, error) {
	if d.WriteSource == nil {
		return d.Disassemble(model, p, encoding)
	}

	w := d.NewWriter(p, encoding)
	w.version, w.Shared = sourceVersion, shared
	text, err := w.checked(d.WriteSource, model)
	switch {
	case err == nil:
		return text, nil
	case shared != nil:
		return d.Structure(model, p, encoding, nil)
	}

	text, err = d.Disassemble(model, p, encoding)
	if err != nil {
		return nil, err
	}
	return append([]byte(Unstructured), text...), nil
}

// checked writes a whole listing, and makes sure that it gives the model's bytes.
func (w *Writer) checked(write func(*Writer, format.Script) error, model format.Script) ([]byte, error) {
	if err := write(w, model); err != nil {
		return nil, err
	}

	text := w.finish()
	if len(text) > limits.TextFile {
		return nil, ErrTooLong
	}

	want, err := model.MarshalBinary()
	if err != nil {
		return nil, err
	}

	open := func(string) (*engine.Include, error) { return w.Shared, nil }
	got, err := w.dialect.Assemble(w.Profile.Engine, engine.ListingFile{Name: "listing", Text: string(text), Open: open})
	if err != nil || !bytes.Equal(got, want) {
		return nil, errors.Join(errors.New("its listing would not assemble to the same bytes; please report this as a fault of vnkit"), err)
	}
	return text, nil
}
