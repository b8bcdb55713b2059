package e2e

import (
	"encoding/csv"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	lineEnd      = regexp.MustCompile(`[ \r]*\n`)
	fencedBlock  = regexp.MustCompile("(?ms)^```.*?^```$")
	pageHeading  = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pN _-]`)
	pageLink     = regexp.MustCompile(`\]\(([^):\s]+)\)`)
	pageMention  = regexp.MustCompile(`\bdocs/[\w/-]+\.(md|png)(#[\w-]+)?`)
)

// The console blocks of a page are one session, in a fresh copy of the demo's
// folder. docs/contributors/writing-the-manual.md has the rules.
func TestManualCommands(t *testing.T) {
	t.Parallel()
	demo := temp(t, "tour")
	run(t, "demo", demo)

	sessions := 0
	for name, page := range projectFiles(t, ".md") {
		var session string
		for _, block := range consoleBlock.FindAllStringSubmatch(page, -1) {
			session += block[1]
		}
		if session == "" {
			continue
		}

		sessions++
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := temp(t, "tour")
			testkit.Must(t, os.CopyFS(dir, os.DirFS(demo)))
			replay(t, dir, session)
		})
	}

	if sessions == 0 {
		t.Error("the manual has no console blocks")
	}
}

// replay runs a session's commands, and compares what they print with what it shows.
func replay(t *testing.T, dir, session string) {
	for _, step := range prompt.Split(session, -1)[1:] {
		line, shown, _ := strings.Cut(step, "\n")
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma = ' '
		words, err := reader.Read()
		testkit.Must(t, err)

		if words[0] == "cd" {
			dir = filepath.Join(dir, words[1])
			continue
		}

		wantEqual(t, words[0], "vnkit")
		command := process(t, words[1:]...)
		command.Dir = dir
		printed, err := command.CombinedOutput()
		if err != nil && !strings.Contains(shown, "error:") {
			t.Fatalf("%s: %v\n%s", line, err, printed)
		}
		if !showsOutput(shown, string(printed)) {
			t.Errorf("%s prints\n%s\nbut the page shows\n%s", line, printed, shown)
		}
	}
}

// showsOutput reports whether shown is the printed text, where "..." stands for anything.
func showsOutput(shown, printed string) bool {
	tidy := func(text string) string { return filepath.ToSlash(lineEnd.ReplaceAllString(text, "\n")) }
	pattern := strings.ReplaceAll(regexp.QuoteMeta(tidy(shown)), `\.\.\.`, ".*")
	return regexp.MustCompile("(?s)^" + pattern + "$").MatchString(tidy(printed))
}

func TestManualLinks(t *testing.T) {
	t.Parallel()
	pages := projectFiles(t, ".md")
	follow := func(from, file, anchor string) {
		if _, err := os.Stat(filepath.Join(testkit.Root(), file)); err != nil {
			t.Errorf("%s leads to %s, which does not exist", from, file)
		} else if anchor != "" && !slices.Contains(anchorsOf(pages[file]), anchor) {
			t.Errorf("%s leads to #%s, which is no heading of %s", from, anchor, file)
		}
	}

	indexed := map[string]bool{"docs/README.md": true}
	for name, page := range pages {
		for _, link := range pageLink.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
			file, anchor, _ := strings.Cut(link[1], "#")
			if file == "" {
				file = path.Base(name)
			}
			file = path.Join(path.Dir(name), file)

			follow(name, file, anchor)
			if name == "docs/README.md" {
				indexed[file] = true
			}
		}
	}

	for name := range pages {
		if strings.HasPrefix(name, "docs/") && !indexed[name] {
			t.Errorf("docs/README.md does not list %s", name)
		}
	}

	for name, code := range projectFiles(t, ".go", ".js", ".html", ".toml", ".yaml", ".sh", ".md") {
		for _, mention := range pageMention.FindAllString(code, -1) {
			file, anchor, _ := strings.Cut(mention, "#")
			follow(name, file, anchor)
		}
	}
}

// anchorsOf returns the anchors that GitHub gives to a page's headings.
func anchorsOf(page string) []string {
	var anchors []string
	for _, heading := range pageHeading.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

// projectFiles returns the text of vnkit's own files with these extensions, by path.
func projectFiles(t *testing.T, extensions ...string) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(testkit.Root()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "dist", "node_modules", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}

		if slices.Contains(extensions, path.Ext(name)) {
			files[name] = strings.ReplaceAll(string(testkit.ReadFile(t, testkit.Root(), name)), "\r", "")
		}
		return nil
	})
	testkit.Must(t, err)
	return files
}
