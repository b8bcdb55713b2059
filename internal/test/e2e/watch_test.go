package e2e

import (
	"bufio"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/cli"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestWatchFollowsSavesUntilInterrupted(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("a test cannot send Ctrl-C there")
	}

	tm := newTeam(t, skyGame("Good morning."))
	before := testkit.ReadTree(t, tm.game)
	testkit.WantText(t, exits(t, 2, tm.in("build", "--watch", "-o", temp(t, "out"))...).stderr, "neither -o")

	watch := process(t, tm.in("build", "--watch", "--override")...)
	stdout, err := watch.StdoutPipe()
	testkit.Must(t, err)
	var stderr strings.Builder
	watch.Stderr = &stderr
	testkit.Must(t, watch.Start())
	defer watch.Process.Kill()

	lines := bufio.NewScanner(stdout)
	await := func(text string) {
		t.Helper()
		for lines.Scan() {
			if strings.Contains(lines.Text(), text) {
				return
			}
		}
		t.Fatalf("the watch ended without %q", text)
	}

	await("not installed")
	tm.write("assets/stray.txt", "")
	for _, target := range []string{"Salut.", "Bonjour."} {
		tm.translate(map[string]string{"Good morning.": target})

		// A save that takes several steps may set off several rounds.
		for await("installed in"); cli.Run(t.Context(), []string{"grep", target, tm.game}, io.Discard, io.Discard) != 0; {
			await("installed in")
		}
	}

	testkit.Must(t, watch.Process.Signal(os.Interrupt))
	await(`vnkit patch uninstall "` + tm.game + `" --name "my project"`)
	testkit.Must(t, watch.Wait())
	wantEqual(t, strings.Count(stderr.String(), "stray.txt"), 1)
	run(t, "patch", "uninstall", tm.game, "--name", "my project")
	wantEqual(t, testkit.ReadTree(t, tm.game), before)
}

func TestShipInstallsAfterEachSave(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.DanganronpaWithPictures())
	before := testkit.ReadTree(t, tm.game)
	page := serve(t, tm.dir).open("#ship")
	page.sees(".game-state", "Original")
	page.click("[name=watch]", "")
	page.sees(".watch .notice.error", "nothing differs")

	tm.translate(map[string]string{"Brass Key": "Clé"})
	page.sees(".watch .notice.good", "changes 1 line")
	page.sees(".game-state", "Patched")
	page.sees(".headline", "1 of")
	page.screenshot("watch")
	run(t, "grep", "Clé", tm.game)

	page.click(".ship button", "Uninstall")
	page.sees(".game-state", "Original")
	page.until(`!document.querySelector("[name=watch]").checked`)
	wantEqual(t, testkit.ReadTree(t, tm.game), before)
}
