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
func (b *builder) useModded(assets []*asset, groups []*scriptGroup) (errs error) {
	byFile := map[*vfs.File]*asset{}
	for _, a := range assets {
		byFile[a.file] = a
	}

	everyMod := ""
	for _, group := range groups {
		for i, original := range group.scripts {
			a := byFile[original.File]
			if a == nil {
				continue
			}

			data, err := binio.ReadFile(a.content)
			if err == nil {
				group.scripts[i], err = original.With(data)
			}
			if err != nil {
				errs = errors.Join(errs, fmt.Errorf("%s: it cannot stand in for %s: %w", a.name, original.File.EnginePath(), err))
				continue
			}

			a.isScript = true
			b.game.Set.Scripts[slices.Index(b.game.Set.Scripts, original)] = group.scripts[i]
			group.mods = append(group.mods, mod{a.name, original, group.scripts[i]})
			group.modsKey = memo.Key(group.modsKey, a.name, digest.Bytes(data))
			everyMod = memo.Key(everyMod, group.modsKey)
		}
	}

	// Growth rests on an analysis of all the scripts, so any mod bears on every group.
	if b.rules.Grow {
		for _, group := range groups {
			group.modsKey = everyMod
		}
	}
	return errs
}

// linesWithoutNames returns a script's lines and their sources. Its names count as
// asked for, because a mod may drop a speaker without that being an error.
func (g *groupBuild) linesWithoutNames(s *game.Script) (lines []game.Line, sources []string) {
	for _, line := range s.Lines() {
		if line.Kind == engine.KindName {
			g.translationOf(line, nil)
		} else {
			lines, sources = append(lines, line), append(sources, line.Source)
		}
	}
	return lines, sources
}

// follow moves the translations to the mod's lines, by source.
func (g *groupBuild) follow(m mod) {
	oldLines, oldSources := g.linesWithoutNames(m.original)
	newLines, newSources := g.linesWithoutNames(m.modded)

	// Each translation counts as lost until a line of the mod takes it.
	lost := 0
	before := make([]catalog.Row, len(oldLines))
	for i, line := range oldLines {
		before[i] = g.lines[line.ID]
		if before[i].Target != "" {
			lost++
		}
		delete(g.lines, line.ID)
	}

	var added strings.Builder
	for k, i := range align.Same(oldSources, newSources) {
		if i == align.None {
			added.WriteString(newSources[k] + "\n")
		} else if before[i].Target != "" {
			g.lines[newLines[k].ID] = before[i]
			lost--
		}
	}

	if lost > 0 {
		g.result.ModWarnings = append(g.result.ModWarnings, fmt.Sprintf("%s: it lacks the source of %s, which is therefore not shipped", m.name, task.Count(lost, "translation")))
	}
	g.needGlyphs(m, added.String())
}

// needGlyphs takes note of the text that a mod adds, which check never sees.
func (g *groupBuild) needGlyphs(m mod, text string) {
	if g.rules.Font == nil {
		return
	}

	g.drawn.WriteString(text)
	if missing := slices.DeleteFunc(check.Drawn(g.rules.Engine.Markup, text), g.rules.Font.Has); len(missing) > 0 {
		g.result.ModWarnings = append(g.result.ModWarnings, fmt.Sprintf(`%s: it adds text with %.40q, which the font lacks; give the project a font that has it`, m.name, string(missing)))
	}
}
