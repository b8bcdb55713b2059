// Package relocate learns which numbers in Baldr Force scripts name places in
// the code, and keeps them true when strings grow.
package relocate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/engine"
)

// A Scheme says how a number names a place.
type Scheme = engine.Scheme

// The schemes.
const (
	Absolute    = engine.Absolute
	Relative    = engine.Relative
	RelativeEnd = engine.RelativeEnd
	Instruction = engine.Instruction
	TableIndex  = engine.TableIndex
	None        = engine.None
)

// Caveat goes with everything that moves code.
const Caveat = "growing is not checked against the real game, and may break old saves"

// MaxString is the most bytes of text in a string that grows. With its NUL it
// stays well inside the engine's buffer of about 4,096.
const MaxString = 3999

// noPlace is the value that names nothing, under every scheme.
const noPlace = -1

// Rules say which numbers are references. The zero value knows of none.
type Rules struct{ groups map[group]rule }

// A rule lists the schemes that a group may follow. Unless that is exactly
// one, doubt says why, and what to do.
type rule struct {
	schemes []Scheme
	doubt   error // a Doubt, with its remedy
	// whenAdding, if set, takes the rule's place where instructions are added.
	whenAdding *rule
}

// A Doubt is a refusal that concerns all of a game's scripts.
type Doubt string

func (d Doubt) Error() string { return string(d) }

// Pinned returns the rules that a profile states.
func Pinned(p *engine.Profile) Rules {
	r := Rules{map[group]rule{}}
	if p == nil {
		return r
	}

	pin := func(g group, scheme Scheme) { r.groups[g] = rule{schemes: []Scheme{scheme}} }
	if p.Jumps.Table != "" {
		pin(group{kind: inTable}, p.Jumps.Table)
	}
	for op, scheme := range p.Jumps.Opcodes {
		pin(group{kind: inOperand, number: op.N}, scheme)
	}
	for op, scheme := range p.Jumps.Before {
		pin(group{kind: beforeOpcode, number: op.N}, scheme)
	}
	for function, args := range p.Jumps.Calls {
		for arg, scheme := range args {
			pin(group{inArgument, function.N, arg.N}, scheme)
		}
	}
	return r
}

// Empty reports whether the rules say nothing at all, not even "none".
func (r Rules) Empty() bool { return len(r.groups) == 0 }

// A Reference is a number that names a place in the code.
type Reference struct {
	Table  bool
	Index  int // the table entry, or the instruction whose Operand holds the value
	Scheme Scheme
	Target int // an instruction, or len(Code) for the end
}

// References lists a script's references, the table's first. A 0 is one like
// any other; -1 is none. It fails if a value is off its scheme or in doubt.
func (r Rules) References(s *forcebin.Script) ([]Reference, error) {
	if s.WalkError != nil {
		return nil, walkError(s)
	}

	var list []Reference
	layout := NewLayout(s.Code)
	err := r.each(s, func(at site, rule rule) error {
		if rule.doubt != nil {
			return rule.doubt
		}

		scheme := rule.schemes[0]
		if target, ok := layout.Target(scheme, at.index, at.value); ok {
			list = append(list, Reference{at.kind == inTable, at.index, scheme, target})
		} else if scheme != None && scheme != TableIndex {
			return offScheme(at, scheme)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return list, nil
}

// each visits the sites that have a rule, and joins each group's first error.
func (r Rules) each(s *forcebin.Script, visit func(site, rule) error) error {
	var errs []error
	failed := map[group]bool{}
	for at := range sites(s) {
		rule, ok := r.groups[at.group]
		if !ok || at.value == noPlace || failed[at.group] {
			continue
		}
		if err := visit(at, rule); err != nil {
			errs = append(errs, err)
			failed[at.group] = true
		}
	}
	return errors.Join(errs...)
}

// Grow returns a copy of s in which the strings at the given instructions have
// new Data, NUL included, the repeats are in, and every reference names what it did before.
func (r Rules) Grow(s *forcebin.Script, data map[int]string, repeats ...Repeat) (*forcebin.Script, error) {
	out := &forcebin.Script{Table: slices.Clone(s.Table), Code: slices.Clone(s.Code), Extra: s.Extra, WalkError: s.WalkError}
	moves := len(repeats) > 0
	for i, slot := range data {
		if i < 0 || i >= len(s.Code) || s.Code[i].Raw || s.Code[i].Op != forcebin.OpPushString || !strings.HasSuffix(slot, "\x00") {
			return nil, fmt.Errorf("instruction %d is no string, or its new data has no final NUL", i)
		}
		if len(slot) > max(MaxString+1, len(s.Code[i].Data)) {
			return nil, tooLong(i, len(slot)-1)
		}
		out.Code[i].Data = slot
		moves = moves || len(slot) != len(s.Code[i].Data)
	}

	if !moves {
		return out, nil
	}
	if err := Movable(s); err != nil {
		return nil, err
	}

	m := &shift{before: NewLayout(s.Code)}
	code, err := m.insert(out.Code, repeats)
	if err != nil {
		return nil, err
	}
	out.Code = code

	err = r.each(s, func(at site, rule rule) (err error) {
		if at.kind == inTable {
			out.Table[at.index], err = rule.move(at, m)
		} else {
			out.Code[m.index[at.index]].Operand, err = rule.move(at, m)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return out, nil
}

// move returns the site's new value, if all the rule's schemes agree on it.
func (r rule) move(at site, m *shift) (int32, error) {
	if at.value == 0 {
		return 0, nil // it spans no string under any scheme
	}
	if len(m.copied) > 0 && r.whenAdding != nil {
		r = *r.whenAdding
	}

	from := 0
	if at.kind != inTable {
		from = m.index[at.index]

		// A copy keeps the old value, which is right only for a number that never moves.
		if m.copied[at.index] && !slices.Contains(r.schemes, None) && !slices.Contains(r.schemes, TableIndex) {
			return 0, fmt.Errorf("%s may name a place in the code, so its statement cannot be repeated; keep that line in one box", at.place())
		}
	}

	var values []int32
	for _, scheme := range r.schemes {
		switch target, ok := m.before.Target(scheme, at.index, at.value); {
		case ok && scheme == Relative && m.endsCopied(target) && slices.Equal(r.schemes, []Scheme{Relative, RelativeEnd}):
			// No jump leads into a statement, so of these two it is the other.
		case ok:
			values = append(values, m.after.Value(scheme, from, m.index[target]))
		case !countsBytes(scheme):
			values = append(values, at.value)
		case r.doubt != nil:
			return 0, r.doubt
		default:
			return 0, offScheme(at, scheme)
		}
	}

	if len(slices.Compact(values)) != 1 {
		return 0, r.doubt
	}
	return values[0], nil
}

// Movable says why the code of s must stay where it is under any rules.
func Movable(s *forcebin.Script) error {
	if s.WalkError != nil {
		return walkError(s)
	}
	if len(s.Extra) > 0 {
		return errors.New("extra bytes follow the code, as an earlier patch leaves, and may point into it; start from the unpatched script, or shorten the text to fit")
	}
	return nil
}

func walkError(s *forcebin.Script) error {
	return fmt.Errorf("the code cannot be walked, so its jumps cannot be found (%w); work on a folder without this script, or shorten the text to fit", s.WalkError)
}

func offScheme(at site, scheme Scheme) error {
	return fmt.Errorf("%s holds %d, which as %s names no instruction; correct %s under [jumps] in the profile", at.place(), at.value, scheme, at.key())
}
