// Package project keeps a team's translation of a game in a folder, as
// docs/translators/projects.md describes it.
package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/vnkit/vnkit/internal/base/filelock"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/engine"
)

// version is that of vnkit.toml and the folder's layout, and lockVersion the latest of vnkit.lock.
const version, lockVersion = 1, 2

const (
	configName = "vnkit.toml"
	lockName   = "vnkit.lock"
	localDir   = ".vnkit"
)

// A Project is a project folder that is in use.
type Project struct {
	Dir     string
	Config  Config
	Profile *engine.Profile
	Lock    Lock
	local   local
	// These stand for the files that Config, Profile and Lock came from, as they were then.
	configKey, lockKey string

	// tried marks a project as it would be after a change. It stores nothing, and
	// takes triedGlossary, if that is set, in place of the file.
	tried         bool
	triedGlossary *check.Glossary
}

// Access says what a command does to a project's catalogs.
type Access bool

// Many may read at once, and one may write.
const (
	Read  Access = false
	Write Access = true
)

// Find returns the project folder at or above dir.
func Find(dir string) (string, error) {
	start, err := filepath.Abs(dir)
	if err == nil {
		_, err = os.Stat(dir)
	}
	if err != nil {
		return "", err
	}

	for at := start; ; at = filepath.Dir(at) {
		if IsProject(at) {
			return at, nil
		}
		if at == filepath.Dir(at) {
			return "", remedy.Project.Errorf("there is no %s in %s or above it", configName, start)
		}
	}
}

// IsProject reports whether dir is the top of a project.
func IsProject(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, configName))
	return err == nil
}

// Use runs job on the project at or above dir, while no other command writes to it.
func Use(t task.Task, dir string, access Access, job func(p *Project) error) error {
	dir, err := Find(dir)
	if err != nil {
		return err
	}

	p := &Project{Dir: dir}
	release, err := p.hold(t, access)
	if err != nil {
		return err
	}
	defer release()

	if err := errors.Join(p.readConfig(), p.readLock()); err != nil {
		return err
	}

	p.ReadCache(localName, &p.local)
	return job(p)
}

// Path returns where a slash path of the project lies.
func (p *Project) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Dir, name)
}

// hold keeps other commands out of the project. The system ends the hold when
// its process dies.
func (p *Project) hold(t task.Task, access Access) (release func(), err error) {
	path, mode := p.LocalPath("lock"), filelock.Shared
	if access == Write {
		mode = filelock.Exclusive
	}

	var lock *filelock.Lock
	err = p.makeLocalDir()
	if err == nil {
		lock, err = filelock.Try(path, mode)
	}

	if errors.Is(err, filelock.ErrHeld) {
		t.Warnf("waiting for another vnkit command to finish with %s", p.Dir)
		lock, err = filelock.Wait(t, path, mode)
	} else if access == Read {
		err = nil // A folder that cannot be written can still be read.
	}
	return lock.Release, err
}

func tooNew(name string, found, latest int) error {
	return fmt.Errorf("%s has version %d, and this vnkit reads up to %d; use a newer vnkit", name, found, latest)
}
