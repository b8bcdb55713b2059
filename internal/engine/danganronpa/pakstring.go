package danganronpa

import (
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/pak"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/vfs"
)

var pakStringFormat = &engine.Format{
	Name:          "pak",
	Extensions:    []string{".txt"},
	SharesCatalog: true,
	// The paths also differ for a member in the folder of an extracted PAK.
	Holds: func(f *vfs.File) bool { return f.InPAK() || f.EnginePath() != f.Path },
	Flaws: func(r *engine.Reading) []string {
		if strings.HasPrefix(r.Text.(pakString).Rest, charset.UTF16End) {
			return nil
		}
		return []string{"the string has no terminator, so the game would read on past it"}
	},
	Parse: func(data []byte) (engine.Text, error) {
		member, err := pak.ParseString(data)
		return pakString{member}, err
	},
}

// A pakString is one member of a text PAK.
type pakString struct{ *pak.String }

func (s pakString) Facts() engine.Facts {
	return engine.Facts{Model: s.String, OpenEnded: len(s.Rest) < len(charset.UTF16End)}
}

func (s pakString) Uses(r *engine.Reading) []engine.Use {
	const unusedSlot = "※"
	if r.Charset.Decode(s.Text) == unusedSlot {
		return nil
	}

	use := engine.Use{Position: "0", Kind: engine.KindText, Raw: s.Text, Box: pakBox(r.File)}
	if amongAnswers(r) {
		use.Note, use.Markup = roleInPuzzle(r)
	}
	return []engine.Use{use}
}

// pakBox names a member's box by its PAK, and any PAKs around that. The folders
// are left out, since they differ between the game's languages.
func pakBox(member *vfs.File) string {
	path := names.Fold(names.Parent(member.EnginePath()))
	outermost, _, _ := strings.Cut(path, ".pak/")
	return path[strings.LastIndex(outermost, "/")+1:]
}

func (pakString) Rewrite(_ *engine.Reading, _ []engine.Use, edits []engine.Edit) (format.Script, error) {
	return &pak.String{Text: edits[0].Boxes[0], Rest: charset.UTF16End}, nil
}
