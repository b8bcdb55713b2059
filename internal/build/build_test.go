package build_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// These are lines of sample.NeXAS.
const (
	morning = "霧の港に、朝が来た。"   // in harbour.bin
	oil     = "「油が切れていただけだ」" // in 灯台.bin
	lamp    = "古いランプ"        // in Items.dat
)

// A fixture is a project on a sample game. It observes its own builds.
type fixture struct {
	*testing.T
	dir, out string
	mutex    sync.Mutex
	warnings string
}

func (f *fixture) Begin(string, int64) {}
func (f *fixture) Advance(int64)       {}

func (f *fixture) Warn(err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.warnings += err.Error() + "\n"
}

func (f *fixture) task() task.Task { return task.Task{Context: f.Context(), Observer: f} }

// newFixture starts a project on sample.NeXAS with more files in its folder.
func newFixture(t *testing.T, more sample.Files) *fixture {
	t.Parallel()
	root := t.TempDir()
	f := &fixture{T: t, dir: filepath.Join(root, "project"), out: filepath.Join(root, "out")}

	game := sample.NeXAS()
	maps.Copy(game, more)
	testkit.Must(t, game.Write(filepath.Join(root, "game")))

	_, err := project.Init(f.task(), filepath.Join(root, "game"), f.dir, project.InitOptions{Language: "en"})
	testkit.Must(t, err)
	return f
}

func (f *fixture) translate(script, source, target string, state catalog.State) {
	f.Helper()
	path := filepath.Join(f.dir, project.CatalogName("en", script))
	rows, err := catalog.Read(path)
	testkit.Must(f, err)

	i := slices.IndexFunc(rows, func(row catalog.Row) bool { return row.Source == source })
	if i < 0 {
		f.Fatalf("%s has no line %q", script, source)
	}
	rows[i].Target, rows[i].State = target, state

	data, err := catalog.Encode(path, rows, "en")
	testkit.Must(f, err)
	testkit.WriteFile(f, path, data)
}

func (f *fixture) addAsset(path, content string) {
	testkit.WriteFile(f, filepath.Join(f.dir, project.AssetsDir("en"), path), content)
}

func (f *fixture) tryBuild(o build.Options) (result build.Result, err error) {
	err = project.Use(f.task(), f.dir, project.Read, func(p *project.Project) (err error) {
		result, err = build.Run(f.task(), p, "en", f.out, o)
		return err
	})
	return result, err
}

// build runs a build that must leave exactly these files in the output folder.
func (f *fixture) build(o build.Options, files ...string) build.Result {
	f.Helper()
	result, err := f.tryBuild(o)
	testkit.Must(f, err)

	onDisk := slices.Sorted(maps.Keys(testkit.ReadTree(f, f.out)))
	if !slices.Equal(result.Files, files) || !slices.Equal(onDisk, files) {
		f.Fatalf("the build reports %q and left %q; want %q", result.Files, onDisk, files)
	}
	return result
}

// entries returns the contents of a built archive by name.
func (f *fixture) entries(archive string) map[string]string {
	f.Helper()
	data := string(testkit.ReadFile(f, f.out, archive))
	reader, err := pac.NewReader(strings.NewReader(data), int64(len(data)))
	testkit.Must(f, err)

	entries := map[string]string{}
	for _, file := range reader.Files() {
		content, err := binio.ReadFile(file)
		testkit.Must(f, err)
		entries[file.Name] = string(content)
	}
	return entries
}

func TestTranslatedLinesShipAndFuzzyOnesDoNot(t *testing.T) {
	f := newFixture(t, nil)
	f.translate("harbour.bin", morning, "Morning came.", catalog.Translated)
	f.translate("harbour.bin", "港で待つ", "Wait here", catalog.Fuzzy)

	result := f.build(build.Options{}, "Script.pac")
	if result.Lines != 1 || result.Scripts != 1 || result.Fuzzy != 1 {
		t.Errorf("got %+v; want one line in one script, and one fuzzy", result)
	}

	script := f.entries("Script.pac")["harbour.bin"]
	testkit.WantText(t, script, "Morning came.", sample.ShiftJIS("港で待つ"))
	if strings.Contains(script, "Wait here") {
		t.Error("the fuzzy line was shipped")
	}
}

func TestAnErrorOfCheckStopsTheBuild(t *testing.T) {
	f := newFixture(t, nil)
	f.translate("Items.dat", lamp, "Old Lamp", catalog.Translated)
	f.translate("harbour.bin", morning, "Café", catalog.Translated)
	f.translate("灯台.bin", oil, "Olé", catalog.Translated)

	_, err := f.tryBuild(build.Options{})
	testkit.WantError(t, err, "harbour.bin.po:", "灯台.bin.po:", "nothing was built, because of 2 errors")
	if _, err := os.Stat(f.out); !os.IsNotExist(err) {
		t.Errorf("the output folder was made: %v", err)
	}
}

func TestOneEditRedoesOneScript(t *testing.T) {
	f := newFixture(t, nil)
	f.translate("Items.dat", lamp, "Old Lamp", catalog.Translated)
	f.translate("harbour.bin", morning, "Morning came.", catalog.Translated)
	f.build(build.Options{}, "Config.pac", "Script.pac")

	f.translate("harbour.bin", morning, "Day broke.", catalog.Translated)
	result := f.build(build.Options{}, "Config.pac", "Script.pac")
	if result.Redone != 1 || result.Lines != 2 || !slices.Equal(result.Reused, []string{"Config.pac"}) {
		t.Errorf("got %+v; want one script redone, two lines, and Config.pac reused", result)
	}
	testkit.WantText(t, f.entries("Script.pac")["harbour.bin"], "Day broke.")
}

func TestAnOverrideIsNamedToWin(t *testing.T) {
	for name, more := range map[string]sample.Files{"Update.pac": nil, "Update2.pac": sample.NeXASUpdate()} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, more)
			f.translate("harbour.bin", morning, "Morning came.", catalog.Translated)
			f.build(build.Options{Override: true}, name)

			entries := f.entries(name)
			testkit.WantText(t, entries["harbour.bin"], "Morning came.")
			if len(entries) != 1 {
				t.Errorf("the override has %d entries; want only the changed one", len(entries))
			}
		})
	}
}

func TestAnOverrideWhoseNameIsTaken(t *testing.T) {
	f := newFixture(t, nil)
	f.translate("harbour.bin", morning, "Morning came.", catalog.Translated)
	settings := filepath.Join(f.dir, "vnkit.toml")
	testkit.WriteFile(t, settings, "leave_out = [\"update.pac\"]\n"+string(testkit.ReadFile(t, settings)))
	f.build(build.Options{Override: true}, "Update.pac")
	testkit.WantText(t, fmt.Sprint(f.warnings), "which the project leaves out")

	f.addAsset("Update.pac", string(sample.PAC("baldr-sky-divex", sample.Files{"bell.ogg": []byte("ding")})))
	_, err := f.tryBuild(build.Options{Override: true})
	testkit.WantError(t, err, "the override needs that name")
}

func TestAssetsReplaceAndAdd(t *testing.T) {
	f := newFixture(t, sample.Files{"Sound.pac": sample.PAC("baldr-sky-divex", sample.Files{"bell.ogg": []byte("ding"), "horn.ogg": []byte("toot")})})
	f.addAsset("Sound.pac/bell.ogg", "dong")
	f.addAsset("Sound.pac/gull.ogg", "squawk")
	f.addAsset("readme.txt", "Hello")

	if result := f.build(build.Options{}, "Sound.pac", "readme.txt"); result.Assets != 3 || !slices.Contains(result.Notes, "new to Sound.pac: gull.ogg") {
		t.Errorf("got %d assets and the notes %q", result.Assets, result.Notes)
	}
	want := map[string]string{"bell.ogg": "dong", "gull.ogg": "squawk", "horn.ogg": "toot"}
	if got := f.entries("Sound.pac"); !maps.Equal(got, want) {
		t.Errorf("got %q; want %q", got, want)
	}

	f.addAsset("Sounds.pac/bell.ogg", "dong")
	_, err := f.tryBuild(build.Options{})
	testkit.WantError(t, err, "the game has no archive Sounds.pac")
}

func TestTranslationsFollowAModdedScript(t *testing.T) {
	f := newFixture(t, nil)
	f.translate("harbour.bin", morning, "Morning came.", catalog.Translated)
	f.translate("harbour.bin", "港で待つ", "Wait here", catalog.Translated)
	f.addAsset("Script.pac/harbour.bin", string(new(sample.Unit).Say("", "A new first line.").Say("", morning).Bytes()))

	f.build(build.Options{}, "Script.pac")
	testkit.WantText(t, f.entries("Script.pac")["harbour.bin"], "A new first line.", "Morning came.")
	testkit.WantText(t, f.warnings, "harbour.bin: it lacks the source of 1 translation")
}

func TestOnlyOurOwnStaleOutputsAreRemoved(t *testing.T) {
	f := newFixture(t, nil)
	f.translate("harbour.bin", morning, "Morning came.", catalog.Translated)
	f.build(build.Options{}, "Script.pac")
	f.build(build.Options{Override: true}, "Update.pac")

	// Once somebody has changed an output, it is theirs.
	testkit.WriteFile(t, filepath.Join(f.out, "Update.pac"), "changed by hand")
	_, err := f.tryBuild(build.Options{})
	testkit.Must(t, err)
	testkit.WantText(t, string(testkit.ReadFile(t, f.out, "Update.pac")), "changed by hand")
	testkit.WantText(t, f.warnings, "Update.pac is no part of this build")
}

func TestCheckTellsWhatAnAssetKeepsOutOfTheGame(t *testing.T) {
	f := newFixture(t, nil)
	f.translate("harbour.bin", "港で待つ", "Wait here", catalog.Translated)
	f.addAsset("Script.pac/harbour.bin", string(new(sample.Unit).Say("", morning).Bytes()))

	testkit.Must(t, project.Use(f.task(), f.dir, project.Read, func(p *project.Project) error {
		findings, err := build.Check(f.task(), p, "en")
		if len(findings) != 1 {
			t.Fatalf("got the findings %v, and %v", findings, err)
		}

		testkit.WantText(t, findings[0].File+": "+findings[0].Message, "assets/en/Script.pac/harbour.bin: it lacks the source of 1 translation")
		return err
	}))
}
