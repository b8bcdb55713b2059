package listing

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
)

// IncludeExtension ends the name of a file that listings include. Such a file is
// no script by itself.
const IncludeExtension = ".vninc"

const sharedName = "shared" + IncludeExtension

// IsInclude reports whether a file is named as one that listings include.
func IsInclude(path string) bool { return names.Extension(path) == IncludeExtension }

// A sharing is the file of what a set of scripts have in common.
type sharing struct {
	file *engine.Include // It may be nil.
	by   *game.Script    // one of the scripts that it was made for
}

// share looks at the scripts of one format after another, until some have a part in common.
func share(scripts []*game.Script) sharing {
	var tried []*engine.Format
	for _, first := range scripts {
		if slices.Contains(tried, first.Format) {
			continue
		}
		tried = append(tried, first.Format)

		var models []format.Script
		for _, s := range scripts {
			if areAlike(first, s) {
				models = append(models, s.Text.Facts().Model)
			}
		}
		if file := first.Format.Listing.Share(sharedName, models, first.Profile, first.Charset); file != nil {
			return sharing{file, first}
		}
	}
	return sharing{}
}

func areAlike(a, b *game.Script) bool {
	return a.Format == b.Format && a.Profile == b.Profile && a.Charset == b.Charset
}

// structure returns the source of a script, which includes the shared file if it can.
func (sh sharing) structure(s *game.Script) ([]byte, error) {
	if sh.file == nil || !areAlike(sh.by, s) {
		return Structure(s)
	}
	return s.Format.Listing.Structure(s.Text.Facts().Model, s.Profile, s.Charset, sh.file)
}

// path returns the file's place among the listings: the deepest folder that holds all
// which can include it. pathOf gives the place of a script.
func (sh sharing) path(scripts []*game.Script, pathOf func(*game.Script) string) string {
	dir := path.Dir(pathOf(sh.by))
	for _, s := range scripts {
		for areAlike(sh.by, s) && dir != "." && !strings.HasPrefix(pathOf(s), dir+"/") {
			dir = path.Dir(dir)
		}
	}
	return path.Join(dir, sh.file.Name)
}

// A Folder assembles listings that may include its files. It reads each of those
// once, and several goroutines may use it at a time.
type Folder struct {
	// Dir is the folder on disk. No included file lies outside it.
	Dir string
	// Name is what messages call it.
	Name string

	includes sync.Map // holds a func() (*engine.Include, error) by includeKey
}

type includeKey struct {
	path     string
	override *engine.Profile
}

// Assemble is the package's Assemble for a listing at a slash path within the folder.
func (f *Folder) Assemble(at, name, text string, override *engine.Profile) ([]byte, error) {
	open := func(included string) (*engine.Include, error) {
		found, err := f.find(path.Dir(at), included)
		if err != nil {
			return nil, err
		}

		read := sync.OnceValues(func() (*engine.Include, error) { return f.read(found, override) })
		first, _ := f.includes.LoadOrStore(includeKey{found, override}, read)
		return first.(func() (*engine.Include, error))()
	}
	return assemble(engine.ListingFile{Name: name, Text: text, Override: override, Open: open})
}

// find looks for a file in a listing's own folder, and then in each one above it.
func (f *Folder) find(dir, name string) (string, error) {
	if strings.ContainsAny(name, `/\:`) || !IsInclude(name) {
		return "", fmt.Errorf("an included file is named without a folder, and ends in %s, as in %q", IncludeExtension, sharedName)
	}

	for ; ; dir = path.Dir(dir) {
		found := path.Join(dir, name)
		_, err := os.Lstat(filepath.Join(f.Dir, filepath.FromSlash(found)))
		switch {
		case !errors.Is(err, fs.ErrNotExist):
			return found, nil
		case dir == ".":
			return "", fmt.Errorf("%s lies neither beside this listing nor above it in %s; copy it there, or assemble the whole folder that holds it", name, f.Name)
		}
	}
}

func (f *Folder) read(at string, override *engine.Profile) (*engine.Include, error) {
	name, disk := path.Join(f.Name, at), filepath.Join(f.Dir, filepath.FromSlash(at))
	if !safefile.Within(disk, f.Dir) {
		return nil, fmt.Errorf("%s is a link that leads out of %s; put the file itself there", name, f.Name)
	}

	text, err := textfile.Read(disk)
	if err != nil {
		return nil, fault.In(name, err)
	}

	e, listing, err := listingOf(name, text)
	if err != nil {
		return nil, err
	}
	return listing.ReadInclude(e, engine.ListingFile{Name: name, Text: text, Override: override})
}
