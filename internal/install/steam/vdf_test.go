package steam

import (
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

const newForm = `"libraryfolders"
{
	"contentstatsid"		"-42"
	"0"
	{
		"path"		"C:\\Program Files (x86)\\Steam"
		"label"		"a \"fast\" disk {1}"
		"apps"
		{
			"413410"		"3203104516"
		}
	}
	"1"
	{
		"path"		"D:\\ゲーム 置き場"
	}
}
`

var inNewForm = []string{`C:\Program Files (x86)\Steam`, `D:\ゲーム 置き場`}

var lists = []struct {
	name, text string
	want       []string
	damage     string
}{
	{"new", newForm, inNewForm, ""},
	{"BOM and CRLF", "\ufeff" + strings.ReplaceAll(newForm, "\n", "\r\n"), inNewForm, ""},
	{"old", `"LibraryFolders" { "TimeNextStatsReport" "1561832478" "1" "E:\\" "2" "\\\\nas\\games" }`, []string{`E:\`, `\\nas\games`}, ""},
	{"by hand", "// mine\nlibraryfolders{1{PATH \"D:\\new\\things\"}// \"2\" \"x\"\n}", []string{`D:\new\things`}, ""},
	{"empty", "", nil, ""},
	{"cut in a path", newForm[:strings.Index(newForm, "置")], inNewForm[:1], "cut off"},
	{"unclosed", strings.TrimSuffix(newForm, "}\n"), inNewForm, "cut off"},
	{"stray brace", newForm + "}", inNewForm, "brace"},
	{"deep", strings.Repeat("a{", 1000), nil, "32 deep"},
	{"long", "a{" + strings.Repeat("1 x ", 1000), slices.Repeat([]string{"x"}, limits.SteamLibraries), "256 libraries"},
}

func TestParseLibraries(t *testing.T) {
	for _, c := range lists {
		t.Run(c.name, func(t *testing.T) {
			got, err := parseLibraries(c.text)
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if c.damage == "" {
				testkit.Must(t, err)
			} else {
				testkit.WantError(t, err, c.damage)
			}
		})
	}
}

func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

func FuzzParseLibraries(f *testing.F) {
	for _, c := range lists {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, _ := parseLibraries(text); len(got) > limits.SteamLibraries {
			t.Errorf("%d libraries", len(got))
		}
		if got, err := parseLibraries("a{0{path " + quote(text) + "}}"); err != nil || !slices.Equal(got, []string{text}) {
			t.Errorf("as a path, %q gave %q, %v", text, got, err)
		}
	})
}
