package workbench

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/align"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/project"
)

// Hints are what may help with a line.
type Hints struct {
	Glossary []Term  `json:"glossary"`
	Memory   []Match `json:"memory"`
}

// A Term is a row of the glossary.
type Term struct {
	check.Term
	// Forms holds each translation that it allows. A mere note has none.
	Forms []string `json:"forms"`
}

// A Match is an earlier translation of the same source or a similar one.
type Match struct {
	ID      string  `json:"id"`
	Source  string  `json:"source"`
	Target  string  `json:"target"`
	Tokens  []Token `json:"tokens"` // of the target
	Percent int     `json:"percent"`
}

func (s *Snapshot) printOf(row catalog.Row) align.Print {
	return align.PrintOf(strings.Join(strings.Fields(s.Rules.SyntaxOf(row).Plain(row.Source)), " "))
}

// Hints looks through the glossary and all translated lines.
func (s *Snapshot) Hints(script, id string) (Hints, error) {
	const (
		similar = 0.6 // A match is at least this alike.
		offered = 5
	)

	own, at, err := s.find(script, id)
	if err != nil {
		return Hints{}, err
	}

	source, print := own.Rows[at].Source, own.prints[at]
	var matches []Match
	for _, f := range s.files {
		for i := range f.Rows {
			row, other := &f.Rows[i], f.prints[i]

			// Most lines are ruled out by their length alone, which is quicker than comparing them.
			lengthsDiffer := 2*float64(min(len(print), len(other))) < similar*float64(len(print)+len(other))
			if row.State != catalog.Translated || row.ID == id || lengthsDiffer {
				continue
			}

			likeness := print.Likeness(other)
			if row.Source == source {
				matches = append(matches, Match{ID: row.ID, Source: row.Source, Target: row.Target, Percent: 100})
			} else if likeness >= similar {
				matches = append(matches, Match{ID: row.ID, Source: row.Source, Target: row.Target, Percent: min(int(100*likeness), 99)})
			}
		}
	}

	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Percent, a.Percent) })
	hints := Hints{Glossary: []Term{}, Memory: []Match{}}
	for _, term := range s.Rules.Glossary.Hits(s.Rules.Engine.Markup, source) {
		hints.Glossary = append(hints.Glossary, Term{term, orEmpty(check.Forms(term.Target))})
	}

	for _, match := range matches {
		if len(hints.Memory) < offered && !slices.ContainsFunc(hints.Memory, func(m Match) bool { return m.Target == match.Target }) {
			match.Tokens = s.tokens(own.Rows[at], match.Target)
			hints.Memory = append(hints.Memory, match)
		}
	}
	return hints, nil
}

// A Version is a translation that a line once had.
type Version struct {
	project.EarlierVersion
	Tokens []Token `json:"tokens"`
}

// Versions returns a line's earlier translations, the latest first.
func (s *Snapshot) Versions(script, id string) ([]Version, error) {
	f, i, err := s.find(script, id)
	if err != nil {
		return nil, err
	}

	earlier, err := s.Project.EarlierVersions(f.Catalog, i)
	versions := []Version{}
	for _, version := range earlier {
		versions = append(versions, Version{version, s.tokens(f.Rows[i], version.Target)})
	}
	return versions, err
}
