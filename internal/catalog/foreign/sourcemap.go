package foreign

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/catalog"
)

// ExportSourceMap returns one JSON object with each source as a key, in story
// order. Its value is the first finished translation, or empty.
func ExportSourceMap(t task.Task, rows []catalog.Row) []byte {
	var sources []string
	targets := map[string]string{}
	var leftOut []catalog.Row
	for _, row := range rows {
		if row.State != catalog.Translated {
			row.Target = ""
		}

		first, seen := targets[row.Source]
		if !seen {
			sources = append(sources, row.Source)
		}
		if first != "" && row.Target != "" && row.Target != first {
			leftOut = append(leftOut, row)
		}
		targets[row.Source] = cmp.Or(first, row.Target)
	}

	if len(leftOut) > 0 {
		t.Warnf("this format has one translation for each source, so it lacks that of %s, the first at %s", task.Count(len(leftOut), "line"), leftOut[0].Where())
	}

	pairs := make([]string, len(sources))
	for i, source := range sources {
		pairs[i] = "\n  " + quoted(source) + ": " + quoted(targets[source])
	}
	return []byte("{" + strings.Join(pairs, ",") + "\n}\n")
}

func quoted(text string) string {
	data, _ := catalog.MarshalJSON(text) // Strings always marshal.
	return string(bytes.TrimSpace(data))
}

func parseSourceMap(path string) ([]record, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}

	root, err := parseTree(path, text)
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return nil, root.errorf(`the file must hold one object, such as {"source": "translation"}`)
	}

	var records []record
	var problems faults
	for _, item := range root.items {
		target, isText := item.value.(string)
		if !isText && (item.value != nil || item.items != nil) {
			problems.add(item.place, "the translation of %.80q must be text in quotes", item.key)
		}
		records = append(records, record{place: item.place, source: item.key, target: target})
	}
	return records, problems.err()
}

// readSourceMap gives each translation to all the lines with its source: those
// of the script that the file is named after, or else those of the game.
func (im *importer) readSourceMap(in input) error {
	records, err := parseSourceMap(in.path)
	if err != nil {
		return err
	}

	var script *ScriptRows
	within := "the game"
	if name := cmp.Or(im.options.Script, scriptName(in.path)); im.scripts.has(name) {
		script = im.scriptFor(name, records)
		if script == nil {
			return nil
		}
		within = script.Path
	}

	spelt := map[string]bool{}
	for _, r := range records {
		spelt[r.source] = true
	}

	bySource := im.linesBySource(script)
	for _, r := range records {
		lines := bySource[im.key(r.source)]
		if len(lines) == 0 {
			im.reject(r, "%s has no line %.80q", within, r.source)
		}

		// Sources that differ only in white space may each have a key of their own.
		lines = slices.DeleteFunc(slices.Clone(lines), func(line *catalog.Row) bool { return line.Source != r.source && spelt[line.Source] })

		// A translation that the project has already does not dispute its others of that source.
		isKnown := slices.ContainsFunc(lines, func(line *catalog.Row) bool { return line.Target == r.target })
		for _, line := range lines {
			if !isKnown || line.Target == "" || line.Target == r.target {
				im.give(r, slot{line.Source, []string{line.ID}})
			}
		}
	}
	return nil
}

// linesBySource indexes the names and the lines of a script by key. Nil stands for all scripts.
func (im *importer) linesBySource(script *ScriptRows) map[string][]*catalog.Row {
	scripts := im.text.Scripts
	if script != nil {
		scripts = []ScriptRows{*script}
	}

	index := map[string][]*catalog.Row{}
	for _, s := range append([]ScriptRows{{Rows: im.text.Names}}, scripts...) {
		for i, row := range s.Rows {
			key := im.key(row.Source)
			index[key] = append(index[key], &s.Rows[i])
		}
	}
	return index
}
