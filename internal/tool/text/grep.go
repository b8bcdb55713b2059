package text

import (
	"regexp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
)

// A Match is a line that a search found.
type Match struct {
	ID      string `json:"id"`
	File    string `json:"file"` // with the archives around it
	Speaker string `json:"speaker"`
	Source  string `json:"source"`
}

// Grep returns the lines that match as they are stored or as a player reads
// them, so that a phrase is found across a code or a line break.
func Grep(t task.Task, set *game.Set, pattern *regexp.Regexp) (found []Match, err error) {
	lines, err := set.Lines(t)
	for i, s := range set.Scripts {
		for _, line := range lines[i] {
			plain := s.Engine.Syntax(line.Markup).Plain(line.Source)
			forms := []string{line.Source, strings.Join(strings.Fields(plain), " "), strings.ReplaceAll(plain, "\n", "")}
			if slices.ContainsFunc(forms, pattern.MatchString) {
				found = append(found, Match{ID: line.ID, File: s.File.Where(), Speaker: line.Speaker, Source: line.Source})
			}
		}
	}
	return found, err
}
