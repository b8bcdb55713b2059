package e2e

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/build/release"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/patch"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func gameWithUpdate() sample.Game {
	game := skyGame("朝だ。")
	game["Update3.pac"] = skyPAC(sample.Files{"b.bin": narration("夜だ。")})
	return game
}

func TestArchiveThatPlayersLack(t *testing.T) {
	// installsWithoutIt makes a patch, and puts it into a game that has no Update3.pac.
	installsWithoutIt := func(tm team, flags ...string) release.Release {
		tm.Helper()
		made := decode[release.Release](tm, tm.run(append([]string{"patch", "make", "--json", "-o", temp(tm, "fr.vnpatch")}, flags...)...).stdout)
		plain := folder(tm, skyGame("朝だ。"))
		run(tm, "patch", "install", made.Path, plain)
		testkit.WantText(tm, run(tm, "grep", "Matin", plain).stdout, "Matin.")
		wantEqual(tm, made.Requires, []string{"Script.pac"})
		return made
	}

	tm := team{t, folder(t, gameWithUpdate()), temp(t, "project")}
	testkit.WantText(t, run(t, "init", tm.game, tm.dir, "--lang", "fr").stdout, "Update3.pac may be an update of the game, or somebody's mod")
	tm.translate(map[string]string{"朝だ。": "Matin.", "夜だ。": "Nuit."})
	testkit.WantText(t, tm.run("patch", "make", "-o", temp(t, "fr.vnpatch")).stdout, "What players must have:\n  Script.pac, Update3.pac")

	testkit.WantText(t, tm.fails("patch", "make", "-o", temp(t, "fr.vnpatch"), "--optional", "Update4.pac"), `"Update4.pac" cannot be optional`)
	wantEqual(t, installsWithoutIt(tm, "--optional", "update3.PAC").Optional, []string{"Update3.pac"})
	tm.set(`optional = ["Update3.pac"]`)
	wantEqual(t, installsWithoutIt(tm).Optional, []string{"Update3.pac"})
	installsWithoutIt(tm, "--override")

	tm.edit("vnkit.toml", `optional = ["Update3.pac"]`, `leave_out = ["Update3.pac"]`)
	testkit.WantText(t, tm.fails("build", "-o", temp(t, "build")), "leaves out Update3.pac", "vnkit sync")
	tm.run("sync")
	wantEqual(t, tm.targets(), []string{"朝だ。=Matin."})
	wantEqual(t, len(installsWithoutIt(tm).Optional), 0)
	installsWithoutIt(tm, "--override")

	fresh := newTeam(t, gameWithUpdate(), "--leave-out", "Update3.pac")
	fresh.run("sync")
	wantEqual(t, len(fresh.rows()), 1)
	testkit.WantText(t, fails(t, "init", tm.game, temp(t, "other"), "--lang", "fr", "--leave-out", "Updat3.pac"), `no archive "Updat3.pac"`)
}

func TestWhatTheInstallerShows(t *testing.T) {
	tm := newTeam(t, skyGame("朝だ。"))
	tm.translate(map[string]string{"朝だ。": "Matin."})
	const words = "installer/fr.po"
	shown := func(flags ...string) patch.Presentation {
		file := temp(t, "fr.vnpatch")
		tm.run(append([]string{"patch", "make", "-o", file}, flags...)...)
		made, err := patch.Open(file)
		testkit.Must(t, err)
		defer made.Close()
		return made.Presentation
	}

	// A sync adds the phrases that the file lacks, and a changed one becomes a draft.
	tm.write(words, "msgctxt \"install\"\nmsgid \"Install\"\nmsgstr \"Installer\"\n\nmsgctxt \"repair\"\nmsgid \"Mend\"\nmsgstr \"Réparer\"\n")
	tm.run("sync")
	wantEqual(t, shown().Words, map[string]string{"install": "Installer"})

	tm.write("all.txt", "For all")
	tm.write("fr.txt", "\ufeffUn\r\nDeux\r\n")
	tm.edit("vnkit.toml", `# notes = "notes.txt"`, `notes = "all.txt"`)
	tm.write("vnkit.toml", tm.read("vnkit.toml")+"[language.fr.patch]\nnotes = \"fr.txt\"\n")
	wantEqual(t, shown().Notes, "Un\nDeux")
	wantEqual(t, shown("--notes", tm.path("all.txt")).Notes, "For all")

	tm.edit(words, "msgid \"Prefer {name}\"\nmsgstr \"\"", "msgid \"Prefer {name}\"\nmsgstr \"Préférer {nom}\"")
	drawing := tempFile(t, "cover.png", `<svg xmlns="http://www.w3.org/2000/svg"/>`)
	testkit.WantText(t, tm.fails("patch", "make", "-o", temp(t, "fr.vnpatch"), "--picture", drawing, "--notes", "none.txt"),
		"save it as a PNG or JPEG", "the patch's notes", words+":", "has [{nom}] where the source has [{name}]")

	remove(t, tm.path(words))
	tm.run("sync")
	out, err := exec.Command(testkit.Program(t, "msgfmt"), "-o", filepath.Join(t.TempDir(), "fr.mo"), tm.path(words)).CombinedOutput()
	if err != nil || !strings.Contains(tm.read(words), "Uninstall") {
		t.Errorf("msgfmt: %v\n%s", err, out)
	}
}
