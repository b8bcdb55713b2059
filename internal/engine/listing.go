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
	// Structure is Disassemble for structured source. The source leaves out what
	// it can take from shared, which may be nil.
	Structure(model format.Script, p *Profile, encoding *charset.Charset, shared *Include) ([]byte, error)
	// Share returns a file of the given name with what several models have in
	// common, or nil if that is nothing.
	Share(name string, models []format.Script, p *Profile, encoding *charset.Charset) *Include

	// Assemble returns the file that a listing describes. The format belongs to e.
	Assemble(e *Engine, in ListingFile) ([]byte, error)
	// ReadInclude is Assemble for a file that listings include.
	ReadInclude(e *Engine, in ListingFile) (*Include, error)
}

// A ListingFile is a listing that is to be assembled.
type ListingFile struct {
	Name string // for errors
	Text string
	// Override is optional. It takes the place of the profile that the listing names.
	Override *Profile
	// Open is optional. It returns the file that the listing includes.
	Open func(name string) (*Include, error)
}

// An Include is a file of code that several listings share. Nothing modifies it.
type Include struct {
	Name, Text string
	Model      format.Script
	Charset    *charset.Charset
	// Calls holds the names that it declares for calls.
	Calls map[string]int32
}
