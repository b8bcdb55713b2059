package po

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

const sample = `# About this file
msgid ""
msgstr ""
"Language: fr\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=n > 1;\n"

# note
#
#. speaker
#: a.bin:1 b.bin:2
#, fuzzy no-wrap, range: 1..5, regex:"a,b"
#| msgctxt "old"
#| msgid "be"
#|
#| "fore"
msgctxt "1"
msgid "wrap"
"ped"
msgstr "\t\"\\\1011\x41\303\251�"
msgctxt ""
msgid "cat"
msgid_plural "cats"
msgstr[0] "chat"
msgstr [ 1 ] "chats"

#~
#~| msgid "older"
#~ msgid "gone"
#~ msgstr ""
#~ "parti"

# the end
`

var sampleEntries = []*Entry{
	{
		Comments: []string{"note", ""}, Extracted: []string{"speaker"}, References: []string{"a.bin:1 b.bin:2"},
		Flags:           []string{"fuzzy", "no-wrap", "range: 1..5", `regex:"a,b"`},
		PreviousContext: "old", PreviousSource: "before",
		Context: "1", Source: "wrapped", Target: "\t\"\\A1Aé\uFFFD",
	},
	{Source: "cat", Plural: "cats", Target: "chat", PluralTargets: []string{"chats"}},
	{PreviousSource: "older", Source: "gone", Target: "parti", Obsolete: true},
}

func mustParse(t testing.TB, text string) *File {
	t.Helper()
	f, err := Parse("a.po", text)
	testkit.Must(t, err)
	return f
}

func wantEntries(t testing.TB, got, want []*Entry) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(Entry{}), cmpopts.EquateEmpty(),
		cmpopts.IgnoreFields(Entry{}, "Line", "TargetLine")); diff != "" {
		t.Fatal(diff)
	}
}

func wantBytes(t testing.TB, f *File, want string) {
	t.Helper()
	if got := string(f.Bytes()); got != want {
		t.Fatalf("got  %q\nwant %q", got, want)
	}
}

func TestLayoutsReadAlikeAndSurvive(t *testing.T) {
	for name, text := range map[string]string{
		"clean":            sample,
		"CRLF":             strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(sample, "\n", "\r"),
		"mixed":            strings.Replace(sample, "\n", "\r", 12),
		"blank lines":      strings.ReplaceAll("\n"+sample, "\n", "\n \n\t "),
		"no blank lines":   strings.ReplaceAll(sample, "\n\n", "\n"),
		"no final newline": strings.TrimSuffix(sample, "\n\n# the end\n"),
		"no header":        sample[strings.Index(sample, "# note"):],
		"late header":      sample[strings.Index(sample, "# note"):] + `msgid "" msgstr "A: b"`,
		"continued line":   strings.Replace(sample, "parti", "par\\\nti", 1),
	} {
		t.Run(name, func(t *testing.T) {
			f := mustParse(t, text)
			wantEntries(t, f.Entries, sampleEntries)
			wantBytes(t, f, text)
		})
	}
}

func TestLineNumbers(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		var got []int
		for _, e := range mustParse(t, strings.ReplaceAll(sample, "\n", ending)).Entries {
			got = append(got, e.Line, e.TargetLine)
		}
		if diff := cmp.Diff([]int{17, 20, 21, 24, 29, 30}, got); diff != "" {
			t.Errorf("%q: %s", ending, diff)
		}
	}
}

func TestErrors(t *testing.T) {
	const id, plural = "msgid \"a\"\n", "msgid \"a\"\nmsgid_plural \"b\"\n"
	for text, want := range map[string][]string{
		id + `msgstr "b`:                     {"2: the closing quote"},
		id + `msgstr "b\`:                    {"2: the closing quote"},
		id + `msgstr "say "hi""`:             {`2: "hi\"\"" follows the closing quote`},
		id + `msgstr “b”`:                    {"2: unexpected"},
		id + `msgtsr "b"`:                    {"2: unexpected"},
		id + `msgstr`:                        {"2: the keyword has no text"},
		id + `msgstr "C:\data"`:              {`2: the backslash before "data"`},
		id + `msgstr "\777"`:                 {"2: the backslash"},
		id + `msgstr "\377"`:                 {"2: numeric escapes"},
		id + `#~ msgstr "b"`:                 {"2: only part"},
		id + `msgstr[0] "b"`:                 {"2: msgstr has an index"},
		id + `msgstr "" msgid "b" msgstr ""`: {"2: an entry starts in the middle"},
		plural + `msgstr "b"`:                {"3: an entry with msgid_plural"},
		plural + `msgstr[1] "b"`:             {"3: expected msgstr[0]"},
		id + id:                              {"1: the entry has no msgstr", "2: the entry has no msgstr"},
		`msgctxt "a"`:                        {"1: msgctxt is not followed"},
		`msgstr "a"`:                         {"1: this line has no msgid"},
		`"a"`:                                {"1: this string belongs"},
		id + "msgstr \"\xe9\\n\"\nx":         {"2: the line is not valid UTF-8", "3: unexpected"},

		id + "<<<<<<< HEAD\nmsgstr \"b\"\n=======\nmsgstr \"c\"\n>>>>>>> topic\n": {"2: git conflict", "4: git conflict", "6: git conflict"},
		"msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=CP1252\"\n# \xe9": {`1: the header declares the charset "CP1252"`, "3: the line is not"},
	} {
		_, err := Parse("a.po", text)
		lines := strings.Split(fmt.Sprint(err), "\n")
		for i, line := range lines {
			if len(lines) != len(want) || !strings.HasPrefix(line, "a.po:"+want[i]) {
				t.Errorf("%q: got %v, want %q", text, err, want)
				break
			}
		}
	}
}

func TestErrorsAreCapped(t *testing.T) {
	for _, line := range []string{"x\n", "# \xff\n"} {
		_, err := Parse("a.po", strings.Repeat(line, 500))
		testkit.WantError(t, err, "a.po:100:", "more problems follow")
		if n := strings.Count(err.Error(), "\n") + 1; n != 100 {
			t.Errorf("%d errors", n)
		}
	}
}

func TestLooseBackslashesAreTextAndComeOutEscaped(t *testing.T) {
	f, err := ParseLoose("a.po", `msgid "\t\o/ \"a\"\\n"`+"\n"+`msgstr "b\"`+"\r\n")
	testkit.Must(t, err)
	want := []*Entry{{Source: `\t\o/ "a"\` + "\n", Target: `b\`}}
	wantEntries(t, f.Entries, want)
	wantEntries(t, mustParse(t, string(f.Bytes())).Entries, want)
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add(strings.ReplaceAll(sample, "\n", "\r"))
	f.Add("msgid \"a\\\r\n\" msgstr \"\\x4\" # c\\\n#~ msgid \"\"\n#~ msgstr \"\"")
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := ParseLoose("a.po", text); err == nil {
			wantEntries(t, mustParse(t, string(file.Bytes())).Entries, file.Entries)
		}

		file, err := Parse("a.po", text)
		if err != nil {
			return
		}

		wantBytes(t, file, text)
		for i, e := range file.Entries {
			if (i+len(text))%2 == 0 {
				e.Target += "\n!"
			}
		}
		wantEntries(t, mustParse(t, string(file.Bytes())).Entries, file.Entries)
	})
}

func largeText() string {
	f := New("fr")
	for i := range 60_000 {
		f.Entries = append(f.Entries, &Entry{
			Extracted: []string{"Narrator"},
			Context:   fmt.Sprintf("script/chapter.bin#%d", i),
			Source:    "これは速さを測るための、ごく普通の長さの一文です。",
			Target:    "Voici une phrase de longueur ordinaire," + []string{" ", "\n"}[i%2] + "pour mesurer la vitesse.",
		})
	}
	return string(f.Bytes())
}

func BenchmarkParse(b *testing.B) {
	text := largeText()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		mustParse(b, text)
	}
}

func BenchmarkBytes(b *testing.B) {
	f := mustParse(b, largeText())
	for b.Loop() {
		f.Bytes()
	}
}
