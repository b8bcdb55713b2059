package game

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

var otherKinds = []struct{ noun, extensions, remark string }{
	{"movie", ".mpg .mpeg .avi .wmv .mp4 .ivf .webm .ogv .bik", "subtitles need a video editor"},
	{"program file", ".exe .dll .so .dylib", "text in the executable is not offered"},
	{"picture", ".tga .png .bmp .jpg .jpeg .grp .dds", "replace those with lettering through assets/"},
	{"", ".ogg .wav .opus .mp3", ""}, // sound has no text to miss
}

// Uncovered describes the files whose text, if they have any, is not offered.
func (g *Game) Uncovered() []string {
	counts := map[string]int{}
	count := func(f *vfs.File) { counts[cmp.Or(f.Extension(), "no extension")]++ }
	for _, f := range g.Set.Other {
		count(f)
	}

	for _, f := range g.Files {
		if IsArchive(g.Mounted[0]) && !IsArchive(f) && !slices.Contains(g.Mounted, f) {
			count(f)
		}
	}

	var lines []string
	for _, kind := range otherKinds {
		n := 0
		for extension := range strings.FieldsSeq(kind.extensions) {
			n += counts[extension]
			delete(counts, extension)
		}

		if n > 0 && kind.noun != "" {
			lines = append(lines, task.Count(n, kind.noun)+": "+kind.remark)
		} else if kind.noun == "program file" {
			lines = append(lines, kind.remark)
		}
	}

	if len(counts) > 0 {
		lines = append(lines, describeUnknown(counts))
	}
	return append(lines, g.Skipped...)
}

func describeUnknown(counts map[string]int) string {
	const shown = 8
	total := 0
	var parts []string
	for i, extension := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }) {
		total += counts[extension]
		if i < shown {
			parts = append(parts, fmt.Sprintf("%d %s", counts[extension], extension))
		} else if i == shown {
			parts = append(parts, "…")
		}
	}
	return fmt.Sprintf("%s of unknown formats (%s)", task.Count(total, "file"), strings.Join(parts, ", "))
}
