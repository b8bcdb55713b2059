// Package force is the engine of Baldr Force, from which NeXAS grew.
package force

import (
	"embed"
	"errors"

	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/force/relocate"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/engine/updatepac"
)

//go:embed profiles/*.toml
var profiles embed.FS

// Engine describes the engine.
var Engine = &engine.Engine{
	ID:        "force",
	Games:     []string{"baldr-force"},
	Profiles:  profiles,
	Recognise: engine.FirstGame,
	CheckProfile: func(p *engine.Profile) error {
		return errors.Join(relocate.CheckPins(p.Jumps), updatepac.CheckProfile(p))
	},
	DrawsInCells: true,
	Formats:      []*engine.Format{scriptFormat},
	Markup:       syntax,
	Archives:     engine.Archives{Rank: updatepac.Rank, ModsLookOfficial: true, Override: updatepac.Override, Shape: updatepac.Shape},
	Leftovers: []engine.Leftover{
		{Extensions: scriptFormat.Extensions, Parsed: true, Reason: "strings that look like file names or identifiers"},
		{Extensions: []string{".grp"}, Picture: true},
	},
	Growth: &engine.Growth{Largest: relocate.MaxString, Analyse: analyse},
}

const digits = "0123456789"

var syntax = &markup.Syntax{
	LineBreak: "@n",
	Starts:    "@",
	Rules: []*markup.Rule{
		{Kind: markup.Break, Pattern: `@n`},
		// Which part is the base, and which the reading, is not settled.
		{Kind: markup.Ruby, Pattern: `@r([^@\n]*)@([^@\n]*)@`},
		{Kind: markup.Code, Pattern: `@v(?:\d+|[A-Za-z][A-Za-z\d]\d{4})`, Absorbs: digits, Cue: true},
		{Kind: markup.Code, Pattern: `@h\d\d`, Absorbs: digits},
		{Kind: markup.Code, Pattern: `@f\d[A-Z]\d{4}|@[ma]\d|@w\d{4}`},
		{Kind: markup.Broken, Pattern: `@[A-Za-z]?`},
	},
}
