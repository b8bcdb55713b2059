package flow

import (
	"cmp"
	"slices"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine"
)

// Main is the Unit of a use outside any function.
const Main = -1

// A Site is an instruction of a script.
type Site struct {
	Unit    int // an index into Functions, or Main
	Startup bool
	At      int
}

// A Use is an instruction that loads a string constant.
type Use struct {
	Site
	Constant int
	// Role is engine.RoleUnknown where the string's way ends nowhere known, or both
	// as text and as a file name.
	Role engine.Role
	// Speaker is the constant that names who says it, or -1.
	Speaker int
	// Call is the id of the call that takes it, or -1.
	Call int32
	// Argument says which of that call's arguments it is, counted from 0.
	Argument int
	// Joined lists the pieces of the whole string, if it is one of several:
	// constants, and -1 for whatever is computed.
	Joined []int
	// InVariable says that the string is joined to others by way of a variable.
	InVariable bool
	// Message is shared by the pieces of one message, and is 0 for a string that is
	// not passed straight to one. Continues says that an earlier piece is known.
	Message   int
	Continues bool

	node       int // in the graph
	callNumber int // which of the script's calls takes it, counted from 1
}

// UnitOf returns the unit that a Site's number stands for.
func UnitOf(s *nexasbin.Script, unit int) *nexasbin.Unit {
	if unit == Main {
		return &s.Main
	}
	return &s.Functions[unit].Unit
}

// Trace returns the uses of constants, in the order of the code. A string that
// is stored, returned or passed to a function takes the role that it ends up in.
func Trace(s *nexasbin.Script, profile *engine.Profile) []Use {
	t := &tracer{script: s, profile: profile, graph: newGraph(), functions: map[int32]int{}, seen: map[Site]int{}, held: map[place][]int{}}
	for i, f := range s.Functions {
		t.functions[f.ID|ScriptFunction] = i
	}

	t.machine = machine{listener: t, returnOp: -1}
	if op, ok := profile.Opcodes["return"]; ok {
		t.machine.returnOp = op
	}

	for t.site.Unit = Main; t.site.Unit < len(s.Functions); t.site.Unit++ {
		unit := UnitOf(s, t.site.Unit)
		t.site.Startup = true
		t.machine.run(unit.Startup)
		t.site.Startup = false
		t.machine.run(unit.Code)
	}

	t.graph.spread()
	t.assignRoles()
	t.findMessages()
	slices.SortFunc(t.uses, inCodeOrder)
	return t.uses
}

// inCodeOrder puts a unit's startup before its other code.
func inCodeOrder(a, b Use) int {
	switch {
	case a.Unit != b.Unit || a.Startup == b.Startup:
		return cmp.Or(cmp.Compare(a.Unit, b.Unit), cmp.Compare(a.At, b.At))
	case a.Startup:
		return -1
	}
	return 1
}

// A tracer listens to the machine, and draws the way of each string in a graph.
type tracer struct {
	script    *nexasbin.Script
	profile   *engine.Profile
	machine   machine
	graph     *graph
	functions map[int32]int // the index of each, by the id that calls it
	site      Site          // the code being run
	uses      []Use
	seen      map[Site]int // index in uses
	calls     int          // numbers the calls, to pair a text with its speaker
	passed    []passing    // in the order of the code
	// held has the uses that were last stored in each variable, until they are joined.
	held map[place][]int
}

func (t *tracer) called(id int32, args []argument) {
	t.calls++
	argRoles := t.profile.Call(id).Args
	function, inScript := t.functions[id]

	strings := 0
	for i, arg := range args {
		if !arg.isString {
			continue
		}

		sink := t.graph.role(argRoles.At(i))
		if inScript && argRoles.At(i) == engine.RoleUnknown {
			// A function's first string variables are its string parameters.
			sink = t.graph.node(place{function, stringVariable(strings)})
		}
		pieces := t.flow(arg.value, sink, id)
		for _, piece := range pieces {
			if t.uses[piece].callNumber == t.calls {
				t.uses[piece].Argument = i
			}
		}

		t.passed = append(t.passed, passing{t.site, t.machine.at, sink, pieces})
		strings++
	}
}

func (t *tracer) stored(variable int32, v value, appended bool) {
	in := place{t.site.Unit, variable}
	pieces := t.flow(v, t.graph.node(in), -1)
	if !appended {
		t.held[in] = pieces
		return
	}

	t.held[in] = append(t.held[in], pieces...)
	t.joinHeld(in)
}

// joinHeld records that what a variable holds is a piece of a longer string.
func (t *tracer) joinHeld(variable place) {
	for _, i := range t.held[variable] {
		t.uses[i].InVariable = true
	}
	delete(t.held, variable)
}

func (t *tracer) returned(v value) { t.flow(v, t.graph.node(place{t.site.Unit, result}), -1) }

func (t *tracer) escaped(v value) { t.flow(v, t.graph.role(engine.RoleUnknown), -1) }

// flow records that each piece of v goes to sink, and returns the uses among them.
func (t *tracer) flow(v value, sink int, call int32) (pieces []int) {
	var joined []int
	if len(v) > 1 {
		for _, at := range v {
			joined = append(joined, t.constant(at))
		}
	}

	for _, at := range v {
		in := t.machine.code[at]
		switch id, _ := SplitCall(in.Operand); {
		case t.constant(at) >= 0:
			i := t.use(at, call, joined)
			t.graph.link(t.uses[i].node, sink)
			pieces = append(pieces, i)
		case in.Op == OpVal && isStringVariable(in.Operand):
			variable := place{t.site.Unit, in.Operand}
			t.graph.link(t.graph.node(variable), sink)
			if joined != nil {
				t.joinHeld(variable)
			}
		case in.Op == OpCall:
			if function, ok := t.functions[id]; ok {
				t.graph.link(t.graph.node(place{function, result}), sink)
			}
		}
	}
	return pieces
}

// constant returns the constant that an instruction loads, or -1.
func (t *tracer) constant(at int32) int {
	in := t.machine.code[at]
	if in.Op != OpVal || in.Operand < 0 || int(in.Operand) >= len(UnitOf(t.script, t.site.Unit).Constants) {
		return -1
	}
	return int(in.Operand)
}

// use returns the index of the use at an instruction.
func (t *tracer) use(at, call int32, joined []int) int {
	site := t.site
	site.At = int(at)

	i, ok := t.seen[site]
	if !ok {
		i = len(t.uses)
		t.seen[site] = i
		t.uses = append(t.uses, Use{Site: site, Constant: t.constant(at), Speaker: -1, Call: call, Joined: joined, node: t.graph.add()})
		if call >= 0 {
			t.uses[i].callNumber = t.calls
		}
	}
	return i
}

func (t *tracer) assignRoles() {
	speakers := map[int]int{} // the constant that names one, by callNumber
	for i := range t.uses {
		u := &t.uses[i]
		u.Role = t.graph.roleOf(u.node)
		if u.Role == engine.RoleSpeaker && u.callNumber > 0 && u.Joined == nil {
			speakers[u.callNumber] = u.Constant
		}
	}

	// Text that continues a message keeps the speaker of that message.
	speaker, unit := -1, Main
	for i := range t.uses {
		u := &t.uses[i]
		if u.Unit != unit {
			speaker, unit = -1, u.Unit
		}
		if u.Role == engine.RoleDialogue {
			speaker = -1
			if named, ok := speakers[u.callNumber]; ok {
				speaker = named
			}
		}
		if u.Role == engine.RoleDialogue || u.Role == engine.RoleMore {
			u.Speaker = speaker
		}
	}
}
