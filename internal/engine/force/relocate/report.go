package relocate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/engine"
)

// A Report is the outcome of Analyze.
type Report struct {
	Scripts int        `json:"scripts"`
	Groups  []Evidence `json:"groups"`
	// Unwalkable holds a message for each script whose walk fails.
	Unwalkable []string `json:"unwalkable"`
	// Extra names the scripts that cannot grow, as bytes follow their code.
	Extra []string `json:"extra_bytes"`

	profile *engine.Profile
}

// Rules returns rules under which any string may grow, or every reason why
// there are none.
func (r Report) Rules() (Rules, error) {
	rules, err := r.CautiousRules()
	errs := []error{err}
	for _, e := range r.Groups {
		if e.Verdict == Contradicted {
			errs = append(errs, fmt.Errorf("%s: %s; correct %s under [jumps] in the profile", e.Group, e.Reason, e.Key))
		} else if e.rule.doubt != nil && e.Verdict != Either {
			errs = append(errs, e.rule.doubt)
		}
	}

	if err := errors.Join(errs...); err != nil {
		return Rules{}, err
	}
	return rules, nil
}

// CautiousRules returns rules that carry the doubts along, so that Grow refuses
// only the growth that a doubt bears on. A failed walk refuses all: it shows
// that instructions are not laid out as every test here assumes.
func (r Report) CautiousRules() (Rules, error) {
	var errs []error
	for _, message := range r.Unwalkable {
		errs = append(errs, errors.New(message))
	}
	if errs != nil {
		return Rules{}, errors.Join(errs...)
	}

	rules := Rules{map[group]rule{}}
	for _, e := range r.Groups {
		rules.groups[e.group] = e.rule
	}
	return rules, nil
}

// KnowsJumps reports whether any group was found to name places, or the profile
// speaks for every group. If neither holds, the jumps may be of a kind that no test sees.
func (r Report) KnowsJumps() bool {
	found := slices.ContainsFunc(r.Groups, func(e Evidence) bool { return e.Verdict != Verdict(None) })
	unpinned := slices.ContainsFunc(r.Groups, func(e Evidence) bool { return !e.Pinned })
	return found || len(r.Groups) > 0 && !unpinned
}

// Pinned returns the profile with every group's scheme pinned, or nil if any is
// in doubt. That includes Either, whose schemes differ where code is added.
func (r Report) Pinned() *engine.Profile {
	if _, err := r.Rules(); err != nil {
		return nil
	}

	jumps := engine.Jumps{
		Table:   None,
		Opcodes: map[engine.Number]Scheme{},
		Calls:   map[engine.Number]map[engine.Number]Scheme{},
		Before:  map[engine.Number]Scheme{},
	}
	for _, e := range r.Groups {
		if e.rule.doubt != nil {
			return nil
		}
		e.group.pin(&jumps, e.rule.schemes[0])
	}

	pinned := *r.profile
	pinned.Jumps = jumps
	return &pinned
}

// Relocated describes the groups whose values change as strings grow.
func (r Report) Relocated() string {
	var list []string
	for _, e := range r.Groups {
		if countsBytes(Scheme(e.Verdict)) {
			list = append(list, fmt.Sprintf("%s (%s)", e.Group, e.Verdict))
		} else if e.Verdict == Either {
			list = append(list, e.Group+" (relative)")
		}
	}

	if list == nil {
		return "nothing, as no number was found to be an offset"
	}
	return strings.Join(list, ", ")
}

// Overruled warns of each pin that leaves plain offsets unrelocated, as one
// saved from the analysis of too few scripts would.
func (r Report) Overruled() (warnings []string) {
	for _, e := range r.Groups {
		if e.overruled {
			warnings = append(warnings, fmt.Sprintf("%s is not relocated: %s; remove %s under [jumps] to relocate it", e.Group, e.Reason, e.Key))
		}
	}
	return warnings
}

// Profile returns a profile that pins what is settled. A group in doubt gets a
// line in a comment, so that saving the text never turns a doubt into a guess.
func (r Report) Profile() string {
	var out strings.Builder
	out.WriteString("extends = \"baldr-force\"\n\n")
	if r.profile != nil && r.profile.Custom {
		out.WriteString("# To keep your profile's other settings, put this table in place of its own.\n")
	}

	out.WriteString("# Schemes: absolute, relative, relative-end, instruction, table-index, none.\n[jumps]\n")
	known := r.KnowsJumps()
	for _, e := range r.Groups {
		scheme := None
		if len(e.rule.schemes) > 0 {
			scheme = e.rule.schemes[0]
		}

		switch line := fmt.Sprintf("%s = %q", e.Key, scheme); {
		case e.rule.doubt != nil:
			fmt.Fprintf(&out, "# %s  # %s: %s\n", line, e.Verdict, e.Reason)
		case !known && !e.Pinned:
			fmt.Fprintf(&out, "# %s  # %s\n", line, e.Reason)
		case e.unproven || e.Verdict == Contradicted:
			fmt.Fprintf(&out, "%s  # %s\n", line, e.Reason)
		default:
			fmt.Fprintln(&out, line)
		}
	}
	return out.String()
}
