package nexasasm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/engine/structure"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// writeBody gathers the lines of the code that has been entered.
func (w *sourceWriter) writeBody() {
	w.writeBlocks(w.findBlocks().Blocks)
	w.writeLabel(len(w.code))
}

func (w *sourceWriter) writeBlocks(blocks []structure.Block) {
	for _, block := range blocks {
		first := w.steps[block.From]
		w.writeLabel(first.from)

		switch block.Kind {
		case structure.Single:
			w.writeStep(first)
		case structure.Break:
			w.add(markBefore, "break")
		case structure.Continue:
			w.add(markBefore, "continue")
		case structure.If:
			w.writeIf(block)
		case structure.Loop:
			w.writeLoop(block)
		case structure.Switch:
			w.writeSwitch(block)
		case structure.Group:
			w.add(noMark, "start "+strings.Join(bankValues(w.nextBank(), w.variables.spell), ", ")+" {")
			w.writeArm(block, block.Arms[0])
			w.add(markBefore, "}")
		}
	}
}

func (w *sourceWriter) writeLabel(at int) {
	if w.labels[at] != 0 {
		w.lines = append(w.lines, line{depth: max(w.depth-1, 0), text: vnasm.LabelName(w.labels[at]) + ":"})
	}
}

func (w *sourceWriter) writeArm(block structure.Block, arm structure.Arm) {
	w.depth++
	w.writeBlocks(arm.Body)
	if arm.To < block.To && block.Kind != structure.Switch {
		w.writeLabel(w.steps[arm.To].from)
	}
	w.depth--
}

// spellTest returns the expression that a step jumps by, and declares the step's jumps.
func (w *sourceWriter) spellTest(at int) string {
	s := w.steps[at]
	w.note.variant = s.variant
	for i := s.tail; i < s.to; i++ {
		w.declare(i)
	}
	if op, ok := w.Profile.Opcodes["jump"]; ok {
		w.Declare("jump", op)
	}
	return w.spell(s.tail - 1).Text
}

func (w *sourceWriter) writeIf(block structure.Block) {
	for i, arm := range block.Arms {
		switch {
		case i == 0:
			w.add(markBefore, "if ("+w.spellTest(arm.Test)+") {")
		case arm.Test != structure.NoTest:
			w.add(markBefore, "} else if ("+w.spellTest(arm.Test)+") {")
		default:
			w.add(markBefore, "} else {")
		}
		w.writeArm(block, arm)
	}
	w.add(markBefore, "}")
}

func (w *sourceWriter) writeLoop(block structure.Block) {
	arm := block.Arms[0]
	first := ""
	if block.From < arm.Test {
		first = w.spellAction(w.steps[block.From])
	}

	test := w.spellTest(arm.Test)
	if block.Again == arm.Test {
		w.add(markBefore, "while ("+test+") {")
	} else {
		w.add(markBefore, "for ("+first+"; "+test+"; "+w.spellAction(w.steps[block.Again])+") {")
	}
	w.writeArm(block, arm)
	w.add(markBefore, "}")
}

func (w *sourceWriter) writeSwitch(block structure.Block) {
	w.add(markBefore, "switch ("+w.spellTest(block.From)+") {")
	for arm, values := range w.armsOfSwitch(block) {
		for row := range slices.Chunk(values, vnasm.ValuesInLine) {
			w.add(markAfter, "case "+joinNumbers(row)+":")
		}
		if arm.From == w.graph[block.From].Target {
			w.add(markAfter, "default:")
		}
		w.writeArm(block, arm)
	}
	w.add(markAfter, "}")
}

// armsOfSwitch yields each arm with the values that lead to it.
func (w *sourceWriter) armsOfSwitch(block structure.Block) func(yield func(structure.Arm, []int32) bool) {
	return func(yield func(structure.Arm, []int32) bool) {
		values, targets := w.casesOf(w.steps[block.From]), w.graph[block.From].Cases
		for _, arm := range block.Arms {
			n, _ := slices.BinarySearch(targets, arm.From+1)
			if !yield(arm, values[:n]) {
				return
			}
			values, targets = values[n:], targets[n:]
		}
	}
}

func joinNumbers(numbers []int32) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = vnasm.Decimal(n)
	}
	return strings.Join(words, ", ")
}

func (w *sourceWriter) writeStep(s step) {
	switch s.kind {
	case markStep:
		w.lines = append(w.lines, line{depth: w.depth, marks: isMark, note: note{hasMark: true, mark: w.code[s.from].Operand}})
	case returnStep:
		w.declare(s.tail)
		w.add(markBefore, "return "+w.spellAs(s.tail-1, w.code[s.tail].Operand != intArgument).Text)
	case callStep, assignStep, elementStep, preStep, postStep:
		w.note.variant = s.variant
		if s.reloads {
			w.add(markBefore, "let "+w.spellAction(s))
		} else {
			w.add(markAround, w.spellAction(s))
		}
	default:
		if s.tail > s.from {
			w.add(markBefore, "eval "+w.spell(s.tail-1).Text)
		}
		for at := s.tail; at < s.to; at++ {
			w.directive(w.opcodeName(w.code[at].Op), w.plainValues(at)...)
		}
	}
}

// opcodeName passes over a name, such as return, that the language uses itself.
func (w *sourceWriter) opcodeName(op int32) string {
	name := w.Name(vnasm.Opcodes, op)
	if slices.Contains(keywords, name) {
		return fmt.Sprintf("op%02X", uint32(op))
	}
	return name
}

// spellAction returns a step that is a call, or changes a variable.
func (w *sourceWriter) spellAction(s step) string {
	target := w.variables.spell
	if s.reloads {
		target = w.variables.spellInLet
	}

	switch s.kind {
	case preStep:
		return stepSigns[w.code[s.from].Op] + target(w.code[s.from].Operand)
	case postStep:
		return target(w.code[s.from].Operand) + stepSigns[w.code[s.tail+1].Op]
	case assignStep:
		w.declare(s.tail)
		return target(w.code[s.tail].Operand) + " " + w.assignmentSign(w.code[s.tail].Op) + " " + w.spell(s.tail-1).Text
	case elementStep:
		w.declare(s.to - 1)
		value := w.spell(s.tail - 1).Text
		return w.spellElement(s.to-3) + " " + w.assignmentSign(w.code[s.to-1].Op) + " " + value
	}
	return w.spellCall(s.tail - 1)
}
