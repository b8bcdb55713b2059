package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/vnkit/vnkit/internal/base/userconfig"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/cli"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// asProgram makes the test binary act as vnkit, for tests that need a process.
const asProgram = "VNKIT_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Main())
	}

	// The tests' projects must not become the user's recent ones.
	config, err := os.MkdirTemp("", "vnkit-config-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(config)
	os.Setenv(userconfig.Variable, config)

	m.Run()
	if shared.stop != nil {
		shared.stop()
	}
}

// process returns vnkit as a process of its own, not yet started.
func process(t testing.TB, args ...string) *exec.Cmd {
	self, err := os.Executable()
	testkit.Must(t, err)
	command := exec.CommandContext(t.Context(), self, args...)
	command.Env = append(os.Environ(), asProgram+"=1")
	return command
}

type output struct{ stdout, stderr string }

// exits runs a command and requires an exit code.
func exits(t testing.TB, want int, args ...string) output {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if code := cli.Run(t.Context(), args, &stdout, &stderr); code != want {
		t.Fatalf("vnkit %s: exit %d, want %d\n%s%s", strings.Join(args, " "), code, want, &stdout, &stderr)
	}
	return output{stdout.String(), stderr.String()}
}

// run runs a command that must succeed.
func run(t testing.TB, args ...string) output {
	t.Helper()
	return exits(t, 0, args...)
}

// fails runs a command that must exit with 1, and returns all that it printed.
func fails(t testing.TB, args ...string) string {
	t.Helper()
	out := exits(t, 1, args...)
	return out.stdout + out.stderr
}

func decode[T any](t testing.TB, text string) (value T) {
	t.Helper()
	testkit.Must(t, json.Unmarshal([]byte(text), &value))
	return value
}

// temp returns a path in a new folder.
func temp(t testing.TB, name string) string { return filepath.Join(t.TempDir(), name) }

// tempFile writes a file in a new folder.
func tempFile[T string | []byte](t testing.TB, name string, content T) string {
	t.Helper()
	return testkit.WriteFile(t, temp(t, name), content)
}

// folder writes files to a new folder.
func folder(t testing.TB, files sample.Files) string {
	t.Helper()
	dir := t.TempDir()
	testkit.Must(t, files.Write(dir))
	return dir
}

func wantSameFile(t testing.TB, a, b string) {
	t.Helper()
	if !bytes.Equal(testkit.ReadFile(t, a), testkit.ReadFile(t, b)) {
		t.Errorf("%s and %s differ", a, b)
	}
}

func wantAbsent(t testing.TB, path string) {
	t.Helper()
	if _, err := os.Lstat(path); err == nil {
		t.Errorf("%s was written", path)
	}
}

// export returns the text at a path.
func export(t testing.TB, path string, flags ...string) []catalog.Row {
	t.Helper()
	out := temp(t, "text.json")
	run(t, append([]string{"text", "export", path, "-o", out}, flags...)...)
	return decode[[]catalog.Row](t, string(testkit.ReadFile(t, out)))
}

// catalogOf writes rows to a new catalog of that name.
func catalogOf(t testing.TB, name string, rows []catalog.Row) string {
	t.Helper()
	data, err := catalog.Encode(name, rows, "")
	testkit.Must(t, err)
	return tempFile(t, name, data)
}

// imported returns a new copy of path with the rows' translations in it.
func imported(t testing.TB, path string, rows []catalog.Row, flags ...string) string {
	t.Helper()
	out := temp(t, filepath.Base(path))
	run(t, append([]string{"text", "import", path, catalogOf(t, "text.po", rows), "-o", out}, flags...)...)
	return out
}

// translated gives the rows their targets, by source. Each source must be there.
func translated(t testing.TB, rows []catalog.Row, targets map[string]string) []catalog.Row {
	t.Helper()
	rows, used := append([]catalog.Row{}, rows...), map[string]bool{}
	for i, row := range rows {
		if target, ok := targets[row.Source]; ok {
			rows[i].Target, used[row.Source] = target, true
		}
	}

	if len(used) != len(targets) {
		t.Fatalf("of the sources in %q, only %v are offered", targets, used)
	}
	return rows
}

// summary returns "kind|speaker|source" for each row.
func summary(rows []catalog.Row) []string {
	var lines []string
	for _, row := range rows {
		lines = append(lines, row.Kind+"|"+row.Speaker+"|"+row.Source)
	}
	return lines
}

func wantEqual[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
