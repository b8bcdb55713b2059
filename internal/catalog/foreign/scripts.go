package foreign

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/game"
)

// A scriptIndex finds scripts by every ending of their paths, with and without
// the extension, since other tools keep little more than the base name.
type scriptIndex map[string][]*ScriptRows

var pakMember = regexp.MustCompile(`(?i)\.pak/(\d+)$`)

// bareName returns a script's path without its extension, and a PAK's member as
// DRAT names it: x-[0007].
func bareName(enginePath string) string {
	return withoutExtension(pakMember.ReplaceAllString(enginePath, "-[$1].lin"))
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func indexScripts(scripts []ScriptRows) scriptIndex {
	index := scriptIndex{}
	for i := range scripts {
		for _, name := range []string{scripts[i].Path, bareName(scripts[i].Path)} {
			for _, ending := range endings(name) {
				// A path without an extension is its own bare name, and counts once.
				list := index[ending]
				if len(list) == 0 || list[len(list)-1] != &scripts[i] {
					index[ending] = append(list, &scripts[i])
				}
			}
		}
	}
	return index
}

// endings returns "/a/b", "a/b" and "b" for the path a/b, whatever its letter case.
func endings(name string) (all []string) {
	for ending, more := "/"+names.Fold(name), true; more; {
		all = append(all, ending)
		_, ending, more = strings.Cut(ending, "/")
	}
	return all
}

// candidates goes by the longest ending of name that some script has.
func (index scriptIndex) candidates(name string) []*ScriptRows {
	for _, ending := range endings(filepath.ToSlash(name)) {
		if found := index[ending]; found != nil {
			return found
		}
	}
	return nil
}

func (index scriptIndex) has(name string) bool { return index.candidates(name) != nil }

// preferring settles a name that a script and a table share.
func (index scriptIndex) preferring(name, extension string) string {
	if index.has(name + extension) {
		return name + extension
	}
	return name
}

func (index scriptIndex) find(name string) (*ScriptRows, error) {
	switch found := index.candidates(name); len(found) {
	case 0:
		return nil, fmt.Errorf("the game has no script named %q", filepath.Base(name))
	case 1:
		return found[0], nil
	default:
		return nil, fmt.Errorf("the name %q is ambiguous: it fits %d scripts, such as %s and %s", filepath.Base(name), len(found), found[0].Path, found[1].Path)
	}
}

// scriptName returns what a file's path says of its script. zbspac says it by
// the folder.
func scriptName(file string) string {
	if whole, err := filepath.Abs(file); err == nil && strings.EqualFold(filepath.Base(file), "script.txt") {
		return filepath.Dir(whole)
	}
	return withoutExtension(filepath.ToSlash(file))
}

// scriptFor returns the script of that name. If there is none, it lists the
// records as unmatched and returns nil.
func (im *importer) scriptFor(name string, records []record) *ScriptRows {
	s, err := im.scripts.find(cmp.Or(im.options.Script, name))
	if err != nil {
		im.rejectAll(records, remedy.ImportScript.For(err))
	}
	return s
}

// wholeFile stands for the records of a file that has no sources to tell
// translations by.
func wholeFile(path string) []record {
	return []record{{place: place{path, 1}, target: "(the whole file)"}}
}

func (s *ScriptRows) open(file string) (*game.Script, error) {
	if s.Open == nil {
		return nil, fmt.Errorf("%s: %s is a text PAK, which this format cannot describe", file, s.Path)
	}
	return s.Open()
}
