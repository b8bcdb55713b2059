package nexasasm

import (
	"maps"
	"strings"

	"github.com/vnkit/vnkit/format/nexasbin"
)

// This file holds what the writer and the compiler of structured source agree on. The
// games' compiler wrote each statement in one way, and both keep to it:
//
//	x = a            a, store x, val x
//	let x = a        a, store x, val x, load; the clauses of a for end like this too
//	x[i] = a         a, push, x + i, pop 1, store -1
//	++x              inc x, val x
//	x++              val x, load, push, inc x, val x, pop 0
//	if (a) b else c  a, jump_zero to c, b, jump to the end, c; the jump is there without an else too
//	while (a) b      a, jump_zero to the end, b, jump to a
//	switch (a)       a, push, pop 1; val, eq and jump_nonzero for each case; jump to the default
//
// Scripts that fans have compiled also have variants, which a line's note records: an
// assignment or a ++x that ends at the change, and a test by is_zero and jump_nonzero.

var keywords = strings.Fields("if else while for switch case default break continue return let eval int string function")

// The conversions are written as calls.
const (
	asString = "string" // says that a call returns a string, and has no code
	toString = "to_string"
)

// localSuffix ends the debugging name of a function's variable.
const localSuffix = " @関数内ローカル変数"

// The opcodes that all the games number alike.
const (
	opNot      = 0x14
	opEqual    = 0x19
	opNotEqual = 0x1A
	opEnd      = 0x1C
	opMark     = 0x1D
	opInc      = 0x22
	opDec      = 0x23
	opIsZero   = 0x2B
	opLine     = 0x2C
)

// computedTarget is the operand of an assignment whose variable a register names.
const computedTarget = -1

var (
	popResult = nexasbin.Instruction{Op: popLeft.Op}
	isEqual   = nexasbin.Instruction{Op: opEqual}
	endBank   = nexasbin.Instruction{Op: opEnd}
)

var (
	infixSigns = func() map[int32]string {
		all := map[int32]string{
			0x0F: "||", 0x10: "&&", 0x15: ">=", 0x16: "<=", 0x17: ">", 0x18: "<",
			opEqual: "==", opNotEqual: "!=", 0x2D: ">>", 0x2E: "<<",
		}
		maps.Copy(all, signs)
		return all
	}()
	prefixSigns = map[int32]string{opIsZero: "!", opNot: "~"}
	stepSigns   = map[int32]string{opInc: "++", opDec: "--"}
)

// These opcodes differ from game to game, so they go by name.
var (
	jumpNames       = []string{"jump", "jump_zero", "jump_nonzero"}
	assignmentSigns = map[string]string{
		"add_to": "+=", "sub_from": "-=", "mul_by": "*=", "div_by": "/=", "mod_by": "%=", "or_with": "|=",
		"and_with": "&=", "xor_with": "^=", "shr_by": ">>=", "shl_by": "<<=", "ushr_by": ">>>=",
	}
)

// unsignedShift is the one operator that goes by name.
const unsignedShift, unsignedShiftSign = "ushr", ">>>"

// stringReturn gives the operand of a return of a string, which goes with the opcode.
func stringReturn(op int32) int32 {
	const divexReturn = 0x3E
	if op == divexReturn {
		return 2
	}
	return 1
}

// infixType returns what an operator gives, or nothing if it cannot take the values,
// and the operand of its instruction.
func infixType(op int32, left, right valueType) (gives valueType, operand int32) {
	if op != opEqual && op != opNotEqual {
		gives = combine(op, left, right)
		return gives, gives.operand()
	}

	compared := combine(opAdd, left, right)
	if compared == nothing {
		return nothing, 0
	}
	return aNumber, compared.operand()
}

// canAssign reports whether a variable takes a value by way of the given sign.
func canAssign(variable int32, sign string, value valueType) bool {
	if isStringVariable(variable) {
		return (value == aString || value == either) && (sign == "=" || sign == "+=")
	}
	return value == aNumber || value == either
}

// isVariable reports whether an operand names a variable that source can spell.
func isVariable(n int32) bool { return uint32(n) < mostVariables || isStringVariable(n) }

func inverse[K, V comparable](m map[K]V) map[V]K {
	back := make(map[V]K, len(m))
	for key, value := range m {
		back[value] = key
	}
	return back
}
