package build

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/memo"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/align"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A mod is a script of assets/ that stands in for one of the game's.
type mod struct {
	name             string
	original, modded *game.Script
}

// useModded puts the scripts of assets/ in place of the game's.
func (b *builder) useModded(assets []*asset, chapters []*chapter) (errs error) {
	byFile := map[*vfs.File]*asset{}
	for _, a := range assets {
		byFile[a.file] = a
	}

	replaced, everyMod := map[*game.Script]*game.Script{}, ""
	for _, c := range chapters {
		for i, original := range c.scripts {
			a := byFile[original.File]
			if a == nil {
				continue
			}

			data, err := binio.ReadFile(a.content)
			if err == nil {
				c.scripts[i], err = original.With(data)
			}
			if err != nil {
				errs = errors.Join(errs, fmt.Errorf("%s cannot stand in for the script %s: %w", a.name, original.File.EnginePath(), err))
				continue
			}

			a.isScript, replaced[original] = true, c.scripts[i]
			c.mods, c.modsKey = append(c.mods, mod{a.name, original, c.scripts[i]}), memo.Key(c.modsKey, a.name, digest.Bytes(data))
			everyMod = memo.Key(everyMod, c.modsKey)
		}
	}

	for i, original := range b.game.Set.Scripts {
		if modded := replaced[original]; modded != nil {
			b.game.Set.Scripts[i] = modded
		}
	}

	if b.rules.Grow { // the jumps are learnt from all the scripts
		for _, c := range chapters {
			c.modsKey = everyMod
		}
	}
	return errs
}

// follow moves the translations to the mod's lines, by source.
func (w *chapterWork) follow(m mod) {
	sourcesOf := func(s *game.Script) (lines []game.Line, sources []string) {
		lines = slices.DeleteFunc(s.Lines(), func(line game.Line) bool {
			if line.Kind == engine.KindName {
				w.find(line, nil) // a mod may drop a speaker, whose name is then not missed
			}
			return line.Kind == engine.KindName
		})

		for _, line := range lines {
			sources = append(sources, line.Source)
		}
		return lines, sources
	}

	old, oldSources := sourcesOf(m.original)
	new, newSources := sourcesOf(m.modded)
	before, lost := make([]catalog.Row, len(old)), 0
	for i, line := range old {
		before[i] = w.lines[line.ID]
		if before[i].Target != "" {
			lost++
		}
		delete(w.lines, line.ID)
	}

	var added strings.Builder
	for k, i := range align.Same(oldSources, newSources) {
		if i == align.None {
			added.WriteString(newSources[k] + "\n")
		} else if before[i].Target != "" {
			w.lines[new[k].ID] = before[i]
			lost--
		}
	}

	if lost > 0 {
		w.result.OfMods = append(w.result.OfMods, fmt.Sprintf("%s lacks the source of %s, which is therefore not shipped", m.name, task.Count(lost, "translation")))
	}
	w.needGlyphs(m, added.String())
}

// needGlyphs takes note of the text that a mod adds, which check never sees.
func (w *chapterWork) needGlyphs(m mod, text string) {
	if w.rules.Font == nil {
		return
	}
	w.drawn.WriteString(text)
	if missing := slices.DeleteFunc(check.Drawn(w.rules.Engine.Markup, text), w.rules.Font.Has); len(missing) > 0 {
		w.result.OfMods = append(w.result.OfMods, fmt.Sprintf(`%s adds text with %.40q, which the font lacks; name a TTF that has it with font = "FILE.ttf" in vnkit.toml`, m.name, string(missing)))
	}
}
