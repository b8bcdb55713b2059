package po

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// gettext pipes a file through a program. Only msgcat may warn: it dislikes
// control characters, however they are written.
func gettext(t *testing.T, f *File, program string, args ...string) []byte {
	t.Helper()
	cmd := exec.Command(testkit.Program(t, program), append(args, "-o", "-", "-")...)
	var messages bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(f.Bytes()), &messages
	out, err := cmd.Output()
	if err != nil || messages.Len() > 0 && program != "msgcat" {
		t.Fatalf("%s: %v\n%s", program, err, &messages)
	}
	return out
}

func TestOnlyChangedEntriesAreRewritten(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		lines := strings.NewReplacer("|", ending).Replace
		f := mustParse(t, lines(`msgid "a"|msgstr ""||  msgid "b"|"c"|msgstr "\x41"`))
		f.Entries[0].Target = "1\n2\n"
		f.Entries = append(f.Entries, &Entry{Source: "d\n", Comments: []string{"e\r\nmsgid\rf\\"}})
		wantBytes(t, f, lines(`msgid "a"|msgstr ""|"1\n"|"2\n"||  msgid "b"|"c"|msgstr "\x41"||# e|# msgid|# f\ |msgid "d\n"|msgstr ""|`))
	}
}

func TestEntriesMove(t *testing.T) {
	f := mustParse(t, "msgid  \"a\"\nmsgstr \"\"\n\n#~ msgid  \"b\"\n#~ msgstr \"\"")
	other := mustParse(t, "msgid \"\"\r\nmsgstr \"\"\r\nmsgid \"c\"\r\nmsgstr \"\"")
	f.Entries = []*Entry{f.Entries[1], f.Entries[0], other.Entries[0]}
	wantBytes(t, f, "#~ msgid  \"b\"\n#~ msgstr \"\"\n\nmsgid  \"a\"\nmsgstr \"\"\n\nmsgid \"c\"\nmsgstr \"\"\n")
}

func TestChangeToAnyFieldIsWritten(t *testing.T) {
	for field := range reflect.TypeFor[Entry]().Fields() {
		if !field.IsExported() || field.Type.Kind() == reflect.Int {
			continue
		}

		f := mustParse(t, sample)
		switch value := reflect.ValueOf(f.Entries[0]).Elem().FieldByIndex(field.Index); {
		case value.Kind() == reflect.Bool:
			value.SetBool(true)
		case value.Kind() == reflect.String:
			value.SetString("changed")
		case value.Len() > 0:
			value.Index(0).SetString("changed")
		default:
			value.Set(reflect.ValueOf([]string{"changed"}))
		}
		wantEntries(t, mustParse(t, string(f.Bytes())).Entries, f.Entries)
	}
}

func TestSetFuzzy(t *testing.T) {
	e := &Entry{Flags: []string{"no-wrap"}}
	e.SetFuzzy(true)
	e.SetFuzzy(true)
	wantEntries(t, []*Entry{e}, []*Entry{{Flags: []string{"fuzzy", "no-wrap"}}})
	e.SetFuzzy(false)
	wantEntries(t, []*Entry{e}, []*Entry{{Flags: []string{"no-wrap"}}})
}

func TestHeader(t *testing.T) {
	f := mustParse(t, sample)
	f.SetHeader("language", f.Header("LANGUAGE"))
	wantBytes(t, f, sample)
	f.SetHeader("Language", "de")
	f.SetHeader("X-Note", "a\nb")
	wantBytes(t, f, strings.NewReplacer(": fr", ": de", `1;\n"`, `1;\n"`+"\n"+`"X-Note: a b\n"`).Replace(sample))
}

func TestCharsetIsCorrectedOnChange(t *testing.T) {
	text := strings.Replace(sample, "UTF-8", "ASCII", 1)
	f := mustParse(t, text)
	wantBytes(t, f, text)
	f.Entries[1].Target = "猫"
	testkit.WantText(t, string(f.Bytes()), "charset=UTF-8", "msgctxt \"\"\nmsgid \"cat\"")
}

func TestCharactersGettextCannotHoldSurviveHere(t *testing.T) {
	f := &File{Entries: []*Entry{{Target: "\x001\x042"}}}
	wantBytes(t, f, "msgctxt \"\"\nmsgid \"\"\nmsgstr \"\\0001\\0042\"\n")
	wantEntries(t, mustParse(t, string(f.Bytes())).Entries, f.Entries)
}

func randomFile(r *rand.Rand) *File {
	text := func(alphabet string) string {
		letters, out := []rune(alphabet), "<"
		for range r.IntN(60) {
			out += string(letters[r.IntN(len(letters))])
		}
		return out
	}

	const plain = `ab nx017"\\#~|é猫😀`
	const controls = plain + "\n\n\r\t\a\b\f\v\x01\x1b\x7f"
	f := New("fr")
	f.SetHeader("Plural-Forms", "nplurals=2; plural=n > 1;")
	for i := range 400 {
		// Gettext wants both sides to agree on a final line break, and obsolete entries last.
		e := &Entry{Context: fmt.Sprint(i, text(plain)), Source: text(plain+"\n") + ">", Target: text(controls) + ">", Obsolete: i >= 380}
		e.Comments = []string{text(plain) + []string{">", `\`}[r.IntN(2)]}
		if r.IntN(4) == 0 {
			e.Plural, e.PluralTargets = text(plain), []string{text(controls) + ">"}
		}
		if r.IntN(4) == 0 {
			e.SetFuzzy(true)
			e.PreviousContext, e.PreviousSource, e.PreviousPlural = text(plain), text(controls), text(plain)
		}

		if !e.Obsolete {
			e.Extracted, e.References = []string{text(plain) + ">"}, []string{fmt.Sprint("a.bin:", i+1)}
		}
		f.Entries = append(f.Entries, e)
	}
	return f
}

func TestRandomFilesRoundTrip(t *testing.T) {
	for seed := range uint64(5) {
		f := randomFile(rand.New(rand.NewPCG(seed, 1)))
		wantEntries(t, mustParse(t, string(f.Bytes())).Entries, f.Entries)
	}
}

func TestMsgcatKeepsEverything(t *testing.T) {
	f := randomFile(rand.New(rand.NewPCG(1, 2)))
	for _, layout := range []string{"--no-wrap", "--width=30", "--indent"} {
		text := string(gettext(t, f, "msgcat", layout))
		read := mustParse(t, text)
		wantEntries(t, read.Entries, f.Entries)
		wantBytes(t, read, text)
	}
}

func TestMsgfmtCompilesTheSameStrings(t *testing.T) {
	f := randomFile(rand.New(rand.NewPCG(1, 3)))
	mo := gettext(t, f, "msgfmt", "-c", "--endianness=little")
	word := func(offset uint32) uint32 { return binary.LittleEndian.Uint32(mo[offset:]) }
	text := func(row uint32) string { return string(mo[word(row+4):][:word(row)]) }
	compiled := map[string]string{}
	for i := range word(8) {
		key, _, _ := strings.Cut(text(word(12)+8*i), "\x00")
		compiled[key] = text(word(16) + 8*i)
	}

	for _, e := range f.Entries {
		want := strings.Join(append([]string{e.Target}, e.PluralTargets...), "\x00")
		if e.Fuzzy() || e.Obsolete {
			want = ""
		}
		if got := compiled[e.Context+"\x04"+e.Source]; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFlagsOnTheNewerLineAreReadAndKept(t *testing.T) {
	f, err := Parse("a.po", "#, c-format\n#= fuzzy, no-wrap\nmsgid \"a\"\nmsgstr \"b\"\n")
	if err != nil || !f.Entries[0].Fuzzy() {
		t.Fatalf("the entry is not read as fuzzy: %v", err)
	}

	f.Entries[0].SetFuzzy(false)
	if got := string(f.Bytes()); got != "#, c-format\n#= no-wrap\nmsgid \"a\"\nmsgstr \"b\"\n" {
		t.Errorf("got %q", got)
	}
}
