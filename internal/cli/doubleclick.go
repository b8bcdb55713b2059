package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/inconshreveable/mousetrap"
	"golang.org/x/term"

	"github.com/vnkit/vnkit/internal/base/safefile"
)

// doubleClicked reports whether a file manager started the program, and not a
// person at a terminal or a script.
func doubleClicked() bool {
	switch runtime.GOOS {
	case "windows":
		return mousetrap.StartedByExplorer()
	case "darwin":
		return startedByFinder()
	}
	return startedByDesktop()
}

// startedByFinder goes by Finder's way: it has Terminal run the whole path, in the home folder.
func startedByFinder() bool {
	home, _ := os.UserHomeDir()
	inTerminal := os.Getenv("TERM_PROGRAM") == "Apple_Terminal" && term.IsTerminal(int(os.Stdout.Fd()))
	return inTerminal && filepath.IsAbs(os.Args[0]) && safefile.SameFile(".", home)
}

// startedByDesktop looks for a screen, with no terminal and no pipe.
func startedByDesktop() bool {
	if !hasDisplay() {
		return false
	}
	if terminal, err := os.Open("/dev/tty"); err == nil {
		terminal.Close()
		return false
	}

	// A desktop gives no input, and sends the output to its log.
	in, inErr := os.Stdin.Stat()
	nothing, nothingErr := os.Stat(os.DevNull)
	out, outErr := os.Stdout.Stat()
	return inErr == nil && nothingErr == nil && outErr == nil && os.SameFile(in, nothing) && out.Mode()&fs.ModeNamedPipe == 0
}

func hasDisplay() bool { return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "" }
