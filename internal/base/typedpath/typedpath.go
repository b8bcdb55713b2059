// Package typedpath reads a path as people type, paste or drag it.
package typedpath

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var shellEscape = regexp.MustCompile(`\\(.)`)

// Read returns the path that is meant, which need not exist. It takes off
// quotes, and follows a leading ~ and a file: address.
func Read(typed string) string {
	if exists(typed) {
		return typed
	}

	// Each terminal quotes a dragged path in its own way, so all are tried.
	typed = strings.TrimSpace(typed)
	for _, reading := range []string{typed, unquoted(typed), shellEscape.ReplaceAllString(typed, "$1")} {
		if path := expanded(reading); exists(path) {
			return path
		}
	}
	return expanded(unquoted(typed))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func unquoted(typed string) string {
	if strings.HasPrefix(typed, "'") {
		return strings.ReplaceAll(strings.Trim(typed, "'"), `'\''`, "'")
	}
	return strings.Trim(typed, `"“”`)
}

func expanded(path string) string {
	if address, err := url.Parse(path); err == nil && address.Scheme == "file" {
		// On Windows, the slash before a drive is no part of the path.
		if drive := strings.TrimPrefix(address.Path, "/"); filepath.VolumeName(drive) != "" {
			return filepath.FromSlash(drive)
		}
		return address.Path
	}

	rest, inHome := strings.CutPrefix(path, "~")
	home, err := os.UserHomeDir()
	if inHome && err == nil && (rest == "" || os.IsPathSeparator(rest[0])) {
		return filepath.Join(home, rest)
	}
	return path
}
