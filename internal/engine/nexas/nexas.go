// Package nexas is the NeXAS engine, from Baldr Sky on.
package nexas

import (
	"embed"

	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/engine/updatepac"
	"github.com/vnkit/vnkit/internal/vfs"
)

//go:embed profiles/*.toml
var profiles embed.FS

// anyGame is the profile of a game that has none of its own.
const anyGame = "nexas"

// Engine describes the engine.
var Engine = &engine.Engine{
	ID:           "nexas",
	Games:        []string{"baldr-sky-divex", "baldr-heart", anyGame},
	Profiles:     profiles,
	Recognise:    recognise,
	CheckProfile: updatepac.CheckProfile,
	Formats:      []*engine.Format{scriptFormat, tableFormat, mechFormat, arenasFormat},
	Leftovers:    leftovers,
	Markup:       syntax,
	OtherMarkup:  otherSyntaxes,
	WrapsItself:  true,
	DrawsInCells: true,
	Fonts:        fonts,
	Archives:     engine.Archives{Rank: updatepac.Rank, ModsLookOfficial: true, Override: updatepac.Override, Shape: shape},
}

var otherSyntaxes = map[string]*markup.Syntax{
	plainEscaped:    {LineBreak: `\n`, Starts: `\`, Rules: []*markup.Rule{{Kind: markup.Break, Pattern: `\\n`}}},
	plainNewline:    {LineBreak: "\n"},
	plainReturn:     {LineBreak: "\r\n"},
	battleName:      battleSyntax(32),
	battleText:      battleSyntax(254),
	battleTextHeart: battleSyntax(306),
}

const wordCharacters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

var syntax = &markup.Syntax{
	LineBreak: "@n",
	Starts:    "@",
	Rules: []*markup.Rule{
		{Kind: markup.Break, Pattern: `@n`},
		{Kind: markup.Ruby, Pattern: `@r([^@\n]*)@([^@\n]*)@`},
		// Small letters after a voice's digits are its own, unless a word starts there.
		{Kind: markup.Code, Pattern: `@v(?:\d{8}(?:[a-z]{1,2}\b)?|\d+|[a-z]+\d)|@V\w+`, Absorbs: wordCharacters, Cue: true},
		{Kind: markup.Code, Pattern: `@h[A-Z0-9_]+`, Absorbs: wordCharacters},
		{Kind: markup.Code, Pattern: `@[kp]`, Cue: true},
		{Kind: markup.Code, Pattern: `@[tws]\d{4}|@[mf]\d\d|@o[!-~]{3}|@[abdeg]`},
		{Kind: markup.Broken, Pattern: `@[A-Za-z]?`},
	},
}

// shape follows the profile or, in a game that has none, the game's archives.
func shape(p *engine.Profile, scripts *vfs.Container) (vfs.Shape, error) {
	if archive, ok := scripts.Archive.(*pac.Reader); ok && p.Base == anyGame && !p.Custom {
		return vfs.Shape{PAC: new(archive.Header())}, nil
	}
	return updatepac.Shape(p, scripts)
}
