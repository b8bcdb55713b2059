package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/tool/fonts"
)

const (
	lettersFile = "letters/fr.tbl"
	skyFont     = "vnkit fr baldr-sky-divex"
)

func (tm team) setFonts(paths ...string) {
	for _, path := range paths {
		testkit.Installed(tm, path)
	}
	tm.set(`font = ["` + strings.Join(paths, `", "`) + `"]`)
}

// shownAt returns the lines of a built game as its fonts show them, going by the table's text.
func (tm team) shownAt(path string, flags ...string) map[string]string {
	var pairs []string
	for _, line := range strings.Fields(tm.read(lettersFile)) {
		digits, letter, _ := strings.Cut(line, "=")
		pairs = append(pairs, charset.ShiftJIS.Decode(string(testkit.Hex(digits))), letter)
	}

	shown, table := map[string]string{}, strings.NewReplacer(pairs...)
	for _, row := range export(tm, path, flags...) {
		shown[row.ID] = table.Replace(row.Source)
	}
	return shown
}

// wantShown compares every line, translated or not, apart from where it was wrapped.
func (tm team) wantShown(path string, rows []catalog.Row, flags ...string) {
	tm.Helper()
	shown, unwrapped := tm.shownAt(path, flags...), strings.NewReplacer("@n", "", " ", "")
	for _, row := range rows {
		want := row.Target
		if want == "" {
			want = row.Source
		}
		if row.Kind != "name" && unwrapped.Replace(shown[row.ID]) != unwrapped.Replace(want) {
			tm.Fatalf("%s shows %q, and not %q", row.ID, shown[row.ID], want)
		}
	}
}

// wantSystemFont has fontTools and FreeType compare each code's glyph with its letter in the sources.
func (tm team) wantSystemFont(family string, sources ...string) {
	const python = "/usr/bin/python3"
	if exec.Command(python, "-c", "import fontTools, freetype").Run() != nil {
		testkit.Missing(tm, "python3-fonttools and python3-freetype")
	}

	script := filepath.Join(testkit.Root(), "internal/typeset/font/testdata/check_system_font.py")
	reader := exec.Command(python, append([]string{script, filepath.Join(tm.game, family+".ttf"), family}, sources...)...)
	reader.Stdin = strings.NewReader(tm.read(lettersFile))
	out, _ := reader.CombinedOutput()
	wantEqual(tm, string(out), fmt.Sprintln(strings.Count(tm.read(lettersFile), "\n"), "letters agree"))
}

// plainDialogue returns the lines whose translations need no codes.
func (tm team) plainDialogue() (*check.Rules, []catalog.Row) {
	rules, rows := tm.dialogue()
	return rules, slices.DeleteFunc(rows, func(row catalog.Row) bool { return strings.ContainsAny(row.Source, "@<%") })
}

func (tm team) wantCodesKept(before string) {
	tm.Helper()
	now := strings.Fields(tm.read(lettersFile))
	wantEqual(tm, len(now) > len(strings.Fields(before)), true)
	wantEqual(tm, slices.DeleteFunc(strings.Fields(before), func(line string) bool { return slices.Contains(now, line) }), []string{})
}

func TestLettersVietnameseOnRealScripts(t *testing.T) {
	t.Parallel()
	tm := team{t, corpusGame(t, "divex", "Script.pac", "--game", "baldr-sky-divex"), temp(t, "p")}
	run(t, "init", tm.game, tm.dir, "--lang", "fr")
	tm.setFonts(testkit.DejaVu)

	// Every other line keeps its codes and gets Vietnamese words, and the rest stay Japanese.
	rules, rows := tm.dialogue()
	fill := func(sentences ...string) {
		for i := 0; i < len(rows); i += 2 {
			words, target := sentences[i/2%len(sentences)], ""
			for _, token := range rules.SyntaxOf(rows[i]).Split(rows[i].Source) {
				if token.Kind == markup.Text || token.Kind == markup.Ruby {
					target, words = target+words, ""
				} else if token.Kind != markup.Break {
					target += token.Raw
				}
			}
			if words == "" && rows[i].Message == nil {
				rows[i].Target, rows[i].State = target, catalog.Translated
			}
		}
		tm.run("import", "--overwrite", catalogOf(t, "vi.json", rows))
	}

	sentences := []string{"“Đường về nhà còn xa lắm.”", "“Tôi sẽ đợi ở bến cảng.”", "“Ngọn hải đăng đã tắt rồi!”"}
	fill(sentences...)
	tm.build()
	first := tm.read(lettersFile)

	fill(append(sentences, "“àáảãạăằắẳẵặâầấẩẫậèéẻẽẹêềếểễệìíỉĩị”", "“òóỏõọôồốổỗộơờớởỡợùúủũụưừứửữựỳýỷỹỵ”")...)
	patch := temp(t, "vi.vnpatch")
	testkit.WantText(t, tm.run("patch", "make", "-o", patch).stderr, "one-byte codes ran out")
	tm.wantCodesKept(first)

	testkit.WantText(t, run(t, "patch", "install", patch, tm.game).stdout, "One step is left", skyFont+".ttf")
	tm.wantShown(filepath.Join(tm.game, "Script.pac"), rows)
	tm.wantSystemFont(skyFont, testkit.DejaVu)
}

func TestLettersThreeThousandChinese(t *testing.T) {
	t.Parallel()

	// These are the commonest characters of simplified Chinese, the first of GB 2312.
	gbk, err := charset.Lookup("gbk")
	testkit.Must(t, err)
	var chinese []rune
	for i := range 3000 {
		chinese = append(chinese, []rune(gbk.Decode(string([]byte{byte(0xB0 + i/94), byte(0xA1 + i%94)})))...)
	}

	// The demo's own lines are too few to hold them all.
	var lines []string
	for i := range 50 {
		lines = append(lines, fmt.Sprint("第", i, "行"))
	}
	game := sample.NeXASWithFonts()
	game["Update.pac"] = skyPAC(sample.Files{"more.bin": narration(lines...)})

	tm := newTeam(t, game)
	tm.setFonts(testkit.NotoCJK)
	translate := func(from, to int) {
		targets := map[string]string{}
		for i := from; i < to; i++ {
			targets[lines[i]] = string(chinese[60*i : 60*i+60])
		}
		tm.translate(targets)
	}

	translate(0, 5)
	tm.translate(map[string]string{"霧の港に、朝が来た。": "雾中的港口迎来了早晨。"})
	built := tm.build()
	first := tm.read(lettersFile)

	// Drawing the table into the original fonts by hand must give the fonts that shipped.
	original, byHand := tempFile(t, "System.pac", game["System.pac"]), temp(t, "System.pac")
	added := run(t, "font", "add", original, testkit.NotoCJK, "--table", tm.path(lettersFile), "-o", byHand, "--json")
	wantEqual(t, len([]rune(decode[[]fonts.Addition](t, added.stdout)[0].Added)), strings.Count(tm.read(lettersFile), "\n"))
	wantSameFile(t, byHand, filepath.Join(built, "System.pac"))

	translate(5, 50)
	wantEqual(t, tm.clone().findings(0), nil)
	rows := tm.rows()
	run(t, "patch", "install", tm.patch("zh.vnpatch"), tm.game)
	tm.wantCodesKept(first)
	tm.wantShown(tm.game, rows)
	tm.wantSystemFont(skyFont, testkit.NotoCJK)
	wantEqual(t, len(testkit.ReadFile(t, tm.game, "System.pac")) > 2*len(testkit.ReadFile(t, byHand)), true)
}

func TestLettersAvoidWhatShips(t *testing.T) {
	t.Parallel()
	var kana []string
	for c := '｡'; c <= 'ﾟ'; c++ {
		kana = append(kana, string(c))
	}
	part := func(from, to int) string { return strings.Join(kana[from:to], "") }

	// Only the last one-byte code is in no line, hidden string, hidden script, asset or target.
	hidden := new(sample.Unit).Call(0x177, "Bell", 0, 0, 0, 0).Call(0x46, 1, part(10, 20)+".png").Say("", "Hidden").If(0x3F, func() {})
	game := sample.Game{
		"Script.pac": skyPAC(sample.Files{"a.bin": narration("One", "Two", part(0, 10)), "b.bin": narration(part(20, 40)), "c.bin": narration("Mod")}),
		"Update.pac": skyPAC(sample.Files{"b.bin": hidden.Bytes()}),
	}

	for _, oldLock := range []bool{false, true} {
		tm := newTeam(t, game)
		tm.setFonts(testkit.DejaVu)
		tm.write("assets/fr/Script.pac/c.bin", string(narration("Mod", part(40, 50))))
		tm.translate(map[string]string{"One": "àéé", "Two": part(50, 62)})
		if oldLock {
			tm.write("vnkit.lock", regexp.MustCompile(`,\s*"characters": ".*"`).ReplaceAllString(tm.read("vnkit.lock"), ""))
			wantEqual(t, tm.clone().findings(0), []string{"warning font"})
		}

		before := tm.shared()
		tm.run("check")
		wantEqual(t, tm.shared(), before)

		testkit.WantText(t, tm.run("build", "-o", temp(t, "out")).stderr, `1 narrow letter a whole cell wide: "à"`)
		testkit.WantText(t, tm.read(lettersFile), "DF=é\n")
		testkit.WantText(t, tm.read("letters/.gitattributes"), "merge=union")
	}
}

func TestLettersAfterAnUpdate(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("One", "Two"))
	tm.setFonts(testkit.DejaVu)
	tm.write(lettersFile, "B1=é\n")
	tm.translate(map[string]string{"One": "Été — « oui »"})
	wantEqual(t, tm.findings(0), nil)

	built := tm.build()
	tm.wantShown(built, tm.rows(), "--game", "baldr-sky-divex")
	testkit.WantText(t, tm.clone().fails("sync", "--game-dir", built), "own build")

	tm.update(sample.Files{"a.bin": narration("One", "Two", "ｱ")})
	testkit.WantText(t, tm.clone().run("check").stdout, lettersFile, `has come to use "ｱ"`, `shows "é"`)
}

func TestLettersDecideWidths(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("One"))
	tm.edit("vnkit.toml", "enabled = true", "enabled = false")
	tm.translate(map[string]string{"One": strings.Repeat("ж", 48)})
	wantEqual(t, tm.findings(1), []string{"error width"})

	tm.setFonts(testkit.DejaVu)
	wantEqual(t, tm.clone().findings(0), nil)
}

func TestLettersThatCannotBeShownAreListedOnce(t *testing.T) {
	t.Parallel()
	for name, game := range map[string]sample.Game{"nexas": sample.NeXAS(), "danganronpa": sample.DanganronpaWithPictures()} {
		t.Run(name, func(t *testing.T) {
			tm := newTeam(t, game)
			tm.setFonts(testkit.DejaVu)
			_, rows := tm.plainDialogue()
			for i := range rows {
				rows[i].Target = []string{"这们 سلام", "们 لا"}[i%2]
			}
			tm.run("import", catalogOf(t, "bad.json", rows))

			findings := decode[[]check.Finding](t, exits(t, 1, tm.in("check", "--json")...).stdout)
			findings = slices.DeleteFunc(findings, func(f check.Finding) bool { return f.Severity != check.Error })
			wantEqual(t, len(findings), 2)
			testkit.WantText(t, findings[0].Message, "needs joining", `"س"`)
			testkit.WantText(t, findings[1].Message, `"们" (U+4EEC), "这" (U+8FD9)`)

			wantEqual(t, strings.Count(tm.fails("build", "-o", temp(t, "out")), "们"), 1)
			wantAbsent(t, tm.path(lettersFile))
		})
	}
}

func TestLettersRunOutOfCodes(t *testing.T) {
	t.Parallel()
	var lines []string
	targets := map[string]string{}
	for i := range 120 {
		lines = append(lines, fmt.Sprint("Line ", i))
		for k := range 50 {
			targets[lines[i]] += string(rune(0xAC00 + 50*i + k))
		}
	}

	tm := newTeam(t, skyGame(lines...))
	tm.setFonts(testkit.NotoCJK)
	tm.translate(targets)
	wantEqual(t, tm.findings(1), []string{"error glyph"})
	testkit.WantText(t, tm.fails("build", "-o", temp(t, "out")), "no free code left", string(rune(0xAC00+5999)))
}

func TestLettersShownInTheFirstLine(t *testing.T) {
	t.Parallel()
	var letters []rune
	for c := rune(0x1ED1); c >= 0x1EA0; c-- {
		letters = append(letters, c, c-0x1EA0+0x100)
	}

	for _, c := range []struct {
		name  string
		game  sample.Game
		flags []string
	}{
		{"nexas", sample.NeXASWithFonts(), []string{"--override"}},
		{"force", sample.Force(), nil},
		{"danganronpa", sample.DanganronpaWithPictures(), nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			tm := newTeam(t, c.game)
			tm.setFonts(testkit.DejaVu)
			testkit.WantText(t, tm.fails("build", "--show-letters", "-o", temp(t, "out")), "no new letter")
			tm.write("vnkit.toml", strings.Replace(tm.read("vnkit.toml"), "grow = false", "grow = true", 1))

			// The translation has the letters backwards, so only the test puts them in order.
			rules, rows := tm.plainDialogue()
			last := rows[len(rows)-1]
			for some := range slices.Chunk(letters, 20) {
				last.Target += markup.BoxMark + string(some)
			}
			last.Target = strings.TrimPrefix(last.Target, markup.BoxMark)
			tm.run("import", catalogOf(t, "all.json", []catalog.Row{last}))

			run(t, "patch", "install", tm.patch("test.vnpatch", append(c.flags, "--show-letters")...), tm.game)
			built := slices.DeleteFunc(export(t, tm.game), func(row catalog.Row) bool { return row.Kind != "dialogue" })
			shown := map[string]string{}
			for _, row := range built {
				shown[row.ID] = row.Source
			}
			if rules.Coded {
				shown = tm.shownAt(tm.game)
			}

			var boxes string
			for _, row := range built[:min(len(built), 8)] {
				boxes += strings.ReplaceAll(rules.SyntaxOf(row).Plain(shown[row.ID]), "\n", "")
			}
			if want := string(slices.Sorted(slices.Values(letters))); !strings.HasPrefix(boxes, want) {
				t.Errorf("the game starts with %q", boxes)
			}
			if c.name == "nexas" {
				testkit.WantText(t, run(t, "ls", filepath.Join(tm.game, "Update.pac")).stdout, "Font01.fnt", "System24B.fnt", "System28.fnt")
			}
		})
	}
}

func TestLettersOfDraftsGetCodesOnlyWhenTheyShip(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("One", "Two", "Three"))
	tm.setFonts(testkit.DejaVu)
	tm.run("import", "--draft", catalogOf(t, "drafts.json", translated(t, tm.rows(), map[string]string{"One": "Été", "Two": "们", "Three": "لا"})))
	tm.build()
	wantAbsent(t, tm.path(lettersFile))

	shown := tm.shownAt(tm.build("--drafts"), "--game", "baldr-sky-divex")
	rows := tm.rows()
	wantEqual(t, []string{shown[rows[0].ID], shown[rows[1].ID], shown[rows[2].ID]}, []string{"Été", "Two", "Three"})
}

func TestLettersBesideOtherSettings(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("One"))
	tm.translate(map[string]string{"One": "œuf été à 们"})
	testkit.WantText(t, exits(t, 1, tm.in("check")...).stdout, "not in Shift-JIS", `font = "FILE.ttf"`)

	tm.setFonts(testkit.DejaVu, testkit.NotoCJK)
	tm.addSettings(`"œ" = "oe"` + "\n" + `"é" = 0xB1`)
	shown := tm.shownAt(tm.build(), "--game", "baldr-sky-divex")
	wantEqual(t, shown[tm.rows()[0].ID], "oeuf ｱtｱ à 们")

	tm.edit("vnkit.toml", `"é" = 0xB1`, "")
	tm.set(`target_encoding = "gbk"`)
	testkit.WantText(t, tm.run("check").stdout, "font does nothing here")

	tm.addSettings("[language.fr]\nfont = [1]")
	testkit.WantText(t, tm.fails("check"), "font takes a file's name")
}

func TestLettersMergeInGit(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("One", "Two"))
	tm.setFonts(testkit.DejaVu)
	git := func(args ...string) {
		options := []string{"-C", tm.dir, "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}
		if out, err := exec.Command(testkit.Program(t, "git"), append(options, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args[0], err, out)
		}
	}
	commit := func(source, target string) {
		tm.translate(map[string]string{source: target})
		tm.build()
		git("add", ".")
		git("commit", "-m", target)
	}

	// Each side starts a table of its own, which git would otherwise call a conflict.
	git("init", "-b", "ours")
	git("add", ".")
	git("commit", "-m", "start")
	git("branch", "theirs")
	commit("One", "éà")
	git("checkout", "theirs")
	commit("Two", "çé")
	git("merge", "ours", "-m", "merge")

	merged := tm.read(lettersFile)
	tm.wantShown(tm.build(), tm.rows(), "--game", "baldr-sky-divex")
	wantEqual(t, tm.read(lettersFile), merged)
}

func TestShipShowsLettersAndTheLastStep(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("One", "Two"))
	tm.setFonts(testkit.DejaVu)
	tm.translate(map[string]string{"Two": "Été"})

	page := serve(t, tm.dir).open("#ship")
	page.click(".ship label", "Show the new letters")
	page.click(".ship button", "Install")
	page.sees(".ship .notice.warning", "One step is left")
	page.sees(".game-state", "1.0-letters")
	wantEqual(t, tm.shownAt(tm.game)[tm.rows()[0].ID], "Éé")
}
