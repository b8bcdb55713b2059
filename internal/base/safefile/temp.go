package safefile

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/vnkit/vnkit/internal/base/filelock"
)

// TempPrefix starts the name of every temporary file and folder.
const TempPrefix = ".vnkit-tmp-"

// claimSuffix ends the name of the lock beside a temporary file or folder. A
// lock that nobody holds shows that its command was killed.
const claimSuffix = ".lock"

func tempName(dir string) string { return filepath.Join(dir, TempPrefix+rand.Text()[:10]) }

// claimTemp returns a free temporary name in dir, and the lock that keeps a sweep
// away from it. Where the disk has no locks that is nil, and nothing is swept.
func claimTemp(dir string) (string, *filelock.Lock) {
	for {
		name := tempName(dir)
		claim, err := filelock.Try(name+claimSuffix, filelock.Exclusive)
		if errors.Is(err, filelock.ErrHeld) {
			continue // A sweep came between making the lock and taking it.
		}
		if err != nil {
			os.Remove(name + claimSuffix)
		}
		return name, claim
	}
}

// sweep removes what killed commands have left in dir.
func sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name, isClaim := strings.CutSuffix(entry.Name(), claimSuffix)
		if !isClaim || !strings.HasPrefix(name, TempPrefix) || entry.Type()&os.ModeSymlink != 0 {
			continue
		}

		claim, err := filelock.Try(filepath.Join(dir, entry.Name()), filelock.Exclusive)
		if err == nil {
			RemoveAll(filepath.Join(dir, name))
			claim.Remove()
		}
	}
}

var swept sync.Map

// sweepOnce keeps writing many files to one folder from listing it for each.
func sweepOnce(dir string) {
	if _, done := swept.LoadOrStore(dir, true); !done {
		sweep(dir)
	}
}

// Scratch makes a temporary folder in dir, which need not exist. If the command
// is killed before it calls discard, the next one to work in dir removes it.
func Scratch(dir string) (scratch string, discard func(), err error) {
	undo, err := makeFolders(dir)
	if err != nil {
		return "", nil, err
	}

	sweep(dir)
	scratch, claim := claimTemp(dir)
	discard = func() {
		RemoveAll(scratch)
		claim.Remove()
		undo()
	}

	if err := os.Mkdir(scratch, 0o777); err != nil {
		discard()
		return "", nil, renamed(err, dir)
	}
	return scratch, discard, nil
}
