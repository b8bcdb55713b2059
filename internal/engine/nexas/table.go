package nexas

import (
	"slices"
	"strconv"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/nexas/nexasasm"
	"github.com/vnkit/vnkit/internal/vfs"
)

var tableFormat = &engine.Format{
	Name:       "nexasdat",
	Extensions: []string{".dat", ".datu8"},
	Listing:    nexasasm.Table,
	Data:       true,
	Parse: func(data []byte) (engine.Text, error) {
		model, err := nexasdat.Parse(data)
		return table{model}, err
	},
}

// A table has a use for each cell of its string columns.
type table struct{ *nexasdat.Table }

func (t table) Facts() engine.Facts {
	facts := engine.Facts{Model: t.Table, Counts: map[string]int{"columns": len(t.Columns), "rows": len(t.Rows)}}
	if t.Sized {
		facts.Charset = charset.UTF8
	}
	return facts
}

// rule returns what the profile says of the table, which may be nothing.
func (t table) rule(profile *engine.Profile, f *vfs.File) engine.Table {
	if rule := profile.Tables[names.Fold(f.Base())]; rule.Columns == len(t.Columns) {
		return rule
	}
	return engine.Table{}
}

func columnKind(rule engine.Table, column int) engine.Kind {
	switch {
	case slices.Contains(rule.File, column):
		return engine.KindHidden
	case slices.Contains(rule.Text, column):
		return engine.KindText
	case slices.Contains(rule.Speaker, column):
		return engine.KindName
	}
	return engine.KindUnsure
}

func (t table) Uses(r *engine.Reading) (uses []engine.Use) {
	rule := t.rule(r.Profile, r.File)
	boxes := make([]string, len(t.Columns))
	for column := range boxes {
		boxes[column] = names.Fold(r.File.Base()) + ":" + strconv.Itoa(column)
	}

	for row, cells := range t.Rows {
		for column, cell := range cells {
			if t.Columns[column] != nexasdat.String {
				continue
			}
			uses = append(uses, engine.Use{
				Position: "r" + strconv.Itoa(row) + "c" + strconv.Itoa(column),
				Kind:     columnKind(rule, column),
				Raw:      cell.Text,
				Box:      boxes[column],
				Stored:   engine.Place{Group: row, Index: column},
			})
		}
	}

	inferMarkup(r, uses)
	return uses
}

func (t table) Rewrite(_ *engine.Reading, _ []engine.Use, edits []engine.Edit) (format.Script, error) {
	out := *t.Table
	out.Rows = make([][]nexasdat.Cell, len(t.Rows))
	for i, row := range t.Rows {
		out.Rows[i] = slices.Clone(row)
	}

	for _, edit := range edits {
		out.Rows[edit.Stored.Group][edit.Stored.Index].Text = edit.Boxes[0]
	}
	return &out, nil
}
