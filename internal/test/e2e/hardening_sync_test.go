package e2e

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// The program is killed as it is about to replace each file in turn.
func TestKilledSyncOrImportLosesNothing(t *testing.T) {
	t.Parallel()
	strace, err := exec.LookPath("strace")
	if err != nil || exec.Command(strace, "true").Run() != nil {
		t.Skip("needs strace")
	}

	for _, name := range []string{"sync", "import"} {
		start := func() (team, []string) {
			tm := newTeam(t, sample.Game{"Script.pac": skyPAC(sample.Files{"a.bin": narration("to b", "yes", "stays", "yes"), "b.bin": narration("to a", "end")})})
			tm.numberAll()
			if name == "import" {
				return tm, []string{name, catalogOf(t, "a.po", translated(t, tm.rows(), map[string]string{"stays": "reste", "end": "fin"}))}
			}
			testkit.Must(t, sample.Game{"Update.pac": skyPAC(sample.Files{"a.bin": narration("yes", "to a", "stays", "yes"), "b.bin": narration("to b", "to a!", "end")})}.Write(tm.game))
			return tm, []string{name}
		}

		whole, args := start()
		whole.run(args...)
		for _, file := range []string{"text/fr/a.bin.po", "text/fr/b.bin.po", "vnkit.lock"} {
			if name == "import" && file == "vnkit.lock" {
				continue
			}

			tm, args := start()
			command := process(t, tm.in(args...)...)
			command.Path, command.Args = strace, append([]string{strace, "-f", "-P", tm.path(file), "-e", "trace=/^rename", "-e", "inject=/^rename:signal=KILL"}, command.Args...)
			if out, _ := command.CombinedOutput(); !strings.Contains(string(out), "killed by SIGKILL") {
				t.Fatalf("%s was not killed at %s:\n%s", name, file, out)
			}

			tm.run(args...)
			wantEqual(t, tm.targets(), whole.targets())
			if name == "sync" {
				wantEqual(t, tm.shared(), whole.shared())
			}
			wantEqual(t, tm.findings(0), whole.findings(0))
		}
	}
}
