package build

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/memo"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
)

// A chapter is a catalog and the scripts that take their text from it. It is
// checked, translated and remembered as one, and its text is then dropped.
type chapter struct {
	path    string
	catalog *project.LockedScript
	scripts []*game.Script
	// copies may number their lines otherwise, so they go by source.
	copies []*game.Script
	mods   []mod
	// modsKey hashes the mods that bear on the result.
	modsKey string
}

// translated is what a build keeps of a chapter.
type translated struct {
	Files                  [][]byte // for the scripts and then the copies; empty if unchanged
	Lines, Fuzzy, Warnings int
	// Names has the target, or "", of each name that was asked for.
	Names        map[string]string
	ChangedNames []string
	Chars        []rune
	OfMods       []string // warnings

	reused bool
}

// translateChapter does a chapter, unless an earlier build has with the same text.
func (b *builder) translateChapter(c *chapter, names translations) (translated, error) {
	var data []byte
	if c.catalog != nil && !b.Pseudo {
		var err error
		data, err = b.project.CatalogBytes(b.tag, *c.catalog)
		if err != nil {
			return translated{}, badCatalog{err}
		}
	}

	renamed := func(earlier translated) bool {
		for id, target := range earlier.Names {
			if names[id].Target != target {
				return true
			}
		}
		return false
	}

	key := memo.Key("chapter", c.path, len(c.scripts), len(c.copies), c.modsKey, digest.Bytes(data))
	result, reused, err := memo.DoUnless(b.memo, key, renamed, func() (translated, error) {
		var own checked
		if c.catalog != nil && !b.Pseudo {
			var err error
			own, err = b.check(*c.catalog, data)
			if err != nil {
				return translated{}, err
			}
		}

		w := chapterWork{builder: b, lines: own.lines, names: names, shipped: map[string]bool{}}
		w.result = translated{Fuzzy: own.fuzzy, Warnings: own.warnings, Names: map[string]string{}}
		err := w.run(c)
		return w.result, w.lines.locate(err)
	})
	result.reused = reused
	return result, err
}

// A chapterWork is the translation of one chapter, under way.
type chapterWork struct {
	*builder
	lines, names translations
	shipped      map[string]bool
	drawn        strings.Builder
	result       translated
}

func (w *chapterWork) run(c *chapter) (errs error) {
	for _, m := range c.mods {
		w.follow(m)
	}

	for _, s := range c.scripts {
		changed, err := w.translate(s, nil)
		errs = errors.Join(errs, err)
		for _, id := range changed {
			if !strings.HasPrefix(id, game.NamePrefix) {
				w.result.Lines++
			} else if !slices.Contains(w.result.ChangedNames, id) {
				w.result.ChangedNames = append(w.result.ChangedNames, id)
			}
		}
	}

	errs = errors.Join(errs, w.lines.unused(func(id string) bool { return w.shipped[id] }))
	if errs != nil {
		return errs
	}
	if len(c.copies) > 0 {
		bySource := translations{}
		for _, id := range slices.Sorted(maps.Keys(w.lines)) {
			bySource[w.lines[id].Source] = w.lines[id]
		}
		for _, s := range c.copies {
			_, err := w.translate(s, bySource)
			errs = errors.Join(errs, err)
		}
	}
	w.result.Chars = check.Drawn(w.rules.Engine.Markup, w.drawn.String())
	return errs
}

func (w *chapterWork) translate(s *game.Script, bySource translations) (changed []string, err error) {
	file, changed, err := s.Translate(game.Translation{Charset: w.rules.Charset, Grow: w.rules.Grow, Target: func(line game.Line) (target string) {
		row := line.Row()
		if w.Pseudo {
			target = w.rules.Pseudo(row)
		} else if row.Target, row.State = w.find(line, bySource), catalog.Translated; row.Target != "" {
			target = w.rules.Ship(row)
		}

		if w.outline != nil && target != line.Source {
			w.drawn.WriteString(target + "\n")
		}
		return target
	}})
	w.result.Files = append(w.result.Files, file)
	return changed, err
}

func (w *chapterWork) find(line game.Line, bySource translations) string {
	if line.Kind == engine.KindName {
		w.result.Names[line.ID] = w.names[line.ID].Target
		return w.result.Names[line.ID]
	}
	if row, ok := w.lines[line.ID]; ok && catalog.SameText(row.Source, line.Source) {
		w.shipped[line.ID] = true
		return row.Target
	}
	return bySource[line.Source].Target
}
