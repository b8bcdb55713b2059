package listing_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/vnkit/vnkit/format"
	formats "github.com/vnkit/vnkit/format/all"
	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/tool/listing"
)

var fixtures = []string{"forcebin", "forcebin-labels", "nexasbin", "nexasbin-expressions", "nexasdat", "lin"}

func fixture(t testing.TB, name string) string {
	return string(testkit.ReadFile(t, "testdata", "v1", name+listing.Extension))
}

func fixtureBytes(t testing.TB, name string) []byte {
	return testkit.Hex(string(testkit.ReadFile(t, "testdata", "v1", name+".hex")))
}

func scriptOf(model format.Script, profile *engine.Profile) *game.Script {
	_, f := all.Format(model.Info().Format)
	reading := engine.Reading{Format: f, Text: modelOnly{model: model}, Profile: profile, Charset: profile.Encoding.Charset}
	if only := profile.Engine.Charset; only != nil {
		reading.Charset = only
	}
	return &game.Script{Reading: reading}
}

// disassemble also proves the round trip, which Disassemble checks.
func disassemble(t testing.TB, model format.Script, profile *engine.Profile) string {
	t.Helper()
	text, err := listing.Disassemble(scriptOf(model, profile))
	testkit.Must(t, err)
	return string(text)
}

func parse(t testing.TB, data []byte) format.Script {
	t.Helper()
	model, err := formats.ParseScript(data)
	testkit.Must(t, err)
	return model
}

func assemble[T format.Script](t testing.TB, text string, override *engine.Profile) T {
	t.Helper()
	data, err := listing.Assemble("x", text, override)
	testkit.Must(t, err)
	return parse(t, data).(T)
}

// edit replaces the first of each old text, which must be there.
func edit(t testing.TB, text string, oldNew ...string) string {
	t.Helper()
	for pair := range slices.Chunk(oldNew, 2) {
		testkit.WantText(t, text, pair[0])
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

func profile(t testing.TB, text string) *engine.Profile {
	p, err := all.Load(testkit.WriteFile(t, filepath.Join(t.TempDir(), "p.toml"), text))
	testkit.Must(t, err)
	return p
}

func wantEqual[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// The expected bytes were written by hand from the formats' descriptions.
func TestVersion1(t *testing.T) {
	for _, name := range fixtures {
		text := fixture(t, name)
		for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), edit(t, text, ".game ", ".game gone-")} {
			got, err := listing.Assemble(name, saved, nil)
			testkit.Must(t, err)
			wantEqual(t, got, fixtureBytes(t, name))
		}
	}
}

func TestDeclaredNamesOutrankTheProfile(t *testing.T) {
	p := profile(t, "extends = \"baldr-heart\"\nencoding = \"utf-8\"\n[calls]\n0x99 = { name = \"shake\" }\n")
	got, err := listing.Assemble("x", fixture(t, "nexasbin"), p)
	testkit.Must(t, err)
	wantEqual(t, got, fixtureBytes(t, "nexasbin"))
	s := assemble[*nexasbin.Script](t, edit(t, fixture(t, "nexasbin"), "jump L1", "shake()"), p)
	wantEqual(t, s.Main.Code[11], nexasbin.Instruction{Op: 7, Operand: 0x99})
}

func TestEditNeXAS(t *testing.T) {
	text := edit(t, fixture(t, "nexasbin"), "L1:", "    more(\"New\")\nstart 8\nL1:", `Hi\x87\x90`, "A much longer line")
	s := assemble[*nexasbin.Script](t, text, nil)
	wantEqual(t, s.Main.Constants, []string{"", "New", "Ann", "A much longer line"})
	wantEqual(t, s.Main.Code[3], nexasbin.Instruction{Op: 7, Operand: 0x1015D})
	wantEqual(t, s.Main.Code[15], nexasbin.Instruction{Op: 0x3F, Operand: 4})
	wantEqual(t, []int32{s.Main.Banks[0].Number, s.Main.Banks[1].Number}, []int32{7, 8})

	s = assemble[*nexasbin.Script](t, edit(t, text, "start 7", "# ", "more(", "# "), nil)
	wantEqual(t, len(s.Main.Banks), 1)
	wantEqual(t, s.Main.Code[11], nexasbin.Instruction{Op: 0x3F, Operand: 0})
}

func TestEditingOneUseLeavesTheOthers(t *testing.T) {
	u := new(sample.Unit).Say("Ann", "Hi").Say("Ann", "Hi")
	u.Constants = append(u.Constants, "never loaded")
	text := disassemble(t, parse(t, u.Bytes()), all.Profile("baldr-sky-divex"))
	s := assemble[*nexasbin.Script](t, edit(t, text, `"Hi"`, `"Bye"`), nil)
	shown := func(at int) string { return s.Main.Constants[s.Main.Code[at].Operand] }
	wantEqual(t, []string{shown(6), shown(15), s.Main.Constants[len(u.Constants)-1]}, []string{"Bye", "Hi", "never loaded"})
}

func TestUnknownNeXASJumpsMayNotMove(t *testing.T) {
	text := disassemble(t, parse(t, fixtureBytes(t, "nexasbin")), all.Profile("nexas"))
	_, err := listing.Assemble("x", edit(t, text, "    op3F", "    line 1\n    op3F"), nil)
	testkit.WantError(t, err, "jumps were not known")
}

func TestEditLIN(t *testing.T) {
	s := assemble[*lin.Script](t, edit(t, fixture(t, "lin"), "    speaker M", "voice Kyoko_Kirigiri, 1, 258, 100\nshow \"é!\"\nspeaker M"), nil)
	wantEqual(t, s.Code, testkit.Hex("70000200 70080801010264 70020000 70210F 70020001 703B 703A 701A"))
	wantEqual(t, s.Strings, []lin.String{{Text: "\xE9\x00!\x00"}, {Text: "H\x00i\x00\n\x00"}})
	wantEqual(t, s.Quirks, lin.Quirks{})
}

func TestTextStaysText(t *testing.T) {
	text := disassemble(t, parse(t, new(sample.Scene).Say(15, "a\x1b[2J\u202E\u0085\"\\").Bytes()), all.Profile("dr1"))
	testkit.WantText(t, text, "speaker Monokuma", `show "a\u001B[2J\u202E\u0085\"\\`)
}

func TestAllErrorsInOneRun(t *testing.T) {
	_, err := listing.Assemble("x", `vnasm 1 nexasbin
.game baldr-heart
.code
    jump nowhere
    mesage("a")
    more("あé")
    val "open
    val 99999999999
a:
a:  more("\q", "\0")
    add
`, nil)

	var places []string
	for _, err := range fault.Split(err) {
		place, _, _ := strings.Cut(err.Error(), ": ")
		places = append(places, place)
	}
	wantEqual(t, places, strings.Fields("x:4:10 x:5:5 x:6:12 x:7:9 x:8:9 x:10:1 x:10:11 x:10:16 x:11:5"))
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "x:1:1: not a listing",
		"vnasm 3 hologram, 3":                 "newer vnkit",
		"vnasm 1 wad":                         "not a format",
		"vnasm 1 lin\n.game dr1\nfade 1":      "takes 3",
		"vnasm 1 lin\n.game dr1\nstyle 256":   "from 0 to 255",
		"vnasm 1 lin\nop02 \"a\"@99999999":    "from 0 to",
		"vnasm 1 nexasdat\n.columns key\nrow": "0 cells for 1",
		"vnasm 1 forcebin\npush 1":            string(remedy.Analyze),

		"vnasm 1 lin\n" + strings.Repeat("what\n", 150):                                 "and 50 more",
		"vnasm 1 nexasbin\n" + strings.Repeat(".function 1\n.string 3999999 \"\"\n", 3): "numbers unused",
	} {
		_, err := listing.Assemble("x", text, nil)
		testkit.WantError(t, err, want)
	}
}

var profiles = map[string][]string{"forcebin": {"baldr-force"}, "nexasbin": {"baldr-heart", "baldr-sky-divex", "nexas"}, "nexasdat": {"nexas"}, "lin": {"dr1", "dr2"}}

// survives requires a round trip of whatever parses.
func survives(t testing.TB, data []byte) (parsed bool) {
	model, err := formats.ParseScript(data)
	if err != nil {
		return false
	}

	for _, id := range profiles[model.Info().Format] {
		text := disassemble(t, model, all.Profile(id))
		if got, err := listing.Assemble("x", text, nil); err != nil || !bytes.Equal(got, data) {
			t.Fatalf("% X gave % X, %v, from\n%s", data, got, err, text)
		}
		structure(t, model, all.Profile(id))
	}
	return true
}

func FuzzRoundTrip(f *testing.F) {
	for _, name := range fixtures {
		f.Add(fixtureBytes(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) { survives(t, data) })
}

func FuzzAssemble(f *testing.F) {
	for _, name := range fixtures {
		f.Add(fixture(f, name))
	}

	pinned := profile(f, pinnedJumps)
	f.Fuzz(func(t *testing.T, text string) {
		for _, override := range []*engine.Profile{nil, pinned} {
			data, err := listing.Assemble("x", text, override)
			if err != nil && !strings.HasPrefix(err.Error(), "x:") {
				t.Fatalf("no place in %q", err)
			}
			if len(data) < 1<<16 {
				survives(t, data)
			}
		}
	})
}

func BenchmarkListing(b *testing.B) {
	divex := all.Profile("baldr-sky-divex")
	for _, size := range []int{150_000, 1_500_000} {
		var text strings.Builder
		text.WriteString("vnasm 1 nexasbin\n.game baldr-sky-divex\n.code\n")
		for i := range size / 10 {
			fmt.Fprintf(&text, "L%d: message(0, -1, \"アン\", \"台詞 %d\")\njump L%d\n", i, i, i/2)
		}

		model := assemble[*nexasbin.Script](b, text.String(), nil)
		b.Run(fmt.Sprint("disasm/", size), func(b *testing.B) {
			for b.ReportAllocs(); b.Loop(); {
				disassemble(b, model, divex)
			}
		})

		b.Run(fmt.Sprint("asm/", size), func(b *testing.B) {
			for b.ReportAllocs(); b.Loop(); {
				_, err := listing.Assemble("x", text.String(), nil)
				testkit.Must(b, err)
			}
		})
	}
}

// modelOnly is as much of a parsed file as a listing needs.
type modelOnly struct {
	engine.Text
	model format.Script
}

func (m modelOnly) Facts() engine.Facts { return engine.Facts{Model: m.model} }
