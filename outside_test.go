package vnkit_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

const module = "github.com/vnkit/vnkit"

func TestProgramOutsideTheCheckout(t *testing.T) {
	t.Parallel()
	checkout, err := os.Getwd()
	testkit.Must(t, err)

	// With our own requirements, the program needs no download, and shares our build cache.
	requirements := strings.Replace(string(testkit.ReadFile(t, "go.mod")), "module "+module, "module example.com/translate", 1)
	outside := testkit.WriteTree(t, map[string]string{
		"go.mod":  requirements + "\nrequire " + module + " v0.0.0\nreplace " + module + " => " + strconv.Quote(checkout) + "\n",
		"go.sum":  string(testkit.ReadFile(t, "go.sum")),
		"main.go": string(testkit.ReadFile(t, "testdata", "translate", "main.go")),
	})

	gameDir := t.TempDir()
	testkit.Must(t, sample.DanganronpaWithPictures().Write(gameDir))

	run := exec.Command("go", "run", ".", gameDir, filepath.Join(t.TempDir(), "french"))
	run.Dir, run.Env = outside, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	out, err := run.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	testkit.WantText(t, string(out), "installed french 1.0 with 2 lines")

	inUTF16 := strings.Join(strings.Split("Clef en laiton", ""), "\x00")
	if !strings.Contains(string(testkit.ReadFile(t, gameDir, "dr1_data_us.wad")), inUTF16) {
		t.Error("the game's archive does not hold the translation")
	}
}
