package standin

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/tool/listing"
	"github.com/vnkit/vnkit/internal/vfs"
)

// judgeScript asks for a file of the same format and game. A flaw that the
// original has too is the game's own affair.
func judgeScript(original *game.Script, other *vfs.File) error {
	place := "it cannot stand in for " + original.File.EnginePath()
	data, err := other.Bytes()
	if err != nil {
		return err
	}

	script, err := original.With(data)
	if err != nil {
		return fault.In(place, err)
	}
	if isForeign(script) && !isForeign(original) {
		return fmt.Errorf("%s: it is a script of %s", place, script.Fitting()[0].Name)
	}

	var errs []error
	known := original.Flaws()
	for _, flaw := range script.Flaws() {
		if !slices.Contains(known, flaw) {
			errs = append(errs, fmt.Errorf("%s: %s", place, flaw))
		}
	}
	return errors.Join(errs...)
}

// isForeign reports whether a script, by itself, fits only other games than its own.
func isForeign(s *game.Script) bool {
	return !slices.ContainsFunc(s.Fitting(), func(p *engine.Profile) bool { return agree(p, s.Profile) })
}

// agree reports whether two profiles may be of one game. One that is inferred, or
// a team's own, has another id than the game's, so this goes by their numbers.
func agree(a, b *engine.Profile) bool {
	for name, number := range a.Opcodes {
		if other, known := b.Opcodes[name]; known && other != number {
			return false
		}
	}

	for number, call := range a.Calls {
		if other := b.Calls[number]; call.Name != "" && other.Name != "" && other.Name != call.Name {
			return false
		}
	}
	return a.Engine == b.Engine
}

// assemble returns the file that a listing for a game describes.
func (r Reader) assemble(a *Asset) (*format.File, error) {
	name := a.Name
	text, err := textfile.Read(a.File.Disk)
	if err != nil {
		return nil, fault.In(name, err)
	}

	// A built-in profile adds nothing to what a listing declares.
	profile := r.Scripts.Game
	own := profile
	if !profile.Custom {
		own = nil
	}
	if named := all.Profile(vnasm.GameOf(text)); named != nil && own == nil && !agree(named, profile) {
		return nil, fmt.Errorf("%s: it is a listing for %s, and this game is %s", name, named.Name, profile.Name)
	}

	if r.Pinned != nil {
		own = cmp.Or(r.Pinned(), own)
	}

	folder, _ := r.folders.LoadOrStore(a.Dir, &listing.Folder{Dir: filepath.Join(r.Project, a.Dir), Name: a.Dir})
	data, err := folder.(*listing.Folder).Assemble(a.File.Path, name, text, own)
	return binio.MemoryFile(name, data), err
}
