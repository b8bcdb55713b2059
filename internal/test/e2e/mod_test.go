package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// branching returns a script whose last line lies under a condition.
func branching(first, last string) []byte {
	const jump = 0x3F
	unit := new(sample.Unit).Say("", first)
	return unit.If(jump, func() { unit.Say("", last) }).Bytes()
}

func TestAModIsTranslatedInEachLanguage(t *testing.T) {
	tm := newTeam(t, skyGame("one", "two"))
	tm.translate(map[string]string{"one": "un"})
	tm.edit("vnkit.toml", `["fr"]`, `["fr", "de"]`)

	const name = "assets/_shared/Script.pac/a.bin.vnasm"
	run(t, "disasm", "--structured", "--game", "baldr-sky-divex", tempFile(t, "a.bin", branching("one", "more")), "-o", tm.path(name))
	testkit.WantText(t, tm.run("status", "--lang", "fr").stderr, name+": it was added since the last sync", `"vnkit sync"`)
	testkit.WantText(t, tm.fails("build", "--lang", "fr", "-o", temp(t, "out")), "would ship untranslated", `"vnkit sync"`)

	tm.run("sync", "--force")
	testkit.WantText(t, tm.run("status", "--lang", "fr").stdout, "1/2")
	testkit.WantText(t, tm.read("text/de/a.bin.po"), "#. note: if ", `msgid "more"`)
	tm.edit("text/fr/a.bin.po", "msgid \"more\"\nmsgstr \"\"", "msgid \"more\"\nmsgstr \"encore\"")
	tm.edit("text/de/a.bin.po", "msgid \"more\"\nmsgstr \"\"", "msgid \"more\"\nmsgstr \"mehr\"")

	// A comment changes no line, so it needs no sync. A copy of the project still hears of it.
	tm.write(name, tm.read(name)+"# by the team\n")
	testkit.WantText(t, tm.clone().run("status", "--lang", "fr", "--json").stdout, `"mod_changed": true`)
	for tag, want := range map[string]string{"fr": "un encore", "de": "one mehr"} {
		built := sourcesAt(t, filepath.Join(tm.build("--lang", tag), "Script.pac/a.bin"), "--game", "baldr-sky-divex")
		wantEqual(t, strings.Join(built, " "), want)
	}
}

func TestAModsUntranslatedLineGetsItsGlyphs(t *testing.T) {
	const script = "dr1_data_us.wad/Dr1/data/us/script/e01_001_000.lin"
	tm, name := newTeam(t, sample.DanganronpaWithPictures()), "assets/_shared/"+script+".vnasm"
	run(t, "disasm", filepath.Join(tm.game, script), "-o", tm.path(name))
	tm.edit(name, "Leave", "Żegnaj")
	tm.run("sync")
	testkit.WantText(t, tm.run("build", "-o", temp(t, "out")).stderr, name, `"Ż", which the font lacks`)

	tm.useFont()
	wantEqual(t, string(fontsIn(t, filepath.Join(tm.build(), "dr1_data_us.wad"))[0].Lacks([]rune("Żł"))), "ł")
}

func TestThePageSharesAScriptAndShowsItsSource(t *testing.T) {
	tm := newTeam(t, skyGame("one"))
	page := serve(t, tm.dir).open("#browse?path=Script.pac/a.bin")

	page.click(".pane label", "For all languages")
	page.dropFromOutside(page.pointIn(".pane .content", "one", .5, .5), tempFile(t, "a.bin", branching("one", "<b>more</b>")))
	page.sees(".notice.good", "assets/_shared/Script.pac/a.bin")
	page.sees(".syntax-keyword", "if")
	page.sees(".syntax-string", "<b>more</b>")
	page.screenshot("browse-source")

	page.click(".tools button", "Plain listing")
	page.until("document.querySelector('.syntax-string') && !document.querySelector('.syntax-keyword')")

	page.click("a", "Ship")
	page.sees(".game-state", "The mod has changed since the last sync")
	page.click(".game-state button", "Sync")
	page.until("!document.querySelector('.game-state').textContent.includes('The mod has changed')")
	testkit.WantText(t, tm.read("text/fr/a.bin.po"), "<b>more</b>")
}
