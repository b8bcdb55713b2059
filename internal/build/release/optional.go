package release

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
)

// optionalIn returns the paths of the project's originals that the options or its settings call optional.
func (o Options) optionalIn(p *project.Project) (paths []string, err error) {
	for _, name := range slices.Concat(p.Config.Optional, o.Optional) {
		i := slices.IndexFunc(p.Lock.Files, func(f project.Original) bool { return game.IsAmong(f.Path, name) })
		if i < 0 {
			err = errors.Join(err, fmt.Errorf("%q cannot be optional, as it is none of the files that the project was made from", name))
		} else {
			paths = append(paths, p.Lock.Files[i].Path)
		}
	}
	return paths, err
}

// optionalAt returns the paths that the options call optional, in a game with no project.
func (o Options) optionalAt(dir string) (paths []string, err error) {
	for _, name := range o.Optional {
		if _, missing := os.Stat(filepath.Join(dir, name)); missing != nil {
			err = errors.Join(err, fmt.Errorf("%q cannot be optional, as %s has no such file", name, dir))
		}
		paths = append(paths, filepath.ToSlash(filepath.Clean(name)))
	}
	return paths, err
}
