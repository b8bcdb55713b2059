package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

const moreCall = 0x15D

func gameOf(script *sample.Unit) sample.Game {
	return sample.Game{"Script.pac": skyPAC(sample.Files{"a.bin": script.Bytes()})}
}

func TestPiecesShareOneBox(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, gameOf(new(sample.Unit).Say("", "あ@k").Call(moreCall, "い").Say("", "う")))
	five := strings.Repeat("seven77 ", 5)
	tm.translate(map[string]string{"あ@k": five + "@k", "い": "one twenty", "う": five})
	wantEqual(t, sourcesAt(t, tm.build()), []string{five + "@k", "one@ntwenty", five})

	first, second := temp(t, "1.png"), temp(t, "2.png")
	ids := export(t, tm.game)
	tm.run("preview", ids[0].ID, "-o", first)
	tm.run("preview", ids[1].ID, "-o", second)
	wantSameFile(t, first, second)

	tm.translate(map[string]string{"あ@k": "a@nb@k", "い": "@nc@nd"})
	testkit.WantText(t, tm.clone().fails("check"), "2 pieces in one box", "takes 4 lines")

	// The first release wrote no messages into the lock.
	tm.write("vnkit.lock", regexp.MustCompile(`,\s*"messages": "0\+1"`).ReplaceAllString(tm.read("vnkit.lock"), ""))
	wantEqual(t, strings.Contains(tm.read("vnkit.lock"), "messages"), false)
	testkit.WantText(t, tm.fails("check"), "takes 4 lines")
}

func TestJoinedPiecesShareOneBox(t *testing.T) {
	t.Parallel()
	const push, pop, add, arg, call = 0x04, 0x06, 0x09, 0x05, 0x07
	script := new(sample.Unit).Say("", "あ").Load("い").Op(push, 0).Load("う").Op(pop, 1).Op(add, 1).Op(arg, 1).Op(call, 1<<16|moreCall)
	tm := newTeam(t, gameOf(script))
	tm.translate(map[string]string{"い": "a@nb@n", "う": "c@nd"})
	testkit.WantText(t, tm.clone().fails("check"), "3 pieces in one box")
}

func TestBranchesDoNotShareABox(t *testing.T) {
	t.Parallel()
	const jump, jumpZero = 0x3F, 0x40
	script := new(sample.Unit).Say("", "あ").Op(jumpZero, 0)
	test := len(script.Code) - 1
	skip := len(script.Call(moreCall, "い").Code)
	script.Op(jump, 0).Call(moreCall, "う")
	script.Code[test].Operand, script.Code[skip].Operand = int32(skip), int32(len(script.Code)-1)

	tm := newTeam(t, gameOf(script))
	tm.translate(map[string]string{"あ": "a@n", "い": "b@nc", "う": "d@ne"})
	tm.run("check")
}

func TestRealPiecesAndCells(t *testing.T) {
	t.Parallel()
	notes := map[string]string{}
	for _, row := range export(t, testkit.Corpus(t, "heart")) {
		notes[strings.ToLower(row.ID)] = row.Note
	}
	testkit.WantText(t, notes["scripteffect.bin#404"], "joined to other text in a variable")

	game := skyGame("one")
	game["System.pac"] = skyPAC(sample.Files{"system.dat": testkit.ReadFile(t, testkit.Corpus(t, "divex"), "system.dat")})
	tm := newTeam(t, game)
	testkit.WantText(t, tm.read("vnkit.lock"), "plain-escaped")
}

func TestCellsKeepTheirOwnSyntax(t *testing.T) {
	t.Parallel()
	tableOf := func(texts ...string) []byte {
		table := &nexasdat.Table{Columns: []nexasdat.Type{nexasdat.String}}
		for _, text := range texts {
			table.Rows = append(table.Rows, []nexasdat.Cell{{Text: sample.ShiftJIS(text)}})
		}
		data, err := table.MarshalBinary()
		testkit.Must(t, err)
		return data
	}

	game := skyGame("one")
	game["Config.pac"] = skyPAC(sample.Files{"a.dat": tableOf(`あ\nい`, "う"), "b.dat": tableOf("え@nお", "か"), "c.dat": tableOf("き\r\nく")})
	tm := newTeam(t, game)
	tm.translate(map[string]string{`あ\nい`: "Write to\nhelp@example.com", "う": "A\nB c", "か": "C\nD", "き\r\nく": "E\nF"})
	tm.clone().run("check")
	wantEqual(t, sourcesAt(t, tm.build()), []string{`Write to\nhelp@example.com`, `A\nB c`, "え@nお", "C@nD", "E\r\nF"})
}

func TestTypographyGetsLookAlikes(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one", "two"))
	tm.translate(map[string]string{"one": "A—B\u00A0〜", "two": "1–2—"})
	wantEqual(t, sourcesAt(t, tm.build()), []string{"A―B ～", "1-2―"})

	said := func() int {
		out := tm.run("check")
		return strings.Count(out.stdout+out.stderr, "U+2014")
	}
	wantEqual(t, said(), 1)
	tm.edit("vnkit.toml", "# look_alikes", "look_alikes")
	wantEqual(t, said(), 0)
	tm.edit("vnkit.toml", "look_alikes = true", "look_alikes = false")
	testkit.WantText(t, tm.fails("check"), "U+2014")
}

func TestCheckSaysThatThereIsNoFont(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.Game{"dr1_data_us.wad": sample.WAD(sample.Files{"Dr1/data/us/script/a.lin": new(sample.Scene).Say(31, "Key").Bytes()})})
	tm.translate(map[string]string{"Key": "Clé"})
	testkit.WantText(t, tm.run("check", "--json").stdout, "glyphs could not be checked", "é")
}

func TestAGameWithNoJumpsIsUnknown(t *testing.T) {
	t.Parallel()
	testkit.WantText(t, run(t, "analyze", folder(t, sample.Force())).stdout, "Verdict: unknown", "# calls.")
	testkit.WantText(t, run(t, "analyze", folder(t, sample.Force()), "--json").stdout, `"can_grow": false`)
	testkit.WantText(t, run(t, "analyze", folder(t, sample.ForceWithChoice())).stdout, "text can grow", "opcode 0x1F (absolute)")
}

func TestAProjectThatGrows(t *testing.T) {
	t.Parallel()
	script := jumpingScript("Hi", 30)
	tm := newTeam(t, sample.Game{"Script.pac": sample.PAC("baldr-force", sample.Files{"a.bin": script})})
	tm.edit("vnkit.toml", "grow = false", "grow = true")
	tm.run("sync")
	testkit.WantText(t, tm.read("text/fr/a.bin.po"), "may grow to")
	wantEqual(t, strings.Contains(tm.read("text/fr/a.bin.po"), "room for"), false)

	listing := temp(t, "a.bin.vnasm")
	run(t, "disasm", tempFile(t, "a.bin", script), "-o", listing)
	text := string(testkit.ReadFile(t, listing))
	first := regexp.MustCompile(`(?m)^.*"Hi".*$`).FindString(text)
	tm.write("assets/fr/Script.pac/a.bin.vnasm", strings.Replace(text, first, first+"\ntext(\"New\", 19, 0)", 1))

	built := tm.build()
	wantEqual(t, sourcesAt(t, built)[1], "New")
	testkit.WantText(t, run(t, "analyze", built).stdout, "opcode 0x1F (absolute)")
}
