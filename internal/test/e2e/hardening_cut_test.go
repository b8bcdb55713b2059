package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/cli"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// The packages under format cut their own files. These are the rest.
func TestCutFiles(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one", "deux \"", "三"))
	tm.translate(map[string]string{"one": "un"})
	patch, patched, out := tm.patch("a.vnpatch"), folder(t, skyGame("one", "deux \"", "三")), t.TempDir()
	run(t, "patch", "install", patch, patched)
	type cut struct {
		file  string
		whole bool // whether nothing but white space may be missing
		args  []string
	}

	cuts := []cut{
		{patch, true, []string{"patch", "install", patch, patched}},
		{filepath.Join(patched, ".vnkit-patches/installed.json"), true, []string{"patch", "status", patched}},
		{tm.path("vnkit.lock"), true, tm.in("status")},
		{tm.path("vnkit.toml"), false, tm.in("status")},
		{tm.path("text/fr/a.bin.po"), false, tm.in("check")},
	}

	for name, whole := range map[string]bool{"a.po": false, "a.csv": false, "a.json": true, "a.xlsx": true} {
		file := filepath.Join(out, name)
		tm.run("export", "-o", file)
		cuts = append(cuts, cut{file, whole, tm.in("import", "-n", file)})
	}

	listings, err := filepath.Glob("../../tool/listing/testdata/v1/*.vnasm")
	testkit.Must(t, err)
	for _, listing := range listings {
		file := tempFile(t, filepath.Base(listing), testkit.ReadFile(t, listing))
		// The output is refused last, which spares the disk.
		cuts = append(cuts, cut{file, false, []string{"asm", file, "-o", filepath.Join(file, "a.bin")}})
	}

	tga, png, font := tempFile(t, "a.tga", sample.Texture()), temp(t, "a.png"), tempFile(t, "font.pak", sample.FontPAK())
	run(t, "image", "export", tga, "-o", png)
	cuts = append(cuts, cut{png, true, []string{"image", "import", tga, png, "-o", temp(t, "b.tga")}}, cut{font, false, []string{"font", "show", font}})
	for _, c := range cuts {
		data := testkit.ReadFile(t, c.file)
		for n := len(data) - 1; n >= 0; n -= stride(n, len(data)) {
			testkit.Must(t, os.Truncate(c.file, int64(n)))
			var said strings.Builder
			switch code := cli.Run(t.Context(), c.args, &said, &said); {
			case code == 0 && c.whole && len(bytes.TrimSpace(data[n:])) > 0:
				t.Errorf("%s passes with %d bytes of %d", c.file, n, len(data))
			case code > 1 || code == 1 && said.Len() == 0:
				t.Errorf("%s with %d bytes: exit %d: %s", c.file, n, code, &said)
			}
		}
		testkit.WriteFile(t, c.file, data)
	}
}

// stride samples the lengths of a file, unless VNKIT_EVERY_CUT asks for all.
// A font is too large even then.
func stride(n, size int) int {
	if os.Getenv("VNKIT_EVERY_CUT") != "" && size < 100_000 || min(n, size-n) < 16 {
		return 1
	}
	return 1 + min(size/30, n-16)
}
