package safefile

import "io/fs"

// IsFile reports whether info is that of a file with content, and not of a
// folder, link, device or pipe. On Windows, Go calls a file that OneDrive or the
// like looks after irregular, as it does a junction.
func IsFile(info fs.FileInfo) bool {
	return info.Mode().IsRegular() || info.Mode().Type() == fs.ModeIrregular && !isJunction(info)
}
