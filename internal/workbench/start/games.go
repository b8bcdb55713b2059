package start

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/install/steam"
)

// SteamGames lists the games in Steam's libraries that a profile names as its own.
func SteamGames() []Folder {
	var known []string
	for _, id := range all.Games() {
		for _, name := range all.Profile(id).Steam {
			known = append(known, bareName(name))
		}
	}

	games := []Folder{}
	dirs, _ := steam.Games()
	for _, dir := range dirs {
		if slices.Contains(known, bareName(filepath.Base(dir))) {
			games = append(games, folderAt(dir))
		}
	}
	return games
}

// bareName drops letter case, spaces and signs, in which a game's releases differ.
func bareName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// PlaceFor suggests a folder, not yet there, for a game's translation into a
// language. Either may be unknown. It returns "" if the user has no home folder.
func PlaceFor(gameDir, tag string) string {
	parent, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	if documents := filepath.Join(parent, "Documents"); isFolder(documents) {
		parent = documents
	}

	game := ""
	if gameDir != "" {
		game = filepath.Base(gameDir)
	}
	name := game + " " + cmp.Or(tag, "translation")
	name = strings.TrimSpace(name)
	if checkName(name) != nil {
		name = "translation"
	}

	first := filepath.Join(parent, "vnkit projects", name)
	place := first
	for n := 2; exists(place); n++ {
		place = fmt.Sprintf("%s (%d)", first, n)
	}
	return place
}
