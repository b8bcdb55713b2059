package install

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/patch"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func with(base files, name, content string) files {
	changed := maps.Clone(base)
	changed[name] = content
	return changed
}

func TestTwiceThenNewerThenOut(t *testing.T) {
	v1 := patchFile(t, "p", original, version1)
	dir := patchedGame(t, v1)
	testkit.Must(t, tryInstall(t, dir, v1))
	want(t, gameFiles(t, dir), version1)

	testkit.Must(t, tryInstall(t, dir, patchFile(t, "P", original, version2)))
	want(t, gameFiles(t, dir), version2)
	want(t, stateOf(t, dir), Patched)

	testkit.Must(t, tryUninstall(t, dir))
	wantExactly(t, dir, original)
	want(t, stateOf(t, dir), Original)
}

func TestRepairOfADeletedFile(t *testing.T) {
	v1 := patchFile(t, "p", original, version1)
	dir := patchedGame(t, v1)
	testkit.Must(t, os.Remove(filepath.Join(dir, "a.dat")))
	want(t, stateOf(t, dir), Partly)
	testkit.Must(t, tryInstall(t, dir, v1))
	want(t, gameFiles(t, dir), version1)
}

func TestGameUpdate(t *testing.T) {
	v1, updated := patchFile(t, "p", original, version1), with(original, "a.dat", "first, updated")
	for _, newPatch := range []bool{false, true} {
		dir := patchedGame(t, v1)
		testkit.WriteFile(t, filepath.Join(dir, "a.dat"), updated["a.dat"])
		want(t, stateOf(t, dir), Updated)
		testkit.WantError(t, tryInstall(t, dir, v1), "a.dat is not the version")

		if newPatch {
			testkit.Must(t, tryInstall(t, dir, patchFile(t, "p", updated, version1)))
			want(t, gameFiles(t, dir), version1)
		}
		testkit.Must(t, tryUninstall(t, dir))
		want(t, gameFiles(t, dir), updated)
		want(t, stateOf(t, dir), Original)
		wantOriginalsSomewhere(t, dir)
	}
}

func TestTwoPatches(t *testing.T) {
	dir := patchedGame(t, patchFile(t, "French", original, version1))
	testkit.WantError(t, tryInstall(t, dir, patchFile(t, "German", original, version2)), `"French"`, "a.dat")

	mod := with(original, "c.dat", "modded")
	testkit.Must(t, tryInstall(t, dir, patchFile(t, "Mod", original, mod)))

	_, err := Uninstall(quiet(t), dir, "Welsh")
	testkit.WantError(t, err, "no patch named")
	_, err = Uninstall(quiet(t), dir, "french")
	testkit.Must(t, err)
	want(t, gameFiles(t, dir), mod)
}

func TestRefusalsChangeNothing(t *testing.T) {
	v1 := patchFile(t, "p", original, version1)

	for message, game := range map[string]files{
		"not the folder of the game": {"other": "x"},
		"b.dat is not the version":   with(original, "data/b.dat", "second Original"),
		"d.dat is there already":     with(original, "new/deep/d.dat", "theirs"),
	} {
		dir := testkit.WriteTree(t, game)
		testkit.WantError(t, tryInstall(t, dir, v1), message)
		wantExactly(t, dir, game)
	}

	dir := testkit.WriteTree(t, original)
	defer func() { freeSpace = diskFree }()
	freeSpace = func(string) (int64, error) { return 100, nil }
	testkit.WantError(t, tryInstall(t, dir, v1), "free space")
	wantExactly(t, dir, original)
}

func TestProgramsNeedConsent(t *testing.T) {
	game := with(original, "game", "\x7fELF and so on")
	for name, content := range (files{"winmm.DLL": "x", "notes.txt": "MZ and so on", "game": "plain now"}) {
		dir, file := testkit.WriteTree(t, game), patchFile(t, "p", game, with(game, name, content))
		testkit.WantError(t, tryInstall(t, dir, file), name, string(remedy.AllowPrograms))
		wantExactly(t, dir, game)

		p, err := patch.Open(file)
		testkit.Must(t, err)
		var asked []string
		_, err = Install(quiet(t), dir, p, Options{Allow: func(programs []string) bool { asked = append(asked, programs...); return true }})
		p.Close()
		testkit.Must(t, err)
		want(t, asked, []string{name})
	}
}

func TestNothingIsWrittenThroughALink(t *testing.T) {
	v1 := patchFile(t, "p", original, version1)
	for _, link := range []string{"new", patch.StateDir} {
		dir, outside := testkit.WriteTree(t, original), t.TempDir()
		if err := os.Symlink(outside, filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
		testkit.WantError(t, tryInstall(t, dir, v1), "is a link")
		want(t, testkit.ReadTree(t, outside), files{})
	}
}

func TestLetterCaseIsTheFolders(t *testing.T) {
	game := files{"A.DAT": original["a.dat"], "Data/b.dat": original["data/b.dat"]}
	dir := testkit.WriteTree(t, game)
	testkit.Must(t, tryInstall(t, dir, patchFile(t, "p", original, version1)))
	want(t, gameFiles(t, dir)["A.DAT"], version1["a.dat"])
	testkit.Must(t, tryUninstall(t, dir))
	wantExactly(t, dir, game)
}

func TestDamagedStateIsNeverActedOn(t *testing.T) {
	v1 := patchFile(t, "p", original, version1)
	for _, c := range []struct{ name, content, message string }{
		{backupOf("a.dat"), "first Original", "missing or damaged"},
		{recordName, `{"version": 1, "patches": [`, "is damaged"},
		{recordName, `{"version": 1, "folders": ["../x"]}`, "is damaged"},
		{recordName, `{"version": 3}`, "newer vnkit"},
		{recordName, "", "list of patches is gone"},
	} {
		dir := patchedGame(t, v1)
		path := testkit.WriteFile(t, filepath.Join(dir, c.name), c.content)
		if c.content == "" {
			testkit.Must(t, os.Remove(path))
		}

		before := testkit.ReadTree(t, dir)
		testkit.WantError(t, tryUninstall(t, dir), c.message)
		want(t, testkit.ReadTree(t, dir), before)
	}
}

func TestOneCommandAtATime(t *testing.T) {
	v1, dir := patchFile(t, "p", original, version1), testkit.WriteTree(t, original)
	testkit.Must(t, inSession(quiet(t), dir, func(*session) error {
		testkit.WantError(t, tryInstall(t, dir, v1), "another vnkit")
		return nil
	}))
	wantExactly(t, dir, original)
}

// The fixtures are a game with a patch, and one whose install was cut off, as
// version 1 left them. They must never be made anew.
func TestVersion1StillOpens(t *testing.T) {
	for name, state := range map[string]State{"installed": Patched, "cut-off": Partly} {
		dir := testkit.WriteTree(t, testkit.ReadTree(t, filepath.Join("testdata", "v1", name)))
		want(t, stateOf(t, dir), state)
		testkit.Must(t, finishEarlierWork(t, dir))
		want(t, stateOf(t, dir), Patched)
		want(t, gameFiles(t, dir), version1)
		testkit.Must(t, tryUninstall(t, dir))
		wantExactly(t, dir, original)
	}
}
