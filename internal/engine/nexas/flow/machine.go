// Package flow follows the code of a NeXAS script to learn what each
// string is used for.
package flow

import (
	"slices"

	"github.com/vnkit/vnkit/format/nexasbin"
)

// The opcodes that every game shares and that move strings.
const (
	OpVal   = 0x00
	OpArg   = 0x05
	OpCall  = 0x07
	OpStore = 0x0E

	opPush     = 0x04
	opPop      = 0x06
	opLoad     = 0x08
	opAdd      = 0x09
	opEqual    = 0x19
	opNotEqual = 0x1A
	opMark     = 0x1D
	opLine     = 0x2C
	// The game-specific numbers start here. This one or the next is "+=".
	opFirstOwn = 0x2F
)

// ScriptFunction marks the id of a call to a function in the script itself.
const ScriptFunction = 0x8000

// SplitCall returns the two halves of a call's operand.
func SplitCall(operand int32) (id int32, args int) {
	return operand & 0xFFFF, int(uint32(operand) >> 16)
}

// A value lists the instructions that made a register's content: one, or the
// pieces of a joined string.
type value []int32

// maxPieces keeps the cost of joins linear, whatever the code does.
const maxPieces = 64

type argument struct {
	value    value
	isString bool
}

// A listener hears where strings go.
type listener interface {
	called(id int32, args []argument)
	stored(variable int32, v value, appended bool)
	returned(v value)
	// escaped tells of a string whose further way cannot be followed.
	escaped(v value)
}

// A machine makes one straight pass over code, ignoring jumps. That is enough,
// because the compiler leaves nothing in a register across a statement.
type machine struct {
	listener
	code       []nexasbin.Instruction
	at         int // the instruction being run
	returnOp   int32
	registers  [2]value
	stack      []value
	args       []argument
	selfValues []int32 // selfValues[i:i+1] is the value made by instruction i
}

func (m *machine) run(code []nexasbin.Instruction) {
	m.code = code
	m.registers = [2]value{}
	m.stack, m.args = m.stack[:0], m.args[:0]
	for len(m.selfValues) < len(code) {
		m.selfValues = append(m.selfValues, int32(len(m.selfValues)))
	}

	for i, in := range code {
		m.at = i
		m.step(in, m.selfValues[i:i+1:i+1])
	}
}

// step follows one instruction. The value that it would make is self.
func (m *machine) step(in nexasbin.Instruction, self value) {
	r := &m.registers
	switch {
	case in.Op == opPush:
		m.stack = append(m.stack, r[in.Operand&1])
	case in.Op == opPop:
		r[in.Operand&1] = nil
		if len(m.stack) > 0 {
			r[in.Operand&1] = m.stack[len(m.stack)-1]
			m.stack = m.stack[:len(m.stack)-1]
		}
	case in.Op == opLoad:
		r[in.Operand&1] = self
	case in.Op == OpArg:
		m.args = append(m.args, argument{r[0], in.Operand == 1})
	case in.Op == OpCall:
		id, count := SplitCall(in.Operand)
		first := max(len(m.args)-count, 0)
		m.called(id, m.args[first:])
		m.args = m.args[:first]
		r[0] = self
	case in.Op == opAdd && in.Operand == 1:
		r[0] = m.join(r[1], r[0], self)
	case in.Op == opAdd && m.namesStringVariable(r[1]):
		r[0] = r[1] // an element of an array stands for the array
	case in.Op == opAdd && m.namesStringVariable(r[0]):
		// The array is in the right register already.
	case in.Op == OpStore || in.Op == opFirstOwn || in.Op == opFirstOwn+1:
		m.store(in.Operand, in.Op != OpStore)
	case (in.Op == opEqual || in.Op == opNotEqual) && in.Operand == 1:
		m.escaped(r[1])
		m.escaped(r[0])
		r[0] = self
	case in.Op == m.returnOp && in.Operand != 0:
		m.returned(r[0])
	case in.Op != opMark && in.Op != opLine:
		r[0] = self
	}
}

// join gives up on the pieces of a string that has too many.
func (m *machine) join(left, right, self value) value {
	if len(left)+len(right) <= maxPieces {
		return slices.Concat(left, right)
	}
	m.escaped(left)
	m.escaped(right)
	return self
}

// store follows an assignment. An operand of -1 means that the first register
// names the variable, and the second holds the value.
func (m *machine) store(operand int32, appended bool) {
	switch r := m.registers; {
	case isStringVariable(operand):
		m.stored(operand, r[0], appended)
	case operand == -1 && m.namesStringVariable(r[0]):
		m.stored(m.code[r[0][0]].Operand, r[1], appended)
	}
}

func (m *machine) namesStringVariable(v value) bool {
	return len(v) == 1 && m.code[v[0]].Op == OpVal && isStringVariable(m.code[v[0]].Operand)
}

// isStringVariable tells 0x80000000 + n, with or without the bit for a global,
// from a small negative number.
func isStringVariable(operand int32) bool { return uint32(operand)&0xBF000000 == 0x80000000 }

// stringVariable returns the operand that names a unit's nth string variable.
func stringVariable(n int) int32 { return int32(uint32(n) | 1<<31) }
