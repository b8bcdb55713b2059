package relocate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/internal/engine"
)

// CheckPins rejects the pins that could never apply.
func CheckPins(j engine.Jumps) error {
	var errs []error
	fail := func(format string, args ...any) {
		errs = append(errs, fmt.Errorf(format, args...))
	}

	checkSchemes := func(pins map[engine.Number]engine.Scheme) {
		for _, scheme := range pins {
			if !slices.Contains([]engine.Scheme{engine.Absolute, engine.Relative, engine.RelativeEnd, engine.Instruction, engine.TableIndex, engine.None}, scheme) {
				fail("jumps: %q is not a scheme; use absolute, relative, relative-end, instruction, table-index or none", scheme)
			}
		}
	}

	if !slices.Contains([]engine.Scheme{"", engine.Absolute, engine.Instruction, engine.None}, j.Table) {
		fail("jumps.table cannot be %s; use absolute, instruction or none", j.Table)
	}

	for table, pins := range map[string]map[engine.Number]engine.Scheme{"opcodes": j.Opcodes, "before": j.Before} {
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
