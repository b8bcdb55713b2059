package patch

import (
	"fmt"
	"strings"
)

// A font that the player must install lies at the top of the game's folder, and is named
// after its family, which starts with FontPrefix. So a patch needs no field to tell of it,
// and earlier releases can install the patch.
const (
	FontPrefix    = "vnkit "
	FontExtension = ".ttf"
)

// SystemFont returns the file and the family of a font that the player must install, if there is one.
func (m Manifest) SystemFont() (file, family string) {
	for _, f := range m.Files {
		family, isFont := strings.CutSuffix(f.Path, FontExtension)
		if isFont && strings.HasPrefix(family, FontPrefix) && !strings.Contains(family, "/") {
			return f.Path, family
		}
	}
	return "", ""
}

// LastStep says what the player must still do once the patch is installed, or is empty.
func (m Manifest) LastStep() string {
	file, family := m.SystemFont()
	if file == "" {
		return ""
	}
	return fmt.Sprintf("One step is left, or some letters may show as Japanese signs: open %q in the game's folder, press Install, "+
		"and choose the font %q in the game's settings, if it has such a choice.", file, family)
}
