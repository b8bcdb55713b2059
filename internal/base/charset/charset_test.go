package charset

import (
	"slices"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestLookup(t *testing.T) {
	for name, want := range map[string]string{" CP932": "Shift-JIS", "Shift-JIS": "Shift-JIS", "utf8": "UTF-8", "cp936": "GBK", "cp1252": "WINDOWS-1252"} {
		c, err := Lookup(name)
		testkit.Must(t, err)
		if _, err := Lookup(c.String()); err != nil || c.String() != want {
			t.Errorf("%q gives %s, %v", name, c, err)
		}
	}
	for _, name := range []string{"klingon", "utf-16"} {
		_, err := Lookup(name)
		testkit.WantError(t, err, name)
	}
}

func TestEncodeNamesWhatIsMissing(t *testing.T) {
	_, err := ShiftJIS.Encode("é表é〜")
	testkit.WantError(t, err, "U+00E9", "U+301C", "U+FF5E", "are not in Shift-JIS")
	_, err = UTF8.Encode("\xff")
	testkit.WantError(t, err, "U+FFFD")
}

func TestPiecesMarkBytesThatWouldChange(t *testing.T) {
	want := []Piece{{"\x95\x5c", "表", true}, {"\x87\x90", "≒", false}, {"a", "a", true}, {"\x95", "\uFFFD", false}}
	if got := ShiftJIS.Pieces("\x95\x5c\x87\x90a\x95"); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
