package project

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/game"
)

// Lock is vnkit.lock: all that the team needs to know of the game without it.
type Lock struct {
	Version int            `json:"version"`
	Files   []Original     `json:"files"`
	Font    *LockedFont    `json:"font,omitempty"`
	Scripts []LockedScript `json:"scripts"`
}

// An Original is a file of the game as the project was made from it.
type Original struct {
	Path   string `json:"path"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// A LockedScript stands for one PO file in each language.
type LockedScript struct {
	Path    string `json:"path"`
	Archive string `json:"archive"`
	// Lines has a word for each line: a hash of its id and source and, in Baldr
	// Force, a colon and its room.
	Lines string `json:"lines"`
}

func lineHash(id, source string) uint32 {
	return crc32.ChecksumIEEE([]byte(catalog.Comparable(id + "\x00" + source)))
}

func lockScript(text *game.Template) LockedScript {
	words := make([]string, len(text.Rows))
	for i, row := range text.Rows {
		words[i] = fmt.Sprintf("%08x", lineHash(row.ID, row.Source))
		if row.Room > 0 {
			words[i] += ":" + strconv.Itoa(row.Room)
		}
	}
	return LockedScript{text.Path, text.Archive, strings.Join(words, " ")}
}

type lockedLine struct{ index, room int }

func (s LockedScript) lines() map[uint32]lockedLine {
	lines := make(map[uint32]lockedLine, len(s.Lines)/9+1)
	for index, word := range strings.Fields(s.Lines) {
		digits, size, sized := strings.Cut(word, ":")
		hash, _ := strconv.ParseUint(digits, 16, 32) // a bad word matches no line
		line := lockedLine{index: index}
		if sized {
			line.room, _ = strconv.Atoi(size)
		}
		lines[uint32(hash)] = line
	}
	return lines
}

func (p *Project) readLock() error {
	const advice = "take it from the project's history, as \"git checkout " + lockName + "\" does"
	text, err := textfile.Read(p.Path(lockName))
	if err != nil {
		return fmt.Errorf("%w; %s", err, advice)
	}

	err = json.Unmarshal([]byte(text), &p.Lock)
	switch {
	case p.Lock.Version > version:
		return tooNew(lockName, p.Lock.Version)
	case err != nil:
		return fmt.Errorf("%s is damaged (%w); %s", lockName, err, advice)
	case p.Lock.Version == 0:
		return fmt.Errorf("%s has no version; %s", lockName, advice)
	}

	if len(p.Lock.Scripts) == 0 {
		return fmt.Errorf("%s lists no script; %s", lockName, advice)
	}

	for _, s := range p.Lock.Scripts {
		if !filepath.IsLocal(s.Path) {
			return fmt.Errorf("%s names %q, which lies outside the project; %s", lockName, s.Path, advice)
		}
	}
	return nil
}
