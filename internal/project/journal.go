package project

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
)

const journalName = "sync"

// A journal lets a sync start again from the files that a killed one started
// from. Among old and new files, it could not tell which translations had moved.
type journal map[string]*journalEntry // by slash path

type journalEntry struct {
	// Old is nil for a file that was not there.
	Old []byte `json:"old"`
	// Written holds the stateOf each content that the sync gives the file.
	Written []string `json:"written"`
	// Vital says that the other files cannot go back without this one: it is the
	// lock, or it hands translations to them.
	Vital bool `json:"vital"`
}

// stateOf returns a hash of a file's content, or "" for a file that is not there.
func stateOf(content []byte) string {
	if content == nil {
		return ""
	}
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// contentOf returns nil for a file that is not there.
func (p *Project) contentOf(name string) []byte {
	content, _ := os.ReadFile(p.Path(name))
	return content
}

// beginJournal records what a sync is about to write, write again, and remove.
func (p *Project) beginJournal(files, tidied map[string][]byte, emptied []string) error {
	j := journal{}
	note := func(name string, content []byte, vital bool) {
		if j[name] == nil {
			j[name] = &journalEntry{Old: p.contentOf(name)}
		}
		j[name].Written = append(j[name].Written, stateOf(content))
		j[name].Vital = vital
	}

	for name, content := range files {
		if isJournaled(name) {
			note(name, content, name == lockName)
		}
	}
	for name, content := range tidied {
		note(name, content, true)
	}
	for _, name := range emptied {
		note(name, nil, true)
	}

	if len(j) == 0 {
		return nil
	}
	return p.WriteCache(journalName, j)
}

// isJournaled leaves out a new language's starters, which no translation depends on.
func isJournaled(name string) bool {
	return name == lockName || filepath.IsLocal(name) && strings.HasSuffix(name, ".po")
}

func (p *Project) endJournal() { os.Remove(p.LocalPath(journalName + ".json")) }

// undoKilledSync puts back the files that a killed sync changed. One that was
// edited since then stays as it is, and if it is vital, they all do.
func (p *Project) undoKilledSync(t task.Task) error {
	var j journal
	p.ReadCache(journalName, &j)
	if len(j) == 0 {
		return nil
	}

	restored := map[string][]byte{}
	var added []string
	for name, e := range j {
		if e == nil || !isJournaled(name) {
			return nil
		}

		state := stateOf(p.contentOf(name))
		ours := slices.Contains(e.Written, state)
		switch {
		case ours && e.Old == nil:
			added = append(added, name)
		case ours:
			restored[name] = e.Old
		case e.Vital && state != stateOf(e.Old):
			p.endJournal()
			return nil
		}
	}

	if _, err := p.write(t, restored); err != nil {
		return err
	}
	for _, name := range added {
		os.Remove(p.Path(name))
	}

	leftovers, _ := os.ReadDir(p.Dir)
	for _, entry := range leftovers {
		if strings.HasPrefix(entry.Name(), safefile.TempPrefix) {
			safefile.RemoveAll(p.Path(entry.Name()))
		}
	}

	p.endJournal()
	p.Lock = Lock{}
	return p.readLock()
}
