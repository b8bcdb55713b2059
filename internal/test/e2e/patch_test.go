package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/build/release"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func (tm team) patch(name string, flags ...string) string {
	tm.Helper()
	out := temp(tm, name)
	tm.run(append([]string{"patch", "make", "-o", out}, flags...)...)
	return out
}

func TestPatchGivesWhatABuildGives(t *testing.T) {
	for name, game := range map[string]sample.Game{"danganronpa": sample.Danganronpa(), "force": sample.Force(), "nexas": sample.NeXAS()} {
		for _, flags := range [][]string{{"--pseudo"}, {"--pseudo", "--override"}} {
			t.Run(name+strings.Join(flags, ""), func(t *testing.T) {
				tm := newTeam(t, game)
				before, built := testkit.ReadTree(t, tm.game), testkit.ReadTree(t, tm.build(flags...))
				run(t, "patch", "install", tm.patch("fr.vnpatch", flags...), tm.game)
				for name, content := range built {
					wantEqual(t, string(testkit.ReadFile(t, tm.game, name)), content)
				}
				testkit.WantText(t, run(t, "patch", "status", tm.game).stdout, "fr 1.0: patched")

				// The project still sees the pristine game.
				wantEqual(t, testkit.ReadTree(t, tm.build(flags...)), built)
				testkit.WantText(t, tm.run("sync").stdout, "wrote 0 files")
				fresh := team{t, tm.game, temp(t, "p")}
				run(t, "init", tm.game, fresh.dir, "--lang", "fr")
				wantEqual(t, fresh.shared(), tm.shared())

				run(t, "patch", "uninstall", tm.game)
				wantEqual(t, testkit.ReadTree(t, tm.game), before)
			})
		}
	}
}

func TestPatchRestsOnNothingThatOnlyItsAuthorHas(t *testing.T) {
	sound := strings.Repeat("a new sound ", 100)
	for _, flag := range []string{"--override=true", "--override=false"} {
		tm, player := newTeam(t, skyGame("one")), folder(t, skyGame("one"))
		tm.translate(map[string]string{"one": "un"})
		tm.write("assets/fr/Script.pac/new.ogg", sound)
		testkit.Must(t, sample.Files{
			"Update.pac":        testkit.ReadFile(t, tm.build("--override"), "Update.pac"),
			"Script - Copy.pac": skyGame("one")["Script.pac"],
			"work/draft.ogg":    []byte(sound),
		}.Write(tm.game))

		tm.translate(map[string]string{"one": "une"})
		run(t, "patch", "install", tm.patch("fr.vnpatch", flag), player)
		wantEqual(t, sourcesAt(t, player), []string{"une"})
	}
}

func TestNewerVersionIsMadeAndInstalledOverTheOlder(t *testing.T) {
	tm := newTeam(t, skyGame("one", "two"))
	testkit.WantText(t, tm.fails("patch", "make", "-o", temp(t, "a.vnpatch")), "translate a line")
	tm.translate(map[string]string{"one": "un"})
	run(t, "patch", "install", tm.patch("french-1.0.vnpatch", "--override"), tm.game)
	tm.translate(map[string]string{"two": "deux"})
	testkit.WantText(t, fails(t, "patch", "install", tm.patch("other.vnpatch"), tm.game), `"french"`)
	testkit.WantText(t, run(t, "patch", "install", tm.patch("french_v1.1.vnpatch"), tm.game).stdout, "french 1.1")
	wantEqual(t, sourcesAt(t, tm.game), []string{"un", "deux"})
	wantAbsent(t, filepath.Join(tm.game, "Update.pac"))

	testkit.Must(t, skyGame("one", "two").Write(tm.game))
	testkit.WantText(t, run(t, "patch", "status", tm.game).stdout, "partly patched")
	testkit.Must(t, skyGame("one", "two", "three").Write(tm.game))
	testkit.WantText(t, run(t, "patch", "status", tm.game).stdout, "game updated")
	testkit.WantText(t, tm.run("sync").stdout, "1 new line")
}

func TestPatchOfTwoFoldersGoesIntoAMacBundle(t *testing.T) {
	out := temp(t, "mod.vnpatch")
	made := decode[release.Release](t, run(t, "patch", "make", "--from", folder(t, skyGame("one")), "--to", folder(t, skyGame("uno")), "-o", out, "--version", "β", "--json").stdout)
	wantEqual(t, []string{made.Name, made.Version}, []string{"mod", "β"})
	game := folder(t, sample.Game{"Game.app/Contents/Resources/Script.pac": skyGame("one")["Script.pac"]})
	run(t, "patch", "install", out, game)
	wantEqual(t, sourcesAt(t, game), []string{"uno"})
	run(t, "patch", "uninstall", game)
	wantEqual(t, sourcesAt(t, game), []string{"one"})

	testkit.Must(t, os.Truncate(out, made.Size-30))
	testkit.WantText(t, fails(t, "patch", "install", out, game), "mod.vnpatch")
	wantEqual(t, len(fileNames(t, game)), 1)
}

func TestPatchPathsStartInTheGamesOwnFolder(t *testing.T) {
	below := func(dir string) sample.Game { return sample.Game{dir + "/Script.pac": skyGame("one")["Script.pac"]} }
	mac, tm := newTeam(t, below("Game.app/Contents/Resources")), newTeam(t, skyGame("one"))
	above := folder(t, below("games/Sky"))
	tm.run("sync", above)
	wantEqual(t, tm.read("vnkit.lock"), mac.read("vnkit.lock"))
	for _, tm := range []team{mac, tm, newTeam(t, below("games/Sky"))} {
		tm.translate(map[string]string{"one": "un"})
		player := folder(t, skyGame("one"))
		run(t, "patch", "install", tm.patch("fr.vnpatch", "--game-dir", above), player)
		wantEqual(t, sourcesAt(t, player), []string{"un"})
	}
	testkit.WantText(t, exits(t, 2, tm.in("patch", "make", "-o", tm.path("assets/fr/a.vnpatch"))...).stderr, "assets folder")
}

func TestChangingAPatchedFileIsToldOfAndCanBeUndone(t *testing.T) {
	tm := newTeam(t, skyGame("one"))
	before, pac := testkit.ReadTree(t, tm.game), filepath.Join(tm.game, "Script.pac")
	run(t, "patch", "install", tm.patch("fr.vnpatch", "--pseudo"), tm.game)
	mod := folder(t, sample.Files{"new.ogg": {1}})
	wantEqual(t, run(t, "update", pac, mod, "-o", temp(t, "a.pac")).stderr, "")
	testkit.WantText(t, run(t, "update", pac, t.TempDir(), "-o", pac).stderr, "belongs to an installed patch")
	testkit.WantText(t, run(t, "update", pac, mod).stderr, "belongs to an installed patch")
	testkit.WantText(t, run(t, "patch", "status", tm.game).stdout, "delete that file first")
	remove(t, pac)
	run(t, "patch", "uninstall", tm.game)
	wantEqual(t, testkit.ReadTree(t, tm.game), before)
}

func TestPatchesStackOnTheCommandLine(t *testing.T) {
	game := folder(t, sample.Files{"a.wad": sample.WAD(sample.Files{"x": []byte("x"), "y": []byte("y")})})
	before, wad := testkit.ReadTree(t, game), filepath.Join(game, "a.wad")
	patchOf := func(name, x, y string) string {
		out, to := temp(t, name+".vnpatch"), folder(t, sample.Files{"a.wad": sample.WAD(sample.Files{"x": []byte(x), "y": []byte(y)})})
		run(t, "patch", "make", "--from", game, "--to", to, "-o", out)
		return out
	}

	run(t, "patch", "install", patchOf("one", "1", "y"), game)
	two := patchOf("two", "2", "2")
	testkit.WantText(t, fails(t, "patch", "install", two, game), "a.wad/x", `"one"`, "--winner")
	testkit.WantText(t, run(t, "patch", "install", two, game, "--winner", "installed").stderr, `the patch "one" hides 1 change: a.wad/x`)
	wantEqual(t, run(t, "cat", wad, "x").stdout+run(t, "cat", wad, "y").stdout, "12")
	run(t, "patch", "prefer", "two", game)

	testkit.WriteFile(t, wad, before["a.wad"])
	testkit.WantText(t, run(t, "patch", "status", game).stdout, "vnkit patch repair")
	run(t, "patch", "repair", game)
	wantEqual(t, run(t, "cat", wad, "x").stdout, "2")

	testkit.WriteFile(t, wad, "by hand")
	fails(t, "patch", "repair", game)
	testkit.WantText(t, run(t, "patch", "uninstall", game, "--json").stdout, "kept_originals")
	run(t, "patch", "restore", game)
	wantEqual(t, string(testkit.ReadFile(t, wad)), before["a.wad"])
}
