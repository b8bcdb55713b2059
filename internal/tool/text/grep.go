package text

import (
	"regexp"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/script"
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
func Grep(t task.Task, set *script.Set, pattern *regexp.Regexp) ([]Match, error) {
	lines, err := Lines(t, set)
	var found []Match
	seen := map[string]bool{} // a name is in many scripts
	for i, ofScript := range lines {
		s := set.Scripts[i]
		for _, line := range ofScript {
			if line.Kind == script.Name && seen[line.ID] {
				continue
			}

			seen[line.ID] = true
			plain := markup.Plain(s.Engine(), line.Source)
			if pattern.MatchString(line.Source) ||
				pattern.MatchString(strings.Join(strings.Fields(plain), " ")) || pattern.MatchString(strings.ReplaceAll(plain, "\n", "")) {
				found = append(found, Match{line.ID, s.File.Where(), line.Speaker, line.Source})
			}
		}
	}
	return found, err
}
