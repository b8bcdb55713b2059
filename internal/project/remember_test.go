package project

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// What is made from the settings as they were read must not pass for that of newer ones.
func TestSettingsKeyKnowsOfASaveAfterTheReading(t *testing.T) {
	f := newFixture(t, scenes{"a": {"Hello"}})
	game := f.open().Config.Game
	testkit.WriteFile(t, filepath.Join(f.dir, ownProfile), `extends = "`+game+`"`)
	f.replace(configName, `"`+game+`"`, `"`+ownProfile+`"`)

	for _, name := range []string{configName, ownProfile, lockName} {
		opened := f.open()
		testkit.WriteFile(t, filepath.Join(f.dir, name), f.read(name)+"\n")
		if opened.SettingsKey("fr") == f.open().SettingsKey("fr") {
			t.Errorf("the key does not show that %s was saved after it was read", name)
		}
	}
}

func TestSettingsKeyLooksIntoALinkedFolder(t *testing.T) {
	f, outside := newFixture(t, scenes{"a": {"Hello"}}), t.TempDir()
	if err := os.Symlink(outside, filepath.Join(f.dir, "linked")); err != nil {
		t.Skip(err)
	}

	p := f.open()
	p.Config.Table = "linked"
	testkit.WriteFile(t, filepath.Join(outside, "0001.glyphs"), "one")
	before := p.SettingsKey("fr")
	testkit.WriteFile(t, filepath.Join(outside, "0001.glyphs"), "two")
	if p.SettingsKey("fr") == before {
		t.Error("an edited member left the key as it was")
	}
}
