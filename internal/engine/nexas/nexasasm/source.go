package nexasasm

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
	"github.com/vnkit/vnkit/internal/engine/structure"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// A sourceWriter writes the main unit or one function as structured source.
type sourceWriter struct {
	*unitWriter
	named          map[int32]string // the opcodes that the language knows by name
	variables      *variableNames
	shortNegatives bool
	room           int                  // how many more bytes of strings the listing can take
	constant       func(n int32) string // spells a string constant

	// These describe the code being written.
	steps []step
	graph []structure.Step

	depth int
	lines []line // those not written yet
	note  note   // of the line being spelled
}

func newSourceWriter(uw *unitWriter, isFunction bool) *sourceWriter {
	w := &sourceWriter{unitWriter: uw, named: map[int32]string{}, variables: nameVariables(uw, isFunction)}
	w.constant = func(n int32) string { return w.strings[n] }
	for name, op := range w.Profile.Opcodes {
		known := assignmentSigns[name] != "" || slices.Contains(jumpNames, name) || name == "return" || name == toString || name == unsignedShift
		if known && name > w.named[op] {
			w.named[op] = name
		}
	}
	return w
}

func writeSource(w *vnasm.Writer, model format.Script) error {
	s := model.(*nexasbin.Script)
	writeLayout(w, s)

	// No built-in profile could supply these jumps to a condition that is added later.
	for _, name := range jumpNames {
		if op, ok := w.Profile.Opcodes[name]; ok && (w.Profile.Custom || w.Profile.Inferred != "") {
			w.Declare(name, op)
		}
	}
	return writeUnits(w, writeInclude(w, s), signaturesIn(s))
}

func writeUnits(w *vnasm.Writer, s *nexasbin.Script, signatures map[int32][]valueType) error {
	room, inBlocks := limits.TextFile, canBeBlocks(s.Functions)
	for unit, uw := range unitWriters(w, s) {
		sw := newSourceWriter(uw, unit != flow.Main)
		sw.room = room
		switch {
		case unit == flow.Main:
			sw.writeUnit()
		case inBlocks:
			sw.writeFunction(s.Functions[unit].ID, signatures[s.Functions[unit].ID])
		default:
			w.Line("\n.function", fmt.Sprintf("0x%02X", uint32(s.Functions[unit].ID)))
			sw.variables.suffix = ""
			sw.writeUnit()
		}

		room = sw.room
		if room < 0 {
			return vnasm.ErrTooLong
		}
	}
	return nil
}

// canBeBlocks reports whether calls can reach the functions, and their ids ascend, as
// in all real scripts. Blocks are put in that order, and .function lines keep any.
func canBeBlocks(functions []nexasbin.Function) bool {
	previous := int32(-1)
	for _, f := range functions {
		if f.ID <= previous || f.ID >= flow.ScriptFunction {
			return false
		}
		previous = f.ID
	}
	return true
}

func (w *sourceWriter) writeFunction(id int32, signature []valueType) {
	parameters := w.variables.takeParameters(signature, w.Code)
	w.Line("\nfunction " + w.callName(id|flow.ScriptFunction) + "(" + strings.Join(parameters, ", ") + ") {")
	w.depth++
	w.writeUnit()
	w.Line("}")
}

func (w *sourceWriter) writeUnit() {
	inStartup, order := w.loads(w.Startup, true)
	inCode, later := w.loads(w.Code, false)
	order = append(order, later...)

	// Some compilers always put the empty string first. One line for it saves pinning all the others.
	if len(order) > 0 && order[0] != 0 && w.Constants[0] == "" && slices.Contains(order, 0) {
		order = slices.Insert(order, 0, 0)
		w.directive(".string", "0", `""`)
	}
	w.placeStrings(order, w.directive)
	banks := w.placeBanks(w.directive)

	// A pooled string may be repeated without bound, and lines are held in memory.
	for _, n := range order {
		w.room -= len(w.strings[n])
		if w.room < 0 {
			return
		}
	}

	w.shortNegatives = hasOnlyShortNegatives(w.Startup, w.Code)
	if w.shortNegatives {
		w.directive(".short_negatives")
	}

	nextMark := markAfterAll(w.Code)
	if nextMark > 0 {
		w.directive(".marks", vnasm.Decimal(nextMark))
	}
	w.variables.declare(w.directive)
	head := w.takeLines()

	if len(w.Startup) > 0 {
		w.directive(".startup" + w.enter(w.Startup, inStartup))
		w.writeBody()
	}
	startup := w.takeLines()

	w.banks = banks
	if fixed := w.enter(w.Code, inCode); fixed != "" || len(w.Startup) > 0 {
		w.directive(".code" + fixed)
	}
	w.writeBody()
	code := w.takeLines()

	// Only now is it known which of the profile's names the code uses.
	w.variables.declareAliases(w.directive)
	w.flush(slices.Concat(head, w.takeLines(), startup), false)
	w.flush(code, nextMark > 0)
}

// markAfterAll returns the first number above all of the code's read marks.
func markAfterAll(code []nexasbin.Instruction) (next int64) {
	for _, in := range code {
		if in.Op == opMark {
			next = max(next, int64(in.Operand)+1)
		}
	}
	return min(next, math.MaxInt32)
}

// hasOnlyShortNegatives reports whether there are negative numbers, and each is one instruction.
func hasOnlyShortNegatives(bodies ...[]nexasbin.Instruction) bool {
	negation := []nexasbin.Instruction{pushLeft, minusOne, popLeft, {Op: opMul}}
	found := false
	for _, code := range bodies {
		for at := 0; at < len(code); at++ {
			in := code[at]
			if slices.Equal(code[at:min(at+len(negation), len(code))], negation) {
				if at > 0 && code[at-1].Op == flow.OpVal {
					return false
				}
				at += len(negation) - 1
			}
			found = found || (in.Op == flow.OpVal && in.Operand < 0 && !isStringVariable(in.Operand))
		}
	}
	return found
}

// add ends the line being spelled.
func (w *sourceWriter) add(marks markPlace, text string) {
	w.lines = append(w.lines, line{w.depth, text, marks, w.note})
	w.note = note{}
}

// directive adds a line that takes no note, such as a directive or a plain instruction.
func (w *sourceWriter) directive(head string, values ...string) {
	if len(values) > 0 {
		head += " " + strings.Join(values, ", ")
	}
	w.add(noMark, head)
}

func (w *sourceWriter) takeLines() []line {
	lines := w.lines
	w.lines = nil
	return lines
}

// flush writes lines. In code that has read marks, a statement without a note would get new ones.
func (w *sourceWriter) flush(lines []line, hasMarks bool) {
	for _, l := range takeInMarks(lines) {
		note := l.note.String()
		switch {
		case l.marks == isMark:
			l.text, note = w.opcodeName(opMark)+" "+note, ""
		case l.marks == markAround && note == "" && hasMarks:
			note = emptyNote
		}

		w.Write(strings.Repeat(vnasm.Indent, l.depth), l.text)
		if note != "" {
			w.Write("  @", note)
		}
		w.Write("\n")
	}
}
