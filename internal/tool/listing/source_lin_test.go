package listing_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/tool/listing"
)

const (
	dr1Header = "vnasm 2 lin\n.game dr1\n"
	namesLamp = "extends = \"dr1\"\n[variables]\nflag13_2 = \"lamp\"\n"
)

// The expected bytes are written by hand.
func TestLINSource(t *testing.T) {
	text, want := sourceFixture(t, "lin.vnasm"), testkit.Hex(sourceFixture(t, "lin.hex"))
	for _, saved := range []string{
		text,
		"\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"),
		edit(t, text, ".game ", ".game gone-"),
		edit(t, text, "id: 258, volume: 100", "volume: 100, id: 258", "id: var6, operation: 1, value: 2", "6, 1, 2"),
		dr1Header + text[strings.Index(text, ".alias"):],
	} {
		got, err := listing.Assemble("x", saved, nil)
		testkit.Must(t, err)
		wantEqual(t, got, want)
	}

	wantEqual(t, structure(t, parse(t, want), profile(t, namesLamp)), text+".pad\n")
}

func TestProfileNamesLINArguments(t *testing.T) {
	p := profile(t, namesLamp+"[arguments]\nfade = \"- colour\"\n")
	model := assemble[*lin.Script](t, dr1Header+"fade(1, colour: 2, 3)\nsound(1, 2)\nlamp = 1", p)
	testkit.WantText(t, structure(t, model, p), "fade(1, colour: 2, 3)", "sound(id: 1, volume: 2)", "lamp = 1")
}

func TestNewLINLabelsTakeFreeNumbers(t *testing.T) {
	copied := "if (var1 == 1) { @9\n}\n"
	model := assemble[*lin.Script](t, dr1Header+"again:\n"+copied+copied+"label 501\ngo_to again", nil)
	got := strings.Join(strings.Fields(disassemble(t, model, all.Profile("dr1"))), " ")
	testkit.WantText(t, got, "label 500 if_", "go_to 9 label 9 if_", "go_to 502 label 502 label 501 go_to 500")
}

func TestLINSourceErrors(t *testing.T) {
	for body, want := range map[string]string{
		"if (var1 < 2) {\n}":                            "3:10: a condition must read like",
		"if (var1 == 1 && flag1_1 == 1) {\n}":           "both flags and variables",
		"if (var1 == 1 && var2 == 1 || var3 == 1) {\n}": "3:15: one condition cannot have both && and ||",
		"if (sound(1, 2)) {\n}":                         `3:5: "sound" is not a test`,
		"lamp = 1":                                      `3:1: "lamp" is not a variable`,
		"flag1_1 = 256":                                 "3:11: \"256\" is not a number from 0 to 255",
		"var256 = 1":                                    "up to var255",
		"var1 += 1":                                     "3:6: \"+=\" is out of place",
		"var1 = -1":                                     "no negative numbers",
		"sound(id: 1, loud: 2)":                         `3:14: "sound" has no value named "loud"`,
		"sound(1, id: 2)":                               "given twice",
		"sound(volume: 2)":                              "a value is missing",
		"say(1)":                                        `must read like say(`,
		"say(\"a\") @3":                                 "takes no note",
		"menu {\nwait\n}":                               "4:1: only blocks such as",
		"menu {\noption 255 {\n}\n}":                    "from 0 to 254",
		"option 1 {\n}":                                 "opens no block here",
		"go_to nowhere":                                 `3:7: "nowhere" is not a label`,
		"a:\na:":                                        "4:1: the label \"a\" is defined twice",
		".alias var1 = var2":                            "not a free name",
	} {
		_, err := listing.Assemble("x", dr1Header+body, nil)
		testkit.WantError(t, err, want)
	}
}

func TestLINConditions(t *testing.T) {
	text := edit(t, sourceFixture(t, "lin.vnasm"), "lamp = 1\n", "if (var1 == 2) {\nsay(\"deep\")\n}\n", "    end\n", "say(\"free\")\n")
	data, err := listing.Assemble("x", text, nil)
	testkit.Must(t, err)
	s := scriptOf(parse(t, data), profile(t, namesLamp))
	s.Text, err = s.Format.Parse(data)
	testkit.Must(t, err)

	wantEqual(t, s.Format.Conditions(&s.Reading, s.Text.Uses(&s.Reading)), []string{
		"in the handler of object 20",
		`after the choice "Y", if var1 == 2`,
		"after the time for a choice has run out",
		"if lamp == 1 && flag1_0 == 0",
		"unless var20 == 300 || compare(var9, 4, 1)",
		"",
	})
}

// linCorpus holds the game of each folder.
var linCorpus = map[string]string{"dr1": "dr1", "dr2": "dr2", "dr2-psp": "dr2"}

func realLINs(t testing.TB) (scripts []*game.Script) {
	for folder, id := range linCorpus {
		for _, path := range testkit.CorpusFiles(t, folder, ".lin") {
			data := testkit.ReadFile(t, path)
			model := parse(t, data)
			again, err := model.MarshalBinary()
			testkit.Must(t, err)
			wantEqual(t, again, data)
			scripts = append(scripts, scriptOf(model, all.Profile(id)))
		}
	}
	return scripts
}

func TestLINCorpusAsSource(t *testing.T) {
	var plain, source strings.Builder
	scripts := realLINs(t)
	for _, s := range scripts {
		model := s.Text.Facts().Model
		plain.WriteString(disassemble(t, model, s.Profile))
		source.WriteString(structure(t, model, s.Profile))
	}

	for name, leastPercent := range map[string]int{"then": 100, "go_to": 80, "choice": 100, "on_character": 100, "on_object": 100, "show": 75} {
		line := regexp.MustCompile(`(?m)^ *` + name + `\b`)
		total, left := len(line.FindAllString(plain.String(), -1)), len(line.FindAllString(source.String(), -1))
		t.Logf("%d scripts: %d of %d %s became structure", len(scripts), total-left, total, name)
		if total == 0 || (total-left)*100 < total*leastPercent {
			t.Errorf("want %d%% of %s at least", leastPercent, name)
		}
	}
}

func BenchmarkLINCorpus(b *testing.B) {
	scripts := realLINs(b)
	for name, write := range map[string]func(*game.Script) ([]byte, error){"plain": listing.Disassemble, "structured": listing.Structure} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, s := range scripts {
					_, err := write(s)
					testkit.Must(b, err)
				}
			}
		})
	}
}
