package textfile

import (
	"strings"
	"testing"
)

func TestTOMLErrorNamesTheRealCharacter(t *testing.T) {
	for line, want := range map[string]string{
		`é = "e"`:         `a.toml:2:1: U+00E9 'é'`,
		`clé = "e"`:       `a.toml:2:3: U+00E9 'é'`,
		`"é" = “e”`:       `a.toml:2:7: U+201C '“'`,
		"a\u00a0= 1":      "a.toml:2:2: U+00A0 is no ordinary space",
		"a =\u00a01":      "a.toml:2:4: U+00A0 is no ordinary space",
		"\u3000a = 1":     "a.toml:2:1: U+3000 is no ordinary space",
		"a = \"é\"\u00a0": "a.toml:2:8: U+00A0 is no ordinary space",
	} {
		err := DecodeTOML("a.toml", "# é\r\n"+line+"\r\n", new(map[string]any))
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %v, want %s", line, err, want)
		}
	}
}
