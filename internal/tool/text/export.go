// Package text takes the text out of a script, folder or archive, and puts
// translations back, with no project around it.
package text

import (
	"slices"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/game"
)

// Rows returns the set's text as an untranslated catalog, in story order.
func Rows(t task.Task, set *game.Set) (rows []catalog.Row, err error) {
	lines, err := set.LinesInContext(t)
	for _, line := range slices.Concat(lines...) {
		rows = append(rows, line.Row())
	}
	return rows, err
}
