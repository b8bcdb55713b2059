package game

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/vfs"
)

// ScriptOptions override what is recognised from the files.
type ScriptOptions struct {
	Game     *engine.Profile
	Encoding *charset.Charset
}

// A Script is a parsed file that holds text: a script, a table or the like.
type Script struct {
	engine.Reading
	Engine *engine.Engine

	set *Set
}

// A Set is the files of a game, or some of them, sorted out.
type Set struct {
	Scripts []*Script
	Other   []*vfs.File
	// Damage joins the errors of the files that should be scripts and are not.
	Damage error
	// Games holds a profile for each engine found. It is set by Recognise.
	Games []*engine.Profile

	options ScriptOptions
	// names holds the scripts' names, folded and with no extension.
	names map[string]bool
	// analyses has a function that works only once, for each engine with Growth.
	analyses map[*engine.Engine]func() engine.Analysis
}

var errTooDense = fault.Unsupported("scripts that unpack to over %d times their size pass the limit of %d MiB in all; extract the archive first", limits.Density, limits.DenseScripts>>20)

// ParseFiles parses the files that are named as scripts, and top whatever its
// name. Its error is that of a cancelled task.
func ParseFiles(t task.Task, top *vfs.File, files []*vfs.File, options ScriptOptions) (*Set, error) {
	set := &Set{options: options, names: map[string]bool{}, analyses: map[*engine.Engine]func() engine.Analysis{}}
	scripts := make([]*Script, len(files))
	errs := make([]error, len(files))

	// Every script stays in memory, however small its archive.
	var candidates []int
	var dense int64
	for i, f := range files {
		if f != top && !NamedAsScript(f) {
			continue
		}
		if err := binio.CheckScriptSize(f.Size); err != nil && f != top {
			t.Warnf("left out: %w", f.Blame(err))
			continue
		}
		if f.Size <= limits.Script && f.Size/limits.Density > f.StoredSize {
			dense += f.Size
			if dense > limits.DenseScripts {
				errs[i] = unreadable{f.Blame(errTooDense)}
				continue
			}
		}
		candidates = append(candidates, i)
	}

	err := parallel.Each(len(candidates), func(k int) error {
		i := candidates[k]
		scripts[i], errs[i] = set.parse(files[i])
		return t.Err()
	})
	if err != nil {
		return nil, err
	}

	dropStrayData(scripts)
	set.sortOut(top, files, scripts, errs)
	vfs.WarnOfEncoding(t, top, files)
	set.warnOfCuts(t)
	return set, nil
}

// warnOfCuts tells of each file that parses, and yet seems to have lost its end.
func (set *Set) warnOfCuts(t task.Task) {
	type tally struct{ strings, openEnded int }
	tallies := map[*vfs.Container]tally{}

	// The scripts are in order, so a PAK's tally is whole at its last one.
	for _, s := range set.Scripts {
		if !s.File.InPAK() || !s.Format.SharesCatalog {
			continue
		}

		in, isOpen := s.File.Parent, s.Text.Facts().OpenEnded
		seen := tallies[in]
		seen.strings++
		if isOpen {
			seen.openEnded++
		}
		tallies[in] = seen

		// Some tools leave out terminators, so only a lone one at the very end is a sign.
		// A string that is cut before its first whole character reads as no string at all.
		last := in.Files[len(in.Files)-1]
		lostItsEnd := s.File == last && isOpen && seen.openEnded == 1
		lostAll := s.File != last && last.Size < 2 && seen == tally{strings: len(in.Files) - 1}
		if lostItsEnd || lostAll {
			t.Warnf("%s: the last string has no end, unlike the others; was the file cut short?", last.Where())
		}
	}
}

// sortOut takes each file for a script, a damaged script or something else.
func (set *Set) sortOut(top *vfs.File, files []*vfs.File, scripts []*Script, errs []error) {
	claims := newClaims(scripts, set.options.Game)
	var damage []error
	for i, f := range files {
		switch {
		case scripts[i] != nil:
			set.Scripts = append(set.Scripts, scripts[i])
			if !scripts[i].Format.Data && !f.InPAK() {
				set.names[stem(f.Base())] = true
			}
		case errs[i] != nil && (f == top || claims.cover(f, errs[i])):
			damage = append(damage, errs[i])
		default:
			set.Other = append(set.Other, f)
		}
	}
	set.Damage = errors.Join(damage...)
}

func stem(name string) string { return names.Fold(strings.TrimSuffix(name, path.Ext(name))) }

func (set *Set) parse(f *vfs.File) (*Script, error) {
	if err := binio.CheckScriptSize(f.Size); err != nil {
		if !NamedAsScript(f) {
			err = fmt.Errorf("%w: %v", format.ErrUnrecognized, err)
		}
		return nil, f.Blame(err)
	}
	data, err := f.Bytes()
	if err != nil {
		return nil, unreadable{err}
	}

	s, err := set.probe(f, data)
	return s, f.Blame(err)
}

// An unreadable file may be a script, so it is never passed over.
type unreadable struct{ error }

func (u unreadable) Unwrap() error { return u.error }

// dropStrayData forgets one engine's data files in a game of another, whose own
// files may read as such by chance.
func dropStrayData(scripts []*Script) {
	hasCode := map[*engine.Engine]bool{}
	for _, s := range scripts {
		if s != nil && !s.Format.Data {
			hasCode[s.Engine] = true
		}
	}

	for i, s := range scripts {
		if s != nil && len(hasCode) > 0 && !hasCode[s.Engine] {
			scripts[i] = nil
		}
	}
}

// claims says which files must be scripts. A game claims an extension where it
// keeps scripts, so saved games beside its archives are left alone.
type claims struct {
	chosen  *engine.Profile
	engines map[*engine.Engine]bool
	homes   map[*vfs.Container]bool
}

func newClaims(scripts []*Script, chosen *engine.Profile) claims {
	c := claims{chosen: chosen, engines: map[*engine.Engine]bool{}, homes: map[*vfs.Container]bool{}}
	for _, s := range scripts {
		// A file that goes by its name says nothing of those around it.
		if s != nil && s.Format.Names == "" {
			c.engines[s.Engine] = true
			c.homes[s.File.Parent] = true
		}
	}
	return c
}

// cover reports whether a file's failure to parse is damage.
func (c claims) cover(f *vfs.File, err error) bool {
	if _, ok := errors.AsType[unreadable](err); ok {
		return true
	}
	if c.chosen != nil {
		return slices.Contains(c.chosen.Claims, f.Extension())
	}

	damaged := !errors.Is(err, format.ErrUnrecognized)
	for e := range c.engines {
		claimed := slices.Contains(e.Profile(e.Games[0]).Claims, f.Extension())
		if claimed && (damaged || c.homes[f.Parent]) {
			return true
		}
	}
	return damaged && len(c.engines) == 0
}
