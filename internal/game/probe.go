package game

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/vfs"
)

// isNamedFor reports whether a file's name and place are those of a format.
func isNamedFor(f *vfs.File, kind *engine.Format) bool {
	if !slices.Contains(kind.Extensions, f.Extension()) {
		return false
	}
	if kind.Names != "" {
		matches, _ := path.Match(kind.Names, names.Fold(f.Base()))
		return matches
	}
	return kind.Holds == nil || kind.Holds(f)
}

// NamedAsScript reports whether a file has the name and place of some engine's scripts.
func NamedAsScript(f *vfs.File) bool {
	extension := f.Extension() // It rules out most of a game's files at once.
	fits := func(kind *engine.Format) bool {
		return slices.Contains(kind.Extensions, extension) && isNamedFor(f, kind)
	}
	return slices.ContainsFunc(all.Engines, func(e *engine.Engine) bool { return slices.ContainsFunc(e.Formats, fits) })
}

// probe parses a file in the first format that fits. No script has a magic
// number, so one format's report of damage counts only if no other fits.
func (set *Set) probe(f *vfs.File, data []byte) (*Script, error) {
	var damage error
	for _, s := range set.guesses(f) {
		text, err := s.Format.Parse(data)
		if err == nil {
			s.Text = text
			return s, nil
		}
		if s.Format.Holds != nil {
			return nil, err
		}
		if s.Format.Names != "" && isNamedFor(f, s.Format) && errors.Is(err, format.ErrCorrupt) {
			return nil, unreadable{err}
		}
		if damage == nil && !errors.Is(err, format.ErrUnrecognized) {
			damage = err
		}
	}
	return nil, cmp.Or(damage, fault.Unrecognized("not a known script or table"))
}

// guesses returns a script with no text yet for each format that f may have.
// Those that its name suggests come first, and among them the chosen game's.
// The others follow, because people rename files.
func (set *Set) guesses(f *vfs.File) []*Script {
	var ofChosen, named, withCode, dataOnly []*Script
	for _, e := range all.Engines {
		for _, kind := range e.Formats {
			s := &Script{Reading: engine.Reading{File: f, Format: kind}, Engine: e, set: set}
			switch fits := isNamedFor(f, kind); {
			case fits && set.options.Game != nil && set.options.Game.Engine == e:
				ofChosen = append(ofChosen, s)
			case fits:
				named = append(named, s)
			case kind.Holds != nil:
			case kind.Data:
				dataOnly = append(dataOnly, s)
			default:
				withCode = append(withCode, s)
			}
		}
	}
	return slices.Concat(ofChosen, named, withCode, dataOnly)
}
