package release

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/patch"
)

const (
	module          = "github.com/vnkit/vnkit"
	installerPrefix = "Install "
	windowsMagic    = "MZ"           // starts every Windows program
	licensesFile    = "LICENSES.txt" // beside the program in a release archive
)

// writeBundle makes a zip of a patch, a readme, and a vnkit program named as the
// installer. The readme ends with the licences that lie beside the program, or
// else says where they are. The same inputs give the same bytes.
func writeBundle(out, patchFile, program string, m patch.Manifest) error {
	if _, err := identify(program, program); err != nil {
		return err
	}
	binary, err := os.ReadFile(program)
	if err != nil {
		return err
	}

	licenses, err := os.ReadFile(filepath.Join(filepath.Dir(program), licensesFile))
	if errors.Is(err, fs.ErrNotExist) {
		licenses = []byte(licensesElsewhere)
	} else if err != nil {
		return err
	}

	content, err := os.Open(patchFile)
	if err != nil {
		return err
	}
	defer content.Close()

	forWindows := bytes.HasPrefix(binary, []byte(windowsMagic))
	in, mode, start := membersOf(m.Name, forWindows), fs.FileMode(0o755), startOnUnix
	if forWindows {
		mode, start = 0o644, startOnWindows
	}

	lastStep := ""
	if m.LastStep() != "" {
		lastStep = "4. " + m.LastStep() + "\n"
	}

	text := fmt.Sprintf(readme, m.Name, m.Version, fmt.Sprintf(start, in.installer), lastStep, patch.StateDir, bytes.ReplaceAll(licenses, []byte("\r"), nil))

	// The readme has a byte order mark and CRLF, for the sake of Notepad.
	return safefile.Write(out, func(f *os.File) error {
		w := zip.NewWriter(f)
		return errors.Join(
			addMember(w, in.installer, mode, zip.Deflate, bytes.NewReader(binary)),
			addMember(w, in.readme, 0o644, zip.Deflate, strings.NewReader("\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))),
			addMember(w, in.patch, 0o644, zip.Store, content),
			w.Close())
	})
}

// members names the files of a zip.
type members struct{ installer, readme, patch string }

// membersOf puts the patch's name in each, so that unpacking into the game's folder
// replaces nothing of the game's, and a newer bundle replaces an older one.
func membersOf(patchName string, forWindows bool) members {
	name := fileName(patchName)
	in := members{installerPrefix + name, "Readme " + name + ".txt", name + patch.Extension}
	if forWindows {
		in.installer += ".exe"
	}
	return in
}

func addMember(w *zip.Writer, name string, mode fs.FileMode, method uint16, content io.Reader) error {
	header := &zip.FileHeader{Name: name, Method: method, Modified: time.Date(2000, 1, 1, 12, 0, 0, 0, time.UTC)}
	header.SetMode(mode)

	entry, err := w.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(entry, content)
	}
	return err
}

// fileName makes a patch's name fit for a file on every system, and for quoting in a shell.
func fileName(name string) string {
	const longest = 60 // characters, which stay within 255 bytes
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune("<>:\"/\\|?*$`!", r) || !unicode.IsGraphic(r) {
			return '_'
		}
		return r
	}, fmt.Sprintf("%.*s", longest, name))
	return cmp.Or(strings.Trim(name, ". "), "patch")
}

const (
	startOnWindows = `Double-click "%s".`
	startOnUnix    = `Double-click the installer, or open a terminal in that folder and run: "./%s"`
	readme         = `%s %s

To install
1. Close the game.
2. Unpack this whole zip into any folder.
3. %s
   It opens a page in your browser, looks for the game, and asks before it changes anything.
%s
To remove or repair the patch, start the installer again.

The game's original files are kept in its folder, in %s.
Do not delete that folder: removing the patch needs it.

The installer is vnkit, which is free software under the MIT licence.
It contains software and fonts by others, under MIT, BSD and Apache 2.0 licences.

%s`
	licensesElsewhere = "Their texts are in " + licensesFile + ", in each release of vnkit: https://" + module + "\n"
)
