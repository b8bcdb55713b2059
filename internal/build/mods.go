package build

// The shared scripts are the project's source, and are built as the game's are.
// This file ties each script to its asset, and serves those that one language has
// for itself, whose lines no catalog can list.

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
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/tool/standin"
	"github.com/vnkit/vnkit/internal/vfs"
)

// An ownScript is one of a language's own assets, which stands in for the source.
type ownScript struct {
	name        string
	source, own *game.Script
}

// applyMod makes the game's scripts those that the catalogs were made from.
func (b *builder) applyMod() error {
	if _, err := b.project.ApplyMod(b.t, b.game); err != nil {
		return err
	}
	return b.project.RequireModSynced(b.t, b.game)
}

// useScriptAssets finds the asset of each script, and puts those in place that the mod has not.
func (b *builder) useScriptAssets(assets []*asset, groups []*scriptGroup) (errs error) {
	if len(assets) == 0 {
		return nil
	}

	byPlace := map[string]*asset{}
	for _, a := range assets {
		byPlace[a.read.Key()] = a
	}

	everyAsset := ""
	for _, group := range groups {
		for i, s := range slices.Concat(group.scripts, group.copies) {
			a := byPlace[standin.Place{Original: s.File}.Key()]
			if a == nil {
				continue
			}

			if err := b.useScriptAsset(a, group, i); err != nil {
				errs = errors.Join(errs, fmt.Errorf("%s: it cannot stand in for %s: %w", a.name, s.File.EnginePath(), err))
			}
			b.assetOf[s.File] = a
			a.isScript = true
			everyAsset = memo.Key(everyAsset, group.assetsKey)
		}
	}

	// Growth rests on an analysis of all the scripts, so any asset bears on every group.
	if b.rules.Grow {
		for _, group := range groups {
			group.assetsKey = everyAsset
		}
	}

	for _, a := range assets {
		if !a.isScript {
			b.warnOfUnreadText(a)
		}
	}
	return errs
}

// useScriptAsset takes the asset of the group's script at i, where its copies follow its scripts.
func (b *builder) useScriptAsset(a *asset, group *scriptGroup, i int) error {
	data, err := binio.ReadFile(a.content)
	if err != nil {
		return err
	}
	group.assetsKey = memo.Key(group.assetsKey, a.name, digest.Bytes(data))

	if k := i - len(group.scripts); k >= 0 {
		hidden, err := group.copies[k].With(data)
		if err == nil {
			b.warnOfCopysLines(a, hidden, append([]*game.Script{group.copies[k]}, group.scripts...))
			group.copies[k] = hidden
		}
		return err
	}
	if a.read.Shared {
		return nil
	}

	own, err := b.game.Set.Replace(group.scripts[i], data)
	if err == nil {
		group.own = append(group.own, ownScript{a.name, group.scripts[i], own})
		group.scripts[i] = own
	}
	return err
}

// warnOfCopysLines tells of the lines that an asset gives to a hidden copy alone.
func (b *builder) warnOfCopysLines(a *asset, hidden *game.Script, others []*game.Script) {
	known := map[string]bool{}
	for _, s := range others {
		for _, line := range s.Lines() {
			known[line.Source] = true
		}
	}

	added := slices.DeleteFunc(hidden.Lines(), func(line game.Line) bool { return known[line.Source] })
	if len(added) > 0 {
		b.t.Warnf("%s: nobody can translate the %s that only this hidden copy has; make the same change to the copy that counts", a.name, task.Count(len(added), "line"))
	}
}

// warnOfUnreadText tells of an asset with lines that no catalog has: a language's
// new script, or a shared archive with scripts in it.
func (b *builder) warnOfUnreadText(a *asset) {
	if !a.read.Shared {
		if a.file == nil && b.countLines(a.read.Entry()) > 0 {
			b.t.Warnf("%s", untranslatable(a.name, b.countLines(a.read.Entry())))
		}
		return
	}

	whole := vfs.OpenContent(a.read.File.Base(), a.content)
	defer whole.Close()
	if !whole.NamedAsArchive() {
		return
	}

	hasLines := func(f *vfs.File) bool { return b.countLines(f) > 0 }
	if slices.ContainsFunc(vfs.Walk(whole.File).Files, hasLines) {
		b.t.Warnf("%s: the lines in a whole archive ship untranslated; to translate them, put only the changed members in a folder of that name", a.name)
	}
}

// countLines returns 0 for a file that cannot be read as a script.
func (b *builder) countLines(f *vfs.File) int {
	s, _ := b.game.NewScript(f)
	if s == nil {
		return 0
	}
	return len(s.Lines())
}

// untranslatable words the warning about the lines that a language's own script adds.
func untranslatable(name string, lines int) string {
	return fmt.Sprintf("%s: it adds %s that no catalog has; to translate and check what it adds, move it to the same place in %s, and sync the project",
		name, task.Count(lines, "line"), project.AssetsDir(project.Shared))
}

// linesWithoutNames returns a script's lines and their sources. Its names count as
// asked for, because an asset may drop a speaker without that being an error.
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

// follow moves the translations to the lines of a language's own script, by source.
func (g *groupBuild) follow(m ownScript) {
	oldLines, oldSources := g.linesWithoutNames(m.source)
	newLines, newSources := g.linesWithoutNames(m.own)

	// Each translation counts as lost until a line of the asset takes it.
	lost := 0
	before := make([]catalog.Row, len(oldLines))
	for i, line := range oldLines {
		before[i] = g.lines[line.ID]
		if before[i].Target != "" {
			lost++
		}
		delete(g.lines, line.ID)
	}

	var added []string
	for k, i := range align.Same(oldSources, newSources) {
		if i == align.None {
			added = append(added, newSources[k])
		} else if before[i].Target != "" {
			g.lines[newLines[k].ID] = before[i]
			lost--
		}
	}

	if lost > 0 {
		g.result.ModWarnings = append(g.result.ModWarnings, fmt.Sprintf("%s: it lacks the source of %s, which is therefore not shipped", m.name, task.Count(lost, "translation")))
	}
	if len(added) > 0 {
		g.result.ModWarnings = append(g.result.ModWarnings, untranslatable(m.name, len(added)))
	}
	g.needGlyphs(m.name, strings.Join(added, "\n")+"\n")
}

// needGlyphs takes note of an asset's text that ships as it is written, which check never judges.
func (g *groupBuild) needGlyphs(name, text string) {
	if g.rules.Font == nil {
		return
	}

	g.drawn.WriteString(text)
	if missing := slices.DeleteFunc(check.Drawn(g.rules.Engine.Markup, text), g.rules.Font.Has); len(missing) > 0 {
		g.result.ModWarnings = append(g.result.ModWarnings, fmt.Sprintf(`%s: it adds text with %.40q, which the font lacks; give the project a font that has it`, name, string(missing)))
	}
}
