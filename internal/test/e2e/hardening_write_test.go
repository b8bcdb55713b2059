//go:build unix

package e2e

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/cli"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// writingCommands run in the folder that workshop makes.
var writingCommands = []string{
	"extract sky/Script.pac -o out/new",
	"extract sky/Script.pac -o mod --force",
	"pack mod -o out/a.wad",
	"update sky/Script.pac mod",
	"update sky/Script.pac mod -o out/a.pac",
	"text export sky -o out/a.xlsx",
	"text export sky -o work.po",
	"text import sky work.po -o out/new",
	"text import sky/Script.pac work.po -o out/a.pac",
	"disasm sky -o out/new",
	"asm a.vnasm -o out/a.bin",
	"image export a.tga -o out/a.png",
	"image export pictures.pak -o out/new",
	"image import a.tga a.png -o out/a.tga",
	"font show font.pak -o out/a.png",
	"font add font.pak go.ttf --chars ж -o font.pak",
	"init sky out/new --lang fr",
	"-C project preview ID -o out/a.png",
	"-C project export -o out/a.csv",
	"-C project import work.po",
	"-C project build --pseudo -o out/new",
	"-C project patch make --pseudo -o out/a.vnpatch",
	"-C behind sync",
	"patch make --from sky --to patched -o out/a.vnpatch",
	"patch install a.vnpatch sky",
	"patch uninstall patched",
}

// A workshop is the current folder, with input for every writing command.
type workshop struct {
	dir, id string
	files   map[string]string
}

func newWorkshop(t *testing.T) workshop {
	w := workshop{dir: folder(t, sample.Files{
		"sky/Script.pac": skyGame("one", "two")["Script.pac"], "patched/Script.pac": skyGame("one", "two")["Script.pac"],
		"later/Script.pac": skyGame("one", "three")["Script.pac"], "mod/a.bin": narration("other"), "out/kept": nil,
		"a.tga": sample.Texture(), "pictures.pak": sample.PAK(sample.Texture()), "font.pak": sample.FontPAK(), "go.ttf": goregular.TTF,
	})}

	t.Chdir(w.dir)
	for _, line := range []string{
		"init sky project --lang fr", "init later behind --lang fr", "-C project patch make --pseudo -o a.vnpatch", "patch install a.vnpatch patched",
		"disasm sky/Script.pac/a.bin -o a.vnasm", "image export a.tga -o a.png",
	} {
		run(t, strings.Fields(line)...)
	}

	testkit.Must(t, skyGame("one", "four").Write("later"))
	rows := translated(t, team{t, "sky", "project"}.rows(), map[string]string{"one": "un"})
	testkit.WriteFile(t, "work.po", testkit.ReadFile(t, catalogOf(t, "work.po", rows)))
	w.id, w.files = rows[0].ID, testkit.ReadTree(t, w.dir)
	return w
}

func (w workshop) args(line string) []string {
	return strings.Fields(strings.Replace(line, "ID", w.id, 1))
}

// changes lists the files that differ, and what is left over. A project's
// caches do not count, as they check themselves.
func (w workshop) changes(t *testing.T) (changed []string) {
	now := testkit.ReadTree(t, w.dir)
	for name, content := range now {
		if old, ok := w.files[name]; (!ok || old != content) && !strings.Contains(name, "/.vnkit/") {
			changed = append(changed, name)
		}
	}

	for name := range maps.Keys(w.files) {
		if _, ok := now[name]; !ok {
			changed = append(changed, name)
		}
	}

	w.walk(t, func(path string, d fs.DirEntry) error {
		if inner, err := os.ReadDir(path); err == nil && len(inner) == 0 && !strings.Contains(path, "/.vnkit/") || strings.HasPrefix(d.Name(), safefile.TempPrefix) {
			changed = append(changed, "left over: "+path)
		}
		return nil
	})
	slices.Sort(changed)
	return changed
}

func (w workshop) walk(t *testing.T, visit func(path string, d fs.DirEntry) error) {
	testkit.Must(t, filepath.WalkDir(w.dir, func(path string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return visit(path, d)
	}))
}

func (w workshop) reset(t *testing.T) {
	entries, err := os.ReadDir(w.dir)
	testkit.Must(t, err)
	for _, entry := range entries {
		remove(t, entry.Name())
	}
	for name, content := range w.files {
		testkit.WriteFile(t, name, content)
	}
}

// wantRefusal requires a command to fail for a reason, and to change nothing.
func (w workshop) wantRefusal(t *testing.T, line string, command *exec.Cmd, reason string) {
	t.Helper()
	out, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != 1 || !bytes.Contains(out, []byte(reason)) || bytes.Contains(out, []byte(safefile.TempPrefix)) {
		t.Errorf("%s: %v, and want %q:\n%s", line, command.ProcessState, reason, out)
	}
	if changed := w.changes(t); changed != nil {
		t.Errorf("%s changed %q", line, changed)
		w.reset(t)
	}
}

// limited returns vnkit as a process under a limit of the shell's ulimit.
func limited(t *testing.T, limit string, args ...string) *exec.Cmd {
	command := process(t, args...)
	command.Path, command.Args = "/bin/sh", append([]string{"sh", "-c", "ulimit " + limit + ` && exec "$@"`, "sh"}, command.Args...)
	return command
}

func TestWritingToAFullDisk(t *testing.T) {
	w := newWorkshop(t)
	for _, line := range writingCommands {
		w.wantRefusal(t, line, limited(t, "-f 0", w.args(line)...), "file too large")
	}
}

func TestWritingToAReadOnlyFolder(t *testing.T) {
	w := newWorkshop(t)
	permit := func(folders, files fs.FileMode) {
		w.walk(t, func(path string, d fs.DirEntry) error {
			if d.IsDir() {
				return os.Chmod(path, folders)
			}
			return os.Chmod(path, files)
		})
	}

	program := process(t).Path
	var user *syscall.Credential
	if os.Getuid() == 0 { // whom no permission stops
		const nobody = 65534
		program, user = tempFile(t, "vnkit", testkit.ReadFile(t, program)), &syscall.Credential{Uid: nobody, Gid: nobody}
		for _, path := range []string{program, filepath.Dir(program), filepath.Dir(w.dir)} {
			testkit.Must(t, os.Chmod(path, 0o755))
		}
	}

	permit(0o555, 0o444)
	defer permit(0o755, 0o644)
	for _, line := range writingCommands {
		command := process(t, w.args(line)...)
		command.Path, command.SysProcAttr = program, &syscall.SysProcAttr{Credential: user}
		reason := "permission denied"
		if strings.HasPrefix(line, "patch install") {
			reason = "cannot be written"
		}
		w.wantRefusal(t, line, command, reason)
	}
}

// A fuse is a context that is cancelled once it has been asked so many times.
type fuse struct {
	context.Context
	cancel func()
	left   atomic.Int64
}

func (f *fuse) Err() error {
	if f.left.Add(-1) < 0 {
		f.cancel()
	}
	return f.Context.Err()
}

// A command does all of its work or none, whenever Ctrl-C comes, and all of it
// if nobody reads what it prints.
func TestWritingIsInterruptedOrUnheard(t *testing.T) {
	w := newWorkshop(t)
	r, closed, err := os.Pipe()
	testkit.Must(t, err)
	defer closed.Close()

	r.Close()
	for _, line := range writingCommands {
		for n := int64(0); ; n += 1 + n/2 {
			f := new(fuse)
			f.Context, f.cancel = context.WithCancel(t.Context())
			f.left.Store(n)
			var messages bytes.Buffer
			if cli.Run(f, w.args(line), io.Discard, &messages) == 0 {
				break
			}
			if changed := w.changes(t); changed != nil || !strings.Contains(messages.String(), "interrupted") || f.left.Load() >= 0 {
				t.Errorf("%s, interrupted at step %d, changed %q and said: %s", line, n, changed, &messages)
				break
			}
		}

		whole := w.changes(t)
		w.reset(t)
		command := process(t, w.args(line)...)
		command.Stdout, command.Stderr = closed, closed
		_ = command.Run()
		if changed := w.changes(t); whole == nil || !slices.Equal(changed, whole) || !command.ProcessState.Exited() {
			t.Errorf("%s into a closed pipe: %v, and changed %q in place of %q", line, command.ProcessState, changed, whole)
		}
		w.reset(t)
	}
}

func TestRepeatedCtrlCLeavesNothing(t *testing.T) {
	source, out := tempFile(t, "big", ""), t.TempDir()
	testkit.Must(t, os.Truncate(source, 3e9))
	command := process(t, "pack", filepath.Dir(source), "-o", filepath.Join(out, "a.wad"))
	testkit.Must(t, command.Start())
	for tries := 0; tries < 10_000; tries++ {
		if begun, _ := os.ReadDir(out); len(begun) > 0 {
			break
		}
		time.Sleep(time.Millisecond)
	}

	for range 20 {
		_ = command.Process.Signal(os.Interrupt) // it may have ended
		time.Sleep(50 * time.Microsecond)
	}

	_ = command.Wait()
	left, err := os.ReadDir(out)
	testkit.Must(t, err)
	wantEqual(t, len(left), 0)
}

func TestFailedExportLeavesNoCopyOfEarlierWork(t *testing.T) {
	game, out := folder(t, skyGame(strings.Repeat("long ", 1000))), tempFile(t, "a.po", "earlier work")
	said, _ := limited(t, "-f 1", "text", "export", game, "-o", out).CombinedOutput()
	testkit.WantText(t, string(said), "file too large")
	wantEqual(t, testkit.ReadTree(t, filepath.Dir(out)), map[string]string{"a.po": "earlier work"})
}
