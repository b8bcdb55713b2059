package vnkit

import (
	"context"
	"errors"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/project"
)

// InitOptions describe a new project. Only Language is needed.
type InitOptions struct {
	// Language is the tag of the language to translate into, such as "fr" or "pt-BR".
	Language string
	// TargetEncoding is that of translations, if it differs from the game's.
	TargetEncoding string
	// Game says how the game is read, and has the job's Observer.
	Game GameOptions
}

// An InitResult says what InitProject found in a game.
type InitResult struct {
	// GameID is that of the game's profile, and GameName its title.
	GameID   string        `json:"game"`
	GameName string        `json:"name"`
	Archives []ArchiveText `json:"archives"`
	// Scripts counts those that have text, and Names the speakers' names, which are not among Lines.
	Scripts int `json:"scripts"`
	Lines   int `json:"lines"`
	Names   int `json:"names"`
	// Unsure counts the lines that a player may never read.
	Unsure int `json:"unsure"`
	// Uncovered says, in sentences, which parts of the game the project does not hold.
	Uncovered []string `json:"uncovered"`
	// MaybeMods holds the archives that may be an update of the game, or a mod to leave out.
	MaybeMods []string `json:"maybe_mods,omitempty"`
}

// An ArchiveText counts the text that comes from one of the game's archives.
type ArchiveText struct {
	Path    string `json:"path"`
	Scripts int    `json:"scripts"`
	Lines   int    `json:"lines"`
}

// InitProject starts a project in dir, from the game in gameDir. It writes one PO file
// for each script, and never writes to the game.
func InitProject(ctx context.Context, gameDir, dir string, o InitOptions) (InitResult, error) {
	read, gameErr := o.Game.lookUp()
	target, targetErr := encodingNamed(o.TargetEncoding)
	if err := errors.Join(gameErr, targetErr); err != nil {
		return InitResult{}, err
	}

	options := project.InitOptions{
		Language: o.Language, SourceLanguage: read.Source, Game: read.Scripts.Game, KeepGoing: o.Game.KeepGoing,
		Encoding: read.Scripts.Encoding, NameEncoding: read.Names, TargetEncoding: target, LeaveOut: read.LeaveOut,
	}
	if names.Extension(o.Game.Profile) == ".toml" {
		options.ProfileFile = o.Game.Profile
	}

	found, err := project.Init(o.Game.Observer.task(ctx), gameDir, dir, options)
	return InitResult{
		GameID: found.Game, GameName: found.Name,
		Archives: convert(found.Archives, func(a project.FoundArchive) ArchiveText { return ArchiveText(a) }),
		Scripts:  found.Scripts, Lines: found.Lines, Names: found.Names, Unsure: found.Unsure,
		Uncovered: found.Uncovered, MaybeMods: found.MaybeMods,
	}, err
}
