package e2e

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vnkit/vnkit/internal/base/userconfig"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// doubleClick starts the bare program as a desktop does, for a user with that
// home folder, and returns the site that it gives to the browser.
func doubleClick(t *testing.T, home string) site {
	t.Helper()
	opener := tempFile(t, "xdg-open", "#!/bin/sh\necho \"$1\" > \"$0.address\"\n")
	testkit.Must(t, os.Chmod(opener, 0o755))

	program := process(t)
	program.Dir, program.SysProcAttr = home, &syscall.SysProcAttr{Setsid: true}
	program.Env = append(program.Env, "DISPLAY=none", "PATH="+filepath.Dir(opener), "HOME="+home, "XDG_DATA_HOME=", userconfig.Variable+"="+t.TempDir())
	testkit.Must(t, program.Start())
	t.Cleanup(func() { _ = program.Wait() }) // The test's end kills it.

	awaitFile(t, opener+".address")
	return site{t, strings.TrimSpace(string(testkit.ReadFile(t, opener+".address")))}
}

// awaitFile waits for another program to write a file.
func awaitFile(t testing.TB, path string) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if info, err := os.Stat(path); err == nil && info.Size() > 0 {
			return
		}
	}
	t.Fatalf("%s was never written", path)
}

func TestBareProgramInAPipePrintsItsHelp(t *testing.T) {
	t.Parallel()
	program := process(t)
	program.SysProcAttr, program.Env = &syscall.SysProcAttr{Setsid: true}, append(program.Env, "DISPLAY=none")
	out, err := program.Output()
	testkit.Must(t, err)
	testkit.WantText(t, string(out), "Translation projects:")
}

func TestStartFromADoubleClick(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	testkit.Must(t, skyGame("one").Write(filepath.Join(home, ".local/share/Steam/steamapps/common/Baldr Sky")))
	s := doubleClick(t, home)
	page := s.open("")
	page.do(chromedp.EmulateViewport(683, 720))

	page.click(".choice", "Baldr Sky")
	page.keys("fr")
	page.until("document.querySelector('[name=project]').value.endsWith('vnkit projects/Baldr Sky fr')")
	page.screenshot("first")

	// The games stay in view without a new answer, which would push the link from under the pointer.
	page.holdRequests("api/start?")
	page.keys(kb.Enter)
	page.sees("a", "Start translating")
	page.sees(".choice", "steamapps")
	page.releaseRequests()

	page.fillIn("[name=new_language]", "de"+kb.Enter)
	page.sees("#bar select", "de")
	dir := filepath.Join(home, "vnkit projects", "Baldr Sky fr")
	testkit.WantText(t, string(testkit.ReadFile(t, dir, "vnkit.toml")), `languages = ["fr", "de"]`, "# A translation of")

	page.click("nav a", "Ship")
	page.sees(".game-state", "Original")
	page.sees("[name=system]", "like this computer")
	page.click(".ship label", "pseudo-translation")
	page.click(".ship button", "Make the zip")
	page.sees(".job li", "the installer, for Linux")
	page.sees(".job a[download]", ".zip")
	page.screenshot("zip")

	page.click("nav a", "Start")
	page.click("button", "Close the project")
	page.sees(".choice", "Baldr Sky fr")
	response, _ := s.request("GET", "api/lines?in="+url.QueryEscape(dir), nil)
	wantEqual(t, response.StatusCode, http.StatusConflict)

	page.fillIn("[name=existing]", `"~/vnkit projects"`+kb.Tab+kb.Enter)
	page.sees(".folders button:focus", "Baldr Sky fr")
	page.screenshot("picker")
	page.keys(kb.Enter)
	page.sees(".picker", "This is a project")
	page.click(".picker button", "Use this folder")
	page.sees("a:focus", "Go on translating")

	page.click("button", "Quit vnkit")
	page.click("dialog button", "Quit")
	page.sees("h2", "vnkit has stopped")
}

func TestWorkbenchEndsAfterItsLastTab(t *testing.T) {
	t.Parallel()
	s := serve(t, "--linger", "2s", t.TempDir())
	answers := func() bool {
		response, err := http.Get(s.url + "api/state")
		if err == nil {
			response.Body.Close()
		}
		return err == nil
	}

	first := s.open("#start")
	first.sees("button", "Quit vnkit")
	second := first.another(s.url + "#start")
	second.sees("button", "Quit vnkit")
	first.do(chromedp.Navigate("about:blank"))
	time.Sleep(3 * time.Second)
	wantEqual(t, answers(), true)

	second.do(chromedp.Navigate("about:blank"))
	for deadline := time.Now().Add(30 * time.Second); answers(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it goes on with no tab open")
		}
	}
}

func TestFoldersAndProgramsAreChecked(t *testing.T) {
	t.Parallel()
	dir := testkit.WriteTree(t, map[string]string{"inner/a.txt": "", "b.txt": ""})
	s := serve(t, dir)
	wants := func(status int, words, method, route string, content any, headers ...string) {
		t.Helper()
		response, text := s.request(method, route, content, headers...)
		wantEqual(t, response.StatusCode, status)
		testkit.WantText(t, text, words)
	}

	list := "api/folders?path=" + url.QueryEscape(dir)
	wants(200, `"folders":[{"name":"inner","path":"`+dir+`/inner","is_project":false}]`, "GET", list, nil)
	wants(403, "refused", "GET", list, nil, "Sec-Fetch-Site", "same-site")
	wants(200, dir+"/new", "POST", "api/folders", map[string]string{"parent": dir, "name": "new"})
	wants(422, "is there already", "POST", "api/folders", map[string]string{"parent": dir, "name": "new"})
	wants(400, "cannot be a folder", "POST", "api/folders", map[string]string{"parent": dir, "name": "../x"})

	self, err := os.Executable()
	testkit.Must(t, err)
	upload := "api/systems/program?system=windows-amd64&name=v.exe"
	wants(422, "v.exe is not a vnkit program", "PUT", upload, "MZ")
	wants(422, "v.exe is vnkit for Linux", "PUT", upload, string(testkit.ReadFile(t, self)))
}
