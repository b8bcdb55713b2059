package testkit

import (
	"regexp"
	"testing"
)

// Remedies returns the id of every remedy. It reads them from their source,
// since Go cannot list the constants of a type.
func Remedies(t testing.TB) []string {
	t.Helper()
	source := ReadFile(t, Root(), "internal", "base", "remedy", "remedy.go")

	var ids []string
	for _, match := range regexp.MustCompile(`Remedy += "([^"]+)"`).FindAllSubmatch(source, -1) {
		ids = append(ids, string(match[1]))
	}
	if len(ids) == 0 {
		t.Fatal("remedy.go declares no remedy")
	}
	return ids
}

// The word "patch" counts only with a subcommand, since "a vnkit patch" is a file.
var flagOrCommand = regexp.MustCompile(`(^|[\s("'])(--[a-z][a-z-]+|-[a-zA-Z]\b)|` +
	`\bvnkit (init|status|check|export|import|sync|build|ui|info|ls|cat|extract|pack|update|verify|diff|` +
	`text|grep|disasm|asm|analyze|image|font|preview|demo|patch (make|install|uninstall|status))\b`)

// FlagOrCommand returns the first flag or vnkit command that text names, or "".
func FlagOrCommand(text string) string { return flagOrCommand.FindString(text) }
