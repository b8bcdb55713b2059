package build_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func narration(lines ...string) string {
	unit := new(sample.Unit)
	for _, line := range lines {
		unit.Say("", line)
	}
	return string(unit.Bytes())
}

func (f *fixture) sharedPath(path string) string {
	return filepath.Join(f.dir, project.AssetsDir(project.Shared), path)
}

func (f *fixture) share(path, content string) { testkit.WriteFile(f, f.sharedPath(path), content) }

func (f *fixture) trySync() error {
	return project.Use(f.task(), f.dir, project.Write, func(p *project.Project) error {
		_, err := p.Sync(f.task(), project.SyncOptions{Force: true})
		return err
	})
}

// findings returns those of a whole check, one on each line.
func (f *fixture) findings() (text string) {
	testkit.Must(f, project.Use(f.task(), f.dir, project.Read, func(p *project.Project) error {
		findings, err := build.Check(f.task(), p, "en")
		for _, finding := range findings {
			text += fmt.Sprintln(finding)
		}
		return err
	}))
	return text
}

func TestAModsLinesAreTranslatedAndFollowItsEdits(t *testing.T) {
	f := newFixture(t, nil)
	f.translate("harbour.bin", morning, "Morning came.", catalog.Translated)
	f.share("Script.pac/harbour.bin", narration("鐘が鳴る。", morning))
	f.share("Script.pac/extra.bin", narration("新しい話。"))

	_, err := f.tryBuild(build.Options{})
	testkit.WantError(t, err, "the mod has changed the lines of extra.bin, harbour.bin")
	if remedy.Of(err) != remedy.Sync {
		t.Errorf("got the remedy %q", remedy.Of(err))
	}
	testkit.WantText(t, f.findings(), "assets/_shared/Script.pac/extra.bin:1: warning: it was added since the last sync")

	testkit.Must(t, f.trySync())
	f.translate("harbour.bin", "鐘が鳴る。", "A bell rings.", catalog.Translated)
	f.translate("extra.bin", "新しい話。", "Café", catalog.Translated)
	testkit.WantText(t, f.findings(), "text/en/extra.bin.po:")
	f.translate("extra.bin", "新しい話。", "A new tale.", catalog.Translated)

	f.share("Script.pac/extra.bin", narration("前置き。", "新しい話。"))
	testkit.WantText(t, f.findings(), "it has changed since the last sync")
	testkit.Must(t, f.trySync())
	if findings := f.findings(); findings != "" {
		t.Errorf("a synced mod has findings: %s", findings)
	}

	for archive, override := range map[string]bool{"Script.pac": false, "Update.pac": true} {
		f.build(build.Options{Override: override}, archive)
		entries := f.entries(archive)
		testkit.WantText(t, entries["harbour.bin"], "A bell rings.", "Morning came.")
		testkit.WantText(t, entries["extra.bin"], sample.ShiftJIS("前置き。"), "A new tale.")
	}
}

func TestRemovingAModBringsTheGamesLinesBack(t *testing.T) {
	f := newFixture(t, nil)
	f.translate("harbour.bin", morning, "Morning came.", catalog.Translated)
	f.share("Script.pac/harbour.bin", narration("鐘が鳴る。"))
	testkit.Must(t, f.trySync())

	testkit.Must(t, os.Remove(f.sharedPath("Script.pac/harbour.bin")))
	_, err := f.tryBuild(build.Options{})
	testkit.WantError(t, err, "the mod has changed the lines of harbour.bin")
	testkit.WantText(t, f.findings(), "it was removed since the last sync")

	testkit.Must(t, f.trySync())
	testkit.WantText(t, string(testkit.ReadFile(t, f.dir, "text/en/harbour.bin.po")), `msgstr "Morning came."`)
}

func TestABrokenModStopsASyncAndChangesNothing(t *testing.T) {
	f := newFixture(t, nil)
	before := string(testkit.ReadFile(t, f.dir, "vnkit.lock"))
	f.share("Script.pac/harbour.bin.vnasm", "no listing")

	testkit.WantError(t, f.trySync(), "assets/_shared/Script.pac/harbour.bin.vnasm")
	if string(testkit.ReadFile(t, f.dir, "vnkit.lock")) != before {
		t.Error("the lock was changed")
	}

	_, err := f.tryBuild(build.Options{})
	if err == nil || strings.Count(err.Error(), "harbour.bin.vnasm") != 1 {
		t.Errorf("got %v; want the listing's error, once", err)
	}
}

func TestANewScriptNeedsANewName(t *testing.T) {
	f := newFixture(t, nil)
	f.share("harbour.bin", narration("鐘が鳴る。"))
	testkit.WantError(t, f.trySync(), "assets/_shared/harbour.bin: there is a script of this name already", "Script.pac")
}

func TestALanguagesOwnAssetWinsOverASharedOne(t *testing.T) {
	f := newFixture(t, sample.Files{"Sound.pac": sample.PAC("baldr-sky-divex", sample.Files{"bell.ogg": []byte("ding"), "horn.ogg": []byte("toot")})})
	f.share("Sound.pac/bell.ogg", "shared bell")
	f.share("Sound.pac/horn.ogg", "shared horn")
	f.addAsset("Sound.pac/HORN.ogg", "own horn")
	f.share("Script.pac/harbour.bin", narration("鐘が鳴る。", "Shared only."))
	f.addAsset("Script.pac/harbour.bin", narration("Own only.", "鐘が鳴る。"))
	f.addAsset("Script.pac/extra.bin", narration("One.", "Two."))

	testkit.Must(t, f.trySync())
	f.translate("harbour.bin", "鐘が鳴る。", "A bell rings.", catalog.Translated)
	f.build(build.Options{}, "Script.pac", "Sound.pac")

	if sounds := f.entries("Sound.pac"); sounds["bell.ogg"] != "shared bell" || sounds["horn.ogg"] != "own horn" {
		t.Errorf("got %q", sounds)
	}
	if got := f.entries("Script.pac")["harbour.bin"]; got != narration("Own only.", "A bell rings.") {
		t.Errorf("got %q", got)
	}
	testkit.WantText(t, f.warnings, "assets/en/Script.pac/harbour.bin: it adds 1 line that no catalog has", "extra.bin: it adds 2 lines", "move it to the same place in assets/_shared")
}

func TestAnUpdateOutdatesTheMod(t *testing.T) {
	f := newFixture(t, nil)
	f.share("Script.pac/灯台.bin", narration("鐘が鳴る。"))
	f.share("Script.pac/harbour.bin", narration("霧。"))
	testkit.Must(t, f.trySync())

	testkit.Must(t, sample.NeXASUpdate().Write(filepath.Join(f.dir, "../game")))
	testkit.Must(t, os.Mkdir(f.sharedPath("Update.pac"), 0o777))
	testkit.Must(t, os.Rename(f.sharedPath("Script.pac/灯台.bin"), f.sharedPath("Update.pac/灯台.bin")))
	testkit.Must(t, f.trySync())

	_, err := f.tryBuild(build.Options{})
	testkit.WantError(t, err, "assets/_shared/Update.pac/灯台.bin: it would undo an update")
	if strings.Contains(err.Error(), "harbour.bin") {
		t.Errorf("a script that the update left alone is refused: %v", err)
	}
}
