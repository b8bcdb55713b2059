package release

import (
	"reflect"
	"testing"

	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/patch"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestSummaryOfAZip(t *testing.T) {
	m := patch.Manifest{Name: "fr"}
	for _, path := range []string{"a", "b", "c", "d", "e", "f", "g"} {
		m.Files = append(m.Files, patch.File{Path: path})
	}

	got := summaryOf(Release{System: "windows-amd64"}, m, identity{version: "v0.0.1"})
	got.addProject(project.Progress{Lines: 200, Translated: 199, Reviewed: 50},
		build.Result{Lines: 199, Fuzzy: 1, Glyphs: "éő", Assets: 2, Warnings: 1}, build.Options{Override: true})

	want := Summary{
		Contents: []string{
			"fr.vnpatch: the changes to a, b, c, d, e, and 2 more.",
			"Install fr.exe: the installer, for Windows.",
			"Readme fr.txt: how to install and remove the patch.",
		},
		Requires: []string{"No file of the game: the patch goes into any folder."},
		Translation: []string{
			"Translated: 199 of 200 lines (99%).",
			"Reviewed: 50 of 200 lines (25%).",
			"Drafts that are left out: 1 of 200 lines (0%).",
		},
		ToTest: []string{
			"On Windows, unpack the zip, install with “Install fr.exe”, and start the game.",
			"The installer is vnkit v0.0.1, and another version made the patch: see that it accepts it.",
			"Read a translated scene, with a choice and a long line, and then save and load.",
			"Look at the letters that were added to the font, such as éő.",
			"Look at 2 replaced files in the game.",
			"The checks have 1 warning: look at those lines in the game.",
			"See that the game loads the override archive: if not, all its text is still the original.",
			"Uninstall, and see that the game is as it was.",
		},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestSummaryOfAPatchForATest(t *testing.T) {
	got := summaryOf(Release{Path: "release/fr.vnpatch"}, patch.Manifest{Files: []patch.File{{Path: "a"}}}, identity{})
	testkit.WantText(t, got.Contents[0], "fr.vnpatch: the changes to a. Players need vnkit")

	got.addProject(project.Progress{}, build.Result{}, build.Options{Pseudo: true})
	testkit.WantText(t, got.Translation[0], "not for players")

	got.addProject(project.Progress{Lines: 4}, build.Result{Drafts: 1}, build.Options{Drafts: true})
	testkit.WantText(t, got.Translation[2], "in it, for a test: 1 of 4 lines (25%)")
}
