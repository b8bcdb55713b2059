package font_test

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

// DejaVu has TrueType outlines, and Noto is a collection of fonts with CFF ones.
func TestSystemFontByOutsideReaders(t *testing.T) {
	const python = "/usr/bin/python3" // Debian's packages are for this one.
	if exec.Command(python, "-c", "import fontTools, freetype").Run() != nil {
		testkit.Missing(t, "python3-fonttools and python3-freetype")
	}

	sources := []string{testkit.Installed(t, testkit.DejaVu), testkit.Installed(t, testkit.NotoCJK)}
	table := "A1=é\nA2=Ễ\nA3=Ж\nDF=ı\n989F=ệ\nEAA4=们\n88A0=한\n"
	for i := range 60 {
		table += fmt.Sprintf("E0%X=%c\n", 0x80+i, 0x4E10+331*i)
	}

	codes := must(charset.ParseCodes("table", table))
	made := must(must(font.ReadOutline(sources...)).SystemFont("Our Letters", codes))
	path := testkit.WriteFile(t, filepath.Join(t.TempDir(), "made.ttf"), made)

	check := exec.Command(python, append([]string{"testdata/check_system_font.py", path, "Our Letters"}, sources...)...)
	check.Stdin = strings.NewReader(table + "41=A\n20= \n7E=~\nB1=ｱ\n82A0=あ\n8142=。\n889F=亜\n")
	out, err := check.CombinedOutput()
	if err != nil || string(out) != "74 letters agree\n" {
		t.Errorf("%v: %s", err, out)
	}
}

func TestSystemFontRepeatsAndRefuses(t *testing.T) {
	write := func(family string, codes font.Codes) ([]byte, error) {
		return must(font.ParseOutline(goregular.TTF)).SystemFont(family, codes)
	}

	codes := font.Codes{'é': "\xA1", 'ü': "\x98\x9F"}
	if !bytes.Equal(must(write("A", codes)), must(write("A", codes))) {
		t.Error("two runs gave different fonts")
	}

	_, err := write("字", codes)
	testkit.WantError(t, err, "cannot name a font")

	// Nothing is at 8540, and 8790 is a second code for ≒.
	_, err = write("A", font.Codes{'é': "\x85\x40", 'ü': "\x87\x90", '们': "\x98\x9F"})
	testkit.WantError(t, err, `give another to "é" (U+00E9), "ü"`, `no glyph for "们"`)
}
