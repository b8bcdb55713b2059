package coverage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A Class says what files are for, as far as is known.
type Class string

// The classes. Of a Script, only what is not offered counts.
const (
	Script  Class = "script"
	Program Class = "program"
	Picture Class = "picture"
	Movie   Class = "movie"
	Sound   Class = "sound"
	Other   Class = "other"
)

func (c Class) isSearched() bool { return c != Picture && c != Movie && c != Sound }

// A commonClass is one that an extension shows in any game.
type commonClass struct {
	class      Class
	extensions string
	remark     string
}

var commonClasses = []commonClass{
	{Movie, ".mpg .mpeg .avi .wmv .mp4 .ivf .webm .ogv .bik .pmf", "subtitles need a video editor"},
	{Program, ".exe .dll .so .dylib", "text in the executable is not offered"},
	{Picture, ".tga .png .bmp .jpg .jpeg .dds .gim .gxt .btx", "replace those with lettering through assets/"},
	{Sound, ".ogg .wav .opus .mp3 .vag .awb .at3", ""},
}

// classify returns the kind of a file, with nothing counted yet. parsed says
// that the file is a script. What the engine says of it comes first.
func classify(e *engine.Engine, f *vfs.File, parsed bool) Kind {
	kind := Kind{Extension: f.Extension(), Class: Other, Text: []Text{}}
	if parsed {
		kind.Class = Script
	}

	own := slices.IndexFunc(e.Leftovers, func(l engine.Leftover) bool {
		return l.Parsed == parsed && slices.Contains(l.Extensions, kind.Extension)
	})
	if own >= 0 {
		kind.Remark = e.Leftovers[own].Reason
	}

	for _, common := range commonClasses {
		fits := !parsed && slices.Contains(strings.Fields(common.extensions), kind.Extension)
		if own >= 0 {
			fits = e.Leftovers[own].Picture && common.class == Picture
		}
		if fits {
			kind.Class, kind.Remark = common.class, cmp.Or(kind.Remark, common.remark)
		}
	}
	return kind
}

// Outline describes in a few lines the files whose text, if they have any, is
// not offered. It goes by their names, and searches none of them.
func Outline(g *game.Game) (lines []string) {
	counts := map[Class]int{}
	others := map[string]int{}
	fonts := g.Fonts()
	for _, f := range g.Unread().Files {
		if slices.Contains(fonts, f) || slices.Contains(fonts, f.Parent.Self) {
			continue // A font holds no text.
		}

		kind := classify(g.Profile.Engine, f, false)
		counts[kind.Class]++
		if kind.Class == Other {
			others[kind.Name()]++
		}
	}

	for _, common := range commonClasses {
		switch n := counts[common.class]; {
		case n > 0 && common.remark != "":
			lines = append(lines, task.Count(n, string(common.class))+": "+common.remark)
		case common.class == Program:
			lines = append(lines, common.remark) // Every game has one somewhere.
		}
	}

	if len(others) > 0 {
		lines = append(lines, fmt.Sprintf("%s of unknown formats (%s)", task.Count(counts[Other], "file"), commonest(others)))
	}
	return append(lines, g.Skipped...)
}

// commonest lists the first few kinds with their counts, as in "12 .sfl, 3 .dat".
func commonest(counts map[string]int) string {
	const shown = 8
	byCount := func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }

	var parts []string
	for _, name := range slices.SortedFunc(maps.Keys(counts), byCount) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[name], name))
	}
	if len(parts) > shown {
		parts = append(parts[:shown], "…")
	}
	return strings.Join(parts, ", ")
}
