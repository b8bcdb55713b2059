package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/tool/listing"
)

// This follows the manual, with the commands and the lines that the page has.
func TestManualAddsAChoice(t *testing.T) {
	page := string(testkit.ReadFile(t, testkit.Root(), "docs", "modders", "structured-source.md"))
	var blocks []string
	for _, match := range regexp.MustCompile("(?s)```\\w+\n(.*?)```").FindAllStringSubmatch(strings.ReplaceAll(page, "\r", ""), -1) {
		if !strings.HasPrefix(match[0], "```console") {
			blocks = append(blocks, match[1])
		}
	}
	wantEqual(t, len(blocks), 5)
	before, lastLine, added, after, complaint := blocks[0], blocks[1], blocks[2], blocks[3], blocks[4]

	dir := t.TempDir()
	follow := func(commands string) (printed string, err error) {
		for line := range strings.Lines(commands) {
			command := process(t, strings.Fields(line)[1:]...)
			command.Dir = dir
			out, err := command.CombinedOutput()
			printed = string(out)
			if err != nil {
				return printed, err
			}
		}
		return printed, nil
	}

	_, err := follow(before)
	testkit.Must(t, err)
	path := filepath.Join(dir, "listings", "harbour.bin.vnasm")
	start, found := strings.CutSuffix(string(testkit.ReadFile(t, path)), lastLine)
	wantEqual(t, found, true)

	testkit.WriteFile(t, path, start+strings.Replace(added, "(answer", "(anser", 1)+lastLine)
	printed, _ := follow(after)
	testkit.WantText(t, filepath.ToSlash(printed), complaint)

	testkit.WriteFile(t, path, start+added+lastLine)
	printed, err = follow(after)
	testkit.Must(t, err)
	testkit.WantText(t, printed, "int answer\n", strings.TrimPrefix(added, "int answer\n")+lastLine)

	inGame := strings.Join(sourcesAt(t, filepath.Join(dir, "tour", "games", "nexas")), "\n")
	testkit.WantText(t, inGame, "Take the lamp", "Leave it", "Good. It is dark up there.", "Then stay close to me.")
}

func TestAssetsIncludeSharedFunctions(t *testing.T) {
	scripts := sample.Files{}
	for _, name := range []string{"a.bin", "b.bin"} {
		data, err := listing.Assemble(name, `vnasm 2 nexasbin
			.game baldr-sky-divex
			sound("Bell", 0, 0, 0, 0)
			message(0, -1, "", "`+name+`")
			fn8000()
			function fn8000() {
				sound("Old", 0, 0, 0, 0)
			}`, nil)
		testkit.Must(t, err)
		scripts[name] = data
	}

	tm := newTeam(t, sample.Game{"Script.pac": skyPAC(scripts)})
	const shared = "assets/fr/Script.pac/shared.vninc"
	run(t, "disasm", "--structured", filepath.Join(tm.game, "Script.pac"), "-o", tm.path("assets/fr/Script.pac"))

	// Each build must see the file as it is now.
	for _, change := range [][2]string{{"Old", "New"}, {"New", "Newer"}} {
		tm.edit(shared, change[0], change[1])
		archive := filepath.Join(tm.build(), "Script.pac")
		for name := range scripts {
			testkit.WantText(t, run(t, "disasm", filepath.Join(archive, name)).stdout, `"`+change[1]+`"`)
		}
		wantEqual(t, strings.Contains(run(t, "ls", archive).stdout, "vninc"), false)
	}

	tm.edit(shared, `sound("`, `snoud("`)
	testkit.WantText(t, tm.fails("build", "-o", temp(t, "build")), shared+":7:5: ")

	remove(t, tm.path(shared))
	testkit.WantText(t, tm.fails("build", "-o", temp(t, "build")), "shared.vninc lies neither beside this listing nor above it in assets/fr")
}
