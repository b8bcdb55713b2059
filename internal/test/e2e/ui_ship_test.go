package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/workbench"
)

func (p tab) fillIn(selector, text string) {
	p.Helper()
	p.until(shown(selector, ""))
	eval[bool](p, fmt.Sprintf("(document.querySelector(%q).select(), true)", selector))
	p.keys(text)
}

func TestShipFromGameFolderToPatch(t *testing.T) {
	t.Parallel()
	tm := team{t, folder(t, sample.DanganronpaWithPictures()), temp(t, "french")}
	before := testkit.ReadTree(t, tm.game)
	page := serve(t, tm.game).open("#ship")
	page.fillIn("[name=project]", `"`+tm.dir+`"`)
	page.fillIn("[name=language]", "french"+kb.Enter)
	page.sees(".notice.error", "not a language tag")
	page.screenshot("start")
	page.fillIn("[name=language]", "fr"+kb.Enter)

	// A reload would lose whatever is clicked while it lasts.
	eval[bool](page, "window.neverReloaded = true")
	page.click("a", "Start translating")
	page.sees(".line", "Brass Key")
	page.sees("#bar", "french")
	wantEqual(t, eval[bool](page, "window.neverReloaded === true"), true)

	tm.translate(map[string]string{"Brass Key": "Clé", "Pocket Watch": "<script>字</script>"})
	page.click("nav a", "Ship")
	page.sees(".ship .headline", "2 of 9 lines")
	page.click(".ship button", "Check")
	page.sees(".ship .findings", "U+5B57")
	page.screenshot("ship")
	page.click(".ship button", "Build")
	page.sees(".ship .notice.error", "nothing was built")

	tm.translate(map[string]string{"Pocket Watch": "Montre"})
	page.click(".ship button", "Build")
	page.sees(".ship .notice.good", "changes 2 lines")
	wantEqual(t, sourcesAt(t, tm.path("build/fr"))[:2], []string{"Clé", "Montre"})
	page.click(".ship button", "Install")
	page.sees(".game-state", "Patched french 1.0")
	testkit.WantText(t, run(t, "grep", "Montre", tm.game).stdout, "04_ItemName.pak")
	page.click(".ship button", "Make patch")
	page.sees(".ship a[download]", "french-1.0.vnpatch")
	page.click(".ship button", "Uninstall")
	page.sees(".game-state", "Original")
	wantEqual(t, testkit.ReadTree(t, tm.game), before)

	page.do(chromedp.Navigate(serve(t, tm.game).url + "#ship"))
	page.fillIn("[name=existing]", tm.game+kb.Enter)
	page.sees(".notice.error", "no project there")
	page.screenshot("open")
	page.fillIn("[name=existing]", tm.dir+kb.Enter)
	page.click("a", "Go on translating")
	page.sees(".line", "Montre")
}

func TestUIGuards(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one"))
	s := serve(t, tm.dir)
	origin := s.url[:strings.Index(s.url[len("http://"):], "/")+len("http://")]
	testkit.WantText(t, origin, "http://127.0.0.1:")
	response, _ := s.request("GET", "", nil)
	testkit.WantText(t, response.Header.Get("Content-Security-Policy"), "default-src 'none'", "script-src 'self';")

	line := decode[workbench.Page](t, s.ok("GET", "api/lines", nil)).Lines[0]
	edits := []project.Edit{{Script: line.Script, ID: line.ID, Source: line.Source, Base: line.Base, Target: "un"}}
	refused := func(s site, status int, method, route string, content any, headers ...string) {
		t.Helper()
		if response, text := s.request(method, route, content, headers...); response.StatusCode != status {
			t.Errorf("%s %s %q: %s, want %d: %.200s", method, route, headers, response.Status, status, text)
		}
	}
	for _, prefix := range []string{"/", "/wrong/"} {
		refused(site{t, origin + prefix}, http.StatusForbidden, "GET", "", nil)
		refused(site{t, origin + prefix}, http.StatusForbidden, "POST", "api/save", edits)
	}
	for _, header := range [][]string{{"Host", "other.example"}, {"Origin", "http://other.example"}, {"Origin", "null"}, {"Sec-Fetch-Site", "same-site"}} {
		refused(s, http.StatusForbidden, "GET", "api/lines", nil, header...)
		refused(s, http.StatusForbidden, "POST", "api/save", edits, header...)
	}
	refused(s, http.StatusRequestEntityTooLarge, "POST", "api/save", `["`+strings.Repeat("x", limits.Request))
	refused(s, http.StatusBadRequest, "POST", "api/save", "{")
	refused(s, http.StatusBadRequest, "GET", "api/lines?lang=../..", nil)
	refused(s, http.StatusUnprocessableEntity, "POST", "api/save", []project.Edit{{Script: "../../x"}})
	tm.write("release/a.vnpatch", "ours")
	wantEqual(t, s.ok("GET", "api/release?file=a.vnpatch", nil), "ours")
	refused(s, http.StatusUnprocessableEntity, "GET", "api/release?file=../vnkit.toml", nil)
	wantEqual(t, tm.targets(), nil)
	s.ok("POST", "api/save", edits)
	wantEqual(t, tm.targets(), []string{"one=un"})
}

func TestUIIsToldWhereTheGameIs(t *testing.T) {
	t.Parallel()
	lead := newTeam(t, skyGame("one"))
	s := serve(t, lead.clone().dir)
	testkit.WantText(t, s.ok("POST", "api/jobs/build", "{}"), `{"errors":`)
	testkit.WantText(t, s.ok("POST", "api/jobs/locate", map[string]string{"game_dir": t.TempDir()}), "none is a known script")
	s.ok("POST", "api/jobs/locate", map[string]string{"game_dir": lead.game})
	testkit.WantText(t, s.ok("POST", "api/jobs/build", `{"pseudo": true}`), `{"stage":"writing Script.pac"`, `{"result":{"lines":1`)
	testkit.WantText(t, fails(t, "ui", filepath.Join(lead.game, "none")), "none")
}
