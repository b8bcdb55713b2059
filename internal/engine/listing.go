package engine

import (
	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
)

// A Listing turns the files of one format into text that people can edit, and
// back. A vnasm.Dialect is one.
type Listing interface {
	// Disassemble returns the listing of a file's Model, as the game reads it.
	Disassemble(model format.Script, p *Profile, encoding *charset.Charset) ([]byte, error)
	// Assemble returns the file that a listing describes. The format belongs to e,
	// the name is for errors, and the override may be nil.
	Assemble(e *Engine, name, text string, override *Profile) ([]byte, error)
}
