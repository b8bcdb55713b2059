// Package demo runs vnkit's whole job on small games of our own.
package demo

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/demo/sample"
)

// A Shell shows the demo's words, and runs its commands.
type Shell interface {
	Say(line string)
	Run(args ...string) error
}

// A tour is the demo under way. Its first error sticks, and ends it.
type tour struct {
	task  task.Task
	shell Shell
	dir   string
	err   error
}

// Run runs the demo in dir.
func Run(job task.Task, dir string, shell Shell) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; give the demo a new folder", dir)
	}

	t := &tour{task: job, shell: shell, dir: dir}
	games := map[string]sample.Game{
		"danganronpa": sample.DanganronpaWithPictures(),
		"force":       sample.ForceWithChoice(),
		"nexas":       sample.NeXASWithFonts(),
	}
	for name, game := range games {
		t.do(func() error { return game.Write(t.path("games/" + name)) })
	}
	t.say("Made three small games in " + t.path("games") + ".")

	t.modding()
	t.projects()
	t.patching()

	t.heading("Done")
	t.say("All of it is in " + dir + " for you to look at.")
	return t.err
}

// do takes a step, unless an earlier one has failed.
func (t *tour) do(step func() error) {
	if t.err == nil {
		t.err = step()
	}
}

func (t *tour) say(line string) {
	if t.err == nil {
		t.shell.Say(line)
	}
}

func (t *tour) heading(title string) {
	t.say("")
	t.say("== " + title)
}

func (t *tour) path(name string) string { return filepath.Join(t.dir, name) }

// run shows and runs a command. A word that starts with "@" is a path in the
// demo's folder.
func (t *tour) run(command string) {
	args := strings.Fields(command)
	shown := "$ vnkit"
	for i, arg := range args {
		if name, isPath := strings.CutPrefix(arg, "@"); isPath {
			args[i] = t.path(name)
		}
		if strings.ContainsAny(args[i], " #*") {
			shown += ` "` + args[i] + `"`
		} else {
			shown += " " + args[i]
		}
	}

	t.say(shown)
	t.do(func() error { return t.shell.Run(args...) })
}

func (t *tour) write(name, content string) {
	t.say("(writing " + t.path(name) + ")")
	t.do(func() error { return safefile.WriteBytes(t.path(name), []byte(content)) })
}

// translate fills in a catalog as a translator would, by source.
func (t *tour) translate(name string, targets map[string]string) {
	t.say("(translating in " + t.path(name) + ")")
	t.do(func() error {
		rows, err := catalog.Read(t.path(name))
		if err != nil {
			return err
		}

		for i, row := range rows {
			if target, ok := targets[row.Source]; ok {
				rows[i].Target, rows[i].State = target, catalog.Translated
			}
		}

		data, err := catalog.Encode(name, rows, rows[0].Language)
		if err != nil {
			return err
		}
		return safefile.WriteBytes(t.path(name), data)
	})
}

// show prints the sources of a catalog.
func (t *tour) show(name string) {
	t.do(func() error {
		rows, err := catalog.Read(t.path(name))
		for _, row := range rows {
			t.shell.Say(fmt.Sprintf("  %-16s %s", row.ID, row.Source))
		}
		return err
	})
}
