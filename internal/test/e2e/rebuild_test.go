package e2e

import (
	"bytes"
	"io"
	"os"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/cli"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// rebuild builds into out, which must then be as a first build would make it.
// It returns the scripts that were redone, and the compressed entries that were stored.
func (tm team) rebuild(out string, flags ...string) (redone, stored int) {
	tm.Helper()
	steps, past := tm.path(".vnkit/steps/fr"), time.Unix(1e9, 0)
	entries, _ := os.ReadDir(steps)
	for _, entry := range entries {
		testkit.Must(tm, os.Chtimes(steps+"/"+entry.Name(), past, past))
	}

	result := decode[build.Result](tm, tm.run(append([]string{"build", "-o", out, "--json"}, flags...)...).stdout)
	fresh := temp(tm, "fresh")
	first := decode[build.Result](tm, tm.clone().run(append([]string{"build", "-o", fresh, "--json", "--game-dir", tm.game}, flags...)...).stdout)
	wantEqual(tm, testkit.ReadTree(tm, out), testkit.ReadTree(tm, fresh))
	first.Redone, first.Reused, first.Notes = result.Redone, result.Reused, result.Notes
	wantEqual(tm, result, first)
	entries, _ = os.ReadDir(steps)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.ModTime().After(past) {
			stored++
		}
	}
	return result.Redone, stored
}

func TestBuildRedoesOnlyWhatAnEditTouches(t *testing.T) {
	t.Parallel()
	tm, out := newTeam(t, sample.NeXAS()), temp(t, "out")
	want := func(scripts, compressed int) {
		t.Helper()
		redone, stored := tm.rebuild(out)
		wantEqual(t, []int{redone, stored}, []int{scripts, compressed})
	}

	tm.translate(map[string]string{"港で待つ": "Attendre", "霧の港に、朝が来た。": "Le jour vient sur le port", "ミナ": "Mina"})
	want(3, 2)
	want(0, 0)
	tm.translate(map[string]string{"港で待つ": "Patienter"})
	want(1, 1)
	tm.translate(map[string]string{"ミナ": "Nina"}) // who speaks in two of the three
	want(2, 2)
	tm.edit("vnkit.toml", "# width = 48", "width = 12")
	want(3, 2)
	for name, content := range testkit.ReadTree(t, tm.path(".vnkit/steps")) {
		tm.write(".vnkit/steps/"+name, content[:len(content)-1])
	}

	out = temp(t, "elsewhere")
	want(3, 2)
	wantEqual(t, len(fileNames(t, tm.path(".vnkit/steps/fr"))), 2)
}

func TestBuildDoesNotReuseAnotherCompression(t *testing.T) {
	t.Parallel()
	game := sample.NeXAS()
	lzss := temp(t, "Update7.pac")
	run(t, "pack", folder(t, sample.Files{"kept.txt": {1}}), "--layout", "tail", "--compression", "lzss", "-o", lzss)
	game["Update7.pac"] = testkit.ReadFile(t, lzss)
	tm := newTeam(t, game)
	tm.translate(map[string]string{"港で待つ": "Attendre"})
	tm.rebuild(temp(t, "out"))
	for _, flags := range [][]string{{"--override"}, {"--best"}} {
		redone, stored := tm.rebuild(temp(t, "out"), flags...)
		wantEqual(t, []int{redone, stored}, []int{0, 1})
	}
}

func TestBuildFollowsAChangedMod(t *testing.T) {
	t.Parallel()
	tm, out := newTeam(t, skyGame("one", "two")), temp(t, "out")
	tm.translate(map[string]string{"two": "deux"})
	for _, first := range []string{"new", "newer"} {
		tm.write("assets/fr/Script.pac/a.bin", string(new(sample.Unit).Say("", first).Say("", "one").Say("", "two").Bytes()))
		redone, _ := tm.rebuild(out)
		again, _ := tm.rebuild(out)
		wantEqual(t, []int{redone, again}, []int{1, 0})
		wantEqual(t, sourcesAt(t, out+"/Script.pac"), []string{first, "one", "deux"})
	}
}

// A check takes what it can from the one before, and must still say what a first one would.
func TestCheckFollowsEveryInput(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one two", "three", "one two"))
	tm.translate(map[string]string{"one two": "un deux", "three": "trois"})

	findings := func(tm team) string {
		var stdout bytes.Buffer
		cli.Run(t.Context(), []string{"-C", tm.dir, "check", "--json"}, &stdout, io.Discard)
		return stdout.String()
	}

	const catalog = "text/fr/a.bin.po"
	earlier := findings(tm)
	for _, change := range []func(){
		func() { tm.edit(catalog, "un deux", "un DEUX") },
		func() { tm.edit(catalog, "trois", "troié") },
		func() { tm.write("glossary/fr.csv", "source,target\nthree,drei\n") },
		func() { tm.edit("vnkit.toml", "# width = 48", "width = 3") },
		func() { tm.run("set", "font", testkit.WriteFile(t, tm.path("own.ttf"), goregular.TTF)) },
		func() { tm.edit(catalog, "troié", "troiب") },
	} {
		change()
		now := findings(tm)
		if now == earlier {
			t.Fatalf("a change made no difference to %s", now)
		}

		wantEqual(t, findings(tm), now)
		testkit.Must(t, os.RemoveAll(tm.path(".vnkit/steps")))
		wantEqual(t, findings(tm), now)
		earlier = now
	}
}
