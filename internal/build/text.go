package build

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/vnkit/vnkit/internal/align"
	"github.com/vnkit/vnkit/internal/binio"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/gamedir"
	"github.com/vnkit/vnkit/internal/gamefs"
	"github.com/vnkit/vnkit/internal/script"
	"github.com/vnkit/vnkit/internal/task"
	"github.com/vnkit/vnkit/internal/text"
)

// translations are the lines to ship, by the id that they have in the scripts.
type translations map[string]*translation

type translation struct {
	catalog.Row
	used atomic.Bool
}

// translate puts the text into the scripts, those among the assets too.
func (b *builder) translate(assets []*asset) error {
	lines := b.translations()
	if err := b.useModded(assets, lines); err != nil {
		return err
	}
	modded := map[*gamefs.File]bool{}
	for _, a := range assets {
		if a.isScript {
			modded[a.file] = true
		}
	}
	var redone atomic.Int64
	translate := b.translator(lines, modded, &redone)
	b.language.Catalogs = nil // they take more memory than all the rest
	changes, changed, err := b.game.Set.TranslateBy(b.t, translate)
	b.Redone = int(redone.Load())
	if err = errors.Join(lines.locate(err), lines.unused(b.t)); err != nil {
		return err
	}
	b.changes, b.edits, b.Lines = changes, editsOf(b.game.Set, changes), changed.Lines
	scripts := map[string]bool{}
	for _, s := range b.game.Set.Scripts {
		if changes.Touches(s.File) {
			scripts[gamedir.TextPath(s)] = true
		}
	}
	b.Scripts = len(scripts)
	return b.translateShadowed(lines)
}

func (b *builder) translateOne(s *script.Script, find func(line script.Line) *translation) (result translated, err error) {
	rules := b.language.Rules
	var shipped strings.Builder
	result.File, result.Changed, err = s.Translate(script.Translation{Charset: rules.Charset, Grow: rules.Grow, Target: func(line script.Line) (target string) {
		row := text.RowOf(line)
		if b.Pseudo {
			target = rules.Pseudo(row)
		} else if found := find(line); found != nil {
			row.Target, row.State = found.Target, found.State
			target, result.Shipped = rules.Ship(row), append(result.Shipped, line.ID)
		}
		if b.outline != nil && target != line.Source {
			shipped.WriteString(target + "\n")
		}
		return target
	}})
	result.Chars = check.Drawn(rules.Engine, shipped.String())
	return result, err
}

func (lines translations) of(line script.Line) *translation {
	if found := lines[line.ID]; found != nil && catalog.SameText(found.Source, line.Source) {
		return found
	}
	return nil
}

func editsOf(set *script.Set, changes *gamefs.Changes) (edits []edit) {
	for _, s := range set.Scripts {
		if changes.Touches(s.File) {
			content, _ := changes.Content(s.File) // no archive, so nothing to rebuild
			edits = append(edits, edit{file: s.File, content: content})
		}
	}
	return edits
}

func (b *builder) translations() translations {
	lines := translations{}
	for _, c := range b.language.Catalogs {
		for _, row := range c.Rows {
			switch {
			case b.Pseudo:
			case row.State == catalog.Fuzzy:
				b.Fuzzy++
			case row.State == catalog.Translated:
				lines[row.ID] = &translation{Row: row}
			}
		}
	}
	return lines
}

func (lines translations) locate(err error) error {
	if err == nil {
		return nil
	}
	rows := make(map[string]catalog.Row, len(lines))
	for id, line := range lines {
		rows[id] = line.Row
	}
	return text.Locate(err, rows)
}

func (lines translations) unused(t task.Task) error {
	var errs []error
	for id, line := range lines {
		if !line.used.Load() {
			errs = append(errs, &script.LineError{ID: id, Err: errors.New(`the game has no such line, as the project's settings read it; run "vnkit sync"`)})
		}
	}
	if t.Err() != nil {
		return nil
	}
	return lines.locate(errors.Join(errs...))
}

// useModded puts the scripts of assets/ in place of the game's. Their lines
// have moved, so the translations follow by source.
func (b *builder) useModded(assets []*asset, lines translations) (errs error) {
	byFile := map[*gamefs.File]*asset{}
	for _, a := range assets {
		byFile[a.file] = a
	}
	for i, original := range b.game.Set.Scripts {
		a := byFile[original.File]
		if a == nil {
			continue
		}
		data, err := binio.ReadFile(a.content)
		var modded *script.Script
		if err == nil {
			modded, err = original.With(data)
		}
		if err != nil {
			errs = errors.Join(errs, fmt.Errorf("%s cannot stand in for the script %s: %w", a.name, original.File.EnginePath(), err))
			continue
		}
		b.game.Set.Scripts[i], a.isScript = modded, true
		if lost := lines.follow(original.Lines(), modded.Lines()); lost > 0 {
			b.t.Warnf("%s lacks the source of %s, which is therefore not shipped", a.name, task.Count(lost, "translation"))
		}
	}
	return errs
}

func (lines translations) follow(old, new []script.Line) (lost int) {
	sourcesOf := func(list []script.Line) (kept []script.Line, sources []string) {
		for _, line := range list {
			if line.Kind != script.Name {
				kept, sources = append(kept, line), append(sources, line.Source)
			} else if name := lines[line.ID]; name != nil {
				name.used.Store(true) // a mod may drop a speaker
			}
		}
		return kept, sources
	}
	old, oldSources := sourcesOf(old)
	new, newSources := sourcesOf(new)
	before := make([]*translation, len(old))
	for i, line := range old {
		if before[i] = lines[line.ID]; before[i] != nil {
			lost++
		}
		delete(lines, line.ID)
	}
	for k, i := range align.Same(oldSources, newSources) {
		if i != align.None && before[i] != nil {
			lines[new[k].ID] = before[i]
			lost--
		}
	}
	return lost
}

// translateShadowed does the copies that Danganronpa's keyboard archives hide,
// since those who play with a controller get them. Their lines may be numbered
// otherwise, so they go by source.
func (b *builder) translateShadowed(lines translations) error {
	if b.game.Profile.Engine != game.Danganronpa || b.Override {
		return nil
	}
	copies, err := script.Load(b.t, nil, b.game.Shadowed, script.Options{Game: b.game.Profile})
	if err != nil || len(copies.Scripts) == 0 {
		return err
	}
	if err := copies.Recognise(b.t); err != nil {
		return err
	}
	textOf := map[string]string{} // by the part of an id before "#"
	for _, s := range slices.Concat(b.game.Set.Scripts, copies.Scripts) {
		textOf[s.File.EnginePath()] = gamedir.TextPath(s)
	}
	key := func(id, source string) [2]string {
		return [2]string{textOf[id[:strings.LastIndexByte(id, '#')]], source}
	}
	bySource := map[[2]string]*translation{}
	for _, id := range slices.Sorted(maps.Keys(lines)) {
		bySource[key(id, lines[id].Source)] = lines[id]
	}
	changes, _, err := copies.TranslateBy(b.t, func(s *script.Script) ([]byte, []string, error) {
		result, err := b.translateOne(s, func(line script.Line) *translation {
			return cmp.Or(lines.of(line), bySource[key(line.ID, line.Source)])
		})
		b.alphabet.add(result.Chars)
		return result.File, result.Changed, err
	})
	if err != nil {
		return err
	}
	for _, e := range editsOf(copies, changes) {
		b.replace(e.file, e.content)
	}
	return nil
}
