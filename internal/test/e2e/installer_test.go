//go:build linux

package e2e

import (
	"archive/zip"
	"bufio"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// unpack writes a zip's files, with their modes, to dir.
func unpack(t testing.TB, archive, dir string) {
	t.Helper()
	r, err := zip.OpenReader(archive)
	testkit.Must(t, err)
	defer r.Close()

	for _, f := range r.File {
		data, err := fs.ReadFile(r, f.Name)
		testkit.Must(t, err)
		testkit.Must(t, os.Chmod(testkit.WriteFile(t, filepath.Join(dir, f.Name), data), f.Mode()))
	}
}

// A player has a home folder, and a game that Steam does not know of yet.
type player struct {
	*testing.T
	installer, home, library, game string
}

func newPlayer(t *testing.T, installer string) player {
	p := player{T: t, installer: installer, home: t.TempDir(), library: temp(t, "My ゲーム disk")}
	p.game = filepath.Join(p.library, "steamapps", "common", "Baldr Sky")
	testkit.Must(t, skyGame("one").Write(p.game))
	return p
}

func (p player) command() *exec.Cmd {
	command := exec.CommandContext(p.Context(), p.installer)
	command.Env = append(os.Environ(), asProgram+"=1", "HOME="+p.home, "XDG_DATA_HOME=")
	return command
}

// types runs the installer, and requires an exit code and some words.
func (p player) types(answers string, code int, words ...string) {
	p.Helper()
	command := p.command()
	command.Stdin = strings.NewReader(answers)
	out, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != code {
		p.Fatalf("typing %q: %v, want exit %d\n%s", answers, err, code, out)
	}
	testkit.WantText(p, string(out), append(words, "Press Enter to close")...)
}

func (p player) sees(line string) {
	p.Helper()
	wantEqual(p, sourcesAt(p, filepath.Join(p.game, "Script.pac")), []string{line})
}

func TestInstaller(t *testing.T) {
	self, err := os.Executable()
	testkit.Must(t, err)
	original, archive, dir := folder(t, skyGame("one")), temp(t, "french-1.0.zip"), temp(t, "my downloads")
	run(t, "patch", "make", "--from", original, "--to", folder(t, skyGame("un")), "-o", archive, "--bundle", self)
	unpack(t, archive, dir)
	wantEqual(t, fileNames(t, dir), []string{"Install french", "Readme french.txt", "french.vnpatch"})
	testkit.WantText(t, string(testkit.ReadFile(t, dir, "Readme french.txt")), "french 1.0\r\n", `"./Install french"`)
	installer := filepath.Join(dir, "Install french")

	// beside puts the installer into a folder, with a patch that gives this game.
	beside := func(t *testing.T, dir, name string, game sample.Game) string {
		run(t, "patch", "make", "--from", original, "--to", folder(t, game), "-o", filepath.Join(dir, name))
		testkit.Must(t, os.Link(installer, filepath.Join(dir, "Install french")))
		return filepath.Join(dir, "Install french")
	}

	t.Run("in a second Steam library", func(t *testing.T) {
		p := newPlayer(t, installer)
		testkit.WriteFile(t, p.home+"/.steam/steam/steamapps/libraryfolders.vdf", fmt.Sprintf(`"libraryfolders" { "1" { "path" "%s" } }`, p.library))
		p.types("", 1, p.game, "no answer")
		p.types("\nwhat?\nq\n", 0, "Nothing was changed")
		wantEqual(t, testkit.ReadTree(t, p.game), testkit.ReadTree(t, original))
		p.types("I\r\n\r\n", 0, "1 file", "french 1.0 is installed")
		p.sees("un")
		testkit.Must(t, skyGame("one").Write(p.game))
		p.types("ｉ\n", 0, "partly", "Repair")
		p.sees("un")
		p.installer = beside(t, t.TempDir(), "french-1.1.vnpatch", skyGame("une"))
		p.types("i\n", 0, "from 1.0 to 1.1")
		p.sees("une")
		p.types("u\n", 0, "uninstalled")
		wantEqual(t, testkit.ReadTree(t, p.game), testkit.ReadTree(t, original))
	})
	t.Run("asks for the folder", func(t *testing.T) {
		p := newPlayer(t, installer)
		p.types(p.home+"/none\n"+p.home+"\n'"+p.game+"' \ni\n", 0, p.home+"/.local/share/Steam", "no such folder", "is not in "+p.home)
		p.sees("un")
		other := folder(t, skyGame("other"))
		p.types(p.game+"\nf\n"+other+"\ni\n", 1, "not the version")
	})
	t.Run("below the game, with a program", func(t *testing.T) {
		p, game := newPlayer(t, ""), skyGame("un")
		game["hook.dll"] = []byte("MZ")
		p.installer = beside(t, filepath.Join(p.game, "patch"), "hook.vnpatch", game)
		p.types("i\n", 1, "hook.dll", "no answer")
		p.types("i\nn\n", 0, "Nothing was changed")
		p.sees("one")
		wantAbsent(t, filepath.Join(p.game, "hook.dll"))
		p.types("i\ny\n", 0, "is installed")
		wantEqual(t, string(testkit.ReadFile(t, p.game, "hook.dll")), "MZ")
	})
	t.Run("in conflict with another patch", func(t *testing.T) {
		p, german := newPlayer(t, installer), temp(t, "german.vnpatch")
		run(t, "patch", "make", "--from", original, "--to", folder(t, skyGame("eins")), "-o", german)
		run(t, "patch", "install", german, p.game)
		p.types(p.game+"\ni\nq\n", 0, "both change Script.pac/a.bin", "Nothing was changed")
		p.sees("eins")
		p.types(p.game+"\ni\nt\n", 0, "is installed")
		p.sees("un")
	})
	t.Run("with two patches, one damaged, or none", func(t *testing.T) {
		dir := t.TempDir()
		p := newPlayer(t, beside(t, dir, "b.vnpatch", skyGame("bee")))
		damaged := testkit.WriteFile(t, filepath.Join(dir, "a.vnpatch"), "PK")
		p.types("1\n", 1, "did not work", damaged)
		p.types("2\n"+p.game+"\ni\n", 0)
		p.sees("bee")
		remove(t, damaged)
		remove(t, filepath.Join(dir, "b.vnpatch"))
		p.types("", 1, "Unpack the whole zip")
	})
	for _, c := range []struct{ name, answers, prompt string }{{"Ctrl-C at a question", "", "quits):"}, {"Ctrl-C at the end", "\n", "close."}} {
		t.Run(c.name, func(t *testing.T) {
			command := newPlayer(t, installer).command()
			in, err := command.StdinPipe()
			testkit.Must(t, err)
			out, err := command.StdoutPipe()
			testkit.Must(t, err)
			testkit.Must(t, command.Start())
			defer time.AfterFunc(time.Minute, func() { command.Process.Kill() }).Stop()

			fmt.Fprint(in, c.answers)
			words := bufio.NewScanner(out)
			for words.Split(bufio.ScanWords); words.Scan() && words.Text() != c.prompt; {
			}

			wantEqual(t, words.Text(), c.prompt)
			testkit.Must(t, command.Process.Signal(os.Interrupt))
			if err := command.Wait(); !command.ProcessState.Exited() {
				t.Errorf("the installer did not end by itself: %v", err)
			}
		})
	}
}

func TestLettersLastStepReachesThePlayer(t *testing.T) {
	t.Parallel()
	self, err := os.Executable()
	testkit.Must(t, err)
	tm := newTeam(t, skyGame("one"))
	tm.setFonts(testkit.DejaVu)
	tm.translate(map[string]string{"one": "été"})

	dir := temp(t, "downloads")
	unpack(t, tm.patch("french-1.0.zip", "--bundle", self), dir)
	testkit.WantText(t, string(testkit.ReadFile(t, dir, "Readme french.txt")), "4. One step is left", skyFont)

	p := newPlayer(t, filepath.Join(dir, "Install french"))
	p.types(p.game+"\ni\n\n", 0, "One step is left", skyFont+".ttf")
	p.types(p.game+"\nu\n\n", 0, "is uninstalled")
	wantAbsent(t, filepath.Join(p.game, skyFont+".ttf"))
}
