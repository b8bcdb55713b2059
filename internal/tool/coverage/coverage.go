// Package coverage finds the text of a game that is not offered for translation.
package coverage

import (
	"errors"
	"index/suffixarray"
	"strings"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/prose"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/vfs"
)

// The usual and the largest number of samples for each kind and language.
const (
	DefaultSamples = 3
	MostSamples    = 1000
)

// Options say how a game is searched.
type Options struct {
	Samples int
	// KeepGoing makes a file that cannot be read a warning, and not an error.
	KeepGoing bool
}

// A search is one file to look through.
type search struct {
	file   *vfs.File
	script *game.Script // nil if the file is none
	kind   *Kind
	found  []Text
}

// Survey searches all of a game but its pictures, movies and sound.
func Survey(t task.Task, g *game.Game, o Options) (*Report, error) {
	if o.Samples < 0 || o.Samples > MostSamples {
		return nil, task.Usagef("the number of samples must be from 0 to %d", MostSamples)
	}

	unread := g.Unread()
	kinds, searches := plan(g, unread.Files)

	var total int64
	for _, s := range searches {
		total += s.file.Size
	}
	t.Begin("searching", total)

	damage := parallel.All(t, len(searches), func(i int) error { return searches[i].run(t, g.Self, o.Samples) })
	if err := t.Err(); err != nil {
		return nil, err
	}

	damage = errors.Join(unread.Damage, damage)
	if damage != nil && !o.KeepGoing {
		return nil, errors.Join(damage, remedy.KeepGoing.Errorf("those files cannot be read, so their text is unknown"))
	}
	for _, err := range fault.Split(damage) {
		t.Warnf("not searched to its end: %w", err)
	}

	for _, s := range searches {
		for _, text := range s.found {
			text.Files = 1
			s.kind.Text = addText(s.kind.Text, text, o.Samples)
		}
	}
	sortKinds(kinds)
	return &Report{Game: g.Profile.ID, Name: g.Profile.Name, Kinds: kinds, Skipped: skipped(g)}, nil
}

func skipped(g *game.Game) []string {
	lines := append([]string{}, g.Skipped...)
	for _, err := range fault.Split(g.Set.Damage) {
		lines = append(lines, err.Error())
	}
	return lines
}

// plan counts the files by kind, and picks those to search.
func plan(g *game.Game, unread []*vfs.File) (kinds []*Kind, searches []search) {
	type key struct {
		extension string
		parsed    bool
	}
	byKey := map[key]*Kind{}

	add := func(f *vfs.File, script *game.Script) {
		k := key{f.Extension(), script != nil}
		kind := byKey[k]
		if kind == nil {
			kind = new(classify(g.Profile.Engine, f, k.parsed))
			kind.Searched = kind.Class.isSearched()
			byKey[k] = kind
			kinds = append(kinds, kind)
		}

		kind.Files++
		kind.Bytes += f.Size
		if kind.Searched {
			searches = append(searches, search{file: f, script: script, kind: kind})
		}
	}

	for _, script := range g.Set.Scripts {
		add(script.File, script)
	}
	for _, f := range unread {
		add(f, nil)
	}
	return kinds, searches
}

// run streams the file through a scanner. top is the game's folder.
func (s *search) run(t task.Task, top *vfs.File, samples int) error {
	defer parallel.Hold(s.file.Weight())()

	isOffered := offeredIn(s.script)
	path := s.file.PathFrom(top)
	scanner := prose.NewScanner(func(run prose.Run) {
		if isOffered(run.Text) {
			return
		}
		sample := Sample{File: path, Offset: run.Offset, Encoding: run.Encoding, Text: run.Text, evidence: run.Evidence}
		s.found = addText(s.found, Text{Language: run.Language, Runs: 1, Samples: []Sample{sample}}, samples)
	})

	err := s.file.CopyTo(scanner, t.Step)
	scanner.Flush()
	return s.file.Blame(err)
}

// offeredIn returns a test of whether a run is a part of one of a script's
// lines. Searching the script's bytes, and not its list of strings, also finds
// text in the parts that its format passes over. script may be nil.
func offeredIn(script *game.Script) func(run string) bool {
	if script == nil {
		return func(string) bool { return false }
	}

	var sources []string
	for _, line := range script.Lines() {
		sources = append(sources, line.Source)
	}
	index := suffixarray.New([]byte(strings.Join(sources, "\x00")))

	return func(run string) bool {
		// The byte before a string may have been read as its first character.
		_, first := utf8.DecodeRuneInString(run)
		return len(index.Lookup([]byte(run[first:]), 1)) > 0
	}
}
