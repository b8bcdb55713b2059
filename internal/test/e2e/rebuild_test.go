package e2e

import (
	"os"
	"testing"
	"time"

	"github.com/vnkit/vnkit/internal/build"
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
