//go:build !windows

package start

// drives returns the root, and the folders in which other drives are mounted.
func drives() []Folder {
	found := []Folder{{Name: "Computer", Path: "/"}}
	for _, dir := range []string{"/Volumes", "/run/media", "/media"} {
		if isFolder(dir) {
			return append(found, Folder{Name: "Drives", Path: dir})
		}
	}
	return found
}
