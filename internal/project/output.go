package project

import (
	"path/filepath"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
)

// CheckOutput refuses an output that would be among the own files of any project
// above it. Assets are not, since people put what they make there.
func CheckOutput(out string) error {
	path, err := filepath.Abs(out)
	if err != nil {
		return err
	}

	for at := path; at != filepath.Dir(at); at = filepath.Dir(at) {
		// A link may lead into a project from outside it.
		if real, err := filepath.EvalSymlinks(at); err == nil {
			at = real
		}

		p := &Project{Dir: filepath.Dir(at)}
		if IsProject(p.Dir) && p.owns(path) {
			return task.Usagef("%s is among the project's own files; write to another place", out)
		}
	}
	return nil
}

func (p *Project) owns(path string) bool {
	own := []string{"text", "glossary", lettersDir, localDir, configName, lockName, ".gitignore", ".gitattributes"}

	// Settings that cannot be read name no further files.
	if p.readConfig() == nil {
		for _, tag := range p.Config.Languages {
			own = append(own, p.SettingsFiles(tag)...)
		}
	}

	for _, name := range own {
		if safefile.Within(path, p.Path(name)) {
			return true
		}
	}
	return false
}
