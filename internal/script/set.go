// Package script finds the scripts and tables among a game's files, the game
// that they belong to, and the text in them; and it puts translations in.
package script

import (
	"errors"
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/all"
	"github.com/vnkit/vnkit/format/pak"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Options override what is recognised from the files.
type Options struct {
	Game     *engine.Profile
	Encoding *charset.Charset
}

// A Script is a parsed script or table. Nothing here modifies its Model.
type Script struct {
	File  *vfs.File
	Model format.Script
	// Game and Charset are set by Set.Recognise.
	Game    *engine.Profile
	Charset *charset.Charset

	dialect dialect
	set     *Set
}

// A Set is the files of a game, or some of them, sorted out.
type Set struct {
	Scripts []*Script
	Other   []*vfs.File
	// Damage joins the errors of the files that should be scripts and are not.
	Damage error
	// Games holds a profile for each engine found. It is set by Recognise.
	Games []*engine.Profile

	options Options
	names   map[string]bool // of the scripts, folded, with no extension
	jumps   jumps
}

var extensions = []string{".bin", ".binu8", ".dat", ".datu8", ".lin"}

// Load parses the files that are named as scripts, and top whatever its name.
// Its error is that of a cancelled task.
func Load(t task.Task, top *vfs.File, files []*vfs.File, options Options) (*Set, error) {
	set := &Set{options: options, names: map[string]bool{}}
	scripts, errs := make([]*Script, len(files)), make([]error, len(files))
	var candidates []int
	var dense int64 // every script stays in memory, however small its archive
	for i, f := range files {
		if f != top && !slices.Contains(extensions, f.Extension()) && !isPAKString(f) {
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

	if err := parallel.Each(len(candidates), func(k int) error {
		i := candidates[k]
		scripts[i], errs[i] = set.parse(files[i])
		return t.Err()
	}); err != nil {
		return nil, err
	}

	dropStrayTables(scripts)
	claims := newClaims(scripts, options.Game)
	var damage []error
	for i, f := range files {
		switch {
		case scripts[i] != nil:
			set.Scripts = append(set.Scripts, scripts[i])
			if !scripts[i].isTable() && !f.InPAK() {
				set.names[stem(f.Base())] = true
			}
		case errs[i] != nil && (f == top || claims.cover(f, errs[i])):
			damage = append(damage, errs[i])
		default:
			set.Other = append(set.Other, f)
		}
	}
	set.Damage = errors.Join(damage...)
	return set, nil
}

var errTooDense = fault.Unsupported("scripts that unpack to over %d times their size pass the limit of %d MiB in all; extract the archive first", limits.Density, limits.DenseScripts>>20)

func (set *Set) parse(f *vfs.File) (*Script, error) {
	if err := binio.CheckScriptSize(f.Size); err != nil {
		return nil, f.Blame(fmt.Errorf("%w: %v", format.ErrUnrecognized, err))
	}

	data, err := f.Bytes()
	if err != nil {
		return nil, unreadable{err}
	}
	s, err := set.parseBytes(f, data)
	return s, f.Blame(err)
}

func (set *Set) parseBytes(f *vfs.File, data []byte) (_ *Script, err error) {
	var model format.Script
	if isPAKString(f) {
		model, err = pak.ParseString(data)
	} else {
		model, err = all.ParseScript(data)
	}

	if err != nil {
		return nil, err
	}
	return &Script{File: f, Model: model, dialect: dialectOf(model), set: set}, nil
}

// isPAKString also holds for a member that lies in the folder of an extracted PAK.
func isPAKString(f *vfs.File) bool {
	return f.Extension() == ".txt" && (f.InPAK() || f.EnginePath() != f.Path)
}

// An unreadable file may be a script, so it is never passed over.
type unreadable struct{ error }

func (u unreadable) Unwrap() error { return u.error }

// dropStrayTables forgets NeXAS tables in a game of another engine, whose own
// .dat files may read as one by chance.
func dropStrayTables(scripts []*Script) {
	foreign := false
	for _, s := range scripts {
		if s != nil && !s.isTable() {
			if s.Engine() == engine.NeXAS {
				return
			}
			foreign = true
		}
	}

	for i, s := range scripts {
		if foreign && s != nil && s.isTable() {
			scripts[i] = nil
		}
	}
}

// Engine returns the family of the script's format.
func (s *Script) Engine() engine.Engine { return s.dialect.engine() }

func (s *Script) isTable() bool {
	_, ok := s.dialect.(table)
	return ok
}

// claims says which files must be scripts. A game claims an extension where it
// keeps scripts, so saved games beside its archives are left alone.
type claims struct {
	chosen  *engine.Profile
	engines map[engine.Engine]bool
	homes   map[*vfs.Container]bool
}

var plainProfiles = map[engine.Engine]string{engine.NeXAS: "nexas", engine.Force: "baldr-force", engine.Danganronpa: "dr1"}

func newClaims(scripts []*Script, chosen *engine.Profile) claims {
	c := claims{chosen, map[engine.Engine]bool{}, map[*vfs.Container]bool{}}
	for _, s := range scripts {
		if s != nil {
			c.engines[s.Engine()], c.homes[s.File.Parent] = true, true
		}
	}
	return c
}

func (c claims) cover(f *vfs.File, err error) bool {
	if _, ok := errors.AsType[unreadable](err); ok {
		return true
	}
	if c.chosen != nil {
		return slices.Contains(c.chosen.Claims, f.Extension())
	}

	damaged := !errors.Is(err, format.ErrUnrecognized)
	for family := range c.engines {
		if slices.Contains(engine.BuiltIn(plainProfiles[family]).Claims, f.Extension()) && (damaged || c.homes[f.Parent]) {
			return true
		}
	}
	return damaged && len(c.engines) == 0
}
