// Package project keeps a team's translation of a game in a folder, as
// docs/projects.md describes it.
package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
)

// version is that of vnkit.toml, vnkit.lock and the folder's layout.
const version = 1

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
	guard := flock.New(p.Path(localDir+"/lock"), flock.SetPermissions(0o666))
	try, wait := guard.TryRLock, guard.TryRLockContext
	if access == Write {
		try, wait = guard.TryLock, guard.TryLockContext
	}

	held := false
	err = p.makeLocalDir()
	if err == nil {
		held, err = try()
	}
	if err != nil && access == Read {
		// A folder that cannot be written can still be read.
		return func() {}, nil
	}

	if err == nil && !held {
		t.Warnf("waiting for another vnkit command to finish with %s", p.Dir)
		_, err = wait(t, 20*time.Millisecond)
	}
	return func() { guard.Close() }, err
}

func tooNew(name string, found int) error {
	return fmt.Errorf("%s has version %d, and this vnkit reads up to %d; use a newer vnkit", name, found, version)
}
