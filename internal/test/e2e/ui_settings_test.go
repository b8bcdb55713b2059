package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

var overlong = strings.Repeat("Cette phrase prend presque toute une ligne. ", 4) + "Voici la fin."

func (p tab) saveSettings() {
	p.Helper()
	p.sees(".effect", "After saving")
	p.chord(kb.ModifierCtrl, "s")
	p.sees(".outcome", "Saved.")
}

func (p tab) addFont(path string) {
	p.Helper()
	p.sees(".settings button", "Add a font")
	p.do(chromedp.SetUploadFiles(".settings [type=file]", []string{path}))
}

func TestUISettingsFontMendsAMissingGlyph(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.DanganronpaWithPictures())
	tm.translate(map[string]string{"Brass Key": "Clé ő"})
	before := tm.read("vnkit.toml")
	d := deskOf(t, tm)
	d.click(".line", "Brass Key")
	d.sees(".findings a", "Give a stand-in")
	d.screenshot("remedy-glyph")
	d.click(".findings a", "Choose a font")
	d.until("document.activeElement.textContent.startsWith('Add a font')")

	d.addFont(tempFile(t, "notes.ttf", "no font"))
	d.sees(".settings .notice.error", "notes.ttf")
	d.addFont(tempFile(t, "Go.ttf", goregular.TTF))
	d.sees(".by-rule tr", "glyph1 → 0")
	d.screenshot("settings")
	wantAbsent(t, tm.path("fonts"))

	d.do(chromedp.EmulateViewport(640, 360))
	d.until("(({scrollWidth, clientWidth}) => scrollWidth === clientWidth)(document.querySelector('.settings'))")
	d.screenshot("settings-zoomed")
	d.saveSettings()
	wantEqual(t, strings.Replace(tm.read("vnkit.toml"), "font = \"fonts/Go.ttf\"\n", "", 1), before)
	wantEqual(t, tm.read("fonts/Go.ttf") == string(goregular.TTF), true)

	d.do(chromedp.EmulateViewport(1280, 720))
	d.click("a", "Go on translating")
	d.sees(".findings", "No problems found")
}

func TestUISettingsMendLinesAndKeepOthersChanges(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("One", "Two", "Three"))
	tm.translate(map[string]string{"One": "Café.", "Two": overlong, "Three": overlong})
	d := deskOf(t, tm)
	d.click(".line", "Two")
	d.sees(".findings button", "Split this line")
	d.chord(kb.ModifierAlt, kb.Enter)
	d.until("document.activeElement.textContent === 'Split this line'")
	d.keys(kb.Enter)
	d.sees(".findings", "No problems found")
	d.sees(".chip[data-kind=box]", "{box}")

	d.click(".line", "Three")
	d.click(".findings a", "Split all long lines")
	d.sees(".by-rule tr", "lines1 → 0")
	d.saveSettings()

	d.click("a", "Go on translating")
	d.click(".line", "One")
	d.click(".findings a", "Give a stand-in")
	d.until("document.activeElement.ariaLabel === 'Stand-in for é' && document.activeElement.value === 'e'")
	d.click(".settings button", "Add a term")
	d.keys("Two" + kb.Tab + "Deux")
	d.sees(".by-rule tr", "glossary00 → 1")
	d.do(chromedp.EmulateViewport(683, 768))
	d.screenshot("settings-narrow")

	tm.edit("vnkit.toml", "[wrap]", "[wrap] # ours")
	d.click(".effect button", "Save")
	d.click(".outcome button", "Load it again")
	d.until("!document.querySelector('.outcome').textContent")
	d.saveSettings()
	testkit.WantText(t, tm.read("vnkit.toml"), "# ours", "\n\"é\" = \"e\"", "\nsplit = true")
	testkit.WantText(t, tm.read("glossary/fr.csv"), `"Two","Deux"`)
}

func TestUISettingsOrderFontsForNeXAS(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("One"))
	tm.translate(map[string]string{"One": "Café à Łódź."})
	page := serve(t, tm.dir).open("#settings")
	page.addFont(tempFile(t, "Go.ttf", goregular.TTF))
	page.sees(".by-rule tr", "encoding1 → 0")
	page.addFont(tempFile(t, "Bold.ttf", gobold.TTF))
	page.click(".fonts button", "Move up")
	page.until("!document.querySelector('[aria-busy]')")
	page.screenshot("settings-nexas")
	page.saveSettings()

	testkit.WantText(t, tm.read("vnkit.toml"), `font = ["fonts/Bold.ttf", "fonts/Go.ttf"]`)
	tm.build()
	testkit.WantText(t, tm.read("letters/fr.tbl"), "=Ł")
}

func TestUISettingsFindAMovedGameAndLetLinesGrow(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.Force())
	tm.translate(map[string]string{"@v900003「ただいま戻りました」": "@v900003I have come back at last, and for good."})
	remove(t, tm.game)
	d := deskOf(t, tm)
	d.click(".line", "ただいま戻りました")
	d.click(".findings a", "Let lines grow")
	d.sees(".by-rule tr", "slot1 → 0")

	d.click(".faults a", "Say where the game is")
	d.until("document.activeElement.name === 'game_folder'")
	moved := folder(t, sample.Force())
	d.eval(fmt.Sprintf("const e = document.activeElement; e.value = %q; e.dispatchEvent(new Event('input'))", `"`+moved+`"`))
	d.saveSettings()
	testkit.WantText(t, sourcesAt(t, tm.build())[0], "for good")
}

var settingOrSystemError = regexp.MustCompile(`vnkit\.toml|\w = \S|\[(characters|wrap|boxes)\b|no such file|\b(open|openat|stat) /`)

// beyondThePage returns what text names that needs a terminal, a text editor or a programmer.
func beyondThePage(text string) string {
	return testkit.FlagOrCommand(text) + settingOrSystemError.FindString(text)
}

func TestFindingsOnThePageNeedNoEditorOrTerminal(t *testing.T) {
	t.Parallel()
	remedies := map[string]bool{}
	for _, game := range []sample.Files{skyGame("One", "Two", "Three"), sample.Force(), sample.DanganronpaWithPictures()} {
		tm := newTeam(t, game)
		targets := map[string]string{}
		for i, row := range tm.rows() {
			targets[row.Source] = []string{"한 — x", overlong, "a — b"}[i%3]
		}
		tm.translate(targets)
		page := serve(t, tm.dir)

		for _, wrap := range []string{"true", "false"} {
			tm.run("set", "wrap.enabled", wrap)
			events := strings.Split(strings.TrimSpace(page.ok("POST", "api/jobs/check", "{}")), "\n")
			for _, f := range decode[struct{ Result []check.Finding }](t, events[len(events)-1]).Result {
				remedies[string(f.Remedy)] = true
				if found := beyondThePage(f.Message); found != "" {
					t.Errorf("%q names %q", f.Message, found)
				}
			}
		}
	}

	for _, id := range strings.Fields("set-font set-grow set-split set-wrap set-look-alikes") {
		if !remedies[id] {
			t.Errorf("no finding had the remedy %s", id)
		}
	}
}

func TestSetChangesOneKey(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("One"))
	tm.run("set", "characters.œ", "oe")
	tm.run("set", "wrap.lines", "2", "--lang", "FR")
	tm.run("set", "wrap.split", "--remove")
	testkit.WantText(t, tm.read("vnkit.toml"), "\n\"œ\" = \"oe\"\n", "[language.fr.wrap]\nlines = 2\n")
	wantEqual(t, strings.Contains(tm.read("vnkit.toml"), "\nsplit ="), false)
	testkit.WantText(t, tm.fails("set", "wrap.lnes", "2"), "not a known setting")
}
