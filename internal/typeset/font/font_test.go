package font_test

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Projects store metrics, so those of the first version must give the same widths for good.
func TestStoredMetrics(t *testing.T) {
	const stored = `{"height":39,"widths":{"16":"e","7":" "},"style":{` +
		`"capital":{"top":9,"baseline":29,"stem":4,"bar":3,"left":2,"ink":14.5,"right":2},` +
		`"small":{"top":14,"baseline":29,"stem":4,"bar":3,"left":1.5,"ink":13,"right":2.5},` +
		`"ascender":8,"descender":35,"opacity":221,"shade":255}}`

	var metrics font.Metrics
	testkit.Must(t, json.Unmarshal([]byte(stored), &metrics))
	if got := string(must(json.Marshal(metrics))); got != stored {
		t.Errorf("stored again as %s", got)
	}

	maker := must(font.NewMaker(metrics, must(font.ParseOutline(goregular.TTF))))
	for r, want := range map[rune]int{'ê': 16, '\u00A0': 7, '漢': 0} {
		if got, ok := maker.Glyph(r); got.Width != want || ok != (want > 0) {
			t.Errorf("%c is %d wide, want %d", r, got.Width, want)
		}
	}
}

func TestLookAlike(t *testing.T) {
	has := func(r rune) bool { return r < 127 || strings.ContainsRune("～—’ê１か", r) }
	for from, want := range map[rune]rune{
		'〜': '～', '–': '-', '―': '—', '‑': '-', '‘': '’', '„': '"', '\u00A0': ' ', 'Ａ': 'A', 'А': 'A', 'ο': 'o', 'ё': 'e',
		'ế': 'ê', 'Ż': 'Z', 'ł': 'l', '1': '１', 'ж': 0, 'が': 0, '😀': 0,
	} {
		if got, ok := font.LookAlike(from, has); got != want || ok != (want != 0) {
			t.Errorf("%q gives %q, want %q", from, got, want)
		}
	}
}
