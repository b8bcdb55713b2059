package names

import (
	"testing"

	"github.com/vnkit/vnkit/internal/base/charset"
)

func TestBadByteLeavesTheExtensionAlone(t *testing.T) {
	for _, encoding := range []string{"shift-jis", "gbk", "big5", "euc-kr", "euc-jp", "utf-8"} {
		c, _ := charset.Lookup(encoding)
		for b := 0x80; b <= 0xFF; b++ {
			if path := (Scheme{Charset: c}).Escape("a" + string([]byte{byte(b)}) + ".bin"); Extension(path) != ".bin" {
				t.Errorf("in %s, byte %X gives %q", encoding, b, path)
			}
		}
	}
}

func TestNamesThatVersion1ExtractedGoBack(t *testing.T) {
	for path, want := range map[string]string{"a%9D%2Ebin": "a\x9D.bin", "%F0%40.bin": "\xF0\x40.bin"} {
		if raw, err := (Scheme{Charset: charset.ShiftJIS}).Unescape(path); err != nil || raw != want {
			t.Errorf("%s gives %q, %v", path, raw, err)
		}
	}
}
