package engine

// A Scheme says how a number in a Baldr Force script names a place in its code.
type Scheme string

// The schemes.
const (
	Absolute    Scheme = "absolute"     // bytes from the start of the code
	Relative    Scheme = "relative"     // bytes from the start of the instruction
	RelativeEnd Scheme = "relative-end" // bytes from the end of the instruction
	Instruction Scheme = "instruction"  // an instruction's number, from 0
	TableIndex  Scheme = "table-index"  // an entry of the header table
	None        Scheme = "none"
)

// Jumps pins the schemes of a Baldr Force game's numbers.
type Jumps struct {
	Table Scheme
	// Opcodes covers operands. Its 0x0C stands for the pushed numbers that
	// neither Calls nor Before can name.
	Opcodes map[Number]Scheme
	// Calls is keyed by function, then by argument, counted from 1.
	Calls map[Number]map[Number]Scheme
	// Before covers the number pushed directly before an opcode that is no call.
	Before map[Number]Scheme
}
