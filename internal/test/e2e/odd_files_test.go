package e2e

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestMixedPACShrinksWhatCanAndTellsOfTheRest(t *testing.T) {
	t.Parallel()
	noise := make([]byte, 500)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	out := temp(t, "Update3.pac")
	files := sample.Files{"empty.dat": nil, "noise.bin": noise, "noise.ogg": noise, "small.dat": make([]byte, 30)}
	told := run(t, "pack", folder(t, files), "-o", out, "--game", "baldr-sky-divex").stderr
	testkit.WantText(t, told, "1 entry", `"noise.bin"`, "zbspac")

	data := testkit.ReadFile(t, out)
	archive, err := pac.NewReader(bytes.NewReader(data), int64(len(data)))
	testkit.Must(t, err)
	for _, f := range archive.Files() {
		// The engine inflates by the name, whatever the sizes are.
		if f.Name == "small.dat" && f.StoredSize >= f.Size || f.Name == "noise.bin" && data[f.Offset] != 0x78 {
			t.Errorf("%s has %d bytes, stored in %d", f.Name, f.Size, f.StoredSize)
		}
	}
}

func TestScriptWithAUTF8NameIsFoundWithAHint(t *testing.T) {
	t.Parallel()
	out := temp(t, "Script.pac")
	run(t, "pack", folder(t, sample.Files{"灯台の朝.bin": narration("Hello")}), "-o", out, "--game", "baldr-sky-divex", "--name-encoding", "utf-8")
	testkit.WantText(t, run(t, "verify", out).stdout, "1 script")
	for _, args := range [][]string{{"ls", out}, {"verify", out}, {"diff", out, out}, {"text", "export", out, "-o", temp(t, "a.po")}} {
		testkit.WantText(t, run(t, args...).stderr, "look like UTF-8", "--name-encoding")
	}
}

func TestTextPAKCutInItsLastString(t *testing.T) {
	t.Parallel()
	member := func(text string) string { return "\xFF\xFE" + strings.Repeat(text+"\x00", 9) + "\x00\x00" }
	whole := testkit.PAK(member("a"), member("b"), member("c"))
	wantEqual(t, run(t, "verify", tempFile(t, "a.pak", whole)).stderr, "")
	for _, lost := range []int{8, 9, len(member("c")) - 1, len(member("c"))} {
		cut := tempFile(t, "a.pak", whole[:len(whole)-lost])
		testkit.WantText(t, run(t, "verify", cut).stderr, "cut short")
		testkit.WantText(t, run(t, "text", "export", cut, "-o", temp(t, "a.po"), "--game", "dr1").stderr, "cut short")
	}
}

func TestScriptsPastALimitNameIt(t *testing.T) {
	t.Parallel()
	code := bytes.Repeat([]byte{0x70, 0x3A}, limits.Items+1)
	header, _ := binary.Append(nil, binary.LittleEndian, []int32{1, 12, int32(12 + len(code))})
	testkit.WantText(t, fails(t, "disasm", tempFile(t, "long.lin", slices.Concat(header, code))), "limit of 4000000 instructions")

	dir := folder(t, sample.Files{"a.bin": narration("Hello"), "big.bin": nil})
	big := filepath.Join(dir, "big.bin")
	testkit.Must(t, os.Truncate(big, limits.Script+1))
	testkit.WantText(t, run(t, "text", "export", dir, "-o", temp(t, "a.po")).stderr, "left out", "big.bin", "32 MiB")
	testkit.WantText(t, run(t, "verify", dir).stderr, "big.bin", "32 MiB")
	testkit.WantText(t, fails(t, "info", big), "32 MiB")
}

func TestSourcesStoredWithoutTheUserAreaKeepTheirTranslations(t *testing.T) {
	t.Parallel()
	// A code with no character is stored as version 1 stored one of the user area.
	script := narration("Love\uE000", "Plain")
	unassigned := bytes.Replace(script, []byte("Love\xF0"), []byte("Love\x85"), 1)
	tm := newTeam(t, sample.Game{"Script.pac": skyPAC(sample.Files{"a.bin": unassigned})})
	tm.translate(map[string]string{"Love\uFFFD": "Amour"})

	testkit.Must(t, skyGame("Love\uE000", "Plain").Write(tm.game))
	testkit.WantText(t, tm.run("sync", "--json").stdout, `"kept": 1`, `"fuzzy": 0`)
	testkit.WantText(t, tm.read("text/fr/a.bin.po"), "\uE000", "Amour")
}

func TestPatchMakeClearsWhatKilledRunsLeft(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("Hello"))
	tm.write(".vnkit/build-123456/Script.pac", "left by version 1")
	tm.write(".vnkit/.vnkit-tmp-KILLED/Script.pac", "left")
	tm.write(".vnkit/.vnkit-tmp-KILLED.lock", "")
	tm.run("patch", "make", "--pseudo", "-o", temp(t, "a.vnpatch"))
	for name := range testkit.ReadTree(t, tm.path(".vnkit")) {
		if strings.Contains(name, "KILLED") || strings.HasPrefix(name, "build-123456") {
			t.Errorf("%s is left", name)
		}
	}
}
