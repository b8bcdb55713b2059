package engine

import (
	"errors"
	"fmt"
	"slices"
)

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

// check rejects the pins that could never apply.
func (j Jumps) check(name string) error {
	var errs []error
	fail := func(format string, args ...any) {
		errs = append(errs, fmt.Errorf("%s: %s", name, fmt.Sprintf(format, args...)))
	}

	checkSchemes := func(pins map[Number]Scheme) {
		for _, scheme := range pins {
			if !slices.Contains([]Scheme{Absolute, Relative, RelativeEnd, Instruction, TableIndex, None}, scheme) {
				fail("jumps: %q is not a scheme; use absolute, relative, relative-end, instruction, table-index or none", scheme)
			}
		}
	}

	if !slices.Contains([]Scheme{"", Absolute, Instruction, None}, j.Table) {
		fail("jumps.table cannot be %s; use absolute, instruction or none", j.Table)
	}

	for table, pins := range map[string]map[Number]Scheme{"opcodes": j.Opcodes, "before": j.Before} {
		checkSchemes(pins)
		for op := range pins {
			if op.N < 0 || op.N > 0xFFFF || op.N == 0x0B || op.N>>8 == 4 || op.N == 0x0C && table == "before" {
				fail("jumps.%s: 0x%02X cannot jump; name an opcode up to 0xFFFF, and put a call's arguments in jumps.calls", table, op.N)
			}
		}
	}

	for function, args := range j.Calls {
		checkSchemes(args)
		for arg := range args {
			if function.N < 0 || function.N > 0xFF || arg.N < 1 {
				fail("jumps.calls: 0x%02X.%d is no argument; functions go up to 0xFF, and arguments count from 1", function.N, arg.N)
			}
		}
	}
	return errors.Join(errs...)
}
