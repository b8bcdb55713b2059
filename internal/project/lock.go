package project

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/tool/standin"
)

// Lock is vnkit.lock: all that the team needs to know of the game without it.
type Lock struct {
	Version int            `json:"version"`
	Files   []Original     `json:"files"`
	Font    *LockedFont    `json:"font,omitempty"`
	Scripts []LockedScript `json:"scripts"`
	// Boxes has each text box by its name. The lock of an earlier release has none.
	Boxes map[string]LockedBox `json:"boxes,omitempty"`
	// Hashes has a short hash of each script, by which a sync knows what an update
	// changed. The lock of an earlier release has none.
	Hashes map[string]string `json:"hashes,omitempty"`
	// Characters has those that the game's strings use, of all whose codes could be given to
	// letters. It is nil if the engine has no such codes, and in the lock of an earlier release.
	Characters *string `json:"characters,omitempty"`
	// Mod lists the shared assets that may hold text. Scripts has their lines.
	Mod []ModFile `json:"mod,omitempty"`
	// Outdated lists the assets that would undo an update.
	Outdated []standin.Outdated `json:"outdated,omitempty"`
}

// A LockedScript stands for one PO file in each language.
type LockedScript struct {
	Path    string `json:"path"`
	Archive string `json:"archive"`
	// Lines has a word for each line: a hash of its id and source and, where the
	// game bounds its size, a colon and its room.
	Lines string `json:"lines"`
	// Messages has a word for each text that the game puts together from several
	// lines: their places in Lines, counted from 0 and joined by "+".
	Messages string `json:"messages,omitempty"`
	// Markup has a word for each line whose syntax is not the usual one: its place,
	// a colon and the syntax's name.
	Markup string `json:"markup,omitempty"`
	// Boxes has the lines whose kind does not name their box: for each name their
	// places, with a run written as "3-7".
	Boxes map[string]string `json:"boxes,omitempty"`
	// Splits has the places of the lines that can take several boxes, written in the
	// same way, or else "none". The lock of an earlier release lacks it.
	Splits string `json:"splits,omitempty"`
}

func lineHash(id, source string) uint32 {
	return crc32.ChecksumIEEE([]byte(catalog.Comparable(id + "\x00" + source)))
}

func lockScript(text *game.Template) LockedScript {
	rows := text.Rows()
	return LockedScript{
		Path: text.Path, Archive: text.Archive, Lines: lockLines(rows),
		Messages: lockMessages(rows), Markup: lockMarkup(rows),
		Boxes:  lockPlaces(rows, func(row catalog.Row) string { return row.Box }),
		Splits: lockSplits(rows),
	}
}

// lockLines returns the Lines of a LockedScript.
func lockLines(rows []catalog.Row) string {
	words := make([]string, len(rows))
	for i, row := range rows {
		words[i] = fmt.Sprintf("%08x", lineHash(row.ID, row.Source))
		if row.Room > 0 {
			words[i] += ":" + strconv.Itoa(row.Room)
		}
	}
	return strings.Join(words, " ")
}

type lockedLine struct{ index, room int }

// lines returns the script's lines by their lineHash.
func (s LockedScript) lines() map[uint32]lockedLine {
	lines := make(map[uint32]lockedLine, len(s.Lines)/9+1)
	for index, word := range strings.Fields(s.Lines) {
		digits, size, sized := strings.Cut(word, ":")
		hash, _ := strconv.ParseUint(digits, 16, 32) // A bad word matches no line.
		line := lockedLine{index: index}
		if sized {
			line.room, _ = strconv.Atoi(size)
		}
		lines[uint32(hash)] = line
	}
	return lines
}

// Has reports whether the lock lists a line.
func (s LockedScript) Has(line game.Line) bool {
	_, listed := s.lines()[lineHash(line.ID, line.Source)]
	return listed
}

func (p *Project) readLock() error {
	const advice = "take it from the project's history, as \"git checkout " + lockName + "\" does"
	text, err := textfile.Read(p.Path(lockName))
	if err != nil {
		return fmt.Errorf("%w; %s", err, advice)
	}

	data := []byte(text)
	p.lockKey = fmt.Sprint(crc32.ChecksumIEEE(data))

	err = json.Unmarshal(data, &p.Lock)
	switch {
	case p.Lock.Version > lockVersion:
		return tooNew(lockName, p.Lock.Version, lockVersion)
	case err != nil:
		return fmt.Errorf("%s is damaged (%w); %s", lockName, err, advice)
	case p.Lock.Version == 0:
		return fmt.Errorf("%s has no version; %s", lockName, advice)
	case len(p.Lock.Scripts) == 0:
		return fmt.Errorf("%s lists no script; %s", lockName, advice)
	}

	for _, s := range p.Lock.Scripts {
		if !filepath.IsLocal(s.Path) {
			return fmt.Errorf("%s names %q, which lies outside the project; %s", lockName, s.Path, advice)
		}
	}
	return nil
}

// A surveyed game has the mod among its scripts.
type surveyed struct {
	*game.Game
	// unmodded holds the scripts as the game itself has them.
	unmodded []*game.Script
}

// survey reads the game and the mod as they are now, and makes that the project's lock.
func (p *Project) survey(t task.Task, keepGoing bool) (*surveyed, []*game.Template, error) {
	folder, err := p.openFolder(t)
	if err != nil {
		return nil, nil, err
	}

	g, err := p.load(t, folder, keepGoing)
	earlier := p.Lock.Files
	p.Lock = Lock{}

	var unmodded []*game.Script
	if err == nil {
		unmodded = slices.Clone(g.Set.Scripts)
		p.Lock.Files, err = p.lockOriginals(t, g, earlier)
	}
	if err == nil {
		p.Lock.Characters, err = lockCharacters(t, g)
	}

	// A new project has no settings yet by which to read a mod. Its first sync does that.
	if err == nil && IsProject(p.Dir) {
		p.Lock.Mod, err = p.ApplyMod(t, g)
	}
	if err == nil {
		p.Lock.Hashes, err = p.Lock.hashScripts(t, unmodded)
	}

	var templates []*game.Template
	if err == nil {
		templates, err = g.Set.Templates(t)
	}
	if err != nil {
		folder.Close()
		return nil, nil, err
	}

	p.Lock.Version = lockVersionFor(p.Lock.Files)
	p.Lock.Font = lockFont(t, g)
	p.Lock.Boxes = p.lockBoxes(g, templates)
	p.Lock.Scripts = make([]LockedScript, len(templates))
	_ = parallel.Each(len(templates), func(i int) error {
		p.Lock.Scripts[i] = lockScript(templates[i])
		return nil
	})
	return &surveyed{g, unmodded}, templates, nil
}
