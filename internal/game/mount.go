package game

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/vfs"
)

// copyName matches what people and file managers call a spare copy.
var copyName = regexp.MustCompile(`(?i)([ _.-]+(copy|backup|bak|old|orig|original|コピー|副本)| ?\(\d+\))+(\.\w+)$`)

// Source returns the language that is read, in a game that has several.
func (f *Folder) Source() string { return strings.ToLower(cmp.Or(f.options.Source, DefaultSource)) }

// mount picks the archives that the game loads.
func (f *Folder) mount() (err error) {
	if !f.root.Folder {
		return fmt.Errorf("%s is a file; give the folder that the game is installed in", f.Dir())
	}
	f.Container, err = f.root.Enter()
	if err != nil {
		return err
	}

	archives := onlyArchives(f.Files)
	if len(archives) == 0 {
		f.Mounted = f.Files
		return nil
	}
	slices.SortStableFunc(archives, func(a, b *vfs.File) int { return cmp.Compare(depth(a), depth(b)) })

	reasons, err := f.unmounted(archives)
	if err != nil {
		return err
	}
	for _, file := range archives {
		if reason, skipped := reasons[file]; skipped {
			f.Skipped = append(f.Skipped, file.Path+": "+reason)
		} else {
			f.Mounted = append(f.Mounted, file)
		}
	}

	f.mountLoose(depth(archives[0]))
	return nil
}

// mountLoose adds the files with text that lie beside the topmost archives, or above them.
func (f *Folder) mountLoose(deepest int) {
	for _, e := range all.Engines {
		for _, kind := range e.Formats {
			for _, file := range f.Files {
				if kind.Loose && depth(file) <= deepest && isNamedFor(file, kind) {
					f.Mounted = append(f.Mounted, file)
				}
			}
		}
	}
}

// unmounted says why the game would not load some of the archives.
func (f *Folder) unmounted(archives []*vfs.File) (map[*vfs.File]string, error) {
	reasons := map[*vfs.File]string{}
	for _, e := range all.Engines {
		if e.Archives.Unmounted == nil {
			continue
		}
		own, err := e.Archives.Unmounted(archives, f.Source())
		if err != nil {
			return nil, fmt.Errorf("%s %w", f.Dir(), err)
		}
		maps.Copy(reasons, own)
	}

	// Spare copies, which modders keep in and below the game's folder, must not
	// pass for the game's own.
	topmost := map[string]*vfs.File{}
	for _, file := range slices.Backward(archives) {
		topmost[names.Fold(file.Base())] = file
	}
	for _, file := range archives {
		original := topmost[copyName.ReplaceAllString(names.Fold(file.Base()), "$3")]
		if original != nil && original != file {
			reasons[file] = "it seems to be a copy of " + original.Path
		}
		if IsAmong(file.Path, f.options.LeaveOut...) {
			reasons[file] = "the project leaves it out"
		}
	}
	return reasons, nil
}

// IsAmong reports whether a user's list names a file of the game, with or without its folder.
func IsAmong(file string, list ...string) bool {
	return slices.ContainsFunc(list, func(name string) bool {
		return strings.HasSuffix("/"+names.Fold(file), "/"+names.Fold(strings.ReplaceAll(name, `\`, "/")))
	})
}

func depth(f *vfs.File) int { return strings.Count(f.Path, "/") }

func onlyArchives(files []*vfs.File) []*vfs.File {
	return slices.DeleteFunc(slices.Clone(files), func(file *vfs.File) bool { return !IsArchive(file) })
}

// Archives returns the mounted archives, those that win first.
func (f *Folder) Archives() []*vfs.File {
	archives := onlyArchives(f.Mounted)
	slices.SortStableFunc(archives, all.WinnerFirst)
	return archives
}

// NameEncoding returns the encoding in which a PAC's names are read.
func (f *Folder) NameEncoding() *charset.Charset {
	return vfs.SchemeFor("pac", f.options.Names).Charset
}

// Winner returns the archives' entry that the game takes for a path, or nil.
func (f *Folder) Winner(path string) *vfs.File {
	for _, archive := range f.Archives() {
		if c, _ := archive.Enter(); c != nil && c.Find(path) != nil {
			return c.Find(path)
		}
	}
	return nil
}

// Outranks reports whether the game looks in the archive a no later than in b.
func Outranks(a, b *vfs.File) bool { return all.WinnerFirst(a, b) <= 0 }
