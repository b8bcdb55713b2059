package interchange

import (
	"errors"

	"github.com/vnkit/vnkit/internal/task"
)

func Read(t task.Task, paths []string, g Game, o Options) (Result, error) {
	return Result{}, errors.ErrUnsupported
}
func Sniff(path string) string                   { return "" }
func ExportNameMessage(g Game) map[string][]byte { return nil }
