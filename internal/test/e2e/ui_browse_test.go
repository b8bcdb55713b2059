package e2e

import (
	"archive/zip"
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/tool/inspect"
	"github.com/vnkit/vnkit/internal/workbench/explore"
)

const treeRow = "[role=treeitem]"

func entryRoute(route, path string) string {
	return "api/browse/" + route + "?path=" + url.QueryEscape(path)
}

func (s site) refuses(status int, method, route string, content any, parts ...string) {
	s.Helper()
	response, text := s.request(method, route, content)
	if response.StatusCode != status {
		s.Errorf("%s %s: %s, want %d: %.200s", method, route, response.Status, status, text)
	}
	testkit.WantText(s, text, parts...)
}

func (p tab) dropOn(selector, name string, content []byte) {
	p.Helper()
	eval[bool](p, fmt.Sprintf(`(() => { const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], %q));
		return document.querySelector(%q).dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true})); })()`,
		base64.StdEncoding.EncodeToString(content), name, selector))
}

func TestBrowseShowsANestedImageAndFiltersALargeArchive(t *testing.T) {
	t.Parallel()
	files := sample.Files{"cg/menu.pak": sample.PAK([]byte("LLFS"), sample.PAK(sample.Texture())), "cg/broken.pak": []byte("no")}
	for i := range 24000 {
		files[fmt.Sprintf("voice/line%05d.txt", i)] = fmt.Appendf(nil, "Line number %d", i)
	}
	wad := tempFile(t, "a.wad", sample.WAD(files))
	page := serve(t, wad).open("#browse")
	page.click(treeRow, "cg")
	page.sees(treeRow+" .badge", "damaged")
	page.click(treeRow, "menu.pak")
	page.click(".tile", "0001.pak")
	page.until("document.querySelector('.tile img').naturalWidth === 256")
	page.click(treeRow, "0000.tga")
	page.sees(".tools", "256 × 64")

	page.click(treeRow, "voice")
	page.keys(kb.End)
	page.sees(".content", "Line number 23999")
	if rows := eval[int](page, "document.querySelectorAll('"+treeRow+"').length"); rows > 60 {
		t.Errorf("%d rows are in the page", rows)
	}
	page.keys("/VOICE 1234" + kb.Enter)
	page.sees("footer", "13 files found")
	page.sees(".content", "Line number 1234")

	testkit.WriteFile(t, wad, sample.WAD(sample.Files{"voice/new1234.txt": nil}))
	page.sees(treeRow, "new1234.txt")
}

func TestBrowseReplacesAnImageForTheBuild(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.DanganronpaWithPictures())
	const entry = "dr1_data_us.wad/" + sample.TexturePath
	s := serve(t, tm.dir)
	page := s.open("#browse?path=" + entry + ".tga")
	page.sees(".tools", "256 × 64")
	page.screenshot("browse-image")
	page.dropOn(".pane", "photo.png", []byte("no picture"))
	page.sees(".notice.error", "photo.png")
	wantAbsent(t, tm.path("assets/fr/dr1_data_us.wad"))

	page.dropOn("[aria-selected=true]", "mine.png", blackPNG(t, 16, 4))
	page.click("dialog button", "Use it")
	page.sees(".notice.warning", "16x4")
	page.sees(".tools", "16 × 4")
	page.sees(treeRow+" .badge", "replaced")
	page.dropOn(".pane", "mine.png", blackPNG(t, 32, 8))
	page.click("dialog button", "Overwrite")
	page.click("dialog button", "Use it")
	page.sees(".tools", "32 × 8")
	page.screenshot("browse-replaced")
	wantEqual(t, tm.read("assets/fr/"+entry+".png"), string(blackPNG(t, 32, 8)))
	wantEqual(t, decode[[]inspect.Description](t, run(t, "info", filepath.Join(tm.build(), entry), "--json").stdout)[0].Counts["width"], 32)

	page.click("button", "Revert…")
	page.click("dialog button", "Delete")
	page.sees(".tools", "256 × 64")
	wantAbsent(t, tm.path("assets/fr/dr1_data_us.wad"))

	page.click(treeRow, "script")
	page.click(treeRow, "e01_001_000.lin")
	page.sees(".lines", "brass key")
	page.screenshot("browse-script")
	page.click(treeRow, "04_ItemName.pak")
	page.sees("td", "Pocket Watch")
	page.click(treeRow, "0002.txt")
	page.sees(".lines", "Pocket Watch")
}

func TestBrowseReplacesAScriptByItsListing(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.Danganronpa())
	const entry = "dr1_data_us.wad/Dr1/data/us/script/e01_001_000.lin"
	s, asset := serve(t, tm.dir), entryRoute("asset", entry)
	edited := strings.Replace(s.ok("GET", entryRoute("download", entry)+"&as=listing", nil), "colder", "warmer", 1)
	s.refuses(422, "PUT", asset+"&name=a.vnasm", edited+"nonsense\n", "a.vnasm:")
	s.refuses(422, "PUT", asset+"&name=a.lin", "nonsense", "cannot stand in")
	s.refuses(400, "PUT", entryRoute("asset", "dr1_data_us.wad"), "x", "whole")
	s.ok("PUT", asset+"&name=../../a.vnasm", edited)
	s.refuses(422, "PUT", asset+"&name=a.vnasm", edited, "already")
	testkit.WantText(t, s.ok("GET", entryRoute("preview", entry)+"&replaced=true", nil), "warmer")
	testkit.WantText(t, strings.Join(sourcesAt(t, tm.build()), ""), "warmer")

	testkit.WantText(t, s.ok("PUT", asset+"&name=a.lin&overwrite=true", s.ok("GET", entryRoute("download", entry), nil)), "changes nothing")
	wantEqual(t, fileNames(t, tm.path("assets/fr")), []string{".gitkeep", entry})
}

func TestBrowseKeepsMarkupAsText(t *testing.T) {
	t.Parallel()
	const markup = "<script>document.title='run'</script>"
	game := folder(t, sample.Files{"a.wad": sample.WAD(sample.Files{"<script>.html": []byte(markup)})})
	if os.WriteFile(filepath.Join(game, "<script>.txt"), []byte(markup), 0o666) != nil {
		t.Skip("this system has no such names")
	}

	page := serve(t, game).open("#browse")
	page.click(treeRow, "<script>.txt")
	page.sees(".content", markup)
	page.click(treeRow, "a.wad")
	page.click(treeRow, ".html")
	page.sees("h2", ".html")
	page.sees(".content", markup)
	wantEqual(t, eval[int](page, "document.body.querySelectorAll('script').length"), 0)
}

func TestBrowseServesOnlyTheTreeAndNoPages(t *testing.T) {
	t.Parallel()
	game := folder(t, sample.Files{"a.wad": sample.WAD(sample.Files{
		"x/a.html": []byte("<p>"), "x/a.svg": []byte("<svg/>"), "x/a.ogg": []byte("OggS0123"), "big": make([]byte, 10000),
	})})
	outside := tempFile(t, "outside.txt", "not of the game")
	_ = os.Symlink(outside, filepath.Join(game, "link.txt")) // not every system allows one
	s := serve(t, game)
	relative, err := filepath.Rel(game, outside)
	testkit.Must(t, err)
	for _, route := range []string{"preview", "media", "download"} {
		for _, path := range []string{"link.txt", outside, relative, "a.wad/../a.wad"} {
			s.refuses(404, "GET", entryRoute(route, path), nil)
		}
	}
	for _, path := range []string{"a.wad/x/a.html", "a.wad/x/a.svg"} {
		s.refuses(400, "GET", entryRoute("media", path), nil)
		response, _ := s.request("GET", entryRoute("download", path), nil)
		wantEqual(t, response.Header.Get("Content-Type"), "application/octet-stream")
		testkit.WantText(t, response.Header.Get("Content-Disposition"), "attachment")
	}
	s.refuses(400, "PUT", entryRoute("asset", "a.wad/big"), "x", "project")

	response, part := s.request("GET", entryRoute("media", "a.wad/x/a.ogg"), nil, "Range", "bytes=4-5")
	wantEqual(t, []any{response.StatusCode, response.Header.Get("Content-Type"), part}, []any{http.StatusPartialContent, "audio/ogg", "01"})
	last := decode[explore.Preview](t, s.ok("GET", entryRoute("preview", "a.wad/big")+"&page=99", nil))
	wantEqual(t, []int{last.Pages, last.First, len(last.Hex) / 2}, []int{3, 8192, 1808})

	data := s.ok("GET", entryRoute("download", "")+"&as=zip", nil)
	zipped, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	testkit.Must(t, err)
	wantEqual(t, len(zipped.File), 1)
	wad, err := fs.ReadFile(zipped, "a.wad")
	testkit.Must(t, err)
	wantEqual(t, wad, testkit.ReadFile(t, game, "a.wad"))
}

func TestBrowsePreviewsEveryScriptAndTableOfRealGames(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"dr1", "divex"} {
		s := serve(t, testkit.Corpus(t, game))
		var above []string
		seen := 0
		for _, e := range decode[struct{ Entries []explore.Entry }](t, s.ok("GET", "api/browse/tree", nil)).Entries[1:] {
			above = append(above[:e.Depth-1], e.Name)
			if e.Kind != explore.Script && e.Kind != explore.Table {
				continue
			}
			seen++
			if p := decode[explore.Preview](t, s.ok("GET", entryRoute("preview", strings.Join(above, "/")), nil)); p.Kind != e.Kind {
				t.Errorf("%s is shown as %s: %s", above, p.Kind, p.Problem)
			}
		}

		if seen == 0 {
			t.Errorf("%s has no scripts", game)
		}
	}
}
