package project

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/po"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/game"
)

// SyncOptions tune Sync.
type SyncOptions struct {
	KeepGoing bool
	// Force accepts a game that seems to be another, or to hold the project's own
	// translation, and asks nothing.
	Force bool
	// Consent is asked before many translations drop out of the game.
	Consent task.Consent
}

// Synced counts, over all languages, what became of the translations.
type Synced struct {
	Kept     int `json:"kept"`
	Moved    int `json:"moved"`
	Fuzzy    int `json:"fuzzy"`
	Obsolete int `json:"obsolete"`
	New      int `json:"new"`   // lines that had no entry
	Files    int `json:"files"` // that were written
}

// Sync brings every language up to date with the game and the mod, and loses no translation.
func (p *Project) Sync(t task.Task, o SyncOptions) (Synced, error) {
	if err := p.undoKilledSync(t); err != nil {
		return Synced{}, err
	}

	before := p.Lock
	g, templates, err := p.survey(t, o.KeepGoing)
	if err != nil {
		return Synced{}, err
	}
	defer g.Close()

	if !o.Force && !slices.Equal(before.Files, p.Lock.Files) {
		if err := p.refuseOtherGame(g.Game, before.Scripts, templates); err != nil {
			return Synced{}, err
		}
	}

	for i, f := range g.Originals() {
		if !o.Force && !slices.Contains(before.Files, p.Lock.Files[i]) && p.WasBuilt(t, f) {
			return Synced{}, remedy.AcceptGame.Errorf("the game's %s is this project's own build", f.Path)
		}
	}

	var counts Synced
	var emptied []string

	// A translation leaves its file only in a second step, once it is in its new
	// one, so that it is in some file wherever the program is killed.
	files, tidied := map[string][]byte{}, map[string][]byte{}
	for i, tag := range p.Config.Languages {
		scripts, err := p.pair(t, tag, before.Scripts, templates)
		if err == nil && !o.Force {
			err = p.refuseOwnBuild(tag, scripts)
		}
		if err != nil {
			return Synced{}, err
		}

		p.Lock.Outdated = append(p.Lock.Outdated, p.outdatedAssets(t, g, tag, before, scripts)...)
		if i == 0 {
			p.Lock.Outdated = append(p.Lock.Outdated, p.outdatedAssets(t, g, Shared, before, scripts)...)
		}
		carry(scripts, &counts)
		for _, s := range scripts {
			if s.settled != nil {
				counts.Kept += s.settled.translated
			} else if s.vanished && len(s.file.Entries) == 0 {
				emptied = append(emptied, s.Name)
			} else if len(s.lent) > 0 {
				files[s.Name] = s.interim()
				tidied[s.Name] = s.file.Bytes()
			} else if data := s.file.Bytes(); string(data) != s.original {
				files[s.Name] = data
			}
		}

		if _, err := os.Stat(p.Path(textDir(tag))); err != nil {
			p.addStarters(files, tag)
		}
		if err := p.addInstaller(files, tag); err != nil {
			return Synced{}, err
		}
	}

	if err := askAboutLoss(t, counts, o); err != nil {
		return Synced{}, err
	}

	// The locks are compared by what they say, since git may have changed the line ends.
	was, _ := catalog.MarshalJSON(before)
	now, err := catalog.MarshalJSON(p.Lock)
	if err != nil {
		return Synced{}, err
	}
	if !slices.Equal(was, now) {
		files[lockName] = now
	}

	if err := p.beginJournal(files, tidied, emptied); err != nil {
		return Synced{}, err
	}

	counts.Files, err = p.write(t, files)
	if err != nil {
		return Synced{}, err
	}

	// The sync has happened by now, so it is too late to cancel.
	if _, err := p.write(task.Task{Context: context.WithoutCancel(t), Observer: t.Observer}, tidied); err != nil {
		t.Warnf("translations that moved to other files also remain in their old ones, as obsolete entries: %v", err)
	}

	for _, name := range emptied {
		os.Remove(p.Path(name))
	}
	p.endJournal()
	p.saveLocal(t)
	return counts, nil
}

// pair reads the PO file of each script that the game has, or had.
func (p *Project) pair(t task.Task, tag string, before []LockedScript, templates []*game.Template) ([]*syncing, error) {
	var scripts []*syncing
	byPath := map[string]*syncing{}
	for _, text := range templates {
		s := &syncing{Catalog: &Catalog{LockedScript: LockedScript{Path: text.Path}}}
		scripts = append(scripts, s)
		byPath[text.Path] = s
	}

	for _, locked := range before {
		if s := byPath[locked.Path]; s != nil {
			s.LockedScript = locked
		} else {
			scripts = append(scripts, &syncing{Catalog: &Catalog{LockedScript: locked}, vanished: true})
		}
	}

	for name, rows := range p.otherCatalogs(tag, slices.Concat(before, p.Lock.Scripts)) {
		if len(rows) == 0 {
			// All its entries are obsolete, so the script went in an earlier update.
			path := strings.TrimSuffix(strings.TrimPrefix(name, textDir(tag)+"/"), ".po")
			scripts = append(scripts, &syncing{Catalog: &Catalog{LockedScript: LockedScript{Path: path}}, vanished: true})
		}
	}

	return scripts, parallel.All(t, len(scripts), func(i int) error {
		s := scripts[i]
		if !s.vanished {
			s.now = p.rowsFor(tag, templates[i])
		}

		c, err := p.ReadCatalog(tag, s.LockedScript)
		if _, missing := errors.AsType[missingError](err); missing {
			s.Name, s.file = CatalogName(tag, s.Path), po.New(tag)
			return nil
		}
		if err != nil {
			return err
		}

		s.Catalog = c
		if s.vanished || !s.settle(templates[i]) {
			s.original = string(c.file.Bytes())
		}
		return nil
	})
}

// rowsFor returns a template's rows, with the notes that are true in a language.
func (p *Project) rowsFor(tag string, text *game.Template) []catalog.Row {
	if p.Grows(tag) {
		return text.Growing(p.Profile.Engine.Growth)
	}
	return text.Rows()
}

// refuseOwnBuild keeps a build that was copied into the game from becoming the
// project's source.
func (p *Project) refuseOwnBuild(tag string, scripts []*syncing) error {
	rules, err := p.Rules(tag)
	if err != nil {
		return err
	}

	changed := 0
	var ours []string // the ids of the changed lines that hold our text
	for _, s := range scripts {
		sources := sourcesByID(s.now)
		built := sync.OnceValue(func() map[string]bool { return builtTexts(rules, s.Rows) })
		for _, row := range s.Rows {
			if source, ok := sources[row.ID]; ok && !catalog.SameLine(source, row.Source) {
				changed++
				if built()[source] {
					ours = append(ours, row.ID)
				}
			}
		}
	}

	if 2*len(ours) > changed {
		return remedy.AcceptGame.Errorf("the game seems to hold this project's own build: its text is the translation in %s, such as %s", task.Count(len(ours), "line"), ours[len(ours)-1])
	}
	return nil
}

// builtTexts returns each text that a build of the rows puts into the game, with
// their translations or with made-up ones. A line of several boxes gives several.
func builtTexts(rules *check.Rules, rows []catalog.Row) map[string]bool {
	texts := map[string]bool{}
	for _, row := range rows {
		for _, text := range asRead(rules, slices.Concat(rules.ShippedBoxes(row), rules.ShippedBoxes(rules.WithPseudo(row)))) {
			texts[text] = texts[text] || text != row.Source
		}
	}
	return texts
}

// asRead returns shipped texts as they are read back from a script, where a letter's code
// stands for another character.
func asRead(rules *check.Rules, texts []string) []string {
	if !rules.Coded {
		return texts
	}

	read := slices.Clone(texts)
	for i, text := range texts {
		if raw, err := rules.Charset.Encode(text); err == nil {
			read[i] = rules.SourceCharset.Decode(raw)
		}
	}
	return read
}

func sourcesByID(rows []catalog.Row) map[string]string {
	sources := make(map[string]string, len(rows))
	for _, row := range rows {
		sources[row.ID] = row.Source
	}
	return sources
}
