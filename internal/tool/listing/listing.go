// Package listing turns files of scripts and tables into the listings that
// docs/modders/listings.md describes, and back. Each format's dialect does the translating.
package listing

import (
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
	"github.com/vnkit/vnkit/internal/game"
)

// Extension is added to a script's name to name its listing.
const Extension = ".vnasm"

// Has reports whether a script has a listing. A string of a text PAK or a mech has none.
func Has(s *game.Script) bool { return s.Format.Listing != nil }

// Disassemble returns the listing of a script whose game has been recognised.
// It fails unless the listing assembles to the script's bytes.
func Disassemble(s *game.Script) ([]byte, error) {
	if !Has(s) {
		return nil, remedy.ExportText.For(fault.Unsupported("this file holds no code, and has no listing"))
	}
	return s.Format.Listing.Disassemble(s.Text.Facts().Model, s.Profile, s.Charset)
}

// Structure is Disassemble for structured source.
func Structure(s *game.Script) ([]byte, error) {
	if !Has(s) {
		return Disassemble(s)
	}
	return s.Format.Listing.Structure(s.Text.Facts().Model, s.Profile, s.Charset, nil)
}

// Assemble returns the file that a listing describes. The name is for errors.
// The override may be nil; it supplies what the listing does not declare, such
// as names and the places of jumps. A listing that includes a file needs a Folder.
func Assemble(name, text string, override *engine.Profile) ([]byte, error) {
	return assemble(engine.ListingFile{Name: name, Text: text, Override: override})
}

func assemble(in engine.ListingFile) ([]byte, error) {
	e, listing, err := listingOf(in.Name, in.Text)
	if err != nil {
		return nil, err
	}
	return listing.Assemble(e, in)
}

// listingOf goes by the first line of a text.
func listingOf(name, text string) (*engine.Engine, engine.Listing, error) {
	var formats []string
	for _, e := range all.Engines {
		for _, f := range e.Formats {
			if f.Listing != nil {
				formats = append(formats, f.Name)
			}
		}
	}

	formatName, err := vnasm.FormatOf(name, text, formats)
	if err != nil {
		return nil, nil, err
	}
	e, f := all.Format(formatName)
	return e, f.Listing, nil
}
