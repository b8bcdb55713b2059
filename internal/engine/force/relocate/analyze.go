package relocate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
)

// A Named is a script, with the name that messages give it.
type Named struct {
	Name   string
	Script *forcebin.Script
}

// A Verdict is a scheme's name, or one of the constants below.
type Verdict string

// The verdicts that name no scheme. All but Either stand in growth's way.
const (
	Either       Verdict = "either"       // relative or relative-end, which grow alike here
	Thin         Verdict = "thin"         // every value fits, but that may be luck
	Mixed        Verdict = "mixed"        // too many values fit for luck, but not all
	Ambiguous    Verdict = "ambiguous"    // schemes that grow differently all fit
	Unsupported  Verdict = "unsupported"  // offsets of a kind that no scheme describes
	Contradicted Verdict = "contradicted" // some values are off the pinned scheme
)

// Evidence is what the scripts show about one group of numbers.
type Evidence struct {
	Group string `json:"group"`
	Key   string `json:"key"` // under [jumps]
	// Values and Hits leave out 0 and -1.
	Values  int            `json:"values"`
	Hits    map[Scheme]int `json:"hits"`
	Verdict Verdict        `json:"verdict"`
	Pinned  bool           `json:"pinned"`
	Reason  string         `json:"reason"`

	group group
	rule  rule
	// unproven marks a "none" that holds for growth, but perhaps not for new code.
	unproven bool
	// overruled marks a pin that keeps settled offsets from being relocated.
	overruled bool
}

// Analyze tests every group of numbers, over all the scripts, against each
// scheme. The profile, which may be nil, overrides the groups that it pins.
func Analyze(scripts []Named, profile *engine.Profile) Report {
	report := Report{Scripts: len(scripts), Groups: []Evidence{}, Unwalkable: []string{}, Extra: []string{}, profile: profile}
	tallies := map[group]*tally{}
	tallyOf := func(g group) *tally {
		if tallies[g] == nil {
			tallies[g] = &tally{statements: map[int32]bool{}}
		}
		return tallies[g]
	}

	for _, named := range scripts {
		if named.Script.WalkError != nil {
			report.Unwalkable = append(report.Unwalkable, fmt.Sprintf("%s: %v", named.Name, walkError(named.Script)))
			continue
		}
		if len(named.Script.Extra) > 0 {
			report.Extra = append(report.Extra, named.Name)
		}

		survey := newSurvey(named.Script)
		for at := range sites(named.Script) {
			if at.value != 0 && at.value != noPlace {
				tallyOf(at.group).add(survey, at)
			}
		}
	}

	pins := Pinned(profile).groups
	for g := range pins {
		tallyOf(g) // a pinned group is reported even if no script has it
	}

	// The table sorts first, so the other groups know whether it holds jumps.
	tableJumps := false
	for _, g := range slices.SortedFunc(maps.Keys(tallies), group.compare) {
		t := tallies[g]
		e := Evidence{Group: g.String(), Key: g.key(), Values: t.values, Hits: map[Scheme]int{}, group: g}
		for _, reading := range []int{asAbsolute, asRelative, asRelativeEnd, asInstruction, asTableIndex} {
			e.Hits[readings[reading]] = t.hits[reading]
		}

		if !e.judgeFitting(t, tableJumps) && !e.judgeMissing(t) {
			e.judgeFixed(t, tableJumps)
		}
		if pin, ok := pins[g]; ok {
			e.obey(pin.schemes[0])
		}

		tableJumps = tableJumps || (g.kind == inTable && e.Verdict != Verdict(None))
		report.Groups = append(report.Groups, e)
	}
	return report
}

// settle gives the group one scheme.
func (e *Evidence) settle(scheme Scheme, reason string, args ...any) {
	e.Verdict, e.Reason = Verdict(scheme), fmt.Sprintf(reason, args...)
	e.rule = rule{schemes: []Scheme{scheme}}
}

// doubt leaves the group with several possible schemes, or with none.
func (e *Evidence) doubt(verdict Verdict, possible []Scheme, reason string, args ...any) {
	e.Verdict, e.Reason = verdict, fmt.Sprintf(reason, args...)
	mend := remedy.Analyze
	advice := fmt.Sprintf("pin %s under [jumps] in a profile, or shorten the text to fit", e.Key)
	switch verdict {
	case Thin:
		advice = "give all of the game's scripts at once, " + advice
	case Unsupported:
		advice, mend = "shorten the text to fit", remedy.None
	}
	e.rule = rule{schemes: possible, doubt: mend.For(Doubt(fmt.Sprintf("%s (%s): %s; %s", e.Group, verdict, e.Reason, advice)))}
}

// obey puts the profile's scheme in place of what was found.
func (e *Evidence) obey(scheme Scheme) {
	found := e.Verdict
	e.Pinned, e.unproven = true, false
	e.settle(scheme, "pinned by the profile")

	e.overruled = !countsBytes(scheme) && (countsBytes(Scheme(found)) || found == Either)
	if e.overruled {
		e.Reason += ", although the values are plainly offsets"
	}

	if misses := e.Values - e.Hits[scheme]; countsBytes(scheme) && misses > 0 {
		e.Verdict, e.Reason = Contradicted, fmt.Sprintf("pinned as %s, which misses for %d of %s", scheme, misses, task.Count(e.Values, "value"))
	}
}

// judgeFitting handles a group whose values are all offsets under some scheme.
func (e *Evidence) judgeFitting(t *tally, tableJumps bool) bool {
	var possible []Scheme
	support := 0
	for reading := range asFileOffset {
		if t.fits(reading) {
			possible = append(possible, readings[reading])
			support = max(support, len(t.trials[reading]))
		}
	}
	if support == 0 {
		return false
	}

	if t.fits(asInstruction) {
		possible = append(possible, Instruction)
	}
	if t.fits(asTableIndex) && tableJumps {
		possible = append(possible, TableIndex)
	}

	switch {
	case support < ample:
		e.doubt(Thin, append(possible, None), "all values fit %s, but that may be luck (distinct values past a string: %d, of %d needed)", join(possible), support, ample)
	case len(possible) == 1:
		e.settle(possible[0], "no miss, with %d distinct values past a string", support)
	case slices.Equal(possible, []Scheme{Relative, RelativeEnd}):
		// Both fit only if no string lies between the two places that they name.
		e.doubt(Either, possible, "all values fit relative and relative-end, which grow alike here")
	default:
		e.doubt(Ambiguous, possible, "all values fit %s, which grow differently", join(possible))
	}
	return true
}

// judgeMissing handles a group that no scheme explains, and luck does not either.
func (e *Evidence) judgeMissing(t *tally) bool {
	best := -1
	var possible []Scheme
	for reading := range asInstruction {
		if !t.beatsChance(reading) {
			continue
		}
		if best < 0 || t.hits[reading] > t.hits[best] {
			best = reading
		}
		if reading < asFileOffset {
			possible = append(possible, readings[reading])
		}
	}

	switch {
	case best < 0:
		return false
	case best < asFileOffset:
		e.doubt(Mixed, append(possible, None), "%d of %d values fit %s: too many for luck, but not all", t.hits[best], t.values, readings[best])
	default:
		e.doubt(Unsupported, nil, "%d of %d values count %s, which vnkit cannot relocate", t.hits[best], t.values, readings[best])
	}
	return true
}

// judgeFixed handles a group that growth leaves as it is.
func (e *Evidence) judgeFixed(t *tally, tableJumps bool) {
	switch {
	case t.fits(asTableIndex) && tableJumps:
		e.settle(TableIndex, "all values could index the table")
	case t.fits(asInstruction) && len(t.statements) >= ample:
		e.settle(Instruction, "all values number the start of a statement")
	case t.fits(asAbsolute) || t.fits(asRelative) || t.fits(asRelativeEnd):
		e.settle(None, "could be offsets, but none reaches past a string")
		e.unproven = true
	case t.fits(asInstruction):
		e.settle(None, "not offsets, but could be instruction numbers")
		e.unproven = true
	default:
		e.settle(None, "not offsets")
	}

	// Longer strings change no instruction's number, but further boxes do.
	if e.unproven && t.fits(asInstruction) && len(t.statements) > 0 {
		adding := *e
		adding.doubt(Thin, []Scheme{Instruction, None}, "its values could be instruction numbers, which a further text box would change")
		e.rule.whenAdding = &adding.rule
	}
}

func join(schemes []Scheme) string {
	words := make([]string, len(schemes))
	for i, scheme := range schemes {
		words[i] = string(scheme)
	}
	return strings.Join(words, " and ")
}
