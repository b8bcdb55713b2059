package vnkit

import (
	"cmp"
	"context"
	"errors"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/game"
)

// GameOptions say how a game is read. What is left empty is recognised from the files.
type GameOptions struct {
	// Profile is a game's id, such as "baldr-force", or the path of a .toml profile.
	Profile string
	// SourceLanguage is the language to read, in a game that has several. The default is "us".
	SourceLanguage string
	// Encoding is that of the game's text, such as "shift-jis". NameEncoding is that
	// of the names in its archives, if it differs.
	Encoding, NameEncoding string
	// LeaveOut names archives that are no part of the game, such as a mod.
	LeaveOut []string
	// KeepGoing makes a damaged file a warning, and leaves it out.
	KeepGoing bool
	Observer  Observer
}

// lookUp finds the profile and the encodings that the options name.
func (o GameOptions) lookUp() (game.Options, error) {
	found := game.Options{Source: o.SourceLanguage, LeaveOut: o.LeaveOut}
	var profileErr, textErr, namesErr error

	if o.Profile != "" {
		found.Scripts.Game, profileErr = all.Load(o.Profile)
	}
	found.Scripts.Encoding, textErr = encodingNamed(o.Encoding)
	found.Names, namesErr = encodingNamed(o.NameEncoding)
	return found, errors.Join(profileErr, textErr, namesErr)
}

// encodingNamed returns nil for no name.
func encodingNamed(name string) (*charset.Charset, error) {
	if name == "" {
		return nil, nil
	}
	return charset.Lookup(name)
}

// A Game is an installed game that is open for reading.
type Game struct {
	// ID is that of the game's profile, and Name its title.
	ID, Name string

	game     *game.Game
	observer Observer
}

// OpenGame reads the game in dir as it was before any patch, and never writes to it.
// Close it when done.
func OpenGame(ctx context.Context, dir string, o GameOptions) (*Game, error) {
	options, err := o.lookUp()
	if err != nil {
		return nil, err
	}

	options.Names = cmp.Or(options.Names, options.Scripts.Encoding)

	t := o.Observer.task(ctx)
	folder, err := game.Open(t, dir, options)
	if err != nil {
		return nil, err
	}

	g, err := folder.Load(t, o.KeepGoing)
	if err != nil {
		folder.Close()
		return nil, err
	}
	return &Game{ID: g.Profile.ID, Name: g.Profile.Name, game: g, observer: o.Observer}, nil
}

// Lines returns the game's text, script by script. A speaker's name is a line too,
// at its first use.
func (g *Game) Lines(ctx context.Context) ([]Line, error) {
	byScript, err := g.game.Set.LinesInContext(g.observer.task(ctx))
	if err != nil {
		return nil, err
	}

	var lines []Line
	for i, script := range g.game.Set.Scripts {
		for _, line := range byScript[i] {
			path := script.CatalogPath()
			if line.Kind == engine.KindName {
				path = game.NamesPath
			}
			lines = append(lines, lineOf(path, line.Row()))
		}
	}
	return lines, nil
}

// Close closes the game's files.
func (g *Game) Close() error {
	g.game.Close()
	return nil
}
