package nexasasm

import (
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
	"github.com/vnkit/vnkit/internal/engine/structure"
)

// A stepKind is what a run of instructions does.
type stepKind uint8

const (
	plainStep    stepKind = iota // one instruction
	markStep                     // a read mark
	bankStep                     // a start that can open a block
	valueStep                    // an expression whose result the next instructions take
	callStep                     // f()
	assignStep                   // x = a
	elementStep                  // x[i] = a
	preStep                      // ++x
	postStep                     // x++
	returnStep                   // return a
	testStep                     // an expression, and a jump if it is zero
	dispatchStep                 // the top of a switch
)

// A step is a run of instructions that no jump lands inside.
type step struct {
	kind stepKind
	// reloads says that it ends by loading the variable that it changed, as a let does.
	reloads  bool
	variant  bool
	from, to int
	// tail is the first instruction after the expression that the step starts with.
	tail int
}

// findBlocks cuts the code into steps, and finds the blocks that they make.
func (w *sourceWriter) findBlocks() structure.Tree {
	ends := w.findValues()
	stepAt := make([]int32, len(w.code)+1)
	banks := w.banks
	w.steps = nil
	for at := 0; at < len(w.code); {
		s := w.stepFrom(at, ends)
		if w.code[at].Op == opStart && len(banks) > 0 {
			if canSpell(banks[0]) {
				s.kind = bankStep
			}
			banks = banks[1:]
		}

		stepAt[at] = int32(len(w.steps))
		w.steps = append(w.steps, s)
		at = s.to
	}
	stepAt[len(w.code)] = int32(len(w.steps))

	w.graph = make([]structure.Step, len(w.steps))
	for i, s := range w.steps {
		w.graph[i] = w.flowOf(s, stepAt)
	}
	tree := structure.Build(w.graph, w.bank, w.forLoop, structure.While, structure.IfElse, w.cases)

	// Only the jumps that remain keep their labels.
	for i, s := range w.steps {
		w.labels[s.from] = tree.Labels[i]
	}
	w.labels[len(w.code)] = tree.Labels[len(w.steps)]
	return tree
}

// canSpell reports whether all of a bank's parameters are integer variables.
func canSpell(bank nexasbin.Bank) bool {
	all := true
	bankValues(bank, func(n int32) string {
		all = all && uint32(n) < mostVariables
		return ""
	})
	return all
}

// follows reports whether the given instructions come next, with no jump to any of them.
func (w *sourceWriter) follows(at int, want ...nexasbin.Instruction) bool {
	for i, in := range want {
		if !w.reaches(at+i) || w.code[at+i] != in || w.isString[at+i] {
			return false
		}
	}
	return true
}

// reaches reports whether an instruction is there, and only the one before leads to it.
func (w *sourceWriter) reaches(at int) bool { return at < len(w.code) && w.labels[at] == 0 }

// jumpFollows is follows for a jump of the given name.
func (w *sourceWriter) jumpFollows(at int, name string) bool {
	if !w.reaches(at) {
		return false
	}
	_, isJump := w.target(w.code[at])
	return isJump && w.named[w.code[at].Op] == name
}

func valueOf(n int32) nexasbin.Instruction { return nexasbin.Instruction{Op: flow.OpVal, Operand: n} }

func (w *sourceWriter) stepFrom(at int, ends []int32) step {
	in := w.code[at]
	switch {
	case ends[at] != 0:
		return w.stepWithValue(at, int(ends[at]), ends)
	case in.Op == opMark && in.Operand >= 0:
		return step{kind: markStep, from: at, tail: at, to: at + 1}
	case stepSigns[in.Op] != "" && uint32(in.Operand) < mostVariables:
		return w.withEnding(step{kind: preStep, from: at, tail: at, to: at + 1}, ends)
	}
	return step{from: at, tail: at, to: at + 1}
}

// withEnding adds the instructions that follow the change of a variable.
func (w *sourceWriter) withEnding(s step, ends []int32) step {
	variable := w.code[s.tail].Operand

	// The variable may also be the first thing that the next statement reads.
	if !w.follows(s.to, valueOf(variable)) || int(ends[s.to]) > s.to+2 {
		s.variant = true
		return s
	}

	s.to++
	if !isStringVariable(variable) && w.follows(s.to, loadVariable) {
		s.reloads = true
		s.to++
	}
	return s
}

// stepWithValue looks at what becomes of the expression that starts a step.
func (w *sourceWriter) stepWithValue(from, tail int, ends []int32) step {
	stepTo := func(kind stepKind, to int) step { return step{kind: kind, from: from, tail: tail, to: to} }
	gives := w.spans[tail-1].gives

	if w.reaches(tail) {
		next := w.code[tail]
		switch {
		case w.assigns(tail, next.Operand, gives):
			return w.withEnding(stepTo(assignStep, tail+1), ends)
		case w.code[tail-1].Op == opIsZero && w.jumpFollows(tail, "jump_nonzero"):
			return step{kind: testStep, variant: true, from: from, tail: tail - 1, to: tail + 1}
		case gives != aString && w.jumpFollows(tail, "jump_zero"):
			return stepTo(testStep, tail+1)
		case w.named[next.Op] == "return" && passesAs(gives, next.Operand, stringReturn(next.Op)):
			return stepTo(returnStep, tail+1)
		case next != pushLeft:
		case w.isPostStep(from, tail):
			return stepTo(postStep, tail+4)
		case w.assignsElement(tail+1, int(ends[tail+1]), gives):
			return stepTo(elementStep, int(ends[tail+1])+2)
		case gives != aString:
			if to, ok := w.dispatchEnd(tail); ok {
				return stepTo(dispatchStep, to)
			}
		}
	}

	switch {
	case w.code[tail-1].Op == flow.OpCall:
		return stepTo(callStep, tail)
	case tail > from+1:
		return stepTo(valueStep, tail)
	}
	return step{from: from, tail: from, to: tail}
}

func (w *sourceWriter) assignmentSign(op int32) string {
	if op == flow.OpStore {
		return "="
	}
	return assignmentSigns[w.named[op]]
}

// assigns reports whether an instruction is an assignment that can give a variable a value.
func (w *sourceWriter) assigns(at int, variable int32, value valueType) bool {
	sign := w.assignmentSign(w.code[at].Op)
	return sign != "" && isVariable(variable) && canAssign(variable, sign, value)
}

// assignsElement reports whether an expression names the element that gets a value.
func (w *sourceWriter) assignsElement(from, to int, value valueType) bool {
	if to == 0 || !w.reaches(from) || !w.follows(to, popLeft) || !w.reaches(to+1) || !w.isElement(to-1) {
		return false
	}
	return w.code[to+1].Operand == computedTarget && w.assigns(to+1, w.code[from].Operand, value)
}

func (w *sourceWriter) isPostStep(from, tail int) bool {
	if tail != from+2 || w.code[from+1] != loadVariable || !w.reaches(tail+1) {
		return false
	}

	change := w.code[tail+1]
	return stepSigns[change.Op] != "" && change.Operand == w.code[from].Operand && w.follows(tail+2, w.code[from], popResult)
}

// caseSize counts the instructions that test one case.
const caseSize = 3

// dispatchEnd returns the end of the tests of a switch, if they follow.
func (w *sourceWriter) dispatchEnd(tail int) (int, bool) {
	if !w.follows(tail, pushLeft, popLeft) {
		return 0, false
	}

	at := tail + 2
	for w.jumpFollows(at+2, "jump_nonzero") && w.follows(at, valueOf(w.code[at].Operand), isEqual) {
		at += caseSize
	}
	return at + 1, w.jumpFollows(at, "jump")
}

// casesOf returns the values that a dispatchStep tests, in order.
func (w *sourceWriter) casesOf(s step) []int32 {
	var values []int32
	for at := s.tail + 2; at < s.to-1; at += caseSize {
		values = append(values, w.code[at].Operand)
	}
	return values
}

func (w *sourceWriter) flowOf(s step, stepAt []int32) structure.Step {
	last := w.code[s.to-1]
	target, isJump := w.target(last)
	if !isJump {
		return structure.Step{}
	}

	// A conditional jump that lacks its expression is a Table that no pattern takes.
	node := structure.Step{Flow: structure.Table, Target: int(stepAt[target])}
	switch {
	case s.kind == testStep:
		node.Flow = structure.Branch
	case s.kind == dispatchStep:
		for at := s.tail + 1 + caseSize; at < s.to; at += caseSize {
			node.Cases = append(node.Cases, int(stepAt[w.code[at].Operand+1]))
		}
	case w.named[last.Op] == "jump":
		node.Flow = structure.Jump
	}
	return node
}

// bank is the pattern of an entry point, which runs from a start to the next end.
func (w *sourceWriter) bank(_ *structure.Graph, at, end int) (structure.Block, bool) {
	if w.steps[at].kind != bankStep {
		return structure.Block{}, false
	}

	for last := at + 1; last < end && w.steps[last].kind != bankStep; last++ {
		if w.code[w.steps[last].from] == endBank {
			arms := []structure.Arm{{Test: structure.NoTest, From: at + 1, To: last}}
			return structure.Block{Kind: structure.Group, From: at, To: last + 1, Arms: arms}, true
		}
	}
	return structure.Block{}, false
}

// forLoop is the pattern of a loop that ends in a third clause, and may have a first one.
func (w *sourceWriter) forLoop(g *structure.Graph, at, end int) (structure.Block, bool) {
	test := at
	if w.steps[at].reloads {
		test++
	}

	loop, ok := structure.While(g, test, end)
	if !ok || w.steps[test].variant || g.Entries(test) != 1 || g.Entries(loop.To-1) != 0 {
		return loop, false
	}

	clause := loop.To - 2
	loop.From, loop.Again, loop.Arms[0].To = at, clause, clause
	return loop, w.steps[clause].reloads || w.steps[clause].kind == postStep
}

func (w *sourceWriter) cases(g *structure.Graph, at, end int) (structure.Block, bool) {
	if w.steps[at].kind != dispatchStep {
		return structure.Block{}, false
	}
	return structure.Cases(g, at, end)
}
