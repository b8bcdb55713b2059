package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/vfs"
)

// sharedFlags mean the same in every command that has them.
type sharedFlags struct {
	output                          string
	profileFile                     string // that game was read from, if any
	json, keepGoing, recursive      bool
	best                            bool
	game                            *engine.Profile
	encoding, names, targetEncoding *charset.Charset
}

// A flag adds itself to a command.
type flag func(*cobra.Command)

// with adds flags to a command, and returns it.
func with(command *cobra.Command, flags ...flag) *cobra.Command {
	for _, add := range flags {
		add(command)
	}
	return command
}

func boolFlag(value *bool, name, short, usage string) flag {
	return func(c *cobra.Command) { c.Flags().BoolVarP(value, name, short, false, usage) }
}

func stringFlag(value *string, name, short, usage string, choices ...string) flag {
	return func(c *cobra.Command) {
		c.Flags().StringVarP(value, name, short, "", usage)
		suggest(c, name, choices)
	}
}

// suggest offers a flag's values to the shell's completion.
func suggest(c *cobra.Command, name string, choices []string) {
	if len(choices) > 0 {
		_ = c.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
}

// required refuses a command that lacks a flag. It says what the flag is for,
// which cobra's own message does not.
func required(name string) flag {
	return func(c *cobra.Command) {
		checkArguments := c.Args
		c.Args = func(c *cobra.Command, args []string) error {
			f := c.Flags().Lookup(name)
			if err := checkArguments(c, args); err != nil || f.Changed {
				return err
			}

			spelled := "--" + name
			if f.Shorthand != "" {
				spelled = "-" + f.Shorthand
			}
			return fmt.Errorf("%s is missing; it gives %s", spelled, strings.ReplaceAll(f.Usage, "`", ""))
		}
	}
}

func encodingFlag(value **charset.Charset, name, usage string) flag {
	return func(c *cobra.Command) {
		c.Flags().Func(name, usage, func(text string) (err error) {
			*value, err = charset.Lookup(text)
			return err
		})
		suggest(c, name, []string{"shift-jis", "utf-8", "gbk", "big5", "euc-kr", "windows-1251", "windows-1252"})
	}
}

func sourceLanguageFlag(value *string) flag {
	return stringFlag(value, "source-lang", "", "Danganronpa's `LANGUAGE` to translate from (default: us)", "us", "jp", "ch")
}

func (a *app) outputFlag(usage string) flag {
	return func(c *cobra.Command) {
		c.Flags().FuncP("output", "o", usage, func(path string) error {
			a.flags.output = path
			if path == "" {
				return errors.New("the path is empty")
			}
			return nil
		})
	}
}

func (a *app) jsonFlag(c *cobra.Command) {
	boolFlag(&a.flags.json, "json", "", "print the result as JSON")(c)
}

func (a *app) bestFlag(c *cobra.Command) {
	boolFlag(&a.flags.best, "best", "", "compress as small as possible, which is slower")(c)
}

func (a *app) recursiveFlag(c *cobra.Command) {
	boolFlag(&a.flags.recursive, "recursive", "R", "go into nested PAKs")(c)
}

func (a *app) keepGoingFlag(c *cobra.Command) {
	boolFlag(&a.flags.keepGoing, "keep-going", "", "work on what is intact, and list what is damaged")(c)
}

func (a *app) gameFlag(usage string) flag {
	return func(c *cobra.Command) {
		c.Flags().Func("game", usage, func(text string) (err error) {
			a.flags.game, err = all.Load(text)
			if names.Extension(text) == ".toml" {
				a.flags.profileFile = text
			}
			return err
		})
		suggest(c, "game", all.Games())
	}
}

// gameFlags are those of every command that reads a game's files.
func (a *app) gameFlags(c *cobra.Command) {
	a.gameFlag("the game's `ID`, or a .toml profile (default: recognised from the files)")(c)
	encodingFlag(&a.flags.encoding, "encoding", "the encoding `NAME` of text in the game's files (default: the game's)")(c)
	encodingFlag(&a.flags.names, "name-encoding", "the encoding `NAME` of entry names (default: --encoding)")(c)
}

func (a *app) nameEncoding() *charset.Charset {
	if profile := a.flags.game; profile != nil {
		return cmp.Or(a.flags.names, a.flags.encoding, profile.Encoding.Charset)
	}
	return cmp.Or(a.flags.names, a.flags.encoding)
}

func (a *app) scriptOptions() game.ScriptOptions {
	return game.ScriptOptions{Game: a.flags.game, Encoding: a.flags.encoding}
}

// open runs use on what a path leads to.
func (a *app) open(path string, use func(f *vfs.File) error) error {
	root, err := vfs.Open(path, vfs.Options{Names: a.nameEncoding(), Skip: a.flags.output})
	if err != nil {
		return err
	}
	defer root.Close()

	if root.Folder && isArchiveIn(a.flags.output, path) {
		return task.Usagef("%s is a folder, so -o cannot be one of its archives; give that archive as the input", path)
	}
	return use(root.File)
}

func isArchiveIn(file, dir string) bool {
	info, err := os.Stat(file)
	return err == nil && !info.IsDir() && vfs.NamesArchive(file) && safefile.Within(file, dir)
}

// openScripts runs use on the scripts at a path.
func (a *app) openScripts(path string, use func(top *vfs.File, set *game.Set) error) error {
	return a.open(path, func(top *vfs.File) error {
		set, err := game.OpenScripts(a.task, top, a.scriptOptions(), a.flags.keepGoing)
		if err != nil {
			return err
		}
		return use(top, set)
	})
}

// result prints value under --json, and otherwise a line.
func (a *app) result(value any, line string, args ...any) error {
	if a.flags.json {
		return a.printJSON(value)
	}
	a.printf(line, args...)
	return nil
}

func archivesFlag(into *[]string, name, usage string) func(*cobra.Command) {
	return func(c *cobra.Command) { c.Flags().StringArrayVar(into, name, nil, usage) }
}
