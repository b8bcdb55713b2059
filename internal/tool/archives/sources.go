package archives

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

// gather lists the files of folders. Of two at one path, the later folder's
// wins. output is left out, in case it lies in one of them.
func gather(dirs []string, output string) ([]*vfs.File, error) {
	byPath := map[string]*vfs.File{}
	var all []*vfs.File
	var errs []error
	for _, dir := range dirs {
		files, err := listFolder(dir, output)
		errs = append(errs, err)
		for _, f := range files {
			key := names.Fold(f.EnginePath())
			if other := byPath[key]; other != nil && other.Parent == f.Parent {
				errs = append(errs, fmt.Errorf("%s and %s are one entry to the game; keep one of them", other.Disk, f.Disk))
			}
			byPath[key] = f
		}
		all = append(all, files...)
	}

	if len(dirs) > 1 {
		all = slices.DeleteFunc(all, func(f *vfs.File) bool { return byPath[names.Fold(f.EnginePath())] != f })
		slices.SortFunc(all, func(a, b *vfs.File) int { return names.Compare(a.Path, b.Path) })
	}
	return clashesLast(all), errors.Join(errs...)
}

// clashesLast keeps the entry that had a name first in front of those that were
// marked as its repeats.
func clashesLast(files []*vfs.File) []*vfs.File {
	repeats := slices.DeleteFunc(slices.Clone(files), func(f *vfs.File) bool { return !isRepeat(f) })
	return append(slices.DeleteFunc(files, isRepeat), repeats...)
}

func isRepeat(f *vfs.File) bool { return strings.Contains(f.Path, "%~") }

func listFolder(dir, output string) ([]*vfs.File, error) {
	root, err := vfs.Open(dir, vfs.Options{Skip: output})
	if err != nil {
		return nil, err
	}
	defer root.Close()

	if !root.Folder {
		return nil, fmt.Errorf("%s is a file; give the folder that holds it", dir)
	}

	c, err := root.Enter()
	if err != nil {
		return nil, err
	}
	return c.Files, nil
}

var memberName = regexp.MustCompile(`^\d{4,}(\.\w+)?$`)

// inExtractedPAK reports whether a path goes through a folder that is named as
// a PAK to something that is named as its member.
func inExtractedPAK(path string) bool {
	if !strings.Contains(names.Parent(path), ".") {
		return false
	}

	parts := strings.Split(path, "/")
	for i := 1; i < len(parts); i++ {
		if vfs.KindOf(parts[i-1]).Numbered && memberName.MatchString(parts[i]) {
			return true
		}
	}
	return false
}

var errSubfolder = errors.New("a PAC has no folders; move this one's files up, or give it as a DIR of its own")

// blameSource names the file in an error of NewEntry. It names a subfolder in
// place of its files, which may be thousands.
func blameSource(source *vfs.File, err error) error {
	if errors.Is(err, errSubfolder) {
		return fault.In(filepath.Dir(source.Disk), err)
	}
	return source.Blame(err)
}

var strays = []string{".git", ".svn", ".DS_Store", "Thumbs.db", "desktop.ini"}

// warnOfStrays tells of listings, and of hidden files that other programs leave in folders.
func warnOfStrays(t task.Task, added []*vfs.File) {
	seen := map[string]bool{}
	for _, f := range added {
		if f.Extension() == ".vnasm" && !seen[".vnasm"] {
			seen[".vnasm"] = true
			t.Warn(remedy.Assemble.Errorf("%s goes into the archive as it is", f.Disk))
		}

		for part := range strings.SplitSeq(f.Path, "/") {
			isStray := slices.ContainsFunc(strays, func(stray string) bool { return strings.EqualFold(part, stray) })
			if isStray && !seen[part] {
				seen[part] = true
				t.Warnf("%s goes into the archive too; if %s is no part of the game, remove it", f.Disk, part)
			}
		}
	}
}

// NewEntry returns content under the raw name that path stands for in an archive.
func NewEntry(scheme names.Scheme, path string, content *format.File) (*format.File, error) {
	switch {
	case inExtractedPAK(path):
		return nil, remedy.UpdateArchive.Errorf("it is a member of an extracted PAK, and the archive has no such PAK to put it in, so it belongs in the archive that it came from")
	case !scheme.Folders && strings.Contains(path, "/"):
		return nil, errSubfolder
	}

	raw, err := scheme.Unescape(path)
	if err != nil {
		return nil, remedy.NameEncoding.Errorf("%w; rename the file", err)
	}
	return &format.File{Name: raw, Size: content.Size, Open: content.Open}, nil
}
