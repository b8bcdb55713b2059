package foreign

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
)

// A message is an item of name/message JSON. The last four keys are ours:
// GalTransl hands them back and VNTextPatch skips them.
type message struct {
	Name     string   `json:"name,omitempty"`
	Names    []string `json:"names,omitempty"`
	Message  *string  `json:"message"`
	ID       any      `json:"id,omitempty"` // others may have put a number here
	Original *string  `json:"original,omitempty"`
	Base     string   `json:"base,omitempty"`
	Language any      `json:"language,omitempty"`

	place
}

func (m message) speakers() []string {
	if m.Name != "" {
		return []string{m.Name}
	}
	return m.Names
}

func (m message) id() string {
	if id, _ := m.ID.(string); strings.Contains(id, "#") {
		return id
	}
	return ""
}

func (m message) record(source string) record {
	return record{place: m.place, source: source, target: *m.Message, base: m.Base}
}

func (m message) row() catalog.Row {
	language, _ := m.Language.(string)
	return catalog.Row{ID: m.id(), Source: *cmp.Or(m.Original, new("")), Target: *m.Message, Base: m.Base, Language: language, File: m.file, Line: m.line}
}

// byPosition returns the record of a message that only its place ties to a line.
func (m message) byPosition(source string, speakers ...string) record {
	return record{place: m.place, source: source, target: *m.Message, speaker: strings.Join(speakers, "/"), name: strings.Join(m.speakers(), "/"), doubtful: true}
}

// ExportNameMessage returns a JSON file for each script that has text, by slash
// path. It holds the finished translations, and the source elsewhere.
func ExportNameMessage(g GameText, language string) map[string][]byte {
	shown := func(row catalog.Row) string {
		if row.Target == "" || row.State == catalog.Fuzzy {
			return row.Source
		}
		return row.Target
	}

	speakers := map[string]string{}
	for _, row := range g.Names {
		speakers[row.Source] = shown(row)
	}

	// Scripts that share a bare name keep their extensions.
	sharing := map[string]int{}
	for _, s := range g.Scripts {
		sharing[names.Fold(bareName(s.Path))]++
	}

	files := map[string][]byte{}
	for _, s := range g.Scripts {
		var messages []message
		for _, row := range s.Rows {
			text := shown(row)
			if !strings.Contains(row.Source+text, "\r") {
				text = strings.ReplaceAll(text, "\n", "\r\n")
			}
			messages = append(messages, message{Name: cmp.Or(speakers[row.Speaker], row.Speaker), Message: &text, ID: row.ID, Original: &row.Source, Base: row.Version(), Language: language})
		}

		name := bareName(s.Path)
		if sharing[names.Fold(name)] > 1 {
			name = s.Path
		}
		if messages != nil {
			files[name+".json"], _ = catalog.MarshalJSON(messages) // Strings always marshal.
		}
	}
	return files
}

// parseMessages also reads GalTransl's cache, whose items keep their source.
func parseMessages(path string) ([]message, error) {
	var messages []message
	err := catalog.EachJSON(path, func(line int, item struct {
		message
		Source       *string `json:"pre_src"`
		Draft        string  `json:"pre_dst"`
		Proofread    string  `json:"proofread_dst"`
		OldSource    *string `json:"pre_jp"`
		OldDraft     string  `json:"pre_zh"`
		OldProofread string  `json:"proofread_zh"`
	}) error {
		m := item.message
		source := cmp.Or(item.Source, item.OldSource)
		if m.Message == nil && source != nil {
			m.Original = source
			m.Message = new(cmp.Or(item.Proofread, item.OldProofread, item.Draft, item.OldDraft))
		}
		if m.Message == nil {
			return errors.New(`each object needs a "message"`)
		}

		m.place = place{path, line}
		messages = append(messages, m)
		return nil
	})
	return messages, err
}

func (im *importer) readNameMessage(in input) error {
	messages, err := parseMessages(in.path)
	if err != nil || len(messages) == 0 && !im.scripts.has(scriptName(in.path)) {
		return err
	}

	rows := make([]catalog.Row, len(messages))
	for i, m := range messages {
		rows[i] = m.row()
	}
	if err := im.options.Into.Check(rows); err != nil {
		return err
	}

	if slices.ContainsFunc(messages, func(m message) bool { return m.id() != "" }) {
		im.messagesByID(messages, rows)
		return nil
	}

	if im.options.Originals != "" {
		if err := im.addOriginals(in, messages); err != nil {
			return err
		}
	}

	s := im.scriptFor(scriptName(in.path), wholeFile(in.path))
	if s == nil {
		return nil
	}

	lacksSources := len(messages) == 0 || slices.ContainsFunc(messages, func(m message) bool { return m.Original == nil })
	if im.options.Originals == "" && lacksSources {
		return im.messagesByPosition(in.path, messages, s)
	}

	records := make([]record, len(messages))
	for i, m := range messages {
		records[i] = m.record(*m.Original)
		records[i].doubtful = im.options.Originals != ""
	}
	im.align(records, slotsOfRows(s.Rows), s.Path)
	return nil
}

// messagesByID takes each message with its row.
func (im *importer) messagesByID(messages []message, rows []catalog.Row) {
	// Without its source, a message has only the position in its id, which is in doubt once any id has gone.
	idsAreStale := slices.ContainsFunc(rows, func(row catalog.Row) bool { return row.ID != "" && im.rows[row.ID] == nil })
	for i, m := range messages {
		if line := im.rows[m.id()]; line != nil && m.Original == nil {
			rows[i].Source = line.Source
		}
		if !im.translated(m.record(rows[i].Source)) {
			rows[i].Target = ""
		}
	}
	im.follower.Follow(rows)

	for i, m := range messages {
		r := m.record(rows[i].Source)
		line := im.rows[rows[i].ID]
		if line == nil {
			im.reject(r, "the game has no line with the id %q", m.id())
			continue
		}

		r.fuzzy = rows[i].State == catalog.Fuzzy
		r.doubtful = idsAreStale && m.Original == nil
		im.confirm(r, slot{line.Source, []string{line.ID}})
		if line.Speaker != "" && im.key(r.source) == im.key(line.Source) {
			im.giveNames(r, []string{line.Speaker}, m.speakers())
		}
	}
}

// addOriginals takes the sources from the untranslated twin, and pairs the names.
func (im *importer) addOriginals(in input, messages []message) error {
	twin := im.options.Originals
	if info, err := os.Stat(twin); err == nil && info.IsDir() {
		below, err := filepath.Rel(in.top, in.path)
		if err != nil || below == "." {
			below = filepath.Base(in.path)
		}
		twin = filepath.Join(twin, below)
	}

	originals, err := parseMessages(twin)
	if err != nil {
		return err
	}
	if len(originals) != len(messages) {
		return lastPlace(in.path, messages).errorf("the file has %s, and its original %s has %d", task.Count(len(messages), "message"), twin, len(originals))
	}

	records := make([]record, len(messages))
	for i, m := range messages {
		messages[i].Original = originals[i].Message
		records[i] = m.byPosition(*originals[i].Message, originals[i].speakers()...)
		im.giveNames(records[i], originals[i].speakers(), m.speakers())
	}
	return im.refuseShift(records, twin)
}

func lastPlace(path string, messages []message) place {
	if len(messages) == 0 {
		return place{path, 1}
	}
	return messages[len(messages)-1].place
}

// messagesByPosition needs a message for each line, or for each of the lines
// that extractors commonly pick.
func (im *importer) messagesByPosition(path string, messages []message, s *ScriptRows) error {
	rows := slices.Clone(s.Rows)
	for _, unpicked := range []engine.Kind{engine.KindUnsure, engine.KindText, engine.KindChoice} {
		if len(rows) != len(messages) {
			rows = slices.DeleteFunc(rows, func(row catalog.Row) bool { return row.Kind == string(unpicked) })
		}
	}

	if len(rows) != len(messages) {
		return remedy.Originals.For(lastPlace(path, messages).errorf("the file has %s, and %s has %s", task.Count(len(messages), "message"), s.Path, task.Count(len(s.Rows), "line")))
	}

	records := make([]record, len(messages))
	for i, m := range messages {
		records[i] = m.byPosition(rows[i].Source, rows[i].Speaker)
		records[i].current = rows[i].Target
		im.give(records[i], slot{rows[i].Source, []string{rows[i].ID}})
		if rows[i].Speaker != "" {
			im.giveNames(records[i], []string{rows[i].Speaker}, m.speakers())
		}
	}
	return cmp.Or(im.refuseShift(records, s.Path), im.refuseOtherOrder(records, s.Path))
}

// refuseOtherOrder goes by the messages that were left untranslated.
func (im *importer) refuseOtherOrder(records []record, script string) error {
	sources := map[string]bool{}
	for _, r := range records {
		sources[im.key(r.source)] = true
	}

	for _, r := range records {
		if target := im.key(r.target); target != im.key(r.source) && sources[target] {
			return remedy.Originals.For(r.errorf("%.80q is another line of %s, so the order is not the game's", r.target, script))
		}
	}
	return nil
}

// giveNames pairs the speakers of one line. The game may hold several as one name.
func (im *importer) giveNames(line record, sources, targets []string) {
	whole := record{place: line.place, doubtful: line.doubtful, source: strings.Join(sources, "/"), target: strings.Join(targets, "/")}
	if len(sources) != len(targets) || im.names[im.key(whole.source)] != nil {
		im.giveName(whole)
		return
	}

	for i := range sources {
		im.giveName(record{place: line.place, doubtful: line.doubtful, source: sources[i], target: targets[i]})
	}
}
