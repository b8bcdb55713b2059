package script

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/vfs"
)

// In a table, a use is at {row, column}.
type table struct{ *nexasdat.Table }

func (table) engine() engine.Engine { return engine.NeXAS }

func (d table) charset(named *charset.Charset) *charset.Charset {
	if d.Sized {
		return cmp.Or(named, charset.UTF8)
	}
	return named
}

// rule returns what the profile says of the table, which may be nothing.
func (d table) rule(profile *engine.Profile, f *vfs.File) engine.Table {
	if rule := profile.Tables[names.Fold(f.Base())]; rule.Columns == len(d.Columns) {
		return rule
	}
	return engine.Table{}
}

func (d table) uses(s *Script) []use {
	rule := d.rule(s.Game, s.File)
	kinds := make([]Kind, len(d.Columns))
	for c, column := range d.Columns {
		switch {
		case column != nexasdat.String || slices.Contains(rule.File, c):
		case slices.Contains(rule.Text, c):
			kinds[c] = Text
		case slices.Contains(rule.Speaker, c):
			kinds[c] = Name
		default:
			kinds[c] = Unsure
		}
	}

	var uses []use
	for r, row := range d.Rows {
		for c, cell := range row {
			if kinds[c] != hidden && cell.Text != "" {
				uses = append(uses, use{position: fmt.Sprintf("r%dc%d", r, c), kind: kinds[c], raw: cell.Text, at: [3]int{r, c}})
			}
		}
	}
	return uses
}

func (d table) rewrite(_ *Script, _ []use, changes []change, _ Translation) (format.Script, error) {
	out := *d.Table
	out.Rows = make([][]nexasdat.Cell, len(d.Rows))
	for r, row := range d.Rows {
		out.Rows[r] = slices.Clone(row)
	}

	for _, c := range changes {
		out.Rows[c.at[0]][c.at[1]].Text = c.to
	}
	return &out, nil
}
