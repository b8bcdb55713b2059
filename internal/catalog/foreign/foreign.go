// Package foreign reads the translations that teams hold in other tools'
// files, and finds the lines of the game that they belong to.
package foreign

import (
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
)

// GameText is what translations are matched against.
type GameText struct {
	Engine  *engine.Engine
	Scripts []ScriptRows
	Names   []catalog.Row
}

// ScriptRows are the lines of a script, a table or a whole text PAK.
type ScriptRows struct {
	// Path is the engine's: intro.bin, x.pak/0007 for a script in a PAK, x.pak
	// for a text PAK, whose rows have ids like x.pak/0005#0.
	Path string
	// Rows are in story order, with their current targets and without names.
	Rows []catalog.Row
	// Open reads the game's file, for formats that number the strings of a pool.
	// It is nil for a text PAK.
	Open func() (*game.Script, error)
}

// Options say what the files themselves do not.
type Options struct {
	// Format is one of Formats. If empty, the columns or the files decide.
	Format string
	// SourceColumn and TargetColumn are each a header, a letter or a number.
	SourceColumn, TargetColumn string
	// Script names the script, when a file's name does not.
	Script string
	// Originals is the untranslated twin, file or folder, of name/message JSON.
	Originals   string
	CSVEncoding *charset.Charset
	// Into refuses files that record another language.
	Into catalog.Destination
}

// A Result is what was found.
type Result struct {
	// Rows have the game's id and source, and the file's target and place.
	Rows      []catalog.Row
	Unmatched []Unmatched
	Files     int
	// Followed counts the translations whose lines have other ids by now.
	Followed int
}

// Unmatched is a translation that no line of the game takes.
type Unmatched struct {
	File   string        `json:"file"`
	Line   int           `json:"line"`
	Text   string        `json:"text"`
	Reason string        `json:"reason"`
	Remedy remedy.Remedy `json:"remedy,omitempty"`
}

// Formats lists the values of Options.Format.
var Formats = []string{"drat", "circle", "zbspac", "name-message", "source-map", "nexas-tool", "vntextpatch", nameListFormat, "sheet"}
