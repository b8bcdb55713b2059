package game

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/vfs"
)

// gameWAD matches the game's number, "_keyboard" and the language.
var gameWAD = regexp.MustCompile(`^dr([12])_data(_keyboard)?(?:_([a-z]{2}))?\.wad$`)

// copyName matches what people and file managers call a spare copy.
var copyName = regexp.MustCompile(`(?i)([ _.-]+(copy|backup|bak|old|orig|original|コピー|副本)| ?\(\d+\))+(\.\w+)$`)

// Source returns the language of Danganronpa that is read.
func (f *Folder) Source() string { return strings.ToLower(cmp.Or(f.options.Source, DefaultSource)) }

// mount picks the archives. Spare copies, which modders keep in and below the
// game's folder, must not pass for the game's own.
func (f *Folder) mount() error {
	archives := slices.DeleteFunc(slices.Clone(f.Files), func(file *vfs.File) bool { return !IsArchive(file) })
	if len(archives) == 0 {
		f.Mounted = f.Files
		return nil
	}

	slices.SortStableFunc(archives, func(a, b *vfs.File) int { return cmp.Compare(depth(a), depth(b)) })
	first := map[string]*vfs.File{}
	var games, languages []string
	for _, file := range slices.Backward(archives) {
		name := names.Fold(file.Base())
		first[name] = file
		if match := gameWAD.FindStringSubmatch(name); match != nil {
			games, languages = append(games, match[1]), append(languages, match[3])
		}
	}

	languages = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(languages))), func(l string) bool { return l == "" })
	switch {
	case slices.Contains(games, "1") && slices.Contains(games, "2"):
		return fmt.Errorf("%s holds the archives of both Danganronpa games; give the folder of one", f.Dir())
	case len(languages) > 0 && !slices.Contains(languages, f.Source()):
		return fmt.Errorf("%s has no archive in the language %q; choose one of %s with --source-lang", f.Dir(), f.Source(), strings.Join(languages, ", "))
	}

	for _, file := range archives {
		name := names.Fold(file.Base())
		match := gameWAD.FindStringSubmatch(name)
		switch original := first[copyName.ReplaceAllString(name, "$3")]; {
		case original != nil && original != file:
			f.skip(file, "it seems to be a copy of "+original.Path)
		case match == nil && len(games) > 0:
			f.skip(file, "the game loads no archive of that name")
		case match != nil && match[3] != "" && match[3] != f.Source():
			f.skip(file, "it is in another language")
		default:
			f.Mounted = append(f.Mounted, file)
		}
	}
	return nil
}

func depth(f *vfs.File) int { return strings.Count(f.Path, "/") }

func (f *Folder) skip(file *vfs.File, reason string) {
	f.Skipped = append(f.Skipped, file.Path+": "+reason)
}

// Archives returns the mounted archives, those that win first.
func (f *Folder) Archives() []*vfs.File {
	archives := slices.DeleteFunc(slices.Clone(f.Mounted), func(file *vfs.File) bool { return !IsArchive(file) })
	slices.SortStableFunc(archives, func(a, b *vfs.File) int { return cmp.Compare(vfs.Priority(b.Base()), vfs.Priority(a.Base())) })
	return archives
}

// NameEncoding returns the encoding in which a PAC's names are read.
func (f *Folder) NameEncoding() *charset.Charset {
	return vfs.SchemeFor("pac", f.options.Names).Charset
}
