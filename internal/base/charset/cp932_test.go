package charset

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestUserAreaIsWhatIconvMakesOfIt(t *testing.T) {
	// The kanji's second byte is one that could start a user code.
	var raw string
	for lead := byte(0xF0); lead <= 0xF9; lead++ {
		for trail := byte(0x40); trail <= 0xFC; trail++ {
			if trail != 0x7F {
				raw += string([]byte{lead, trail}) + []string{"", "a", "\x88\xF0@"}[trail%3]
			}
		}
	}

	iconv := exec.CommandContext(t.Context(), testkit.Program(t, "iconv"), "-f", "CP932", "-t", "UTF-8")
	iconv.Stdin = strings.NewReader(raw)
	want, err := iconv.Output()
	testkit.Must(t, err)
	if ShiftJIS.Decode(raw) != string(want) {
		t.Error("decoding differs from iconv's")
	}

	back, err := ShiftJIS.Encode(string(want))
	if err != nil || back != raw {
		t.Errorf("encoding gives other bytes: %v", err)
	}
	_, err = ShiftJIS.Encode("\uE757\uE758")
	testkit.WantError(t, err, "U+E758")
}
