package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
)

// Save writes a catalog. If the file that it replaces may hold translations or reviews
// that rows do not, that file is kept under another name.
func Save(t task.Task, path string, rows []Row, language string) error {
	data, err := Encode(path, rows, language)
	if err != nil {
		return err
	}

	old, err := os.ReadFile(path)
	if err != nil || len(old) == 0 || !holdsOtherWork(path, rows) {
		return safefile.WriteBytes(path, data)
	}

	backup := freeName(path)
	if err := safefile.WriteBytes(backup, old); err != nil {
		return err
	}
	if err := safefile.WriteBytes(path, data); err != nil {
		os.Remove(backup)
		return err
	}

	t.Warnf("%s held other work, so a copy of it is kept as %s", path, backup)
	return nil
}

// holdsOtherWork is also true of a file that cannot be read, since nobody can tell what it holds.
func holdsOtherWork(path string, rows []Row) bool {
	old, err := Read(path)
	now := make(map[string]Row, len(rows))
	for _, row := range rows {
		now[row.ID] = row
	}

	for _, row := range old {
		edited := row.Target != "" && row.Target != now[row.ID].Target && row.Base != row.Version()
		if edited || row.ReviewChanged && row.Reviewed != now[row.ID].Reviewed {
			return true
		}
	}
	return err != nil
}

func freeName(path string) string {
	extension := filepath.Ext(path)
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.old%d%s", strings.TrimSuffix(path, extension), n, extension)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}
