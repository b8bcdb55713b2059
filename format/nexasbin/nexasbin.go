// Package nexasbin reads and writes the scripts (.bin, .binu8) of the NeXAS
// engine from Baldr Sky on. For Baldr Force, see package forcebin.
//
// A script holds no byte offsets: code refers to strings by index and jumps by
// instruction number. So a string may take any length.
package nexasbin

import (
	"github.com/vnkit/vnkit/format"
)

// A Layout says which lists a script has.
type Layout string

// The layouts.
const (
	Standard Layout = "standard"
	Global   Layout = "global" // __global.bin: names, constants and code only
	Early    Layout = "early"  // no start-up code, string variables or functions
)

// A Script is a parsed file. It is a format.Script. Its strings hold the
// file's bytes, without the final NUL.
type Script struct {
	Layout Layout
	// Version is "VER-1.00" or the like in newer games, whose text is UTF-8,
	// and otherwise empty. VersionData follows it in the file.
	Version     string
	VersionData []int32
	// Sized is set for .binu8, where each string follows its length.
	Sized     bool
	Main      Unit
	Functions []Function
}

// A Unit is a body of code with its own strings.
type Unit struct {
	Startup, Code []Instruction
	// Constants are pooled: one may serve many instructions.
	Constants []string
	// IntNames and StringNames label the variables for debugging.
	IntNames, StringNames []string
	Banks                 []Bank
}

// A Function is a unit that code calls by its ID.
type Function struct {
	ID int32
	Unit
}

// An Instruction is one step of code. Opcodes above 0x2E differ between games.
type Instruction struct{ Op, Operand int32 }

// A Bank is a numbered entry point with up to 8 integer parameters.
type Bank struct {
	Number    int32
	Variables [8]int32 // -1 where unused
	Defaults  [8]int32
}

// Info names the layout.
func (s *Script) Info() format.Info {
	variant := string(s.Layout)
	if s.Version != "" {
		variant += ", " + s.Version
	}
	if s.Sized {
		variant += ", binu8"
	}
	return format.Info{Format: "nexasbin", Variant: variant}
}

// A list is one of a Unit's lists. Reading and writing share these tables.
type list int

const (
	startup list = iota
	code
	constants
	intNames
	stringNames
	banks
)

var lists = map[Layout][]list{
	Standard: {startup, code, constants, intNames, stringNames, banks},
	Global:   {intNames, stringNames, constants, code},
	Early:    {code, constants, intNames, banks},
}

// field returns a pointer to the list.
func (u *Unit) field(l list) any {
	return [...]any{&u.Startup, &u.Code, &u.Constants, &u.IntNames, &u.StringNames, &u.Banks}[l]
}
