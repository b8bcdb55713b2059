package engine

import "github.com/vnkit/vnkit/internal/vfs"

// Archives says how an engine finds its files. A folder is mounted before its
// engine is known, so Rank and Unmounted are asked of every engine, and must
// pass over the names that are not their own.
type Archives struct {
	// Rank places an archive by its lower-case file name. Where two hold one
	// path, the game takes it from the higher. Ordinary archives have 0.
	Rank func(name string) int
	// Unmounted, which is optional, says why the game would not load some of a
	// folder's archives. Its error is a sentence that the folder's name starts.
	Unmounted func(archives []*vfs.File, language string) (reasons map[*vfs.File]string, err error)

	// LanguageOf is optional. It is set if a game holds several languages, and
	// returns that of a path in an archive, or "" for a file that all share.
	LanguageOf func(path string) string
	// Languages lists those that LanguageOf is known to return, the usual one first.
	Languages []Language
	// HiddenCopiesPlayed says that some players get the scripts that an archive
	// of a higher rank hides, so that those are translated too.
	HiddenCopiesPlayed bool

	// ModsLookOfficial says that mods come as archives with a rank, as the game's own updates do.
	ModsLookOfficial bool

	// Override returns the archive that outranks top, the highest that the game has.
	Override func(p *Profile, top *vfs.File, language string) Override
	// Shape returns the kind of a new archive. scripts holds the game's scripts.
	Shape func(p *Profile, scripts *vfs.Container) (vfs.Shape, error)
}

// A Language is one that a game comes in.
type Language struct {
	ID   string `json:"id"` // as the game's files spell it
	Name string `json:"name"`
	Tag  string `json:"tag"` // as BCP 47 spells it
}

// An Override is a small archive whose entries win over all others.
type Override struct {
	// Name is its file name. It is that of the highest archive where the game
	// would load no further one, and the entries then go into that.
	Name string
	// Condition, if there is one, says when the game reads it.
	Condition string
}
