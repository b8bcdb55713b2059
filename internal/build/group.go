package build

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/memo"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
)

// A scriptGroup is a catalog and the scripts that take their text from it. It is
// checked, translated and remembered as one, and its text is then dropped.
type scriptGroup struct {
	path    string
	catalog *project.LockedScript
	scripts []*game.Script
	// copies are the scripts that another archive hides. They may number their
	// lines otherwise, so they go by source.
	copies []*game.Script
	own    []ownScript
	// assetsKey hashes the scripts among the assets that bear on the result.
	assetsKey string
}

// A groupResult is what a build keeps of a group.
type groupResult struct {
	// Files holds the scripts and then the copies. An unchanged one is empty.
	Files                          []builtScript
	Lines, Fuzzy, Drafts, Warnings int
	// Names has the target, or "", of each name that was asked for.
	Names        map[string]string
	ChangedNames []string // with repeats
	Chars        []rune
	ModWarnings  []string
	Refusals     []string // why drafts that check passed were left out
	// Shown is the most letters of the specimen that a script shows.
	Shown int

	reused bool
}

// A builtScript is a translated file, with its hash.
type builtScript struct {
	Data []byte
	Hash string
}

// translateGroup translates a group, or takes the result of an earlier build
// that had the same text.
func (b *builder) translateGroup(group *scriptGroup, names translations) (groupResult, error) {
	step := memo.Step[groupResult]{
		Name:    group.path,
		Key:     fmt.Sprint(len(group.scripts), len(group.copies), " ", group.assetsKey, " ", b.lettersKey),
		Compute: func(data []byte) (groupResult, error) { return b.buildGroup(group, data, names) },
	}
	if b.reads(group.catalog) {
		step.Path = b.project.Path(project.CatalogName(b.tag, group.path))
		step.Read = func() ([]byte, error) { return b.readCatalog(group.catalog) }
	}

	// The names are not in the key, so that editing one redoes only the groups that use it.
	step.Stale = func(earlier groupResult) bool {
		for id, target := range earlier.Names {
			if names[id].Target != target {
				return true
			}
		}
		return false
	}

	result, reused, err := b.groups.Do(step)
	result.reused = reused
	return result, err
}

// buildGroup starts again without the drafts that a script refuses.
func (b *builder) buildGroup(group *scriptGroup, data []byte, names translations) (groupResult, error) {
	refused := map[string]bool{}
	var refusals []string
	for {
		own, err := b.check(group.catalog, data, refused)
		if err != nil {
			return groupResult{}, err
		}

		g := groupBuild{
			builder: b, lines: own.lines, names: names, used: map[string]bool{},
			result: groupResult{Fuzzy: own.fuzzy, Drafts: len(own.drafts), Warnings: own.warnings, Names: map[string]string{}},
		}
		err = g.run(group)
		if err == nil || len(own.drafts) == 0 {
			g.result.Refusals = refusals
			return g.result, g.lines.locate(err)
		}

		own.refuseDrafts(err, refused)
		for _, cause := range fault.Split(g.lines.locate(err)) {
			refusals = append(refusals, cause.Error())
		}
	}
}

// A groupBuild is the translation of one group, under way.
type groupBuild struct {
	*builder
	lines, names translations
	used         map[string]bool // the ids of the lines that a script asked for
	drawn        strings.Builder // the new text, for which glyphs may be needed
	result       groupResult
}

func (g *groupBuild) run(group *scriptGroup) (errs error) {
	for _, m := range group.own {
		g.follow(m)
	}

	for _, s := range group.scripts {
		changed, err := g.translate(s, nil)
		errs = errors.Join(errs, err)
		for _, id := range changed {
			if strings.HasPrefix(id, game.NamePrefix) {
				g.result.ChangedNames = append(g.result.ChangedNames, id)
			} else {
				g.result.Lines++
			}
		}
	}

	errs = errors.Join(errs, g.lines.unused(g.used))
	if errs != nil {
		return errs
	}

	if len(group.copies) > 0 {
		bySource := translations{}
		for _, id := range slices.Sorted(maps.Keys(g.lines)) {
			bySource[g.lines[id].Source] = g.lines[id]
		}
		for _, s := range group.copies {
			_, err := g.translate(s, bySource)
			errs = errors.Join(errs, err)
		}
	}

	g.result.Chars = check.Drawn(g.rules.Engine.Markup, g.drawn.String())
	return errs
}

// translate adds a script to the result, and returns the ids of its changed lines.
func (g *groupBuild) translate(s *game.Script, bySource translations) (changed []string, err error) {
	// The game's font need not have the letters of a mod's own lines.
	a := g.assetOf[s.File]
	isMod := a != nil && a.read.Shared
	var untranslated strings.Builder

	specimen := g.specimenFor(s)
	target := func(line game.Line) string {
		text := cmp.Or(specimen[line.ID], g.shipped(line, bySource))
		if g.outline != nil && text != line.Source {
			g.drawn.WriteString(text + "\n")
		}
		if isMod && (text == "" || text == line.Source) {
			untranslated.WriteString(line.Source + "\n")
		}
		return text
	}

	file, changed, err := s.Translate(game.Translation{Charset: g.rules.Charset, Grow: g.rules.Grow, Target: target})
	g.result.Files = append(g.result.Files, builtScript{file, digest.Bytes(file)})
	if isMod {
		g.needGlyphs(a.name, untranslated.String())
	}
	return changed, err
}

// shipped returns the text that goes into the game, or "" to keep the original.
func (g *groupBuild) shipped(line game.Line, bySource translations) string {
	row := line.Row()
	if g.Pseudo {
		return g.rules.Ship(g.rules.WithPseudo(row))
	}

	row.Target = g.translationOf(line, bySource)
	if row.Target == "" {
		return ""
	}

	if line.Message != nil {
		for i, piece := range line.Message.Pieces {
			row.Message.Pieces[i].Target = g.translationOf(piece, bySource)
		}
	}
	return g.rules.Ship(row)
}

// translationOf returns the team's text for a line, and notes that it was asked for.
func (g *groupBuild) translationOf(line game.Line, bySource translations) string {
	if line.Kind == engine.KindName {
		g.result.Names[line.ID] = g.names[line.ID].Target
		return g.result.Names[line.ID]
	}
	if row, ok := g.lines[line.ID]; ok && catalog.SameLine(row.Source, line.Source) {
		g.used[line.ID] = true
		return row.Target
	}
	return bySource[line.Source].Target
}
