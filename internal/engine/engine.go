// Package engine is the contract between vnkit and the engines that it knows.
// All that is true of one engine lies in its own folder below this one, and the
// rest of vnkit asks through an Engine. Package all has the list of them.
package engine

import (
	"cmp"
	"io/fs"
	"sync"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// An Engine is all that vnkit knows about one family of games. The conformance
// suite in package all demands each field that is not marked as optional.
type Engine struct {
	// ID is what profiles and the page call the engine.
	ID string
	// Games lists the ids of its games. Profiles holds profiles/ID.toml for each.
	Games    []string
	Profiles fs.FS
	// Recognise returns the profiles that fit a game's files, the likeliest
	// first. If the user has chosen one, that is to be returned, or completed.
	Recognise func(e *Engine, files []*Reading, chosen *Profile) []*Profile
	// CheckProfile, which is optional, refuses settings that the engine cannot use.
	CheckProfile func(p *Profile) error

	// Formats lists the kinds of file that hold text.
	Formats []*Format
	Markup  *markup.Syntax
	// OtherMarkup is optional. It holds the syntaxes that a Use may name in place
	// of Markup. Projects store the names, so they must stay.
	OtherMarkup map[string]*markup.Syntax
	// Leftovers is optional. It says why the text of some files is not offered.
	Leftovers []Leftover
	// Charset is optional. It is set if the engine's text has only that encoding.
	Charset *charset.Charset
	// WrapsItself says that the game breaks a row that is too wide.
	WrapsItself bool
	// DrawsInCells says that letters stand on a grid, a half or a full cell each.
	// An engine that does not must have Fonts.
	DrawsInCells bool

	Archives Archives
	// Fonts is optional. It is set if vnkit can read the engine's fonts.
	Fonts *Fonts
	// Growth is optional. It is set if strings lie in slots of a fixed size.
	Growth *Growth

	loaded sync.Map // holds the built-in profiles by id
}

func (e *Engine) String() string { return e.ID }

// Syntax returns the syntax that a Use names.
func (e *Engine) Syntax(name string) *markup.Syntax { return cmp.Or(e.OtherMarkup[name], e.Markup) }

// FirstGame is the Recognise of an engine whose games need not be told apart.
func FirstGame(e *Engine, _ []*Reading, chosen *Profile) []*Profile {
	if chosen != nil {
		return []*Profile{chosen}
	}
	return []*Profile{e.Profile(e.Games[0])}
}
