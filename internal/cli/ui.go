package cli

import (
	"cmp"
	"context"
	"os/exec"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/web"
)

func (a *app) ui() *cobra.Command {
	var noOpen bool
	var port uint16
	var linger time.Duration
	var command *cobra.Command
	command = a.command("ui [PROJECT|GAME_DIR|ARCHIVE]", "Browse, translate and ship in the browser",
		`It serves a page to this computer only, and runs until Ctrl-C. Its first line of
output is the page's address, which is new at each start.`, func(args []string) error {
			subject, err := a.subject(args)
			if err != nil {
				return err
			}

			wanted := web.UsualPort
			if command.Flags().Changed("port") {
				wanted = int(port)
			}

			server, err := web.Listen(subject, wanted)
			if err != nil {
				return err
			}

			a.printf("%s", server.URL())
			_ = a.flush() // The page works even if nobody reads this.
			if !noOpen && openBrowser(server.URL()) != nil {
				a.task.Warnf("no browser could be started; open that address yourself")
			}

			a.notef("The workbench runs until you press Quit on its Start page, or Ctrl-C here.")
			ctx, stop := context.WithCancel(a.task)
			defer stop()
			if linger > 0 {
				go func() {
					server.AwaitClosed(ctx, linger)
					stop()
				}()
			}
			return server.Serve(ctx)
		})

	return with(command, a.gameFlags, boolFlag(&noOpen, "no-open", "", "do not open the browser"),
		func(c *cobra.Command) {
			c.Flags().Uint16Var(&port, "port", 0, "the `PORT` to listen on; 0 picks a free one")
			c.Flags().DurationVar(&linger, "linger", 0, "stop this `TIME`, such as 10m, after the last tab has closed")
		})
}

// subject returns what the workbench opens first.
func (a *app) subject(args []string) (web.Subject, error) {
	if a.project.dir != "" && len(args) > 0 {
		return web.Subject{}, task.Usagef("give either -C or a path")
	}
	if a.project.dir != "" {
		dir, err := project.Find(a.project.dir)
		return web.Subject{Project: dir}, err
	}

	subject, err := web.SubjectAt(cmp.Or(args...))
	subject.Game, subject.ProfileFile = a.flags.game, a.flags.profileFile
	subject.Encoding, subject.Names = a.flags.encoding, a.nameEncoding()
	return subject, err
}

func browserCommand(url string) *exec.Cmd {
	switch runtime.GOOS {
	case "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	case "darwin":
		return exec.Command("open", url)
	}
	return exec.Command("xdg-open", url)
}

func openBrowser(url string) error {
	command := browserCommand(url)
	if err := command.Start(); err != nil {
		return err
	}
	go command.Wait()
	return nil
}
