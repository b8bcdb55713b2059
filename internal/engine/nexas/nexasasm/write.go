package nexasasm

import (
	"fmt"
	"iter"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

const (
	opLoad  = 0x08
	opStart = 0x1B
	// No game is known to number a jump lower.
	lowestJump = 0x3B

	// The operands of an argument.
	intArgument    = 0
	stringArgument = 1

	// firstStringVariable is str0. Operands far above it are negative numbers.
	firstStringVariable = -1 << 31
	mostVariables       = 1 << 24
)

var passString = nexasbin.Instruction{Op: flow.OpArg, Operand: stringArgument}

func writeScript(w *vnasm.Writer, model format.Script) error {
	s := model.(*nexasbin.Script)
	writeLayout(w, s)
	for unit, uw := range unitWriters(w, s) {
		if unit != flow.Main {
			w.Line("\n.function", fmt.Sprintf("0x%02X", uint32(s.Functions[unit].ID)))
		}
		uw.writeUnit()
	}
	return nil
}

func writeLayout(w *vnasm.Writer, s *nexasbin.Script) {
	if s.Layout != nexasbin.Standard {
		w.Line(".layout", string(s.Layout))
	}
	if s.Sized {
		w.Line(".sized")
	}

	if s.Version != "" {
		values := []string{w.Quote(s.Version)}
		for _, n := range s.VersionData {
			values = append(values, vnasm.Decimal(n))
		}
		w.Line(".version", values...)
	}
}

// unitWriters yields a writer for each unit of a script, with the unit's number.
func unitWriters(w *vnasm.Writer, s *nexasbin.Script) iter.Seq2[int, *unitWriter] {
	jumps := map[int32]bool{}
	for _, name := range jumpNames {
		if op, ok := w.Profile.Opcodes[name]; ok {
			jumps[op] = true
		}
	}

	return func(yield func(int, *unitWriter) bool) {
		uses := flow.Trace(s, w.Profile)
		for unit := flow.Main; unit < len(s.Functions); unit++ {
			n := 0
			for n < len(uses) && uses[n].Unit == unit {
				n++
			}
			if !yield(unit, &unitWriter{Writer: w, Unit: flow.UnitOf(s, unit), jumps: jumps, uses: uses[:n]}) {
				return
			}
			uses = uses[n:]
		}
	}
}

// A unitWriter writes the main unit or one function.
type unitWriter struct {
	*vnasm.Writer
	*nexasbin.Unit
	jumps   map[int32]bool // the opcodes that jump
	uses    []flow.Use
	strings []string // the constants as they stand inline

	// These describe the code being written: the unit's .startup or its .code.
	code     []nexasbin.Instruction
	isString []bool // whether each instruction loads a constant
	labels   []int32
	spans    []span
	banks    []nexasbin.Bank // those still to be shown at their start
}

// loads marks the instructions that load a constant, and lists the constants.
// Besides those traced, they are the string arguments that no call takes.
func (w *unitWriter) loads(code []nexasbin.Instruction, startup bool) (isString []bool, order []int) {
	isString = make([]bool, len(code))
	for _, use := range w.uses {
		if use.Startup == startup {
			isString[use.At] = true
		}
	}

	for at, in := range code {
		mayBeConstant := in.Op == flow.OpVal && 0 <= in.Operand && int(in.Operand) < len(w.Constants)
		if mayBeConstant && at+1 < len(code) && code[at+1] == passString {
			isString[at] = true
		}
		if isString[at] {
			order = append(order, int(in.Operand))
		}
	}
	return isString, order
}

// placeStrings spells the constants, which the code loads in the given order. It
// passes those that need a line of their own to write.
func (w *unitWriter) placeStrings(order []int, write func(head string, values ...string)) {
	for n, place := range vnasm.Place(w.Constants, order, true) {
		w.strings = append(w.strings, w.Quote(w.Constants[n])+place.Pin(n))
		if place == vnasm.Unused {
			write(".string", vnasm.Decimal(n), w.strings[n])
		}
	}
}

// placeBanks returns the banks that can stand on the instructions that start them.
// Where the two lists do not agree, it passes the banks to write instead.
func (w *unitWriter) placeBanks(write func(head string, values ...string)) []nexasbin.Bank {
	var starts []int32
	for _, in := range w.Code {
		if in.Op == opStart {
			starts = append(starts, in.Operand)
		}
	}
	if slices.EqualFunc(w.Banks, starts, func(b nexasbin.Bank, n int32) bool { return b.Number == n }) {
		return w.Banks
	}

	write(".banks listed")
	for _, bank := range w.Banks {
		write(".bank", bankValues(bank, variable)...)
	}
	return nil
}

func (w *unitWriter) writeUnit() {
	inStartup, order := w.loads(w.Startup, true)
	inCode, later := w.loads(w.Code, false)
	w.placeStrings(append(order, later...), w.Line)
	banks := w.placeBanks(w.Line)

	if len(w.Startup) > 0 {
		w.writeCode(".startup", w.Startup, inStartup)
	}
	w.banks = banks
	w.writeCode(".code", w.Code, inCode)

	w.writeNames(".var_name", "var", w.IntNames)
	w.writeNames(".str_name", "str", w.StringNames)
}

func (w *unitWriter) writeNames(directive, prefix string, names []string) {
	for n, name := range names {
		w.Line(directive, w.Quote(name)+"  # "+prefix+vnasm.Decimal(n))
	}
}

// bankValues leaves out the empty pairs at the end of a bank.
func bankValues(b nexasbin.Bank, spell func(variable int32) string) []string {
	n := len(b.Variables)
	for n > 0 && b.Variables[n-1] == -1 && b.Defaults[n-1] == 0 {
		n--
	}

	values := []string{vnasm.Decimal(b.Number)}
	for i := range n {
		values = append(values, spell(b.Variables[i])+" = "+vnasm.Decimal(b.Defaults[i]))
	}
	return values
}

// variable spells an operand that is known to name a variable.
func variable(n int32) string {
	if 0 <= n && n < mostVariables {
		return "var" + vnasm.Decimal(n)
	}
	return operand(n)
}

func isStringVariable(n int32) bool { return n < firstStringVariable+mostVariables }

// operand spells one that may be a plain number.
func operand(n int32) string {
	if isStringVariable(n) {
		return "str" + vnasm.Decimal(n-firstStringVariable)
	}
	return vnasm.Decimal(n)
}

// target returns where a jump resumes: one past its operand.
func (w *unitWriter) target(in nexasbin.Instruction) (int, bool) {
	return int(in.Operand) + 1, w.jumps[in.Op] && in.Operand >= -1 && int(in.Operand) < len(w.code)
}

// enter takes up a body of code, and returns what must follow its directive.
func (w *unitWriter) enter(code []nexasbin.Instruction, isString []bool) string {
	w.code, w.isString = code, isString
	w.labels = make([]int32, len(code)+1)
	for _, in := range code {
		if at, ok := w.target(in); ok {
			w.labels[at] = 1
		}
	}
	vnasm.NumberLabels(w.labels)

	if len(w.jumps) == 0 && slices.ContainsFunc(code, func(in nexasbin.Instruction) bool { return in.Op >= lowestJump }) {
		return " fixed " + vnasm.Decimal(len(code)) + "  # the game's jumps are not known, so no instruction may move"
	}
	return ""
}

func (w *unitWriter) writeCode(directive string, code []nexasbin.Instruction, isString []bool) {
	w.Line("\n" + directive + w.enter(code, isString))

	ends := w.fold()
	for at := 0; at < len(code); {
		end := int(ends[at])
		if end == 0 {
			w.writePlain(at)
			at++
			continue
		}

		w.Label(w.labels[at])
		w.Write(vnasm.Indent)
		w.writeCall(end - 1)
		w.Write("\n")
		at = end
	}
	w.Label(w.labels[len(code)])
}

// writePlain writes an instruction that is part of no folded call.
func (w *unitWriter) writePlain(at int) {
	in := w.code[at]
	if in.Op == opStart && at > 0 {
		w.Line("")
	}
	w.Label(w.labels[at])

	name := w.Name(vnasm.Opcodes, in.Op)
	if in.Op != opStart || len(w.banks) == 0 {
		name = vnasm.Indent + name
	}
	w.Line(name, w.plainValues(at)...)
}

// plainValues returns what follows the name of an instruction. It uses up the bank of a start.
func (w *unitWriter) plainValues(at int) []string {
	in := w.code[at]
	switch target, isJump := w.target(in); {
	case w.isString[at]:
		return []string{w.strings[in.Operand]}
	case in.Op == opStart && len(w.banks) > 0:
		return bankValues(w.nextBank(), variable)
	case in.Op == flow.OpCall:
		id, count := flow.SplitCall(in.Operand)
		return []string{w.Name(vnasm.Calls, id), vnasm.Decimal(count)}
	case isJump:
		return []string{vnasm.LabelName(w.labels[target])}
	case in.Op == flow.OpStore:
		return []string{variable(in.Operand)}
	}
	return []string{operand(in.Operand)}
}

func (w *unitWriter) nextBank() nexasbin.Bank {
	bank := w.banks[0]
	w.banks = w.banks[1:]
	return bank
}
