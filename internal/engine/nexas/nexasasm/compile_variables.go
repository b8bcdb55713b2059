package nexasasm

import (
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// A declared is what the name of a variable or of an array stands for.
type declared struct{ first, size int32 }

// declareVariables reads a line such as int a, b[4], suffix: " : bank(1)".
func (b *scriptBuilder) declareVariables(s *vnasm.Source) {
	values, suffix := s.Values, b.usualSuffix(s.Keyword)
	if n := len(values); n > 0 && values[n-1].Label.IsWord("suffix") {
		values, suffix = values[:n-1], values[n-1].At
	}
	if len(values) == 0 || s.End != nil {
		b.Fail(s.Keyword, `this line must read like "%s a, b[4]"`, s.Keyword.Text)
	}

	for _, e := range values {
		switch {
		case e.Shape == vnasm.Assignment:
			b.Fail(e.At, "a declaration takes no value; give that on a line of its own")
			b.declareVariable(e.Args[0].At, 1, s.Keyword.IsWord("string"), suffix)
		case e.Shape == vnasm.Element:
			b.declareVariable(e.At, int32(b.Number(e.Args[0].At, 1, limits.Items)), s.Keyword.IsWord("string"), suffix)
		case e.Shape == vnasm.Leaf && e.Label.Kind == vnasm.None:
			b.declareVariable(e.At, 1, s.Keyword.IsWord("string"), suffix)
		default:
			b.Fail(e.At, `this line must read like "%s a, b[4]"`, s.Keyword.Text)
		}
	}
}

// usualSuffix returns, as a string at the given place, what the games' compiler adds to a name.
func (b *scriptBuilder) usualSuffix(at vnasm.Token) vnasm.Token {
	at.Kind, at.Text = vnasm.Quoted, ""
	if b.inFunction {
		at.Text = localSuffix
	}
	return at
}

func (b *scriptBuilder) declareParameters(parameters []*vnasm.Expr) {
	for _, e := range parameters {
		name, typed := e.At, e.Label.Kind != vnasm.None
		if typed {
			name = e.Label
		}

		if e.Shape != vnasm.Leaf || (typed && !e.At.IsWord("string") && !e.At.IsWord("int")) {
			b.Fail(e.At, `a parameter reads "a" for a number, and "a: string" for a string`)
		}
		b.declareVariable(name, 1, typed && e.At.IsWord("string"), b.usualSuffix(name))
	}
}

// declareVariable gives a name the unit's next variables, and those their debugging names.
func (b *scriptBuilder) declareVariable(name vnasm.Token, size int32, isString bool, suffix vnasm.Token) {
	names, first := &b.unit.IntNames, int32(0)
	if isString {
		names, first = &b.unit.StringNames, firstStringVariable
	}

	first += int32(len(*names))
	if !b.addVariable(name, declared{first, size}) {
		return
	}
	b.nameOf[first] = name.Text

	base := name
	base.Kind = vnasm.Quoted
	base.Text, _, _ = strings.Cut(name.Text, ".")
	rawBase, rawSuffix := b.Text(base), b.Text(suffix)
	for i := range size {
		if b.nameBytes > limits.Script {
			b.Fail(name, "the names of the variables pass the limit of %d MiB for a script", limits.Script>>20)
			return
		}

		raw := elementName(rawBase, i, rawSuffix)
		b.nameBytes += len(raw) + 1
		*names = append(*names, raw)
	}
}

func (b *scriptBuilder) addVariable(name vnasm.Token, variable declared) bool {
	if b.variables == nil {
		b.variables, b.nameOf = map[string]declared{}, map[int32]string{}
	}

	_, taken := b.variables[name.Text]
	switch {
	case name.Kind != vnasm.Word || name.Text[0] == '.' || isReserved(name.Text):
		b.Fail(name, "%s cannot be the name of a variable", name)
	case taken:
		b.Fail(name, "%s is declared already", name)
	default:
		b.variables[name.Text] = variable
		return true
	}
	return false
}

// alias reads a line such as .alias route = var12.
func (b *scriptBuilder) alias(s *vnasm.Statement) {
	if b.Takes(s, 2, 2) {
		variable, _ := b.lookUp(s.Args[1])
		b.addVariable(s.Args[0], variable)
	}
}

// lookUp returns the variable that a word names. It reports one that names none.
func (b *scriptBuilder) lookUp(name vnasm.Token) (declared, bool) {
	variable, known := b.variables[name.Text]
	if known && name.Kind == vnasm.Word {
		return variable, true
	}

	own := b.keyInProfile(name)
	if variable, known := b.variables[own.Text]; known && own.Kind == vnasm.Word {
		return variable, true
	}

	// Some code uses variables past those that have names. A new one must not land on them.
	n, numbered := variableOf(own)
	switch {
	case !numbered:
		b.Fail(name, `%s is not a variable; check its spelling, or declare it above with "int NAME" or "string NAME"`, name)
	case b.nameOf[n] != "":
		b.Fail(name, "%s is the variable that is declared as %q; use that name or, if it is new, declare another before it", name, b.nameOf[n])
	default:
		return declared{n, 1}, true
	}
	return declared{}, false
}

// keyInProfile returns the variable that the profile gives a name to, or else the name itself.
func (b *scriptBuilder) keyInProfile(name vnasm.Token) vnasm.Token {
	if b.Profile() == nil || len(b.Profile().Variables) == 0 || isReserved(name.Text) {
		return name
	}

	for _, key := range slices.Sorted(maps.Keys(b.Profile().Variables)) {
		word, usable := vnasm.WordFor(b.Profile().Variables[key])
		_, isDeclared := b.variables[key]
		if usable && word == name.Text && (isDeclared || (isReserved(key) && !b.inFunction)) {
			name.Text = key
			break
		}
	}
	return name
}

// target returns the variable that a statement changes or, if an index must be
// computed, its array. In a let, a number in brackets names the element itself.
func (b *scriptBuilder) target(e *vnasm.Expr, isLet bool) (variable int32, computed, known bool) {
	if e.Shape != vnasm.Leaf && e.Shape != vnasm.Element {
		b.Fail(e.At, "only a variable can be changed")
		return 0, false, false
	}

	named, known := b.lookUp(e.At)
	if e.Shape == vnasm.Element && isLet && named.size > 1 && e.Args[0].At.Kind == vnasm.Numeral {
		return named.first + int32(b.Number(e.Args[0].At, 0, int64(named.size-1))), false, known
	}
	return named.first, e.Shape == vnasm.Element, known
}

// integerTarget is target for a place that takes one integer variable.
func (b *scriptBuilder) integerTarget(e *vnasm.Expr, isLet bool) int32 {
	variable, computed, _ := b.target(e, isLet)
	if computed || isStringVariable(variable) {
		b.Fail(e.At, "a plain integer variable belongs here; change an element with += or -=")
	}
	return variable
}
