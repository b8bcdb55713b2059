package install

import (
	"bytes"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/patch"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/vfs"
)

// contents describes a game by the nested paths of its innermost files.
var contents = files{
	"data.wad/a": "a", "data.wad/b": "b", "data.wad/spare": "spare",
	"data.wad/menu.pak/0000": "zero", "data.wad/menu.pak/0001": "one", "data.wad/menu.pak/0002": "two",
	"Script.pac/x": "x", "Script.pac/y": "y", "Script.pac/z": "z", "readme": "readme",
}

func plus(base files, changes ...files) files {
	sum := maps.Clone(base)
	for _, c := range changes {
		maps.Copy(sum, c)
	}
	return sum
}

// packed turns nested paths into the files on disk.
func packed(t testing.TB, game files) files {
	disk, archives := files{}, map[string]sample.Files{}
	var members [][]byte
	for _, nested := range slices.Sorted(maps.Keys(game)) {
		file, entry, inArchive := strings.Cut(nested, "/")
		if !inArchive {
			disk[file] = game[nested]
			continue
		}
		if archives[file] == nil {
			archives[file] = sample.Files{}
		}

		if path.Dir(entry) == "menu.pak" {
			members = append(members, []byte(game[nested]))
			archives[file]["menu.pak"] = sample.PAK(members...)
		} else {
			archives[file][entry] = []byte(game[nested])
		}
	}

	for file, entries := range archives {
		if path.Ext(file) == ".wad" {
			disk[file] = string(sample.WAD(entries))
			continue
		}

		var out bytes.Buffer
		w := pac.NewWriter(&out, pac.Header{Layout: pac.Front})
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			w.Add(binio.MemoryFile(name, entries[name]))
		}
		testkit.Must(t, w.Close())
		disk[file] = out.String()
	}
	return disk
}

// unpacked is the reverse of packed, for a folder.
func unpacked(t testing.TB, dir string) files {
	root, err := vfs.Open(dir, vfs.Options{})
	testkit.Must(t, err)
	defer root.Close()

	game, listing := files{}, vfs.Walk(root.File)
	testkit.Must(t, listing.Damage)
	for _, f := range listing.Files {
		data, err := f.Bytes()
		testkit.Must(t, err)
		game[strings.TrimSuffix(f.PathFrom(root.File), f.Extension())] = strings.TrimRight(string(data), "\x00")
	}
	return game
}

func changing(t testing.TB, name string, changes files) string {
	return patchFile(t, name, packed(t, contents), packed(t, plus(contents, changes)))
}

func statusOf(t testing.TB, dir string) Report {
	t.Helper()
	report, err := Status(quiet(t), dir)
	testkit.Must(t, err)
	return report
}

func allFilesAreLarge(t testing.TB) {
	usual := hashedWhole
	t.Cleanup(func() { hashedWhole = usual })
	hashedWhole = 0
}

// versions holds two of each of three patches. Only C's second is in conflict, with A's first.
var versions = map[string][2]files{
	"A": {{"data.wad/a": "A1", "data.wad/menu.pak/0000": "A1 is a good deal longer", "Update.pac/x": "A1"}, {"data.wad/menu.pak/0000": "A2", "Update.pac/x": "A2", "added": "A2"}},
	"B": {{"data.wad/menu.pak/0001": "B1", "Update.pac/y": "B1"}, {"data.wad/b": "B2", "Update.pac/y": "B2", "Update.pac/new": "B2"}},
	"C": {{"readme": "C1", "Script.pac/z": "C1", "data.wad/new": "C1"}, {"data.wad/a": "C2", "data.wad/menu.pak/0002": "C2"}},
}

func TestGameIsAlwaysTheOriginalsPlusThePatches(t *testing.T) {
	made := map[string]string{}
	for name, both := range versions {
		for i, changes := range both {
			file := filepath.Join(t.TempDir(), "p")
			from, to := testkit.WriteTree(t, packed(t, contents)), testkit.WriteTree(t, packed(t, plus(contents, changes)))
			_, err := patch.Make(quiet(t), from, to, file, patch.MakeOptions{Name: name, Version: strconv.Itoa(i)})
			testkit.Must(t, err)
			made[name+strconv.Itoa(i)] = file
		}
	}

	for seed := range uint64(6) {
		t.Run(strconv.Itoa(int(seed)), func(t *testing.T) {
			if seed%2 == 1 {
				allFilesAreLarge(t)
			}
			playAtRandom(t, rand.New(rand.NewPCG(seed, 1)), made)
		})
	}
}

func playAtRandom(t *testing.T, random *rand.Rand, made map[string]string) {
	originals := maps.Clone(contents)
	dir := testkit.WriteTree(t, packed(t, originals))
	installed := map[string]string{}
	for round := range 30 {
		name, version := string("ABC"[random.IntN(3)]), strconv.Itoa(random.IntN(2))
		wanted := maps.Clone(installed)
		var command func() error
		switch choice := random.IntN(6); {
		case choice == 0:
			// The store replaces a file, or merely puts it back.
			file := []string{"data.wad", "Script.pac"}[random.IntN(2)]
			if random.IntN(3) > 0 {
				originals[file+"/spare"] = "update " + strconv.Itoa(round)
			}
			testkit.WriteFile(t, filepath.Join(dir, file), packed(t, originals)[file])
			command = func() error { return commands["repair"](quiet(t), dir) }
		case choice <= 2 && installed[name] != "":
			delete(wanted, name)
			command = func() error { _, err := Uninstall(quiet(t), dir, name); return err }
		default:
			wanted[name] = version
			winner := []Winner{NewWins, InstalledWins}[random.IntN(2)]
			command = func() error { _, err := installWith(t, dir, made[name+version], winner); return err }
		}

		// A command that can change nothing from some point on is as good as killed.
		var err error
		last := random.IntN(70)
		killed := failing(func(n int) bool { return n > last }, func() { err = command() })
		if killed {
			err = commands["repair"](quiet(t), dir)
		}
		testkit.Must(t, err)

		expected, now := originals, map[string]string{}
		for _, p := range statusOf(t, dir).Patches {
			want(t, p.State, Patched)
			i, _ := strconv.Atoi(p.Version)
			expected, now[p.Name] = plus(expected, versions[p.Name][i]), p.Version
		}
		if !killed || !maps.Equal(now, installed) {
			want(t, now, wanted)
		}
		want(t, unpacked(t, dir), expected)
		installed = now
	}

	testkit.Must(t, tryUninstall(t, dir))
	want(t, gameFiles(t, dir), packed(t, originals))
}

func TestConflictsAreNamedAndChosen(t *testing.T) {
	dir := testkit.WriteTree(t, packed(t, contents))
	a, b := files{"data.wad/menu.pak/0001": "A", "data.wad/a": "same", "Script.pac/x": "A"}, files{"data.wad/menu.pak/0001": "B", "data.wad/a": "same", "Update.pac/x": "B"}
	testkit.Must(t, tryInstall(t, dir, changing(t, "A", a)))

	second := changing(t, "B", b)
	conflicts, _ := errors.AsType[Conflicts](tryInstall(t, dir, second))
	want(t, conflicts, Conflicts{{"data.wad/menu.pak/0001", "B", "A"}, {"Update.pac/x", "B", "A"}})

	done, err := installWith(t, dir, second, InstalledWins)
	testkit.Must(t, err)
	want(t, done.Hidden, []Hidden{{Entry: "data.wad/menu.pak/0001", Patch: "A"}, {Entry: "Update.pac/x", Patch: "A"}})
	testkit.Must(t, tryInstall(t, dir, second)) // The player is not asked twice.
	want(t, unpacked(t, dir), plus(contents, a))

	_, err = Prefer(quiet(t), dir, "b")
	testkit.Must(t, err)
	want(t, unpacked(t, dir), plus(contents, b))
}

func TestOtherModsAreSeen(t *testing.T) {
	mods := files{"Update.pac/y": "theirs", "Update2.pac/x": "theirs"}
	game := packed(t, plus(contents, mods))
	dir := testkit.WriteTree(t, game)
	testkit.Must(t, tryInstall(t, dir, changing(t, "p", files{"Update.pac/x": "ours", "Update.pac/y": "ours", "Update.pac/z": "ours"})))
	want(t, unpacked(t, dir), plus(contents, mods, files{"Update.pac/x": "ours", "Update.pac/z": "ours"}))
	want(t, statusOf(t, dir).Patches[0].Hidden, []Hidden{{Entry: "Update.pac/y", Archive: "Update.pac"}, {Entry: "Update.pac/x", Archive: "Update2.pac"}})

	testkit.Must(t, tryUninstall(t, dir))
	wantExactly(t, dir, game)
}

func TestOptionalPartGoesInOnceItsArchiveIsThere(t *testing.T) {
	extra, changes := files{"Extra.pac/e": "e", "Extra.pac/f": "f"}, files{"Extra.pac/e": "E", "Update.pac/f": "F", "Update.pac/x": "X"}
	file, from := filepath.Join(t.TempDir(), "p"), testkit.WriteTree(t, packed(t, plus(contents, extra)))
	made, err := patch.Make(quiet(t), from, testkit.WriteTree(t, packed(t, plus(contents, extra, changes))), file, patch.MakeOptions{Name: "p", Optional: []string{"extra.pac"}})
	testkit.Must(t, err)
	want(t, [][]string{made.Requires, made.Optional}, [][]string{{"Script.pac"}, {"Extra.pac"}})

	dir := testkit.WriteTree(t, packed(t, contents))
	done, err := installWith(t, dir, file, "")
	testkit.Must(t, err)
	want(t, done.Skipped, []string{"Extra.pac"})
	want(t, unpacked(t, dir), with(contents, "Update.pac/x", "X"))
	want(t, stateOf(t, dir), Patched)

	testkit.WriteFile(t, filepath.Join(dir, "Extra.pac"), packed(t, extra)["Extra.pac"])
	want(t, statusOf(t, dir).Patches[0].Repairable, true)
	testkit.Must(t, commands["repair"](quiet(t), dir))
	want(t, unpacked(t, dir), plus(contents, extra, changes))
}

func TestUpdateOfATouchedEntryLeavesOnlyThatPatchOut(t *testing.T) {
	dir := testkit.WriteTree(t, packed(t, contents))
	testkit.Must(t, tryInstall(t, dir, changing(t, "A", files{"data.wad/menu.pak/0000": "A"})))
	testkit.Must(t, tryInstall(t, dir, changing(t, "B", files{"data.wad/menu.pak/0001": "B"})))

	updated := with(contents, "data.wad/menu.pak/0000", "from the store")
	testkit.WriteFile(t, filepath.Join(dir, "data.wad"), packed(t, updated)["data.wad"])
	report := statusOf(t, dir)
	want(t, []any{report.State, report.Patches[0].Repairable, report.Patches[1].Repairable}, []any{Updated, false, true})

	done, err := Repair(quiet(t), dir)
	testkit.Must(t, err)
	want(t, []any{done.Unfit, len(done.KeptOriginals)}, []any{[]string{"A"}, 1})
	want(t, unpacked(t, dir), with(updated, "data.wad/menu.pak/0001", "B"))

	removed, err := Uninstall(quiet(t), dir, "A")
	testkit.Must(t, err)
	want(t, removed.StillPatched, nil)
}

// A meter adds up the bytes of the stages that read and do not write.
type meter struct {
	task.Observer
	read atomic.Int64
}

func (m *meter) Begin(label string, total int64) {
	if !strings.HasPrefix(label, "patching") {
		m.read.Add(total)
	}
}

func TestLargeArchiveIsReadOnlyInDoubt(t *testing.T) {
	game := with(contents, "data.wad/bulk", strings.Repeat("bulk", 2<<20))
	dir := testkit.WriteTree(t, packed(t, game))
	p, err := patch.Open(changing(t, "p", files{"data.wad/a": "A"}))
	testkit.Must(t, err)
	defer p.Close()

	m := &meter{Observer: quiet(t)}
	metered := task.Task{Context: t.Context(), Observer: m}
	_, err = Install(metered, dir, p, Options{})
	_, statusErr := Status(metered, dir)
	testkit.Must(t, errors.Join(err, statusErr))
	want(t, m.read.Load(), 2) // That is the entry, before and after.

	// A copy of the game has other dates, and is still ours.
	wad := filepath.Join(dir, "data.wad")
	testkit.Must(t, os.Chtimes(wad, time.Time{}, time.Unix(1e9, 0)))
	want(t, stateOf(t, dir), Patched)

	// This edit lies between the samples.
	edited := testkit.ReadFile(t, wad)
	edited[200<<10]++
	testkit.WriteFile(t, wad, string(edited))
	removed, err := Uninstall(quiet(t), dir, "")
	testkit.Must(t, err)
	want(t, removed.Left, []string{"data.wad"})
	want(t, statusOf(t, dir).KeptOriginals, removed.KeptOriginals)

	back, err := Restore(quiet(t), dir, removed.KeptOriginals[0].ID)
	testkit.Must(t, err)
	want(t, maps.Equal(gameFiles(t, dir), packed(t, game)) && bytes.Equal(testkit.ReadFile(t, back.Replaced[0]), edited), true)
}

func TestLostCopyStopsOnlyWhatNeedsIt(t *testing.T) {
	dir, a := testkit.WriteTree(t, packed(t, contents)), changing(t, "A", files{"data.wad/a": "A"})
	testkit.Must(t, tryInstall(t, dir, a))
	testkit.Must(t, os.RemoveAll(filepath.Join(dir, copiesDir)))
	want(t, stateOf(t, dir), Patched)

	b := changing(t, "B", files{"data.wad/b": "B"})
	testkit.WantError(t, tryInstall(t, dir, b), `no sound copy of the patch "A"`)
	testkit.Must(t, errors.Join(tryInstall(t, dir, a), tryInstall(t, dir, b), os.RemoveAll(filepath.Join(dir, copiesDir)), tryUninstall(t, dir)))
	wantExactly(t, dir, packed(t, contents))
}

func TestPatchOfFormat1Stacks(t *testing.T) {
	game := testkit.ReadTree(t, "../patch/testdata/v1/original")
	dir := testkit.WriteTree(t, game)
	testkit.Must(t, tryInstall(t, dir, patchFile(t, "mod", game, plus(game, packed(t, files{"Update3.pac/mod": "mod"})))))
	testkit.Must(t, tryInstall(t, dir, "../patch/testdata/v1/patch.vnpatch"))
	testkit.WantText(t, unpacked(t, dir)["Update3.pac/あ"], "a changed line.")
	want(t, unpacked(t, dir)["Update3.pac/mod"], "mod")

	testkit.Must(t, tryUninstall(t, dir))
	wantExactly(t, dir, game)
}

// The fixtures are a game with the first versions of A and B, and one in which
// B's install was cut off. They must never be made anew.
func TestVersion2StillOpens(t *testing.T) {
	for name, state := range map[string]State{"installed": Patched, "cut-off": Partly} {
		dir := testkit.WriteTree(t, testkit.ReadTree(t, filepath.Join("testdata", "v2", name)))
		want(t, stateOf(t, dir), state)
		testkit.Must(t, finishEarlierWork(t, dir))
		want(t, unpacked(t, dir), plus(contents, versions["A"][0], versions["B"][0]))

		_, err := Uninstall(quiet(t), dir, "A")
		testkit.Must(t, err)
		want(t, unpacked(t, dir), plus(contents, versions["B"][0]))
		testkit.Must(t, tryUninstall(t, dir))
		wantExactly(t, dir, packed(t, contents))
	}
}

func TestUninstallTellsOfAFileThatWasEditedWhilePatched(t *testing.T) {
	dir := testkit.WriteTree(t, packed(t, contents))
	testkit.Must(t, tryInstall(t, dir, changing(t, "A", files{"data.wad/menu.pak/0000": "A"})))

	edited := plus(contents, files{"data.wad/menu.pak/0000": "A", "data.wad/mine": "by hand"})
	testkit.WriteFile(t, filepath.Join(dir, "data.wad"), packed(t, edited)["data.wad"])
	testkit.Must(t, tryInstall(t, dir, changing(t, "B", files{"data.wad/menu.pak/0001": "B"})))

	done, err := Uninstall(quiet(t), dir, "")
	testkit.Must(t, err)
	want(t, done.StillPatched, []string{"data.wad"})
	want(t, unpacked(t, dir), edited)

	_, err = Restore(quiet(t), dir)
	testkit.Must(t, err)
	want(t, unpacked(t, dir), contents)
}
