package workbench

import (
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
)

// A ScriptStatus says how far the translation of one script is.
type ScriptStatus struct {
	Path    string `json:"path"`
	Archive string `json:"archive"`
	project.Progress
	// Errors and Warnings count lines.
	Errors   int    `json:"errors"`
	Warnings int    `json:"warnings"`
	Problem  string `json:"problem,omitempty"` // why the file cannot be read
}

// Scripts lists the scripts that have lines, or whose PO file cannot be read.
func (s *Snapshot) Scripts() []ScriptStatus {
	scripts := make([]ScriptStatus, 0, len(s.files))
	for _, f := range s.files {
		status := ScriptStatus{Path: f.Path, Archive: f.Archive, Progress: f.progress, Errors: f.errors, Warnings: f.warnings}
		if f.err != nil {
			status.Problem = s.explain(f.err)
		}
		if status.Lines > 0 || f.err != nil {
			scripts = append(scripts, status)
		}
	}
	return scripts
}

// A Line is a row with all that an editor shows of it.
type Line struct {
	catalog.Row
	Script         string          `json:"script"`
	Index          int             `json:"index"`      // in its script
	LineBreak      string          `json:"line_break"` // as this line spells one
	SourceTokens   []Token         `json:"source_tokens"`
	TargetTokens   []Token         `json:"target_tokens"`
	Findings       []check.Finding `json:"findings"`
	Comments       []string        `json:"comments"`
	PreviousSource string          `json:"previous_source"`
}

func (s *Snapshot) line(f *poFile, i int) Line {
	row := f.Rows[i]
	row.Base = row.Version()
	return Line{
		Row:            row,
		Script:         f.Path,
		Index:          i,
		LineBreak:      strings.TrimPrefix(s.Rules.SyntaxOf(row).LineBreak, "\r"), // A build adds the return.
		SourceTokens:   s.tokens(row, row.Source),
		TargetTokens:   s.tokens(row, row.Target),
		Findings:       check.Worded(f.findings[row.ID], s.wording),
		Comments:       orEmpty(f.Comments(i)),
		PreviousSource: f.PreviousSource(i),
	}
}

// A Token is a piece of a text, with what an editor needs to know of the engine's codes.
type Token struct {
	markup.Token
	// End is the code that ends the style which this one starts.
	End string `json:"end,omitempty"`
	// Parts is a ruby cut into its marks and words by turns, starting with a mark.
	Parts []string `json:"parts,omitempty"`
}

// tokens splits a text as it would be read in a row.
func (s *Snapshot) tokens(row catalog.Row, text string) []Token {
	syntax := s.Rules.SyntaxOf(row)

	tokens := []Token{}
	for t := range syntax.Tokens(text) {
		token := Token{Token: t}
		switch {
		case t.Opens():
			token.End = syntax.StyleEnd
		case t.Kind == markup.Ruby:
			a, b := t.RubyBounds()
			token.Parts = []string{t.Raw[:a[0]], t.Raw[a[0]:a[1]], t.Raw[a[1]:b[0]], t.Raw[b[0]:b[1]], t.Raw[b[1]:]}
		}
		tokens = append(tokens, token)
	}
	return tokens
}

// names returns the rows that translate the speakers' names, if the game has any.
func (s *Snapshot) names() []catalog.Row {
	if i, ok := s.byPath[game.NamesPath]; ok {
		return s.files[i].Rows
	}
	return nil
}

// orEmpty keeps null out of JSON.
func orEmpty[T any](list []T) []T { return append([]T{}, list...) }

// A Place names a line.
type Place struct {
	Script string `json:"script"`
	ID     string `json:"id"`
}

// Reread returns the lines at those of the places that still exist.
func (s *Snapshot) Reread(places []Place) ([]Line, error) {
	lines := []Line{}
	for _, at := range places {
		if f, i, err := s.find(at.Script, at.ID); err == nil {
			lines = append(lines, s.line(f, i))
		}
	}
	return lines, nil
}

// Unsaved is a translation that is being typed.
type Unsaved struct {
	Script string `json:"script"`
	ID     string `json:"id"`
	Target string `json:"target"`
	Fuzzy  bool   `json:"fuzzy"`
}

// A Review is what unsaved text would come to.
type Review struct {
	Tokens   []Token         `json:"tokens"`
	Findings []check.Finding `json:"findings"`
	Preview  []byte          `json:"preview"` // a PNG
	// Split is the text with new boxes marked, if a finding asks for that.
	Split []Token `json:"split,omitempty"`
}

// Review judges and draws unsaved text, and saves nothing.
func (s *Snapshot) Review(u Unsaved) (Review, error) {
	if err := catalog.CheckLength(u.Target); err != nil {
		return Review{}, err
	}

	f, i, err := s.find(u.Script, u.ID)
	if err != nil {
		return Review{}, err
	}

	row := asSaved(f.Rows[i], u.Target, u.Fuzzy)
	review := Review{
		Tokens:   s.tokens(row, u.Target),
		Findings: check.Worded(s.judge(f, row)[row.ID], s.wording),
		Preview:  s.Draw(project.WithSpeaker(row, s.names())),
	}

	if slices.ContainsFunc(review.Findings, func(f check.Finding) bool { return f.Remedy == remedy.SetSplit }) {
		row.Target = u.Target
		if split := s.Rules.SplitTarget(row); split != u.Target {
			review.Split = s.tokens(row, split)
		}
	}
	return review, nil
}

// asSaved returns a row as a save of target would leave it.
func asSaved(row catalog.Row, target string, fuzzy bool) catalog.Row {
	row.Target = markup.MatchEdges(row.Source, target)
	row.State = catalog.StateOf(row.Target, fuzzy)
	return row
}
