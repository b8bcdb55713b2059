package foreign

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestDRAT(t *testing.T) {
	g := sampleGame(t, sample.Danganronpa())
	wantImport(t, g, Options{}, files{
		"LIN/renamed/E01_001_000.po": `msgctxt "0004 | CHOICE/RE:ACT"
msgid "Look"
msgstr " Regarder "
#, fuzzy
msgctxt "0003 | ERROR"
msgid "<CLT 4>I should look behind the clock.\n<CLT>"
msgstr "<CLT 4>C:\horloge\n<CLT>"
msgctxt "0005"
msgid "Stay"
msgstr "Rester"
msgctxt "0009"
msgid "More"
msgstr "Plus"
`,
		"LIN/renamed/E01_001_000 - Copy.po": "msgctxt \"0004\"\nmsgid \"Look\"\nmsgstr \"Old\"\n",
		"1/04_ItemName.po": `msgctxt "0001"
msgid "Brass Key"
msgstr "[EMPTY_LINE]"
msgctxt "0002"
msgid "[EMPTY_LINE]"
msgstr "[EMPTY_LINE]"
msgctxt "0003"
msgid "Pocket Watch"
msgstr "Montre"
`,
		"2/script_pak_e02-[0000].xml": "<ORIGINAL N°001>\r\nPress %CTRL_MAP% to open the map.\r\n</ORIGINAL N°001>\r\n<TRANSLATED N°001>\r\nCarte\r\n</TRANSLATED N°001>",
	}, []string{
		"Look\n > Regarder\n", "Pocket Watch > Montre", "Press %CTRL_MAP% to open the map.\n > Carte\n",
		"<CLT 4>I should look behind the clock.\n<CLT> > <CLT 4>C:\\horloge\n<CLT>?",
	}, "04_ItemName.po:3: it erases", `.po:10: its source is "Stay"`, "has no text as string 9")
}

func TestDRATNamesAndQuotes(t *testing.T) {
	scene := new(sample.Scene).Say(1, "“It’s <CLT 12>mine<CLT>.”\n").Bytes()
	g := sampleGame(t, sample.Game{"dr1_data_us.wad": sample.WAD(sample.Files{"Dr1/a/x.lin": scene, "Dr1/b/x.lin": scene})})
	const entry = `msgctxt "0001"` + "\n" + `msgid "\"It's mine.\""` + "\n" + `msgstr "Moi"`
	wantImport(t, g, Options{}, files{"x.po": entry, "y.po": entry}, nil, "is ambiguous", `no script named "y"`)
	wantImport(t, g, Options{Script: "b/x.lin"}, files{"x.po": entry}, []string{"“It’s <CLT 12>mine<CLT>.”\n > Moi\n"})
}

// pooledGame has the pool "", "Hi", "a.png", "Ann", "Bye".
func pooledGame(t testing.TB) GameText {
	unit := new(sample.Unit).Say("", "Hi").Call(0x46, 1, "a.png").Say("Ann", "Bye").Say("Ann", "Hi")
	return sampleGame(t, sample.Game{"intro.bin": unit.Bytes()})
}

var (
	pooledPairs = []string{"Hi", "Salut", "a.png", "b.png", "Ann", "Anne", "Bye", "Bye"}
	pooledRows  = []string{"Hi > Salut", "Hi > Salut", "Ann > Anne"}
)

func TestCircle(t *testing.T) {
	g, whole := pooledGame(t), circleText(pooledPairs...)
	wantImport(t, g, Options{}, files{"intro.bin.txt": whole, "readme.txt": "Hello"}, pooledRows, `:9: "a.png" is not offered`)
	wantImport(t, sampleGame(t, sample.NeXAS()), Options{}, files{"Items.txt": circleText("古いランプ", "● Lamp", "Item01.png", "Item01.png", "別の缶", "Can", "Item02.png", "Item02.png")},
		[]string{"古いランプ > ● Lamp"}, ":14: its source is")

	for want, text := range map[string]string{
		":9: the file has 3 records":     circleText("Hi", "x", "Ann", "y", "Bye", "z"),
		":24: the file has 5 records":    circleText(append(pooledPairs[:8:8], "More", "x")...),
		":6: record 1 is missing":        strings.ReplaceAll(whole, "00000001", "00000007"),
		":11: record 1 is repeated":      strings.ReplaceAll(whole, "00000002", "00000001"),
		":4: the translation of record":  strings.Replace(whole, "Salut", "Sa\r\nlut", 1),
		":3: a marker must be alone":     strings.Replace(whole, "●\r\n", "●", 1),
		":1: there is no marker such as": "Hello",
	} {
		_, err := readFiles(t, g, Options{Format: "circle"}, files{"a/intro.txt": text, "b/intro.txt": text})
		testkit.WantError(t, err, filepath.Join("a", "intro.txt")+want, filepath.Join("b", "intro.txt")+want)
	}
}

func TestZbspac(t *testing.T) {
	g, whole := pooledGame(t), zbspacText(pooledPairs...)
	wantImport(t, g, Options{}, files{"intro/script.txt": "\uFEFF" + whole}, pooledRows, "is not offered")
	wantImport(t, g, Options{}, files{"intro/script.txt": zbspacText("Bye", "# SEG 1", "Gone", "x")}, []string{"Bye > # SEG 1"}, `:11: intro.bin has no line "Gone"`)
	for want, text := range map[string]string{
		":1: COUNT is 5":    strings.Replace(whole, "    4", "    5", 1),
		":7: SEG 1 is due":  strings.Replace(whole, "Salut", "Sa\r\nlut", 1),
		":8: this is SEG 5": strings.Replace(whole, "SEG 1", "SEG 5", 1),
	} {
		_, err := readFiles(t, g, Options{}, files{"intro/script.txt": text})
		testkit.WantError(t, err, want)
	}
}

func TestNameMessage(t *testing.T) {
	g := pooledGame(t)
	wantImport(t, g, Options{}, files{"intro.json": `[{"message":"a\r\nb"},{"name":"Anne","message":"Bye"},{"names":["Anne"],"message":"c"}]`},
		[]string{"Hi > a@nb?", "Hi > c?", "Ann > Anne?"})

	wantImport(t, g, Options{}, files{"intro.json": `[{"index":1,"pre_src":"Bye","pre_dst":"a","proofread_dst":"b"}]`}, []string{"Bye > b"})
	short := files{"intro.json": `[{"name":"Anne","message":"Adieu"}]`}
	twin := Options{Originals: testkit.WriteTree(t, files{"intro.json": `[{"name":"Ann","message":"Bye"}]`})}
	wantImport(t, g, twin, short, []string{"Bye > Adieu?", "Ann > Anne?"})
	_, err := readFiles(t, g, Options{}, short)
	testkit.WantError(t, err, "intro.json:1: the file has 1 message", string(remedy.Originals))
	_, err = readFiles(t, g, Options{}, files{"intro.json": `[{"message":"Bye"},{"message":"x"},{"message":"y"}]`})
	testkit.WantError(t, err, "the order is not the game's")
}

func TestExportComesBack(t *testing.T) {
	g := sampleGame(t, sample.Danganronpa())
	exported := func() files {
		tree := files{}
		for name, data := range ExportNameMessage(g, "fr") {
			tree[name] = string(data)
		}
		return tree
	}
	testkit.WantText(t, exported()["Dr1/data/us/script/script_pak_e02-[0000].json"], `"message": "Press %CTRL_MAP% to open the map.\r\n"`)
	wantImport(t, g, Options{}, exported(), nil)

	g = pooledGame(t)
	rows := g.Scripts[0].Rows
	rows[0].Target, rows[0].State = "Draft", catalog.Fuzzy
	rows[1].Target, g.Names[0].Target = "A\nB", "Anne"
	edited := strings.Replace(exported()["intro.json"], `"Anne"`, `"Annie"`, 1)
	wantImport(t, g, Options{}, files{"renamed.json": edited}, []string{"Bye > A\nB", "Ann > Annie"})
}

func TestNeXASTool(t *testing.T) {
	g := sampleGame(t, sample.Game{"a.bin": new(sample.Unit).Load("こんにちは").Bytes()})
	const dump = "{\"Opcodes\": [{\"Item1\": 0, \"Item2\": 0}],\n\"ConstantStrings\": [\"Hello\"], \"Functions\": []}"
	wantImport(t, g, Options{}, files{"a.json": dump}, []string{"こんにちは > Hello?"})
	_, err := readFiles(t, g, Options{}, files{"a.json": strings.NewReplacer(": 0}", ": 1}", `"Hello"`, `"a","b"`).Replace(dump)})
	testkit.WantError(t, err, "a.json:1: instruction 0 differs", "a.json:2: ConstantStrings has 2")

	g = sampleGame(t, sample.NeXAS())
	const header = "Int32,String,String\r\n1,\"Lamp\",\"Item01.png\"\r\n"
	wantImport(t, g, Options{}, files{"Items.csv": header + "7,\"Can\",\"Item02.png\"\r\n"}, []string{"古いランプ > Lamp?", "油の缶 > Can?"}, ":3: the number in column 1 is 2")
	_, err = readFiles(t, g, Options{}, files{"Items.csv": header})
	testkit.WantError(t, err, "the file has 1 row, and the game 2")
	wantImport(t, g, Options{}, files{"Items.json": `{"Types":[2,1,1],"Records":[
		[{"Type":2,"IntegerValue":1},{"Type":1,"StringValue":"Lamp"},{"Type":1,"StringValue":"Item01.png"}],
		[{"Type":2,"IntegerValue":2},{"Type":1,"StringValue":"油の缶"},{"Type":1,"StringValue":"x.png"}]]}`}, []string{"古いランプ > Lamp?"}, `:3: "Item02.png" is not offered`)
}

func TestNeXASToolTableAsPeopleSaveIt(t *testing.T) {
	g := sampleGame(t, sample.NeXAS())
	const saved = "Our items\n INT32\tstring\tString\tRemarks\n1.0\tLamp\tItem01.png\tcheck\n2\tCan\tItem02.png\n"
	wantImport(t, g, Options{}, files{"Items.csv": saved}, []string{"古いランプ > Lamp?", "油の缶 > Can?"})

	_, err := readFiles(t, g, Options{}, files{"Items.csv": "String,Int32,String\nLamp,1,a\nCan,2,b\n"})
	testkit.WantError(t, err, "Items.csv:1: column 1 is headed String")
}

func TestSpacesAfterEveryLineAreNoText(t *testing.T) {
	padded := strings.ReplaceAll(zbspacText("Bye", "Adieu"), "\r\n", " \r\n")
	wantImport(t, pooledGame(t), Options{}, files{"intro/script.txt": padded}, []string{"Bye > Adieu"})
}

func TestNeXASToolBlankRows(t *testing.T) {
	table := nexasdat.Table{Columns: []nexasdat.Type{nexasdat.String}, Rows: [][]nexasdat.Cell{{{}}, {{Text: "Old lamp"}}}}
	data, err := table.MarshalBinary()
	testkit.Must(t, err)
	wantImport(t, sampleGame(t, sample.Game{"a.dat": data}), Options{}, files{"a.csv": "String\n\"\"\n\"Lampe\"\n"}, []string{"Old lamp > Lampe?"})
}

func TestVNTextPatch(t *testing.T) {
	unit := new(sample.Unit).Say("A/B", "One").Say("C", "Two@nlines").Say("D", "Three").Say("", "Four").Say("", "Lost")
	book := workbook(t, "intro", "|Original||TL|TLC|Edit|Notes",
		"|Four||(empty)", "C/D|Two\r\nlines|X/Y|a|b\r\nc|.|note", `"A/B"|One|"E/\"F"|Un`, "D|Three|D")
	wantImport(t, sampleGame(t, sample.Game{"intro.bin": unit.Bytes()}), Options{}, files{"book.xlsx": book},
		[]string{`A/B > E/"F`, "C > X", "D > Y", "One > Un", "Two@nlines > b@nc"}, "book.xlsx:2: it erases")
}

func TestVNTextPatchBelowATitle(t *testing.T) {
	book := workbook(t, "intro", "Act 1", "Done||Original||TL", "x|Ann|Bye|Anne|Adieu")
	wantImport(t, pooledGame(t), Options{}, files{"book.xlsx": book}, []string{"Bye > Adieu", "Ann > Anne"})
}

func TestSomeoneElsesSheet(t *testing.T) {
	g, columns := pooledGame(t), Options{SourceColumn: "jp", TargetColumn: "EN"}
	const rows = "Our sheet;\nJP;en\nHi;First\nBye;Adieu\nAnn;Anne\nHi;Second\nHi;Third\nGone;x\n"
	want := []string{"Hi > First", "Bye > Adieu", "Ann > Anne", "Hi > Second"}
	wantImport(t, g, columns, files{"all.csv": rows}, want, `:7: the game has "Hi" only 2 times`, `:8: the game has no line "Gone"`)
	wantImport(t, g, Options{SourceColumn: "b", TargetColumn: "1"}, files{"intro.csv": "Salut,Hi\n"}, []string{"Hi > Salut?"})
	_, err := readFiles(t, g, columns, files{"all.csv": "JP,FR\nHi,Salut\n"})
	testkit.WantError(t, err, `there is no column "EN"`)
	result, err := readFiles(t, sampleGame(t, sample.NeXAS()), columns, files{"all.csv": "JP,EN\n油の缶,#NAME?\n"})
	if err != nil || len(result.Rows) != 1 || result.Rows[0].Damage == "" {
		t.Errorf("a formula's error is not seen as damage: %+v, %v", result, err)
	}
}

func TestOwnCatalogsAreNotSniffed(t *testing.T) {
	rows := []catalog.Row{{ID: "0001.bin#1", Source: `{"message": 1}`, Target: "x"}}
	for _, name := range []string{"a.po", "a.json"} {
		data, err := catalog.Encode(name, rows, "fr")
		testkit.Must(t, err)
		if format := Sniff(testkit.WriteFile(t, filepath.Join(t.TempDir(), name), data)); format != "" {
			t.Errorf("%s is taken for %s", name, format)
		}
	}
}
