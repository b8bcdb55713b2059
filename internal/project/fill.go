package project

import (
	"slices"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
)

// FillOptions tune Fill.
type FillOptions struct {
	Scripts []string `json:"scripts"` // globs for the scripts to fill; none means all
	DryRun  bool     `json:"dry_run"`
}

// Filled says what Fill did.
type Filled struct {
	Lines int `json:"lines"`
	// Choices holds those of the lines that had several translations to choose from.
	Choices []Choice `json:"choices"`
}

// A Choice is the translation that a line got, out of several.
type Choice struct {
	File   string `json:"file"`
	ID     string `json:"id"`
	Target string `json:"target"`
	Among  int    `json:"among"`
}

// Fill gives each untranslated line a finished translation of its source, as a draft.
func (p *Project) Fill(t task.Task, tag string, o FillOptions) (Filled, error) {
	result := Filled{Choices: []Choice{}}
	catalogs, err := p.Catalogs(t, tag)
	if err != nil {
		return result, err
	}

	chosen, err := matching(catalogs, o.Scripts)
	if err != nil {
		return result, err
	}

	known := memory{}
	for _, c := range catalogs {
		for _, row := range c.Rows {
			known.learn(row)
		}
	}

	var touched []*Catalog
	for _, c := range chosen {
		before := result.Lines
		for i, row := range c.Rows {
			found := known.closestTo(row)
			if row.State != catalog.Untranslated || found == nil {
				continue
			}

			c.set(i, row.With(found.best, catalog.MarkDraft))
			result.Lines++
			if len(found.votes) > 1 {
				result.Choices = append(result.Choices, Choice{c.Name, row.ID, found.best, len(found.votes)})
			}
		}

		if result.Lines > before {
			touched = append(touched, c)
		}
	}

	if o.DryRun {
		return result, nil
	}
	return result, p.writeCatalogs(t, touched...)
}

// A likeness is what some lines have in common. An empty kind stands for any.
type likeness struct {
	source, markup, kind, speaker string
	anySpeaker                    bool
}

// likenessesOf returns the ways in which other lines may be like a row, the closest first.
func likenessesOf(row catalog.Row) []likeness {
	source := catalog.LineKey(row.Source)
	list := []likeness{
		{source: source, markup: row.Markup, kind: row.Kind, speaker: row.Speaker},
		{source: source, markup: row.Markup, kind: row.Kind, anySpeaker: true},
	}

	// A name is no sentence, and an unsure string may be one that the game looks things up by.
	if kind := engine.Kind(row.Kind); kind == engine.KindName || kind == engine.KindUnsure {
		return list
	}
	return append(list, likeness{source: source, markup: row.Markup, anySpeaker: true})
}

// A memory holds the finished translations of lines that are alike.
type memory map[likeness]*tally

func (m memory) learn(row catalog.Row) {
	if row.State != catalog.Translated {
		return
	}

	for _, like := range likenessesOf(row) {
		if m[like] == nil {
			m[like] = &tally{votes: map[string]votes{}}
		}
		m[like].add(row)
	}
}

// closestTo returns the translations of the lines that are most like a row, or nil.
func (m memory) closestTo(row catalog.Row) *tally {
	for _, like := range likenessesOf(row) {
		if found := m[like]; found != nil {
			return found
		}
	}
	return nil
}

// A tally counts the lines that have each translation.
type tally struct {
	votes map[string]votes
	best  string
}

type votes struct{ reviewed, lines, firstSeen int }

// rank puts reviews before the number of lines, and of equals the earlier first.
func (v votes) rank() []int { return []int{v.reviewed, v.lines, -v.firstSeen} }

func (t *tally) add(row catalog.Row) {
	v, seen := t.votes[row.Target]
	if !seen {
		v.firstSeen = len(t.votes)
	}

	v.lines++
	if row.Reviewed {
		v.reviewed++
	}
	t.votes[row.Target] = v

	if slices.Compare(v.rank(), t.votes[t.best].rank()) > 0 {
		t.best = row.Target
	}
}
