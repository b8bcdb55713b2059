package e2e

import (
	"testing"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestFirefoxFromGameFolderToPatch(t *testing.T) {
	t.Parallel()
	tm := team{t, folder(t, sample.DanganronpaWithPictures()), temp(t, "french")}
	before := testkit.ReadTree(t, tm.game)
	page := serve(t, tm.game).openInFirefox("#ship")
	page.fillIn("[name=project]", tm.dir)
	page.fillIn("[name=language]", "fr"+webDriverEnter)
	page.click("a", "Start translating")

	page.click(".line", "Brass Key")
	page.until("document.activeElement.matches('.editor') && document.activeElement.closest('.line').textContent.includes('Brass Key')")
	page.keys("Clé en or" + webDriverEnter)
	page.sees(".line", "Clé en or")
	page.sees(".save-state", "Saved")
	wantEqual(t, tm.targets(), []string{"Brass Key=Clé en or"})
	page.screenshot("translate")

	page.click("nav a", "Browse")
	page.click(treeRow, "dr1_data_us.wad")
	page.fillIn(".browse input[type=search]", ".tga")
	page.click(treeRow, ".tga")
	page.until("document.querySelector('.browse img')?.naturalWidth > 0")
	page.screenshot("browse")

	page.click("nav a", "Ship")
	page.sees(".ship .headline", "1 of 9 lines")
	page.sees(".game-state", "Original")
	page.click(".ship button", "Make patch")
	page.sees(".ship a[download]", "french-1.0.vnpatch")
	page.click(".ship button", "Install")
	page.sees(".game-state", "Patched french 1.0")
	testkit.WantText(t, run(t, "grep", "Clé en or", tm.game).stdout, "04_ItemName.pak")
	page.screenshot("ship")

	page.click(".ship button", "Uninstall")
	page.sees(".game-state", "Original")
	wantEqual(t, testkit.ReadTree(t, tm.game), before)
}
