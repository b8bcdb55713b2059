// Package cli is vnkit's command line: flags and printing, and no logic of its own.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/project"
)

// version is set by the release build.
var version string

// The exit codes.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// errReported fails a command whose output has already said why.
var errReported = errors.New("problems were found")

// An app is one run of the program.
type app struct {
	*console
	task    task.Task
	started bool // whether the arguments were accepted
	flags   sharedFlags
	project projectFlags
}

// Main runs the program and returns its exit code.
func Main() int {
	paceCollector()

	// A closed pipe becomes an error, so that temporary files are removed.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	// A later Ctrl-C ends the program at once. One that follows closely does not,
	// since wrappers such as timeout pass on a signal that has already arrived.
	context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, stop) })

	patches := patchesBesideProgram()
	if len(os.Args) == 1 && len(patches) == 0 && doubleClicked() {
		cobra.MousetrapHelpText = "" // Cobra would say to use a terminal, and exit.

		// There may be no terminal in which to stop it.
		return Run(ctx, []string{"ui", "--linger", "10m"}, os.Stdout, os.Stderr)
	}
	if len(os.Args) > 1 || len(patches) == 0 {
		return Run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	}

	// A player has started the program by a double click, beside a patch.
	a := newApp(ctx, os.Stdout, os.Stderr)
	err := a.offerPatches(patches)
	if errors.Join(err, a.flush()) != nil {
		return exitFailed
	}
	return exitDone
}

func newApp(ctx context.Context, stdout, stderr io.Writer) *app {
	a := &app{console: newConsole(stdout, stderr)}
	a.task = task.Task{Context: ctx, Observer: a.console}
	return a
}

// Run runs one command line and returns its exit code.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := newApp(ctx, stdout, stderr)
	root := a.root()
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra would read os.Args.
	root.SetOut(stdout)
	root.SetErr(stderr)

	command, err := root.ExecuteC()
	return a.finish(command, errors.Join(err, a.flush()))
}

// finish reports how a command ended, and returns the exit code.
func (a *app) finish(command *cobra.Command, err error) int {
	_, misused := errors.AsType[task.UsageError](err)
	switch {
	case err == nil:
		return exitDone
	case a.task.Err() != nil:
		a.report(errors.New("interrupted"))
	case misused || !a.started:
		// Cobra sets its suggestions off with an empty line.
		message := strings.ReplaceAll(explainAll(err), "\n\n", "\n")
		for line := range strings.Lines(message) {
			a.notef("vnkit: %s", strings.TrimSpace(line))
		}
		a.notef("Run \"%s --help\" for its use.", command.CommandPath())
		return exitUsage
	case !errors.Is(err, syscall.EPIPE):
		unsaid := slices.DeleteFunc(fault.Split(err), func(err error) bool { return err == errReported })
		a.report(errors.Join(unsaid...))
	}
	return exitFailed
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "vnkit",
		Short: "Open, translate and rebuild the files of Danganronpa and NeXAS games",
		Long: `vnkit opens, translates and rebuilds the files of Danganronpa and of the NeXAS
engine (Baldr Force and later). To see it work, run: vnkit demo DIR`,
		Version:       programVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}

	groups := []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Translation projects", []*cobra.Command{a.initProject(), a.set(), a.coverage(), a.status(), a.check(), a.export(), a.importFiles(), a.fill(), a.review(), a.replace(), a.history(), a.sync(), a.build(), a.patch(), a.ui()}},
		{"Archives", []*cobra.Command{a.info(), a.ls(), a.cat(), a.extract(), a.pack(), a.update(), a.verify(), a.diff()}},
		{"Scripts", []*cobra.Command{a.text(), a.grep(), a.disasm(), a.asm(), a.analyze()}},
		{"Pictures", []*cobra.Command{a.image(), a.font(), a.preview()}},
	}
	for _, group := range groups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title + ":"})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}

	root.AddCommand(a.demo())

	// This flag is persistent, so that it may come before the command, as git's does.
	root.PersistentFlags().StringVarP(&a.project.dir, "project", "C", "", "the `PROJECT` folder, for commands that work in one (default: found upwards from here)")
	return root
}

func init() { cobra.EnableCommandSorting = false }

func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version, "(devel)")
	}
	return cmp.Or(version, "(devel)")
}

// command makes a command whose use line, such as "ls ARCHIVE [GLOB...]", also
// says how many arguments it takes.
func (a *app) command(use, short, long string, run func(args []string) error) *cobra.Command {
	return &cobra.Command{
		Use:   use,
		Short: short,
		Long:  strings.TrimSpace(short + ".\n\n" + long),
		Args:  argumentsOf(use),
		RunE: func(_ *cobra.Command, args []string) error {
			a.started = true
			if a.flags.output != "" {
				if err := project.CheckOutput(a.flags.output); err != nil {
					return err
				}
				install.WarnIfPatched(a.task, a.flags.output)
			}
			return run(args)
		},
	}
}

// argumentsOf checks the number of arguments against a use line. In it, a word
// in brackets is optional, one with "..." repeats, and the first flag ends them.
func argumentsOf(use string) cobra.PositionalArgs {
	arguments, _, _ := strings.Cut(use, " -")
	arguments, _, _ = strings.Cut(arguments, " [-")
	words := strings.Fields(arguments)[1:]
	repeats := len(words) > 0 && strings.Contains(words[len(words)-1], "...")

	return func(command *cobra.Command, args []string) error {
		switch {
		case len(args) < len(words) && words[len(args)][0] != '[':
			return fmt.Errorf("%s is missing: %s %s", strings.TrimSuffix(words[len(args)], "..."), command.Parent().CommandPath(), use)
		case len(args) > len(words) && !repeats:
			return fmt.Errorf("%q is one argument too many: %s %s", args[len(words)], command.Parent().CommandPath(), use)
		}
		return nil
	}
}

// parent makes a command that only holds others.
func parent(use, short string, children ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error {
		var names []string
		for _, child := range children {
			names = append(names, child.Name())
		}
		return fmt.Errorf("%q needs one of: %s", use, strings.Join(names, ", "))
	}}

	command.AddCommand(children...)
	return command
}
