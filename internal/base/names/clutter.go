package names

import (
	"slices"
	"strings"
)

// Clutter reports whether a slash path is of the kind that other programs leave in folders.
func Clutter(path string) bool {
	return slices.ContainsFunc(strings.Split(Fold(path), "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") || strings.HasSuffix(part, "~") || part == "thumbs.db" || part == "desktop.ini"
	})
}
