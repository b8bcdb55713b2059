package standin

import (
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/vfs"
)

// judgeFonts judges the assets of each font file together, since its sheets and
// its tables must fit each other.
func (r Reader) judgeFonts(assets []*Asset) {
	fonts := r.Scripts.Game.Engine.ProjectFonts()
	if fonts == nil {
		return
	}

	parts := map[*vfs.File][]*Asset{}
	for _, a := range assets {
		if a.Err != nil || a.Original == nil || a.Content == nil {
			continue
		}
		file := a.Original.Named()
		if fonts.Names(file) {
			parts[file] = append(parts[file], a)
		}
	}

	for file, assets := range parts {
		judgeFont(fonts, file, assets)
	}
}

func judgeFont(fonts *engine.Fonts, file *vfs.File, assets []*Asset) {
	hasNewTable := slices.ContainsFunc(assets, func(a *Asset) bool {
		_, isSheet := pictureSize(a.Original)
		return !isSheet
	})

	var changes vfs.Changes
	for _, a := range assets {
		changes.Replace(a.Original, a.Content)
		if a.Resized != "" && !hasNewTable {
			a.refuse(fmt.Errorf("%s; a font's sheet must keep its size, since the game finds each letter by its place", a.Resized))
			return
		}
	}

	content, err := changes.Content(file)
	if err == nil {
		changed := vfs.OpenContent(file.Base(), content)
		defer changed.Close()
		_, err = fonts.Read(changed.File, nil)
	}
	if err == nil {
		return
	}

	// A font that vnkit could not read before sets no rule.
	if _, unreadable := fonts.Read(file, nil); unreadable == nil {
		for _, a := range assets {
			a.refuse(err)
		}
	}
}
