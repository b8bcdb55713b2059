package game

import (
	"github.com/vnkit/vnkit/format/pak"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/script"
	"github.com/vnkit/vnkit/internal/tool/text"
)

// NamesPath is the Path of the list of speakers.
const NamesPath = "names"

// A Text is the lines of one script or text PAK, or the speakers' names.
type Text struct {
	Path    string // as the engine sees it
	Archive string // the file on disk that holds it
	Rows    []catalog.Row
}

// TextPath returns the Path of the Text that has a script's lines.
func TextPath(s *script.Script) string {
	if _, ok := s.Model.(*pak.String); ok {
		return names.Parent(s.File.EnginePath())
	}
	return s.File.EnginePath()
}

// Texts returns the names, and then each script that has lines.
func (g *Game) Texts(t task.Task) ([]Text, error) {
	lines, err := text.Lines(t, g.Set)
	if err != nil {
		return nil, err
	}

	texts, index, named := []Text{{Path: NamesPath}}, map[string]int{}, map[string]bool{}
	for i, s := range g.Set.Scripts {
		path := TextPath(s)
		for _, line := range lines[i] {
			at := 0
			if line.Kind == script.Name && named[line.ID] {
				continue
			} else if line.Kind == script.Name {
				named[line.ID] = true
			} else if at = index[path]; at == 0 {
				at, index[path] = len(texts), len(texts)
				texts = append(texts, Text{Path: path, Archive: s.File.OnDisk().Path})
			}
			texts[at].Rows = append(texts[at].Rows, text.RowOf(line))
		}
	}
	return texts, nil
}
