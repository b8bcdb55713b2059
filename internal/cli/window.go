package cli

import (
	"context"
	"os"
	"runtime"
	"time"

	"golang.org/x/term"

	"github.com/vnkit/vnkit/internal/web"
)

// browserPatience is how long a browser may take to show the page.
const browserPatience = time.Minute

// atScreen reports whether a person started the program where a browser can open.
// Piped input is a script's, which expects the prompt.
func atScreen() bool {
	hasScreen := runtime.GOOS == "windows" || runtime.GOOS == "darwin" || hasDisplay()
	return hasScreen && (term.IsTerminal(int(os.Stdin.Fd())) || doubleClicked())
}

// window offers the patches in a browser until its page is closed. If no browser
// shows the page, it reports that, and has changed nothing.
func (a *app) window(patches []string) (shown bool, err error) {
	window, err := web.ListenWindow(patches)
	if err != nil {
		return false, err
	}

	a.printf("The installer opens in your browser, and ends when you close its page:")
	a.printf("%s", window.URL())
	_ = a.flush() // The page works even if nobody reads this.

	waiting, giveUp := context.WithTimeout(a.task, browserPatience)
	defer giveUp()
	go func() {
		if browserCommand(window.URL()).Run() != nil {
			giveUp()
		}
	}()
	return window.Serve(a.task, waiting)
}

// offerPatches is what a bundle's program does: the window if it can, and else the prompt.
func (a *app) offerPatches(patches []string) error {
	if atScreen() {
		shown, err := a.window(patches)
		if shown || a.task.Err() != nil {
			return err
		}
		a.printf("No browser showed the page, so the installer goes on here.")
	}
	return a.installer(patches, os.Stdin)
}
