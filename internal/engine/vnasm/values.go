package vnasm

import (
	"math"
	"strconv"
	"strings"
)

// Takes checks the number of a statement's values, and reports whether it is right.
func (s *scanner) Takes(st *Statement, least, most int) bool {
	switch n := len(st.Args); {
	case n > most:
		s.Fail(st.Args[most], "one value too many: %s takes %d", st.Head, most)
	case n < least:
		s.Fail(st.Head, "a value is missing: %s takes %d, and has %d", st.Head, least, n)
	default:
		return true
	}
	return false
}

// Number reads a decimal or hexadecimal number. A leading zero is not octal.
func (s *scanner) Number(t Token, least, most int64) int64 {
	digits, base := t.Text, 10
	sign, hexDigits, _ := strings.Cut(strings.ToLower(t.Text), "0x")
	if (sign == "" || sign == "-") && hexDigits != "" && hexDigits[0] != '-' {
		digits, base = sign+hexDigits, 16
	}

	n, err := strconv.ParseInt(digits, base, 64)
	if (t.Kind != Numeral && t.Kind != Mark) || err != nil || n < least || n > most {
		s.Fail(t, "%s is not a number from %d to %d", t, least, most)
		return max(least, 0)
	}
	return n
}

// Int32 reads 32 bits, written as a signed or as an unsigned number.
func (s *scanner) Int32(t Token) int32 { return int32(s.Number(t, math.MinInt32, math.MaxUint32)) }

// Labels holds the instruction that each label of a body of code stands before.
type Labels map[string]int

// Define puts a label before an instruction. It does nothing for the zero Token.
func (s *scanner) Define(in Labels, label Token, at int) {
	if label.Kind == None {
		return
	}
	if _, taken := in[label.Text]; taken {
		s.Fail(label, "the label %s is defined twice", label)
	}
	in[label.Text] = at
}

// Resolve returns the instruction that a label stands before.
func (s *scanner) Resolve(in Labels, label Token) int {
	at, ok := in[label.Text]
	if !ok {
		s.Fail(label, "%s is neither a label of this code nor a known name", label)
	}
	return at
}
