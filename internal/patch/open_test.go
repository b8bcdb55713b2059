package patch

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

const fixtureGame = "testdata/v1/original"

// fixture2 makes the same of fixtureGame as the patch of format 1 does.
const fixture2 = "testdata/v2/patch.vnpatch"

func fixture(t testing.TB) []byte { return testkit.ReadFile(t, "testdata/v1/patch.vnpatch") }

func readBytes(data []byte) (*Patch, error) { return read(bytes.NewReader(data), int64(len(data))) }

func apply(t testing.TB, data []byte) (files, error) {
	p, err := readBytes(data)
	if err != nil {
		return nil, err
	}
	return buildAll(t, p, fixtureGame)
}

// fixtureParts returns the manifest and the deltas.
func fixtureParts(t testing.TB) (Manifest, []byte) { return partsOf(t, fixture(t)) }

func partsOf(t testing.TB, data []byte) (Manifest, []byte) {
	p, err := readBytes(data)
	testkit.Must(t, err)
	deltas, err := io.ReadAll(p.deltas)
	testkit.Must(t, err)
	return p.Manifest, deltas
}

func zipped(t testing.TB, manifest, deltas []byte) []byte {
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	for name, data := range (files{manifestMember: manifest, deltasMember: deltas}) {
		w, err := z.CreateHeader(&zip.FileHeader{Name: name})
		testkit.Must(t, err)
		_, _ = w.Write(data)
	}
	testkit.Must(t, z.Close())
	return out.Bytes()
}

func TestFormat1StillApplies(t *testing.T) {
	built, err := apply(t, fixture(t))
	testkit.Must(t, err)
	if len(built) != 5 {
		t.Fatalf("built %d files", len(built))
	}
	testkit.WantText(t, string(built["a.txt"]), "Bonjour")
	testkit.WantText(t, string(entriesOf(t, built["Update3.pac"])["\x82\xa0.bin"]), "a changed line.")
}

func TestDamageIsRefusedOrHarmless(t *testing.T) {
	whole := fixture(t)
	manifest, deltas := fixtureParts(t)
	want, _ := json.Marshal(manifest)
	for i := range whole {
		if _, err := readBytes(whole[:i]); err == nil {
			t.Fatalf("accepted the first %d bytes", i)
		}
		for _, bits := range []byte{1, 0xFF} {
			flipped := bytes.Clone(whole)
			flipped[i] ^= bits
			if p, err := readBytes(flipped); err == nil {
				got, _ := json.Marshal(p.Manifest)
				gotDeltas, _ := io.ReadAll(p.deltas)
				if !bytes.Equal(got, want) || !bytes.Equal(gotDeltas, deltas) {
					t.Fatalf("a flip at byte %d changed the patch unseen", i)
				}
			}
		}
	}
	_, err := Open(testkit.WriteFile(t, filepath.Join(t.TempDir(), "half"), whole[:len(whole)/2]))
	testkit.WantError(t, err, "half", "download it again")
}

func altered(t *testing.T, alter func(m *Manifest)) []byte {
	m, deltas := fixtureParts(t)
	alter(&m)
	text, err := json.Marshal(m)
	testkit.Must(t, err)
	return zipped(t, text, deltas)
}

func TestUnsafePathsAreRefused(t *testing.T) {
	for _, path := range []string{
		"", "/a", "../a", "a/../b", "./a", "a//b", "a/", `a\b`, "C:a", "a:stream", "nul", "x/COM1.txt", "con .x", "a.", "a /b",
		"VNKIT-~1/x", "GAME~1.EXE", ".vnkit-patches/x", "x/.VNKIT", ".vn\u200ckit", "a\x00", "a\x1b[2J", "a\u202eb",
		"A.TXT", "a.txt/b", "script.PAC", strings.Repeat("a/", 70) + "a",
	} {
		_, err := readBytes(altered(t, func(m *Manifest) { m.Needs = append(m.Needs, Need{Path: path, Hash: m.Needs[0].Hash}) }))
		if err == nil {
			t.Errorf("accepted %q", path)
		}
	}
}

func TestHostileManifests(t *testing.T) {
	// The fixture's files are a.txt, data.wad, Update.pac, Update3.pac and new.wad.
	loose := func(m *Manifest) *piece { return &m.Files[0].Recipe.Pieces[0] }
	wad := func(m *Manifest) *edit { return m.Files[1].Recipe.Edit }
	for _, c := range []struct {
		want  string
		alter func(m *Manifest)
	}{
		{"get a newer vnkit", func(m *Manifest) { m.Format = 3 }},
		{"control character", func(m *Manifest) { m.Name = "a\x1b[2J" }},
		{"changes no file", func(m *Manifest) { m.Files = nil }},
		{"straight down", func(m *Manifest) { m.Files[0].Path = "../a" }},
		{"SHA-256", func(m *Manifest) { m.Files[0].Before.SHA256 = "../x" }},
		{"64 GiB", func(m *Manifest) { m.Files[1].After.Size = 1 << 50 }},
		{"far larger", func(m *Manifest) { m.Files[1].Built = 1 << 30 }},
		{"no hash for", func(m *Manifest) { m.Files[0].Recipe.From = &source{File: "unlisted"} }},
		{"out of bounds", func(m *Manifest) { loose(m).Delta[0] = 1<<63 - 1 }},
		{"out of bounds", func(m *Manifest) { loose(m).Base[1] = 1 << 30 }},
		{"out of bounds", func(m *Manifest) { m.Files[0].Before = nil }},
		{"add up", func(m *Manifest) { loose(m).Size-- }},
		{"does not name", func(m *Manifest) { m.Files[1].Before = nil }},
		{"cannot exist", func(m *Manifest) { wad(m).Delete = []int{-1} }},
		{"nesting", func(m *Manifest) {
			for range 20 {
				m.Files[1].Recipe = recipe{Edit: &edit{Replace: []entry{{recipe: m.Files[1].Recipe}}}}
			}
		}},
		// Only the game shows these to be wrong.
		{"promises", func(m *Manifest) { wad(m).Replace[0].Index = 999 }},
		{"promises", func(m *Manifest) { loose(m).Base[0] = 1 << 20 }},
		{"promises", func(m *Manifest) { loose(m).Size--; m.Files[0].After.Size-- }},
		{"promises", func(m *Manifest) { m.Files[0].After.SHA256 = m.Needs[0].SHA256 }},
		{"promises", func(m *Manifest) { wad(m).Add = append(wad(m).Add, entry{Name: "extra"}) }},
		{"names an entry twice", func(m *Manifest) {
			for range 2000 {
				wad(m).Add = append(wad(m).Add, entry{Name: "x", Size: 99, recipe: recipe{From: &source{File: "a.txt"}, Pieces: []piece{{Size: 99, Base: span{0, 99}}}}})
			}
		}},
	} {
		_, err := apply(t, altered(t, c.alter))
		testkit.WantError(t, err, c.want)
	}
}

func TestFormat2StillApplies(t *testing.T) {
	want, err := apply(t, fixture(t))
	testkit.Must(t, err)
	built, err := apply(t, testkit.ReadFile(t, fixture2))
	testkit.Must(t, err)
	wantFiles(t, built, want)
}

func TestWrongManifestsOfFormat2(t *testing.T) {
	wad := func(m *Manifest) *edit {
		return m.Files[slices.IndexFunc(m.Files, func(f File) bool { return f.Path == "data.wad" })].Recipe.Edit
	}
	other := strings.Repeat("0", 64)
	for want, alter := range map[string]func(m *Manifest){
		"lacks the SHA-256":     func(m *Manifest) { wad(m).Replace[1].Before = "" },
		"names an entry twice":  func(m *Manifest) { wad(m).Replace[1].Name = strings.ToUpper(wad(m).Replace[0].Name) },
		"another format":        func(m *Manifest) { wad(m).Delete = []int{0} },
		"members of a PAK":      func(m *Manifest) { wad(m).Replace[0].Edit.Replace = nil },
		"neither a PNG":         func(m *Manifest) { m.Picture = []byte("<svg>") },
		"limit of 64 KiB":       func(m *Manifest) { m.Notes = strings.Repeat("x", 65<<10) },
		"control character":     func(m *Manifest) { m.Words = map[string]string{"install": "\x1b[2J"} },
		"d/scene is not the":    func(m *Manifest) { wad(m).Replace[1].Before = other },
		"it has no d/elsewhere": func(m *Manifest) { wad(m).Replace[1].Name = "d/elsewhere" },
		"promises":              func(m *Manifest) { wad(m).Replace[1].After = other },
		"that it promises":      func(m *Manifest) { wad(m).Replace[0].Edit.Replace[0].Edit.Replace[0].After = other },
	} {
		m, deltas := partsOf(t, testkit.ReadFile(t, fixture2))
		alter(&m)
		text, err := json.Marshal(m)
		testkit.Must(t, err)
		_, err = apply(t, zipped(t, text, deltas))
		testkit.WantError(t, err, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(fixture(f))
	f.Add(testkit.ReadFile(f, fixture2))
	f.Fuzz(func(t *testing.T, data []byte) { _, _ = apply(t, data) })
}

// FuzzManifest gets past the checksums, which stop most of FuzzRead's input.
func FuzzManifest(f *testing.F) {
	m, deltas := fixtureParts(f)
	text, _ := json.Marshal(m)
	f.Add(text, deltas)
	m, deltas = partsOf(f, testkit.ReadFile(f, fixture2))
	text, _ = json.Marshal(m)
	f.Add(text, deltas)
	f.Fuzz(func(t *testing.T, manifest, deltas []byte) {
		built, _ := apply(t, zipped(t, manifest, deltas))
		for path := range built {
			if !filepath.IsLocal(path) {
				t.Errorf("built %q", path)
			}
		}
	})
}
