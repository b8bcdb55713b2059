package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build/release"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/patch"
)

func patchesBesideProgram() []string {
	program, err := os.Executable()
	if err != nil {
		return nil
	}
	return release.PatchesBeside(program)
}

var (
	errQuit     = errors.New("the player chose to quit")
	errNoAnswer = errors.New("no answer was given, so nothing was changed")
)

// A dialogue is the installer's talk with a player.
type dialogue struct {
	*app
	answers *bufio.Scanner
}

// installer is the prompt, for where no window can open. It prints its own errors, as they
// must be read before the window closes.
func (a *app) installer(patches []string, in io.Reader) error {
	d := dialogue{a, bufio.NewScanner(in)}
	err := d.run(patches)
	switch {
	case err == errQuit:
		d.say("Nothing was changed.")
		err = nil
	case err != nil && a.task.Err() != nil:
		d.say("Interrupted.")
		return err
	case err != nil:
		d.say("\nThat did not work:")
		d.explain(err)
	}

	_, _ = d.ask("\nPress Enter to close.") // Whatever ends the wait closes the window.
	return err
}

func (d dialogue) run(patches []string) error {
	file, err := d.choosePatch(patches)
	if err != nil {
		return err
	}

	p, err := patch.Open(file)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is not beside this installer. Unpack the whole zip into a folder, and start the installer there", filepath.Base(file))
	}
	if err != nil {
		return err
	}
	defer p.Close()

	d.say("This installs or removes the patch %s %s.\n", p.Name, p.Version)
	here := filepath.Dir(file)
	dir, err := install.Find(p.Manifest, here, filepath.Dir(here))
	if err != nil {
		d.explain(err)
	}

	for {
		if dir == "" {
			dir, err = d.askFolder(p.Manifest)
			if err != nil {
				return err
			}
		}

		choice, err := d.offer(dir, p.Manifest)
		switch {
		case err != nil:
			return err
		case choice == "install":
			return d.install(dir, p)
		case choice == "uninstall":
			return d.uninstall(dir, p.Name)
		}
		dir = ""
	}
}

func (d dialogue) choosePatch(patches []string) (string, error) {
	if len(patches) == 1 {
		return patches[0], nil
	}

	d.say("There are several patches here.")
	var options []option
	for i, file := range patches {
		options = append(options, option{strconv.Itoa(i + 1), file, filepath.Base(file)})
	}
	return d.choose(options)
}

func (d dialogue) askFolder(m patch.Manifest) (string, error) {
	for {
		typed, err := d.ask("\nType the game's folder, or drag it into this window, and press Enter (Enter alone quits):")
		if err != nil {
			return "", err
		}
		if typed == "" {
			return "", errQuit
		}

		dir, ok := release.TypedFolder(typed)
		if !ok {
			d.say("There is no such folder: %s", typed)
			continue
		}

		if located, ok := release.GameIn(dir, m); ok {
			return located, nil
		}
		d.say("The game that this patch is for is not in %s", dir)
	}
}

// offer says how the game stands, and returns what the player wants done.
func (d dialogue) offer(dir string, m patch.Manifest) (string, error) {
	d.say("The game is in %s", dir)
	report, err := install.Status(d.task, dir)
	if err != nil {
		return "", err
	}

	options := []option{{"i", "install", "Install the patch"}}
	i := slices.IndexFunc(report.Patches, func(p install.PatchReport) bool { return strings.EqualFold(p.Name, m.Name) })
	if i >= 0 {
		now := report.Patches[i]
		d.say("%s %s %s.", now.Name, now.Version, playerStates[now.State])
		options[0].text = "Repair the patch"
		if now.Version != m.Version {
			options[0].text = fmt.Sprintf("Update the patch from %s to %s", now.Version, m.Version)
		}
		options = append(options, option{"u", "uninstall", "Uninstall the patch, and put the original files back"})
	} else {
		d.say("Installing changes or adds %s. The originals are kept, so that you can undo it here.", task.Count(len(m.Files), "file"))
	}

	d.say("Close the game before you go on.")
	return d.choose(append(options, option{"f", "folder", "Choose another folder"}))
}

var playerStates = map[install.State]string{
	install.Patched: "is installed",
	install.Partly:  "is only partly installed: some of its files were replaced or removed",
	install.Updated: "was installed, but the game has been updated since, and may need a newer patch",
}

func (d dialogue) install(dir string, p *patch.Patch) error {
	var refusal error
	allow := func(programs []string) bool {
		d.say("\nThis patch adds or changes programs, which can do anything on this computer:")
		for _, program := range programs {
			d.say("  %s", program)
		}
		d.say("Go on only if you trust the people who made it.")
		_, refusal = d.choose([]option{{"y", "yes", "Yes, allow these programs"}})
		return refusal == nil
	}

	done, err := install.Install(d.task, dir, p, install.Options{Allow: allow})
	if conflicts, ok := errors.AsType[install.Conflicts](err); ok {
		var winner install.Winner
		winner, err = d.askWinner(conflicts)
		if err == nil {
			done, err = install.Install(d.task, dir, p, install.Options{Allow: allow, Winner: winner})
		}
	}

	switch {
	case refusal != nil:
		return refusal
	case err != nil:
		return err
	case len(done.Written)+len(done.Restored) == 0:
		d.say("%s %s is installed, and nothing needed repair.", done.Name, done.Version)
	case done.LastStep != "":
		d.say("%s %s is installed.", done.Name, done.Version)
	default:
		d.say("%s %s is installed. You can start the game.", done.Name, done.Version)
	}

	if done.LastStep != "" {
		d.say("\n%s", done.LastStep)
	}
	return nil
}

func (d dialogue) askWinner(conflicts install.Conflicts) (install.Winner, error) {
	d.say("\n%v.", conflicts)
	d.say("Which should the game show there? The rest of each patch works either way.")
	winner, err := d.choose([]option{
		{"t", string(install.NewWins), "This patch"},
		{"o", string(install.InstalledWins), "The other, which is installed"},
	})
	return install.Winner(winner), err
}

func (d dialogue) uninstall(dir, name string) error {
	done, err := install.Uninstall(d.task, dir, name)
	if err == nil {
		d.say("%s is uninstalled: %s put back, %d removed.", name, task.Count(len(done.Restored), "original file"), len(done.Deleted))
	}
	return err
}

// An option is chosen by its key or its value.
type option struct{ key, value, text string }

// choose has no default, so that a stray Enter does nothing.
func (d dialogue) choose(options []option) (string, error) {
	d.say("")
	for _, o := range options {
		d.say("  %s  %s", o.key, o.text)
	}
	d.say("  q  Quit, and change nothing\n")

	for {
		answer, err := d.ask("Type your choice from the left column, and press Enter:")
		if err != nil {
			return "", err
		}

		answer = strings.ToLower(width.Fold.String(answer)) // A Japanese keyboard may type wide letters.
		for _, o := range options {
			if answer == o.key || answer == o.value {
				return o.value, nil
			}
		}
		if slices.Contains([]string{"q", "quit", "n", "no"}, answer) {
			return "", errQuit
		}
	}
}

// ask waits for a line, or for Ctrl-C, which does not end a read by itself.
func (d dialogue) ask(question string) (string, error) {
	d.results.WriteString(question + " ")
	if err := errors.Join(d.flush(), d.task.Err()); err != nil {
		return "", err
	}
	defer d.say("")

	read := make(chan bool, 1)
	go func() { read <- d.answers.Scan() }()
	select {
	case <-d.task.Done():
		return "", d.task.Err()
	case ok := <-read:
		if !ok {
			return "", errNoAnswer
		}
		return strings.TrimSpace(d.answers.Text()), nil
	}
}

// say prints at once. Line ends around the message become empty lines.
func (d dialogue) say(message string, args ...any) {
	if strings.HasPrefix(message, "\n") {
		d.printf("")
	}
	d.printf(strings.Trim(message, "\n"), args...)
	if strings.HasSuffix(message, "\n") {
		d.printf("")
	}
	_ = d.flush() // The next question returns the error.
}

func (d dialogue) explain(err error) {
	for _, single := range fault.Split(err) {
		d.say("  %s", wording.Explain(single))
	}
	if errors.Is(err, fs.ErrPermission) {
		d.say("Close the game if it is running. If its folder is protected, start this installer as an administrator.")
	}
}
