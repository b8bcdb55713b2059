package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/engine"
)

// An Effect is what a proposal would do.
type Effect struct {
	// Rules has those that find something, before or after.
	Rules []RuleEffect `json:"rules"`
	// Lacking has the letters of the translation that the game could still not show.
	Lacking []check.Lack `json:"lacking"`
	// Sample is the text that Picture, a PNG, shows as it would ship.
	Sample  string `json:"sample"`
	Picture []byte `json:"picture"`
}

// A RuleEffect counts the findings of one rule.
type RuleEffect struct {
	Rule   string `json:"rule"`
	Before Tally  `json:"before"`
	After  Tally  `json:"after"`
}

// A Tally counts findings by their severity.
type Tally struct {
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
}

// Try works out the effect of a proposal, and saves nothing. With no sample, it
// draws the translation's own letters.
func (p *Project) Try(t task.Task, tag string, proposal Proposal, sample string) (Effect, error) {
	if err := catalog.CheckLength(sample); err != nil {
		return Effect{}, err
	}

	changed, files, err := p.proposed(t, tag, proposal)
	if err != nil {
		return Effect{}, err
	}

	before := p.tallies(t, tag)
	after := before
	if len(files) > 0 || proposal.GameDir != "" {
		after = changed.tallies(t, tag)
	}

	effect := Effect{Rules: []RuleEffect{}, Lacking: []check.Lack{}}
	both := maps.Clone(before)
	maps.Copy(both, after)
	for _, rule := range slices.Sorted(maps.Keys(both)) {
		effect.Rules = append(effect.Rules, RuleEffect{rule, before[rule], after[rule]})
	}

	// The tallies have counted the faults of the settings, and of the catalogs.
	previewer, err := changed.Previewer(t, tag)
	if err != nil {
		return effect, t.Err()
	}
	catalogs, _ := changed.Catalogs(t, tag)
	chars := previewer.Rules.CharactersOf(allRows(catalogs))

	effect.Lacking = append(effect.Lacking, previewer.Rules.Lacking(chars)...)
	effect.Sample = cmp.Or(sample, sampleOf(chars))
	effect.Picture = previewer.Draw(catalog.Row{Kind: string(engine.KindDialogue), Target: effect.Sample, State: catalog.Translated})
	return effect, t.Err()
}

func (p *Project) tallies(t task.Task, tag string) map[string]Tally {
	findings, err := p.Check(t, tag)
	if err != nil {
		return map[string]Tally{"settings": {Errors: 1}}
	}

	tallies := map[string]Tally{}
	for _, f := range findings {
		tally := tallies[f.Rule]
		if f.Severity == check.Error {
			tally.Errors++
		} else {
			tally.Warnings++
		}
		tallies[f.Rule] = tally
	}
	return tallies
}

// sampleOf puts letters that a font may have to supply among some that games have.
func sampleOf(chars check.Characters) string {
	var out strings.Builder
	const plain = "aenosHR"
	for i, letter := range []rune(cmp.Or(chars.String(), "àéñößÇЖ")) {
		out.WriteString(string(plain[i%len(plain)]) + string(letter) + " ")
	}
	return strings.TrimSpace(out.String())
}
