package e2e

import (
	"bufio"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vnkit/vnkit/internal/base/userconfig"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// launch starts the workbench as a process of its own, with no port given.
func launch(t *testing.T, config, dir string) (s site, kill func()) {
	program := process(t, "ui", "--no-open", dir)
	program.Env = append(program.Env, userconfig.Variable+"="+config)
	out, err := program.StdoutPipe()
	testkit.Must(t, err)
	testkit.Must(t, program.Start())

	kill = func() {
		_ = program.Process.Kill() // It may have been killed before.
		_ = program.Wait()
	}
	t.Cleanup(kill)

	address, err := bufio.NewReader(out).ReadString('\n')
	testkit.Must(t, err)
	return site{t, strings.TrimSpace(address)}, kill
}

func TestUITypedTextSurvivesCrashes(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("朝だ。", "夜だ。", "昼だ。"))
	config := t.TempDir()
	s, killServer := launch(t, config, tm.dir)

	// The browser dies before any save has gone out, and one of its lines then changes on disk.
	doomed, stop := launchChromium(t)
	t.Cleanup(stop)
	d := desk{s.openIn(doomed, "#translate"), tm, tm.rows()}
	d.until("document.activeElement.matches('.editor')")
	d.holdRequests("api/save")
	d.keys("Morning" + kb.Enter + "Night")
	d.eval("setInterval(async () => window.kept = await (await fetch('api/typed?lang=fr')).text(), 50)")
	d.until("window.kept.includes('Night')")
	testkit.Must(t, chromedp.FromContext(d.ctx).Browser.Process().Kill())
	tm.translate(map[string]string{"夜だ。": "Dusk"})

	d.tab = s.open("#translate")
	d.sees("#toasts", "unsaved text in 2 lines")
	d.sees(".conflict", "Dusk")
	d.click(".conflict button", "Keep mine")
	d.saved(0, "Morning")
	d.saved(1, "Night")

	// The server dies, and the typing goes on. The old tab is still open at the next launch.
	d.click(".line", "昼だ。")
	killServer()
	d.keys("Noon")
	d.sees(".trouble.failed", "Noon")
	s, _ = launch(t, config, tm.dir)

	d.tab = d.another(s.url + "#translate")
	d.sees("#toasts", "unsaved text in 1 line")
	d.saved(2, "Noon")
	d.until("!JSON.stringify(localStorage).includes('Noon')")
	testkit.WantText(t, s.ok("GET", "api/typed?lang=fr", nil), `"typed":[]`)
}
