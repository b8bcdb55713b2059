package catalog

import (
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestEveryFormatRecordsItsLanguage(t *testing.T) {
	for extension := range codecs {
		path := filepath.Join(t.TempDir(), "a"+extension)
		data, err := Encode(path, rowsOf("a.bin#1=A"), "fr")
		testkit.Must(t, err)
		testkit.WriteFile(t, path, data)

		_, err = ReadWith(path, Options{Into: Destination{Language: "de"}})
		testkit.WantError(t, err, `"fr"`, `"de"`)
		_, err = ReadWith(path, Options{Into: Destination{Language: "fr"}})
		testkit.Must(t, err)
	}
}

func TestWhichLanguagesDiffer(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"de@formal", "fr"}: false, {"sr@latin", "fr"}: false, {"sr@latin", "sr-Cyrl"}: false, {"de_DE.UTF-8", "fr"}: false,
		{"zh_Hant", "zh-Hans"}: false, {"zh_TW", "zh-CN"}: false, {"pt_BR", "pt-PT"}: false,

		{"de@formal", "de"}: true, {"sr@latin", "sr-Latn"}: true, {"zh_CN", "zh-Hans"}: true, {"zh", "zh-Hant"}: true,
		{"fr_CA", "fr"}: true, {" FR ", "fr"}: true, {"und", "fr"}: true, {"French", "fr"}: true,
	} {
		into := Destination{Language: pair[1], Among: []string{pair[1], "pt-BR"}}
		if got := into.takes(pair[0]); got != want {
			t.Errorf("%q into %q: got %v", pair[0], pair[1], got)
		}
	}
}
