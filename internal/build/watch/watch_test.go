package watch

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/base/filelock"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/build/release"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// A desk has a game of one line, and a watch of its project that goes on only when the test says so.
type desk struct {
	*testing.T
	*watcher
	game, catalog, blank string
	rounds               []Round
	paused, resumed      chan struct{}
}

func newDesk(t *testing.T) *desk {
	t.Parallel()
	quiet := task.Task{Context: t.Context()}.Quiet()
	d := &desk{T: t, game: t.TempDir(), paused: make(chan struct{}), resumed: make(chan struct{})}
	d.watcher = &watcher{t: quiet, Options: Options{Dir: t.TempDir()}}
	d.Report = func(r Round) { d.rounds = append(d.rounds, r) }

	script := new(sample.Unit).Call(0x177, "Bell", 0, 0, 0, 0)
	script.Say("", "Good morning.")
	archive := sample.PAC("baldr-sky-divex", sample.Files{"a.bin": script.If(0x3F, func() {}).Bytes()})
	testkit.Must(t, sample.Game{"Script.pac": archive}.Write(d.game))
	_, err := project.Init(quiet, d.game, d.Dir, project.InitOptions{Language: "fr"})
	testkit.Must(t, err)

	for name, text := range testkit.ReadTree(t, d.path("text")) {
		if strings.Contains(text, "Good morning.") {
			d.catalog, d.blank = d.path("text/"+name), text
		}
	}
	return d
}

func (d *desk) path(name string) string { return filepath.Join(d.Dir, name) }

// start returns before the watch first looks at the files.
func (d *desk) start() {
	d.pause = func(time.Duration) {
		select {
		case d.paused <- struct{}{}:
		case <-d.t.Done():
		}
		select {
		case <-d.resumed:
		case <-d.t.Done():
		}
	}

	go func() {
		defer close(d.paused)
		if err := d.run(); err != nil {
			d.Error(err)
		}
	}()
	d.Cleanup(func() {
		for range d.paused {
		}
	})
	if _, running := <-d.paused; !running {
		d.FailNow()
	}
}

// step lets the watch look at the files once.
func (d *desk) step() {
	d.resumed <- struct{}{}
	<-d.paused
}

// wantRounds lets the watch come to rest, and returns the last of the rounds since the call before.
func (d *desk) wantRounds(want int) (last Round) {
	d.Helper()
	for range 5 {
		for d.step(); !d.seen.settled(); d.step() {
			time.Sleep(glancePause)
		}
	}

	if len(d.rounds) != want {
		d.Fatalf("got the rounds %+v, want %d", d.rounds, want)
	}
	if want > 0 {
		last = d.rounds[want-1]
	}
	d.rounds = nil
	return last
}

func (d *desk) translated(target string) string {
	const source = "msgid \"Good morning.\"\nmsgstr "
	return strings.Replace(d.blank, source+`""`, source+`"`+target+`"`, 1)
}

func (d *desk) save(target string) { testkit.WriteFile(d, d.catalog, d.translated(target)) }

func (d *desk) archive() string { return string(testkit.ReadFile(d, d.game, "Script.pac")) }

func TestEachSaveReachesTheGame(t *testing.T) {
	d := newDesk(t)
	original := d.archive()
	d.save("Salut.")
	d.start()
	testkit.Must(t, d.wantRounds(1).Err)
	first := d.archive()

	// An editor may write another file, and rename that.
	testkit.WriteFile(t, d.catalog+".new", d.translated("Bonjour."))
	d.wantRounds(0)
	testkit.Must(t, os.Rename(d.catalog+".new", d.catalog))
	testkit.Must(t, d.wantRounds(1).Err)
	if first == original || d.archive() == first || d.archive() == original {
		t.Fatal("the game does not follow the saves")
	}

	for _, target := range []string{"S", "Sal", "Salut."} {
		d.save(target)
		d.step()
	}
	testkit.Must(t, d.wantRounds(1).Err)
	if d.archive() != first {
		t.Error("the game lacks the last save of a burst")
	}

	_, err := install.Uninstall(d.t, d.target.GameDir, d.target.Name)
	testkit.Must(t, err)
	if d.archive() != original {
		t.Error("the original is not back")
	}
}

func TestAnErrorLeavesTheLastGoodInstall(t *testing.T) {
	d := newDesk(t)
	original := d.archive()
	d.save("Salut.")
	d.start()
	d.wantRounds(1)
	good := testkit.ReadTree(t, d.game)

	settings := testkit.ReadFile(t, d.path("vnkit.toml"))
	testkit.WriteFile(t, d.path("vnkit.toml"), "languages = [")
	testkit.WantError(t, d.wantRounds(1).Err, "vnkit.toml")
	d.save(`Sa"lut.`)
	testkit.WriteFile(t, d.path("vnkit.toml"), settings)
	testkit.WantError(t, d.wantRounds(1).Err, ".po")
	if !maps.Equal(testkit.ReadTree(t, d.game), good) {
		t.Error("a failed round has changed the game")
	}

	d.save("")
	if r := d.wantRounds(1); !r.Removed || d.archive() != original {
		t.Errorf("the game keeps a translation that is gone: %+v", r)
	}
}

func TestASaveDuringARoundSetsOffAnother(t *testing.T) {
	d := newDesk(t)
	d.Begin = func() func() {
		d.Begin = nil
		return func() { d.save("Salut.") }
	}
	d.start()
	testkit.Must(t, d.wantRounds(2).Err)
}

func TestOnlyInputsSetOffARound(t *testing.T) {
	d := newDesk(t)
	testkit.WriteFile(t, d.path("Go.ttf"), goregular.TTF)
	testkit.WriteFile(t, d.path("vnkit.toml"), "font = \"Go.ttf\"\n"+string(testkit.ReadFile(t, d.path("vnkit.toml"))))
	d.save("Été.")
	d.start()
	testkit.Must(t, d.wantRounds(1).Err)
	testkit.WantText(t, string(testkit.ReadFile(t, d.path("letters/fr.tbl"))), "É")

	lock, err := filelock.Try(d.path(".vnkit/lock"), filelock.Exclusive)
	testkit.Must(t, err)
	lock.Release()

	for _, name := range []string{"notes.txt", "text/fr/a.po~", "assets/fr/a.png~", "text/fr/.#a.po", "text/de/a.po", "assets/fr/Thumbs.db", "build/fr/a", ".vnkit/a"} {
		testkit.WriteFile(t, d.path(name), "new")
	}
	d.wantRounds(0)

	for _, name := range []string{"Go.ttf", "letters/fr.tbl", "glossary/fr.csv", "assets/fr/a/b.png", "assets/_shared/c.png"} {
		testkit.WriteFile(t, d.path(name), "new")
		d.wantRounds(1)
		testkit.Must(t, os.Remove(d.path(name)))
		d.wantRounds(1)
	}
}

func TestWhatNoSaveMendsIsRefused(t *testing.T) {
	d := newDesk(t)
	_, err := Run(d.t, Options{Dir: d.Dir, Language: "de", GameDir: d.path("gone")})
	testkit.WantError(t, err, `no language "de"`, "the game is not at")
}

func TestSavesThatKeepTheSizeAndTimeOrLieBehindALinkAreSeen(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("this system tells only a file's size and time")
	}

	d := newDesk(t)
	d.save("Salut.")
	longAgo, elsewhere := time.Now().Add(-time.Hour), t.TempDir()
	testkit.Must(t, os.Chtimes(d.catalog, longAgo, longAgo))
	testkit.Must(t, os.MkdirAll(d.path("assets/fr"), 0o777))
	testkit.Must(t, os.Symlink(elsewhere, d.path("assets/fr/linked")))
	d.start()
	d.wantRounds(1)

	d.save("Merci.")
	testkit.Must(t, os.Chtimes(d.catalog, longAgo, longAgo))
	testkit.Must(t, d.wantRounds(1).Err)

	testkit.WriteFile(t, filepath.Join(elsewhere, "a.txt"), "new")
	testkit.Must(t, d.wantRounds(1).Err)
	testkit.Must(t, os.Symlink(d.path("assets/fr"), filepath.Join(elsewhere, "loop")))
	d.wantRounds(0)
}

// install puts the project into the game as it is now.
func (d *desk) install(name string) {
	testkit.Must(d, project.Use(d.t, d.Dir, project.Read, func(p *project.Project) error {
		_, _, err := release.Try(d.t, p, "fr", build.Options{}, name, "")
		return err
	}))
}

func TestAnEarlierTestInstallGoesWhenNothingDiffers(t *testing.T) {
	d := newDesk(t)
	original := d.archive()
	d.save("Salut.")
	d.install(filepath.Base(d.Dir))

	d.save("")
	d.start()
	if r := d.wantRounds(1); !r.Removed || d.archive() != original || d.isInstalled() {
		t.Errorf("the game keeps the earlier test: %+v", r)
	}
}

func TestTheTestWinsOverARelease(t *testing.T) {
	d := newDesk(t)
	d.save("Salut.")
	d.install("release")
	released := d.archive()

	d.save("Bonjour.")
	d.start()
	if r := d.wantRounds(1); r.Err != nil || len(r.Installed.Conflicts) != 1 || d.archive() == released {
		t.Fatalf("the game does not show the test: %+v", r)
	}

	d.save("")
	if r := d.wantRounds(1); !r.Removed || d.archive() != released {
		t.Errorf("the release is not back: %+v", r)
	}
}

func TestASaveOfTheLatestFileEndsAPause(t *testing.T) {
	d := newDesk(t)
	longAgo := time.Now().Add(-time.Hour)
	for i := range 2 * filesPerGlance {
		path := testkit.WriteFile(t, d.path(fmt.Sprintf("assets/fr/%d.txt", i)), "old")
		testkit.Must(t, os.Chtimes(path, longAgo, longAgo))
	}
	d.seen = look(project.InputsOf(d.Dir, "")...)

	d.save("Salut.")
	d.doze(24 * time.Hour)
	if !look(project.InputsOf(d.Dir, "")...).differFrom(d.seen) {
		t.Error("the pause has ended, but the save is not seen")
	}
}

func BenchmarkLookAt2000Files(b *testing.B) {
	files := map[string]string{}
	for i := range 2000 {
		files[fmt.Sprintf("script/e%04d.po", i)] = "text"
	}

	input := project.Input{Path: testkit.WriteTree(b, files), Extension: ".po"}
	for b.Loop() {
		look(input)
	}
}
