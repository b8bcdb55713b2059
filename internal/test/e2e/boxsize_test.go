package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// itemGame has a table whose first column is never broken, and whose second has
// two rows of 10 columns, broken in the given way.
func itemGame(t *testing.T, lineBreak string) sample.Game {
	table := &nexasdat.Table{Columns: []nexasdat.Type{nexasdat.String, nexasdat.String}}
	for i := range 8 {
		name, about := fmt.Sprintf("name %d", i), fmt.Sprintf("about it %d%smore", i, lineBreak)
		table.Rows = append(table.Rows, []nexasdat.Cell{{Text: name}, {Text: about}})
	}
	data, err := table.MarshalBinary()
	testkit.Must(t, err)

	game := skyGame("one")
	game["Config.pac"] = skyPAC(sample.Files{"Item.dat": data})
	return game
}

func (tm team) addSettings(text string) { tm.write("vnkit.toml", tm.read("vnkit.toml")+"\n"+text+"\n") }

func (tm team) checked() string {
	out := tm.run("check")
	return out.stdout + out.stderr
}

func TestAColumnWrapsInItsOwnWay(t *testing.T) {
	t.Parallel()
	for _, lineBreak := range []string{"@n", `\n`, "\n", "\r\n"} {
		tm := newTeam(t, itemGame(t, lineBreak))
		tm.translate(map[string]string{"name 0": "a very long name", "about it 0" + lineBreak + "more": "all about this thing"})
		wantEqual(t, sourcesAt(t, tm.build())[:2], []string{"a very long name", "all about" + lineBreak + "this thing"})
		wantEqual(t, tm.clone().findings(0), []string{"warning width"})
		testkit.WantText(t, tm.checked(), `the box "item.dat:0" has 9`, "inferred")
	}
}

func TestSettingsGiveABoxItsSize(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, itemGame(t, "@n"))
	tm.translate(map[string]string{"name 0": "a very long name"})
	out, inferred, set := temp(t, "build"), temp(t, "1.png"), temp(t, "2.png")
	tm.run("build", "-o", out)
	tm.run("preview", "Item.dat#r0c0", "-o", inferred)

	tm.addSettings("[boxes.\"Item.dat:0\"]\nwidth = 12\nlines = 2")
	tm.run("build", "-o", out)
	wantEqual(t, sourcesAt(t, out)[0], "a very long@nname")
	wantEqual(t, len(tm.findings(0)), 0)
	tm.run("preview", "Item.dat#r0c0", "-o", set)
	wantEqual(t, slices.Equal(testkit.ReadFile(t, inferred), testkit.ReadFile(t, set)), false)

	tm.addSettings("[language.fr.boxes.\"item.dat:0\"]\nlines = 1")
	testkit.WantText(t, tm.clone().fails("check"), `is 16 columns wide, and the box "item.dat:0" has 12`)

	tm.edit("vnkit.toml", "width = 12", "width = 0")
	tm.addSettings("[boxes.\"item.dat:9\"]\nwidth = 5\n[boxes.\"item.dat:1\"]\npixels = 5")
	wantEqual(t, tm.findings(0), []string{"warning box", "warning box"})
	testkit.WantText(t, tm.checked(), "the game has item.dat:0, item.dat:1", "the font is not known")
}

func TestAProfileGivesCallsTheirBoxes(t *testing.T) {
	t.Parallel()
	const notice, speech = 0x16, 0x1B8
	script := new(sample.Unit).Say("", "あ").Call(notice, "い").Call(speech, 0, 0, 0, "", "う")
	tm := newTeam(t, gameOf(script))
	tm.translate(map[string]string{"あ": "one two", "い": "three four", "う": "five six"})
	wantEqual(t, sourcesAt(t, tm.build()), []string{"one two", "three four", "five six"})

	tm.write("own.toml", "extends = \"baldr-sky-divex\"\n[boxes]\n\"call-0x16:0\" = { width = 6 }\n\"call-0x1B8:4\" = { width = 4 }\n")
	tm.edit("vnkit.toml", `"baldr-sky-divex"`, `"own.toml"`)
	wantEqual(t, sourcesAt(t, tm.build()), []string{"one two", "three@nfour", "five@nsix"})
}

func TestALockWithNoBoxesAsksForASync(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, itemGame(t, "@n"))
	tm.translate(map[string]string{"name 0": "a very long name"})
	tm.addSettings("[boxes.\"item.dat:0\"]\nwidth = 12")

	var lock map[string]any
	testkit.Must(t, json.Unmarshal([]byte(tm.read("vnkit.lock")), &lock))
	delete(lock, "boxes")
	for _, script := range lock["scripts"].([]any) {
		delete(script.(map[string]any), "boxes")
	}
	older, err := json.Marshal(lock)
	testkit.Must(t, err)
	tm.write("vnkit.lock", string(older))

	testkit.WantText(t, tm.checked(), "does not say yet", "sync")
	wantEqual(t, sourcesAt(t, tm.build())[0], "a very long name")
	tm.run("sync")
	wantEqual(t, sourcesAt(t, tm.build())[0], "a very long@nname")
}

func TestAnUnknownDialogueBoxIsInferred(t *testing.T) {
	t.Parallel()
	var statements [][]forcebin.Instruction
	for i := range 8 {
		statements = append(statements, sample.ForceText(fmt.Sprintf("the line %d@nruns on so", i), 0))
	}
	tm := newTeam(t, sample.Game{"Script.pac": sample.PAC("baldr-force", sample.Files{"a.bin": sample.ForceScript(statements...)})})
	tm.translate(map[string]string{"the line 0@nruns on so": "it is now wrapped", "the line 1@nruns on so": "a@nb@nc"})
	wantEqual(t, sourcesAt(t, tm.build())[0], "it is now@nwrapped")
	testkit.WantText(t, tm.clone().checked(), `takes 3 lines, and the box "dialogue" has 2`, "inferred")

	tm.edit("vnkit.toml", "# width = 0", "width = 0")
	wantEqual(t, sourcesAt(t, tm.build())[0], "it is now wrapped")
	wantEqual(t, len(tm.findings(0)), 0)
}

func TestATextPAKIsMeasuredInTheFont(t *testing.T) {
	t.Parallel()
	var items []string
	for i := range 8 {
		items = append(items, fmt.Sprintf("Item %d", i))
	}
	files := sample.Files{"Dr1/data/us/bin/Items.pak": sample.TextPAK(items...), "Dr1/data/us/font/font.pak": sample.FontPAK()}
	files["Dr1/data/us/script/a.lin"] = new(sample.Scene).Say(31, "Key").Bytes()

	tm := newTeam(t, sample.Game{"dr1_data_us.wad": sample.WAD(files)})
	tm.translate(map[string]string{"Item 0": "iiiiiiiiiiii", "Item 1": "WWWWWWWW"})
	wantEqual(t, tm.findings(0), []string{"warning width"})
	testkit.WantText(t, tm.clone().checked(), `pixels wide, and the box "items.pak"`)
}

func TestRealBriefingsAreWrapped(t *testing.T) {
	t.Parallel()
	tm := team{t, testkit.Corpus(t, "divex-mod"), temp(t, "project")}
	run(t, "init", tm.game, tm.dir, "--lang", "fr")

	rows := tm.rows()
	briefing := strings.Repeat("words ", 38)[:227]
	for i := range rows {
		if rows[i].ID == "HellConfig.dat#r2c22" {
			rows[i].Target = briefing
		}
	}
	tm.run("import", catalogOf(t, "work.json", rows))

	row := strings.TrimSpace(strings.Repeat("words ", 11)) + "@n"
	wantEqual(t, slices.Contains(sourcesAt(t, tm.build()), strings.Repeat(row, 3)+"words words words words words"), true)
	wantEqual(t, len(tm.findings(0)), 0)
}

func TestRealSourcesFitTheirInferredBoxes(t *testing.T) {
	t.Parallel()
	for _, game := range [][]string{{"divex"}, {"divex-mod"}, {"heart"}, {"dr1"}, {"dr2"}, {"divex", "--game", "nexas"}, {"heart", "--game", "nexas"}} {
		tm := team{t, testkit.Corpus(t, game[0]), temp(t, "project")}
		run(t, append([]string{"init", tm.game, tm.dir, "--lang", "fr"}, game[1:]...)...)

		// A plain copy would not be measured, and a space at the end takes no room.
		rows := tm.rows()
		for i, row := range rows {
			text := strings.TrimSuffix(strings.TrimSuffix(row.Source, "<CLT>"), "\n")
			rows[i].Target = text + " " + row.Source[len(text):]
		}
		tm.run("import", catalogOf(t, "work.json", rows))

		// The game's own lines may overflow a box that its profile gives.
		if len(game) == 1 {
			tm.addSettings("[boxes.dialogue]\nwidth = 0\nlines = 0")
		}
		for line := range strings.Lines(tm.checked()) {
			if strings.Contains(line, "inferred") {
				t.Errorf("%s: %s", game, line)
			}
		}
	}
}
