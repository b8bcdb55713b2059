//go:build !windows

package steam

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// media is where a Steam Deck mounts its SD card. It is a variable for tests.
var media = "/run/media"

func roots() (roots []string) {
	inHome := []string{
		".local/share/Steam", ".steam/steam", ".steam/root",
		".var/app/com.valvesoftware.Steam/.local/share/Steam", ".var/app/com.valvesoftware.Steam/data/Steam", // Flatpak
		"snap/steam/common/.local/share/Steam",
	}

	if runtime.GOOS == "darwin" {
		inHome = []string{"Library/Application Support/Steam"}
	}
	if home, err := os.UserHomeDir(); err == nil {
		for _, path := range inHome {
			roots = append(roots, filepath.Join(home, path))
		}
	}

	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		roots = append(roots, filepath.Join(data, "Steam"))
	}
	return append(roots, cards()...)
}

// cards lists the libraries at media/CARD and media/USER/CARD.
func cards() (libraries []string) {
	for _, outer := range subfolders(media) {
		for _, card := range slices.Concat([]string{outer}, subfolders(outer)) {
			if _, err := os.Stat(filepath.Join(card, "steamapps")); err == nil {
				libraries = append(libraries, card)
			}
		}
	}
	return libraries
}
