//go:build linux

package e2e

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// installerIn puts the program into a folder of patches.
func installerIn(t *testing.T, dir string) string {
	self, err := os.Executable()
	testkit.Must(t, err)
	installer := testkit.WriteFile(t, filepath.Join(dir, "Install french"), testkit.ReadFile(t, self))
	testkit.Must(t, os.Chmod(installer, 0o755))
	return installer
}

// doubleClicks starts the installer as a desktop does, with a script in the browser's
// place. It returns the file that gets the output, and a channel that closes at the end.
func (p player) doubleClicks(browser string) (log string, ended chan struct{}) {
	opener := tempFile(p, "xdg-open", "#!/bin/sh\n"+browser+"\n")
	testkit.Must(p, os.Chmod(opener, 0o755))
	out, err := os.Create(temp(p, "log"))
	testkit.Must(p, err)
	defer out.Close()

	command := p.command()
	command.Env = append(command.Env, "WAYLAND_DISPLAY=unused", "PATH="+filepath.Dir(opener))
	command.Stdout, command.Stderr, command.SysProcAttr = out, out, &syscall.SysProcAttr{Setsid: true}
	testkit.Must(p, command.Start())

	ended = make(chan struct{})
	go func() {
		_ = command.Wait() // The tests go by what it did.
		close(ended)
	}()
	return out.Name(), ended
}

// opensWindow returns the address that the installer gives to the browser.
func (p player) opensWindow() (window site, ended chan struct{}) {
	_, ended = p.doubleClicks(`echo "$1" > "$HOME/address"`)
	for range 1500 {
		if address, _ := os.ReadFile(filepath.Join(p.home, "address")); bytes.HasSuffix(address, []byte("\n")) {
			return site{p.T, strings.TrimSpace(string(address))}, ended
		}
		time.Sleep(20 * time.Millisecond)
	}
	p.Fatal("no browser was started")
	return
}

func coverPicture(t *testing.T) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, 460, 215))
	for i := range 460 * 215 {
		picture.Set(i%460, i/460, color.NRGBA{uint8(i % 460 / 2), uint8(i / 460), 200, 255})
	}

	var data bytes.Buffer
	testkit.Must(t, png.Encode(&data, picture))
	return data.Bytes()
}

func TestWindow(t *testing.T) {
	tm, downloads := newTeam(t, skyGame("朝だ。")), temp(t, "downloads")
	tm.translate(map[string]string{"朝だ。": "Matin."})
	testkit.WriteFile(t, tm.path("cover.png"), coverPicture(t))
	tm.write("notes.txt", "\ufeffToute l'histoire, en français.\r\n\r\n<img src=x> <b>Merci</b>\r\n")
	tm.edit("vnkit.toml", "# picture", "picture")
	tm.edit("vnkit.toml", "# notes", "notes")
	const words = "installer/fr.po"
	tm.edit(words, "msgid \"Version {version}\"\nmsgstr \"\"", "msgid \"Version {version}\"\nmsgstr \"{versión}\"")
	testkit.WantText(t, tm.run("check").stdout, words, "no patch can be made")
	tm.edit(words, "{versión}", "v{version}")
	tm.edit(words, "msgid \"Install\"\nmsgstr \"\"", "msgid \"Install\"\nmsgstr \"Installer\"")
	tm.edit(words, "msgid \"{name} is installed.\"\nmsgstr \"\"", "msgid \"{name} is installed.\"\nmsgstr \"<i>{name}</i> est là.\"")
	run(t, tm.in("patch", "make", "-o", filepath.Join(downloads, "french-1.0.vnpatch"))...)

	p := newPlayer(t, installerIn(t, downloads))
	testkit.Must(t, skyGame("朝だ。").Write(p.game))
	original := testkit.ReadTree(t, p.game)
	window, ended := p.opensWindow()
	page := window.open("")
	page.do(chromedp.EmulateViewport(1280, 800))

	page.sees(".notes", "<img src=x> <b>Merci</b>")
	page.until(`document.images.length === 1 && document.images[0].naturalWidth === 460 && document.documentElement.lang === "fr"`)
	pick := func(button, dir string) {
		page.click("button", button)
		page.until(`document.querySelector(".picker input")?.value`)
		page.until(`(document.querySelector(".picker input").select(), document.querySelector(".picker input").focus(), true)`)
		page.keys(dir)
		page.screenshot("window-picker")
		page.click("button", "Use this folder")
	}
	pick("Choose the game's folder", p.home)
	page.sees(".error", "is not in "+p.home)
	pick("Choose the game's folder", folder(t, skyGame("別だ。")))
	page.click("button", "Installer")
	page.sees(".error", "does not fit your copy")
	page.screenshot("window-error")
	pick("Another folder", p.game)

	page.sees("#folder", p.game)
	page.sees(".main:focus", "Installer")
	page.screenshot("window-install")
	page.keys(kb.Enter)
	page.sees(".good", "<i>french</i> est là.")
	p.sees("Matin.")

	testkit.Must(t, skyGame("朝だ。").Write(p.game))
	page.do(chromedp.Reload())
	page.click(".primary", "Repair")
	page.sees(".state", "Installed")
	p.sees("Matin.")

	// The second click of a double click starts nothing, so the page stays as it is.
	page.until(`(() => {
		const button = [...document.querySelectorAll("button")].find((b) => b.textContent === "Uninstall");
		button.dispatchEvent(new MouseEvent("click", { detail: 2 }));
		return button.isConnected;
	})()`)

	page.click("button", "Uninstall")
	page.sees(".good", "french is uninstalled")
	wantEqual(t, testkit.ReadTree(t, p.game), original)

	// The window has the workbench's guards, and none of its routes.
	wantStatus := func(status int, method, route string, headers ...string) {
		t.Helper()
		response, _ := window.request(method, route, "{}", headers...)
		wantEqual(t, response.StatusCode, status)
	}
	wantStatus(http.StatusForbidden, "POST", "api/jobs/install", "Sec-Fetch-Site", "cross-site")
	wantStatus(http.StatusBadRequest, "POST", "api/jobs/install")
	wantStatus(http.StatusNotFound, "GET", "api/state")
	wantStatus(http.StatusMethodNotAllowed, "POST", "api/folders")

	page.do(chromedp.Navigate("about:blank"))
	select {
	case <-ended:
	case <-time.After(30 * time.Second):
		t.Error("the installer outlived its page")
	}
}

func TestWindowBesideOtherPatches(t *testing.T) {
	p, original := newPlayer(t, ""), folder(t, skyGame("one"))
	french, german := skyGame("un"), temp(t, "german.vnpatch")
	french["hook.dll"], french["vnkit fr.ttf"] = []byte("MZ"), []byte("font")
	run(t, "patch", "make", "--from", original, "--to", folder(t, french), "-o", filepath.Join(p.game, "patch", "french.vnpatch"))
	run(t, "patch", "make", "--from", original, "--to", folder(t, skyGame("eins")), "-o", german)
	run(t, "patch", "install", german, p.game)
	testkit.WriteFile(t, filepath.Join(p.game, "patch", "cut.vnpatch"), "PK")

	p.installer = installerIn(t, filepath.Join(p.game, "patch"))
	window, _ := p.opensWindow()
	page := window.open("")
	page.do(chromedp.EmulateViewport(1280, 800))
	page.sees(".item", "german 1.0")
	page.click("button", "cut.vnpatch")
	page.sees(".error", "Download it again")
	page.click("button", "french.vnpatch")

	page.click(".main", "Install")
	page.sees(".warning", "This patch and german change the same things")
	page.screenshot("window-conflict")
	page.click("button", "Prefer french")
	page.sees(".warning", "hook.dll")
	p.sees("eins")
	page.click("button", "I trust them")
	page.sees(".warning", "open “vnkit fr.ttf”")
	page.sees(".item .warning", "french hides these parts of german")
	page.screenshot("window-stacked")
	p.sees("un")

	page.click("button", "Prefer german")
	page.sees(".warning", "german hides these parts of french")
	p.sees("eins")
	page.click(".item button", "Uninstall")
	page.sees(".good", "german is uninstalled")
	p.sees("un")

	testkit.WriteFile(t, filepath.Join(p.game, "Script.pac"), "edited by hand")
	page.click("button", "Uninstall")
	page.sees("h2", "Original files that were kept")
	page.screenshot("window-kept")
	page.click("button", "Put back")
	page.sees(".good", "The original file is back")
	p.sees("one")
}

func TestWindowAfterAnEditOfAPatchedArchive(t *testing.T) {
	p := newPlayer(t, "")
	file := filepath.Join(p.game, "patch", "french.vnpatch")
	run(t, "patch", "make", "--from", folder(t, skyGame("one")), "--to", folder(t, skyGame("un")), "-o", file)
	run(t, "patch", "install", file, p.game)
	run(t, "update", filepath.Join(p.game, "Script.pac"), folder(t, sample.Files{"mine.txt": []byte("by hand")}))

	p.installer = installerIn(t, filepath.Dir(file))
	window, _ := p.opensWindow()
	page := window.open("")
	page.click("button", "Uninstall")
	page.sees(".warning", "they still hold it")
	p.sees("un")

	page.click("button", "Put back")
	page.sees(".good", "The original file is back")
	p.sees("one")

	// After an update by the store, the earlier original cannot go back under the patch.
	page.click(".main", "Install")
	page.sees(".good", "french is installed")
	testkit.Must(t, skyGame("one").Write(p.game))
	run(t, "update", filepath.Join(p.game, "Script.pac"), folder(t, sample.Files{"new.txt": []byte("from the store")}))
	page.click("button", "Repair")
	page.sees(".item", "uninstall french first")
}

func TestPromptWhereNoBrowserStarts(t *testing.T) {
	dir := t.TempDir()
	run(t, "patch", "make", "--from", folder(t, skyGame("one")), "--to", folder(t, skyGame("un")), "-o", filepath.Join(dir, "french.vnpatch"))
	log, ended := newPlayer(t, installerIn(t, dir)).doubleClicks("exit 3")
	<-ended
	testkit.WantText(t, string(testkit.ReadFile(t, log)), "No browser showed the page", "This installs or removes the patch french")
}
