package nexasasm

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// A library is the functions of an included file. A script gets a copy of those that
// it calls, at whatever remove, and of those that its .include line keeps.
type library struct {
	functions map[int32]nexasbin.Function // nil if nothing is included
	kept      []int32
}

func libraryOf(model format.Script) library {
	l := library{functions: map[int32]nexasbin.Function{}}
	for _, f := range model.(*nexasbin.Script).Functions {
		l.functions[f.ID] = f
	}
	return l
}

func byID(a, b nexasbin.Function) int { return cmp.Compare(a.ID, b.ID) }

// link adds what a script needs. A function of its own takes the place of the library's.
func (l library) link(s *nexasbin.Script) {
	if l.functions == nil {
		return
	}

	has := map[int32]bool{}
	for _, f := range s.Functions {
		has[f.ID] = true
	}
	need := func(id int32) {
		if f, ok := l.functions[id]; ok && !has[id] {
			has[id] = true
			s.Functions = append(s.Functions, f)
		}
	}

	for _, id := range l.kept {
		need(id)
	}
	for unit := flow.Main; unit < len(s.Functions); unit++ {
		u := flow.UnitOf(s, unit)
		for _, code := range [][]nexasbin.Instruction{u.Startup, u.Code} {
			for _, in := range code {
				if id, _ := flow.SplitCall(in.Operand); in.Op == flow.OpCall && id&flow.ScriptFunction != 0 {
					need(id &^ flow.ScriptFunction)
				}
			}
		}
	}
	slices.SortStableFunc(s.Functions, byID)
}

// rangeSign joins the first and the last of a run of functions, as in fn8000..fn8046.
const rangeSign = ".."

// include reads a line such as .include "shared.vninc", fn8000..fn8046.
func (b *scriptBuilder) include(s *vnasm.Statement) {
	if !b.Takes(s, 1, flow.ScriptFunction) {
		return
	}
	model := b.Include(s.Args[0])
	if model == nil {
		return
	}

	b.library = libraryOf(model)
	if main := model.(*nexasbin.Script).Main; len(main.Startup)+len(main.Code)+len(main.IntNames)+len(main.StringNames) > 0 {
		b.Fail(s.Args[0], "%s has code or variables outside its functions, and only functions can be included", s.Args[0])
	}

	previous := int32(-1)
	for _, run := range s.Args[1:] {
		first, last := run, run
		if from, to, isRange := strings.Cut(run.Text, rangeSign); isRange {
			first.Text, last.Text = from, to
		}

		from, to := b.includedID(first, run), b.includedID(last, run)
		if b.Failed() {
			continue
		}
		if from <= previous || to < from {
			b.Fail(run, "%s is out of order; list the functions from the lowest number up", run)
			continue
		}

		for id := from; id <= to; id++ {
			b.library.kept = append(b.library.kept, id)
		}
		previous = to
	}
}

func (b *scriptBuilder) includedID(name, run vnasm.Token) int32 {
	id, ok := b.functionID(name)
	if _, has := b.library.functions[id]; ok && !has {
		b.Fail(run, "the included file has no function %s; remove it here too", name)
	}
	return id
}

// functionID returns the id of the script function that a call of this name reaches.
func (b *scriptBuilder) functionID(name vnasm.Token) (int32, bool) {
	m, ok := b.Lookup(vnasm.Calls, name, 16)
	if ok && m.Number&flow.ScriptFunction == 0 {
		b.Fail(name, "%s is a call of the engine; a script's functions have the numbers from 0x8000 up", name)
		ok = false
	}
	return m.Number &^ flow.ScriptFunction, ok
}

// writeInclude writes the line that includes the shared file, if the script has any of
// its functions. It returns the script without those.
func writeInclude(w *vnasm.Writer, s *nexasbin.Script) *nexasbin.Script {
	if w.Shared == nil {
		return s
	}

	l := libraryOf(w.Shared.Model)
	own := *s
	own.Functions = nil
	included := map[int32]bool{}
	for _, f := range s.Functions {
		if shared, ok := l.functions[f.ID]; ok && sameUnit(&shared.Unit, &f.Unit) {
			included[f.ID] = true
		} else {
			own.Functions = append(own.Functions, f)
		}
	}
	if len(included) == 0 {
		return s
	}

	linked := own
	linked.Functions = slices.Clone(own.Functions)
	l.link(&linked)
	called := map[int32]bool{}
	for _, f := range linked.Functions {
		called[f.ID] = true
	}

	w.Line(".include", append([]string{`"` + w.Shared.Name + `"`}, l.runsToKeep(included, called)...)...)
	return &own
}

// runsToKeep spells the runs of included functions in which some are never called.
func (l library) runsToKeep(included, called map[int32]bool) (runs []string) {
	var uncalled []string // of the run at hand
	endRun := func() {
		switch n := len(uncalled); {
		case n == 1:
			runs = append(runs, uncalled[0])
		case n > 1:
			runs = append(runs, uncalled[0]+rangeSign+uncalled[n-1])
		}
		uncalled = nil
	}

	for _, id := range slices.Sorted(maps.Keys(l.functions)) {
		if !included[id] {
			endRun()
		} else if !called[id] {
			uncalled = append(uncalled, numberedCall(id|flow.ScriptFunction))
		}
	}
	endRun()
	return runs
}

func sameUnit(a, b *nexasbin.Unit) bool {
	return slices.Equal(a.Startup, b.Startup) && slices.Equal(a.Code, b.Code) && slices.Equal(a.Constants, b.Constants) &&
		slices.Equal(a.IntNames, b.IntNames) && slices.Equal(a.StringNames, b.StringNames) && slices.Equal(a.Banks, b.Banks)
}

// writeShared writes the functions that several scripts have. Where the functions of
// one id differ, it takes the commonest.
func writeShared(w *vnasm.Writer, models []format.Script) bool {
	copies, most := map[string]int{}, map[int32]int{}
	commonest := map[int32]nexasbin.Function{}
	signatures := map[int32][]valueType{}
	for _, model := range models {
		s := model.(*nexasbin.Script)
		maps.Copy(signatures, signaturesIn(s))
		for i, f := range s.Functions {
			data, err := (&nexasbin.Script{Layout: nexasbin.Standard, Functions: s.Functions[i : i+1]}).MarshalBinary()
			if err != nil || uint32(f.ID) >= flow.ScriptFunction {
				continue
			}

			key := string(data)
			copies[key]++
			if copies[key] > max(most[f.ID], 1) {
				commonest[f.ID], most[f.ID] = f, copies[key]
			}
		}
	}

	shared := &nexasbin.Script{Layout: nexasbin.Standard, Functions: slices.SortedFunc(maps.Values(commonest), byID)}
	return len(commonest) > 0 && writeUnits(w, shared, signatures) == nil
}
