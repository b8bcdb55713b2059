package charset

import (
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestWithCodes(t *testing.T) {
	mapped := ShiftJIS.WithCodes(map[rune]string{'é': "\x88\x9F", '!': "\x81\x49"})
	if raw, err := mapped.Encode("@néあ!"); err != nil || raw != "@n\x88\x9F\x82\xA0\x81\x49" || mapped.String() == ShiftJIS.String() {
		t.Errorf("%s: got %q, %v", mapped, raw, err)
	}
	_, err := mapped.Encode("éè〜")
	testkit.WantError(t, err, "U+00E8", "U+FF5E")
}

func TestTable(t *testing.T) {
	table, err := ParseTable("tbl.txt", "\ufeff889f=é\r\n\r\n3D==\n20= \n8140=　\n7E=ñ \n0041=A\n88A0=é\n88A1=\n")
	testkit.Must(t, err)
	if raw, err := table.Encode("@né= 　ñA"); err != nil || raw != "@n\x88\x9F= \x81\x40~A" {
		t.Errorf("got %q, %v", raw, err)
	}

	_, err = table.Encode("あ~")
	testkit.WantError(t, err, "U+3042", "U+007E", "tbl.txt")
	_, err = ParseTable("tbl.txt", "41=A\nxx=B\n41=C\n8800=D\n42=EF\n")
	testkit.WantError(t, err, "tbl.txt:2: write", "tbl.txt:3: 41 already", "tbl.txt:4: 8800", "tbl.txt:5:")
	_, err = ParseTable("tbl.txt", "\n")
	testkit.WantError(t, err, "no characters")
}

func FuzzTable(f *testing.F) {
	f.Add("889F=é\r\n3D==\n", "é=a")
	f.Fuzz(func(t *testing.T, text, sample string) {
		table, err := ParseTable("tbl.txt", text)
		if err != nil {
			return
		}

		size := 0
		for _, r := range sample {
			size += table.Size(r)
		}

		if raw, err := table.Encode(sample); err == nil && len(raw) != size {
			t.Errorf("%q takes %d bytes, and its characters %d", sample, len(raw), size)
		}
	})
}
