// Package all recognises archives, scripts and tables by their content.
// Images, fonts and the strings of a text PAK are left to their packages.
package all

import (
	"errors"
	"io"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/format/pak"
	"github.com/vnkit/vnkit/format/wad"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
)

// The formats, those with the stronger signs first.
var (
	archives = []func(io.ReaderAt, int64) (format.Archive, error){
		archive(pac.NewReader),
		archive(wad.NewReader),
		archive(pak.NewReader),
	}
	scripts = []func([]byte) (format.Script, error){
		script(lin.Parse),
		script(nexasbin.Parse),
		script(forcebin.Parse),
		script(nexasdat.Parse),
	}
)

// OpenArchive opens an archive. As the formats' own readers do, it returns both
// an Archive and an error when a damaged archive still has intact entries.
func OpenArchive(r io.ReaderAt, size int64) (format.Archive, error) {
	for _, open := range archives {
		a, err := open(r, size)
		if errors.Is(err, format.ErrUnrecognized) {
			continue
		}
		if mayBeChance(a, err) && isScript(r, size) {
			break
		}
		return a, err
	}
	return nil, fault.Unrecognized("not a known archive")
}

// mayBeChance reports whether a reader's finding is weak: damage, or a WAD of a
// kind that has no signature. A script or table that parses whole outranks it.
func mayBeChance(a format.Archive, err error) bool {
	if err != nil {
		return errors.Is(err, format.ErrCorrupt)
	}
	return a.Info().Format == "wad" && !strings.HasPrefix(a.Info().Variant, "AGAR")
}

func isScript(r io.ReaderAt, size int64) bool {
	if binio.CheckScriptSize(size) != nil {
		return false
	}

	data, err := binio.ReadAt(r, 0, size)
	if err == nil {
		_, err = ParseScript(data)
	}
	return err == nil
}

// ParseScript parses a script or table. None has a magic number, so one
// format's report of damage counts only if no other format fits.
func ParseScript(data []byte) (format.Script, error) {
	var damage error
	for _, parse := range scripts {
		s, err := parse(data)
		if err == nil {
			return s, nil
		}
		if damage == nil && !errors.Is(err, format.ErrUnrecognized) {
			damage = err
		}
	}

	if damage != nil {
		return nil, damage
	}
	return nil, fault.Unrecognized("not a known script or table")
}

// archive keeps a nil *Reader from becoming an Archive that is not nil.
func archive[A interface {
	comparable
	format.Archive
}](open func(io.ReaderAt, int64) (A, error)) func(io.ReaderAt, int64) (format.Archive, error) {
	return func(r io.ReaderAt, size int64) (format.Archive, error) {
		var none A
		a, err := open(r, size)
		if a == none {
			return nil, err
		}
		return a, err
	}
}

func script[S format.Script](parse func([]byte) (S, error)) func([]byte) (format.Script, error) {
	return func(data []byte) (format.Script, error) { return parse(data) }
}
