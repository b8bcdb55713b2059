package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// A team has a game, and a project in French.
type team struct {
	testing.TB
	game, dir string
}

func newTeam(t testing.TB, game sample.Game, flags ...string) team {
	t.Helper()
	tm := team{t, folder(t, game), temp(t, "my project")}
	run(t, append([]string{"init", tm.game, tm.dir, "--lang", "fr"}, flags...)...)
	return tm
}

func (tm team) in(args ...string) []string { return append([]string{"-C", tm.dir}, args...) }

func (tm team) run(args ...string) output {
	tm.Helper()
	return run(tm, tm.in(args...)...)
}

func (tm team) fails(args ...string) string {
	tm.Helper()
	return fails(tm, tm.in(args...)...)
}

func (tm team) path(name string) string { return filepath.Join(tm.dir, name) }

func (tm team) read(name string) string { return string(testkit.ReadFile(tm, tm.path(name))) }

func (tm team) write(name, content string) { testkit.WriteFile(tm, tm.path(name), content) }

// edit replaces text that must be in a file of the project.
func (tm team) edit(name, old, new string) {
	tm.Helper()
	testkit.WantText(tm, tm.read(name), old)
	tm.write(name, strings.Replace(tm.read(name), old, new, 1))
}

// set puts a line at the top of vnkit.toml.
func (tm team) set(line string) { tm.write("vnkit.toml", line+"\n"+tm.read("vnkit.toml")) }

func (tm team) rows(flags ...string) []catalog.Row {
	tm.Helper()
	out := temp(tm, "rows.json")
	tm.run(append([]string{"export", "-o", out}, flags...)...)
	return decode[[]catalog.Row](tm, string(testkit.ReadFile(tm, out)))
}

func (tm team) translate(targets map[string]string) output {
	tm.Helper()
	return tm.run("import", catalogOf(tm, "work.json", translated(tm, tm.rows(), targets)))
}

// targets returns "source=target" for each translation, with "?" after a fuzzy one.
func (tm team) targets() (lines []string) {
	for _, row := range tm.rows() {
		if row.Target != "" {
			lines = append(lines, row.Source+"="+row.Target+map[catalog.State]string{catalog.Fuzzy: "?"}[row.State])
		}
	}
	return lines
}

func (tm team) build(flags ...string) string {
	tm.Helper()
	out := temp(tm, "build")
	tm.run(append([]string{"build", "-o", out}, flags...)...)
	return out
}

// findings returns "severity rule" for each finding of check.
func (tm team) findings(exit int) (lines []string) {
	tm.Helper()
	for _, f := range decode[[]check.Finding](tm, exits(tm, exit, tm.in("check", "--json")...).stdout) {
		lines = append(lines, string(f.Severity)+" "+f.Rule)
	}
	return lines
}

// shared returns the files that the team shares.
func (tm team) shared() map[string]string {
	files := testkit.ReadTree(tm, tm.dir)
	for name := range files {
		if strings.HasPrefix(name, ".vnkit/") {
			delete(files, name)
		}
	}
	return files
}

// clone returns the project as a member who has no game gets it.
func (tm team) clone() team { return team{tm.TB, "", testkit.WriteTree(tm, tm.shared())} }

func fileNames(t testing.TB, dir string) (names []string) {
	for name := range testkit.ReadTree(t, dir) {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

func sourcesAt(t testing.TB, path string, flags ...string) (sources []string) {
	t.Helper()
	for _, row := range export(t, path, flags...) {
		sources = append(sources, row.Source)
	}
	return sources
}

func remove(t testing.TB, path string) { testkit.Must(t, os.RemoveAll(path)) }

// narration returns a script of Baldr Sky DiveX that shows the lines.
func narration(lines ...string) []byte {
	u := new(sample.Unit).Call(0x177, "Bell", 0, 0, 0, 0)
	for _, line := range lines {
		u.Say("", line)
	}
	return u.If(0x3F, func() {}).Bytes()
}

func skyPAC(files sample.Files) []byte { return sample.PAC("baldr-sky-divex", files) }

func skyGame(lines ...string) sample.Game {
	return sample.Game{"Script.pac": skyPAC(sample.Files{"a.bin": narration(lines...)})}
}
