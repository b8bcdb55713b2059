package e2e

import (
	"fmt"
	"maps"
	"path"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

const selectedRow = treeRow + "[aria-selected=true]"

// pointIn returns a point of an element, as fractions of its width and height.
func (p tab) pointIn(selector, text string, across, down float64) [2]float64 {
	p.Helper()
	p.sees(selector, text)
	return eval[[2]float64](p, fmt.Sprintf("(() => { const r = %s.getBoundingClientRect(); return [r.x + r.width * %v, r.y + r.height * %v]; })()", shown(selector, text), across, down))
}

// dropFromOutside drops a file on disk at a point, as a file manager does.
func (p tab) dropFromOutside(at [2]float64, file string) {
	p.Helper()
	const copyOperation = 1
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{file}, DragOperationsMask: copyOperation}
	for _, step := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		call(p, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: at[0], Y: at[1], Data: data})
	}
}

func TestBrowseTakesFilesFromOutsideAndFollowsTheDisk(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.DanganronpaWithPictures())
	const member = "dr1_data_us.wad/" + sample.TexturePath
	page := serve(t, tm.dir).open("#browse?path=" + path.Dir(member))
	picture := tempFile(t, "mine.png", blackPNG(t, 16, 4))

	page.dropFromOutside(page.pointIn(".tiles", "0000", .9, .5), picture)
	page.sees(".notice.error", "not a whole archive")
	wantAbsent(t, tm.path("assets/fr/dr1_data_us.wad"))

	page.dropFromOutside(page.pointIn(".tile", "0000", .5, .5), picture)
	page.sees("dialog", "16x4 and the original is 256x64")
	page.screenshot("browse-resize")
	page.click("dialog button", "Use it")
	page.sees(".tools", "16 × 4")

	page.until(shown(".pane a", "As PNG") + ".href.includes('replaced=true')")
	tm.write("assets/fr/"+member+".png", string(blackPNG(t, 40, 10)))
	page.sees(".tools", "40 × 10")

	// No control may be pushed out of a narrow window.
	page.do(chromedp.EmulateViewport(683, 384))
	page.screenshot("browse-narrow")
	page.until("[...document.querySelectorAll('.pane :is(button, .button, select)')].every((e) => e.getBoundingClientRect().right <= 683)")
	page.until(shown(selectedRow+" .name", "0000.tga") + ".clientWidth > 50")
	page.click(".tools button", "Original")
	page.until(shown(".pane a", "As PNG") + ".href.includes('replaced=false')")

	page.dropFromOutside(page.pointIn(treeRow, "name_plates.pak", .5, .5), tempFile(t, "a.pak", sample.PAK(sample.Texture())))
	page.sees("dialog", "0000.png")
	page.click("dialog button", "Delete it and replace")
	page.sees(".notice.good", "name_plates.pak")
}

func TestBrowseOffersTheCopyThatCounts(t *testing.T) {
	t.Parallel()
	game := sample.NeXAS()
	maps.Copy(game, sample.NeXASUpdate())
	tm := newTeam(t, game)
	page := serve(t, tm.dir).open("#browse?path=Script.pac/灯台.bin")
	page.sees(selectedRow, "overridden")
	page.screenshot("browse-overridden")

	page.dropOn(".pane", "a.bin", narration("A mod"))
	page.click("dialog button", "Replace that copy")
	page.sees(".notice.good", "Update.pac/灯台.bin")
	page.sees(selectedRow, "in use")
}

func TestBrowseFiltersKeepsThePlaceAndTellsOfDamage(t *testing.T) {
	t.Parallel()
	wad := sample.WAD(sample.Files{"BGM/a.bin": nil, "BGM/a.bin.txt": nil, "cg/ガ.txt": nil, "voice/z.txt": []byte("cut short")})
	page := serve(t, tempFile(t, "a.wad", wad[:len(wad)-3])).open("#browse")
	page.sees("footer", "4 files")
	for filter, found := range map[string]string{"ｂｇｍ": "2 files", "カ\u3099": "1 file", "*.bin": "1 file", "": "4 files"} {
		eval[bool](page, fmt.Sprintf("Object.assign(document.querySelector('.side input'), {value: %q}).dispatchEvent(new Event('input'))", filter))
		testkit.WantText(t, eval[string](page, "document.querySelector('.side footer').textContent"), found)
	}
	eval[bool](page, "Object.assign(document.querySelector('.side input'), {value: ''}).dispatchEvent(new Event('input'))")

	at := page.pointIn(treeRow, "BGM", .5, .5)
	for clicks := range 2 {
		page.do(chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(clicks+1)))
	}
	page.click(treeRow, "a.bin.txt")
	page.click(treeRow, "voice")
	page.sees(treeRow+"[data-path='voice/z.txt']", "damaged")
	page.click(".pane a", "Download as zip")
	page.sees(".notice.error", "z.txt")

	page.do(chromedp.Reload())
	page.sees(selectedRow, "voice")
	page.sees(treeRow, "a.bin.txt")
	page.until("document.activeElement.role === 'tree'")
	eval[bool](page, "(history.back(), true)")
	page.sees(selectedRow, "a.bin.txt")
}
