package release

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/patch"
	"github.com/vnkit/vnkit/internal/project"
)

// A Summary tells the maker of a release about it, in sentences that every front shows.
type Summary struct {
	// Contents has a sentence for each file that players get.
	Contents []string `json:"contents"`
	// Requires says which of the game's files players must have.
	Requires []string `json:"requires"`
	// Translation says how far that has come. It is empty without a project.
	Translation []string `json:"translation"`
	// ToTest lists what only the real game can show.
	ToTest []string `json:"to_test"`
}

// summaryOf describes a release by its patch and, if it is a zip, its installer.
func summaryOf(r Release, m patch.Manifest, installer identity) Summary {
	const mostNamed = 5
	var paths []string
	for _, f := range m.Files[:min(len(m.Files), mostNamed)] {
		paths = append(paths, f.Path)
	}
	if len(m.Files) > mostNamed {
		paths = append(paths, fmt.Sprintf("and %d more", len(m.Files)-mostNamed))
	}
	changes := "the changes to " + strings.Join(paths, ", ")

	s := Summary{Requires: describeRequired(m), Translation: []string{}}
	if r.System == "" {
		s.Contents = []string{filepath.Base(r.Path) + ": " + changes + ". Players need vnkit to install it."}
		s.ToTest = []string{"Install the patch, and start the game."}
	} else {
		in, system := membersOf(m.Name, strings.HasPrefix(r.System, "windows")), systemName(r.System)
		s.Contents = []string{
			in.patch + ": " + changes + ".",
			in.installer + ": the installer, for " + system + ".",
			in.readme + ": how to install and remove the patch.",
		}
		s.ToTest = []string{fmt.Sprintf("On %s, unpack the zip, install with “%s”, and start the game.", system, in.installer)}
		if !installer.isOwnVersion() {
			s.ToTest = append(s.ToTest, fmt.Sprintf("The installer is vnkit %s, and another version made the patch: see that it accepts it.", installer.version))
		}
	}

	if m.LastStep() != "" {
		s.ToTest = append(s.ToTest, m.LastStep())
	}
	s.ToTest = append(s.ToTest, "Uninstall, and see that the game is as it was.")
	return s
}

func describeRequired(m patch.Manifest) []string {
	required, optional := m.Requires()
	sentences := []string{"No file of the game: the patch goes into any folder."}
	if len(required) > 0 {
		sentences[0] = task.FirstFew(required) + ", with the same content as yours where the patch changes or reads it."
	}
	if len(optional) > 0 {
		sentences = append(sentences, "Optional, and skipped for players who lack it: "+task.FirstFew(optional)+".")
	}
	return sentences
}

// addProject tells of the translation, and of what in it deserves a look.
func (s *Summary) addProject(progress project.Progress, built build.Result, how build.Options) {
	if how.Pseudo {
		s.Translation = []string{"It holds a pseudo-translation, and is not for players."}
	} else {
		s.Translation = describeProgress(progress, built)
	}

	var looks []string
	if built.Lines > 0 {
		looks = append(looks, "Read a translated scene, with a choice and a long line, and then save and load.")
	}
	if built.Glyphs != "" {
		looks = append(looks, fmt.Sprintf("Look at the letters that were added to the font, such as %.20s.", strings.TrimSpace(built.Glyphs)))
	}
	if built.Assets > 0 {
		looks = append(looks, fmt.Sprintf("Look at %s in the game.", task.Count(built.Assets, "replaced file")))
	}
	if built.Warnings > 0 {
		looks = append(looks, fmt.Sprintf("The checks have %s: look at those lines in the game.", task.Count(built.Warnings, "warning")))
	}
	if how.Override {
		looks = append(looks, "See that the game loads the override archive: if not, all its text is still the original.")
	}

	// Uninstalling stays the last step.
	s.ToTest = slices.Insert(s.ToTest, len(s.ToTest)-1, looks...)
}

func describeProgress(p project.Progress, built build.Result) []string {
	share := func(n int) string {
		return fmt.Sprintf("%d of %s (%d%%)", n, task.Count(p.Lines, "line"), 100*n/max(p.Lines, 1))
	}

	sentences := []string{"Translated: " + share(p.Translated) + ".", "Reviewed: " + share(p.Reviewed) + "."}
	if built.Fuzzy > 0 {
		sentences = append(sentences, "Drafts that are left out: "+share(built.Fuzzy)+".")
	}
	if built.Drafts > 0 {
		sentences = append(sentences, "Drafts that are in it, for a test: "+share(built.Drafts)+".")
	}
	return sentences
}
