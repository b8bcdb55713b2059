package project

import (
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func nexasGame(archive, profile, script string, lines ...string) sample.Game {
	unit := new(sample.Unit).Call(0x177, "Bell", 0, 0, 0, 0)
	for _, line := range lines {
		unit.Say("", line)
	}
	return sample.Game{archive: sample.PAC(profile, sample.Files{script: unit.If(0x3F, func() {}).Bytes()})}
}

func written(t *testing.T, game sample.Game) string {
	dir := t.TempDir()
	testkit.Must(t, game.Write(dir))
	return dir
}

// startFrom replaces the fixture's project by one of another game.
func (f *fixture) startFrom(game sample.Game) {
	f.Helper()
	f.gameDir, f.dir = written(f.T, game), f.TempDir()
	_, err := Init(f.task, f.gameDir, f.dir, InitOptions{Language: "fr"})
	testkit.Must(f, err)
}

func TestAnotherGameIsRefused(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One"}})
	f.startFrom(nexasGame("Script.pac", "baldr-sky-divex", "a.bin", "one", "two"))
	f.translate("one", "un")
	before := f.read(lockName)

	for name, other := range map[string]sample.Game{"another engine": sample.Danganronpa(), "the same engine": sample.NeXAS()} {
		t.Log(name)
		dir := written(t, other)
		testkit.WantError(t, f.open().Locate(f.task, dir), "another game")

		p := f.open()
		testkit.Must(t, p.SetGameDir(dir))
		_, err := p.Sync(f.task, SyncOptions{})
		testkit.WantError(t, err, "another game")
	}
	if f.read(lockName) != before || GameDirOf(f.dir) != f.gameDir {
		t.Error("a refused game has changed the project")
	}

	p := f.open()
	testkit.Must(t, p.SetGameDir(written(t, sample.NeXAS())))
	_, err := p.Sync(f.task, SyncOptions{Force: true})
	testkit.Must(t, err)
}

func TestSyncAsksBeforeItDropsMuch(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One", "Two"}})
	f.translate("One", "Un")
	refuse := SyncOptions{Consent: func(error) bool { return false }}

	f.installGame(scenes{"a": {"Zero", "One", "Two"}})
	_, err := f.open().Sync(f.task, refuse)
	testkit.Must(t, err)

	before := f.read(lockName)
	f.installGame(scenes{"a": {"Zero", "Two"}})
	_, err = f.open().Sync(f.task, refuse)
	testkit.WantError(t, err, "1 of 1 translation")
	if remedy.Of(err) != remedy.AcceptLoss || f.read(lockName) != before {
		t.Errorf("the refusal has the remedy %q, or has changed the lock", remedy.Of(err))
	}

	// With nobody to ask, it goes on.
	if counts := f.syncTo(scenes{"a": {"Zero", "Two"}}); counts.Obsolete != 1 {
		t.Errorf("got %+v", counts)
	}
}

func TestCheckReportsAnUpdateThatHidesAScript(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One"}})
	f.startFrom(nexasGame("Script.pac", "baldr-sky-divex", "a.bin", "one"))
	testkit.Must(t, nexasGame("Update2.pac", "baldr-sky-divex", "A.bin", "newer").Write(f.gameDir))

	findings, err := f.open().Check(f.task, "fr")
	testkit.Must(t, err)
	if len(findings) != 1 || findings[0].Remedy != remedy.Sync {
		t.Fatalf("got %+v", findings)
	}
	testkit.WantText(t, findings[0].Message, "Update2.pac", "hide the translation of 1 script, such as A.bin")
}

func TestPathsStartAtTheGamesOwnFolder(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One"}})
	for _, c := range []struct{ archive, program, wantFolder, wantPath string }{
		{"Games/Sky/Script.pac", "Games/Other/other.exe", "Games/Sky", "Script.pac"},
		{"Sky/data/Script.pac", "Sky/sky.exe", "Sky", "data/Script.pac"},
		{"data/Script.pac", "sky.exe", ".", "data/Script.pac"},
	} {
		game := nexasGame(c.archive, "baldr-sky-divex", "a.bin", "one")
		game[c.program] = []byte("MZ")
		f.startFrom(game)

		p := f.open()
		if p.GameDir() != filepath.Join(f.gameDir, c.wantFolder) || p.Lock.Files[0].Path != c.wantPath {
			t.Errorf("%s is taken as %s in %s", c.archive, p.Lock.Files[0].Path, p.GameDir())
		}
	}
}
