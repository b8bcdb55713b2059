package nexasasm

import (
	"slices"
	"strings"
	"unicode"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// A declaration is a variable or an array that has debugging names.
type declaration struct {
	first, size int32
	// name is empty if the debugging name does not start with a word.
	name string
	// base and suffix make up the debugging name, as it stands between quotes.
	base, suffix string
}

// longestName bounds the bytes of a name, which each use of its variable repeats.
const longestName = 100

// variableNames spells the variables of one unit.
type variableNames struct {
	// ints and strings hold the declarations that are still to be written.
	ints, strings []*declaration
	suffix        string // the one that a declaration need not give
	of            map[int32]*declaration
	taken         map[string]int

	inProfile  map[string]string
	isFunction bool
	aliases    map[string]string // of the variables in use
	aliased    []string          // the keys of aliases, in order of use
}

func nameVariables(w *unitWriter, isFunction bool) *variableNames {
	v := &variableNames{
		of: map[int32]*declaration{}, taken: map[string]int{}, aliases: map[string]string{},
		inProfile: w.Profile.Variables, isFunction: isFunction,
	}
	if isFunction {
		v.suffix = localSuffix
	}

	v.ints = v.read(w, w.IntNames, 0)
	v.strings = v.read(w, w.StringNames, firstStringVariable)
	return v
}

// read takes debugging names such as "a : bank(1)" and "a[1] : bank(1)" apart.
func (v *variableNames) read(w *unitWriter, names []string, first int32) (all []*declaration) {
	var last *declaration
	for i, raw := range names {
		quoted := w.Quote(raw)
		text := quoted[1 : len(quoted)-1]
		if last != nil && last.name != "" && text == elementName(last.base, last.size, last.suffix) {
			last.size++
		} else {
			suffix := strings.TrimLeftFunc(text, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
			last = &declaration{first: first + int32(i), size: 1, base: text[:len(text)-len(suffix)], suffix: suffix}
			if last.base != "" && last.base[0] > '9' && len(last.base) <= longestName {
				last.name = v.unique(last.base)
			}
			all = append(all, last)
		}

		if last.name != "" {
			v.of[first+int32(i)] = last
		}
	}
	return all
}

// elementName returns the debugging name of an array's element.
func elementName(base string, index int32, suffix string) string {
	if index == 0 {
		return base + suffix
	}
	return base + "[" + vnasm.Decimal(index) + "]" + suffix
}

// unique numbers a name that is taken, as in i.2. The number is no part of a debugging name.
func (v *variableNames) unique(name string) string {
	v.taken[name]++
	if v.taken[name] == 1 && !isReserved(name) {
		return name
	}
	return name + "." + vnasm.Decimal(v.taken[name])
}

func isReserved(name string) bool {
	_, numbered := variableOf(vnasm.Token{Kind: vnasm.Word, Text: name})
	return numbered || slices.Contains(keywords, name)
}

// spell returns the name of a variable. An element of an array, other than the first,
// goes by its number, since a[1] is other code: it adds 1 as the game runs.
func (v *variableNames) spell(n int32) string {
	d := v.of[n]
	switch {
	case d != nil && d.first == n:
		return v.alias(d.name, d.base)
	case d != nil || v.isFunction:
		return variable(n)
	}
	return v.alias(variable(n), variable(n))
}

// spellInLet is spell for the target of a let, where a[1] does name one variable.
func (v *variableNames) spellInLet(n int32) string {
	if d := v.of[n]; d != nil && d.size > 1 {
		return v.spell(d.first) + "[" + vnasm.Decimal(n-d.first) + "]"
	}
	return v.spell(n)
}

// alias returns the name that the profile gives a variable, or else its own.
func (v *variableNames) alias(own, key string) string {
	if v.inProfile[key] == "" {
		return own
	}
	name, usable := vnasm.WordFor(v.inProfile[key])
	if !usable {
		return own
	}

	if v.aliases[own] == "" {
		v.aliases[own] = v.unique(name)
		v.aliased = append(v.aliased, own)
	}
	return v.aliases[own]
}

func (v *variableNames) declareAliases(write func(head string, values ...string)) {
	for _, own := range v.aliased {
		write(".alias", v.aliases[own]+" = "+own)
	}
}

func (v *variableNames) declare(write func(head string, values ...string)) {
	v.declareAll("int", ".var_name", v.ints, write)
	v.declareAll("string", ".str_name", v.strings, write)
}

func (v *variableNames) declareAll(keyword, directive string, rest []*declaration, write func(head string, values ...string)) {
	for len(rest) > 0 {
		first := rest[0]
		if first.name == "" {
			write(directive, `"`+first.base+first.suffix+`"  # `+variable(first.first))
			rest = rest[1:]
			continue
		}

		var values []string
		for len(rest) > 0 && rest[0].name != "" && rest[0].suffix == first.suffix && len(values) < vnasm.ValuesInLine {
			values = append(values, rest[0].String())
			rest = rest[1:]
		}
		if first.suffix != v.suffix {
			values = append(values, `suffix: "`+first.suffix+`"`)
		}
		write(keyword, values...)
	}
}

func (d *declaration) String() string {
	if d.size == 1 {
		return d.name
	}
	return d.name + "[" + vnasm.Decimal(d.size) + "]"
}

// mostParameters keeps a function's first line short. Further ones are declared below it.
const mostParameters = 100

// takeParameters returns a function's parameters, which then need no declaration. They
// are its first variables. The file does not say how many, so this goes by the types
// that a call passes or, if signature is nil, by the code.
func (v *variableNames) takeParameters(signature []valueType, code []nexasbin.Instruction) (parameters []string) {
	if signature == nil {
		signature = guessSignature(v, code)
	}

	for _, passed := range signature[:min(len(signature), mostParameters)] {
		from, kind := &v.ints, ""
		if passed == aString {
			from, kind = &v.strings, ": "+asString
		}
		if len(*from) == 0 || (*from)[0].name == "" || (*from)[0].size > 1 || (*from)[0].suffix != v.suffix {
			break
		}

		parameters = append(parameters, (*from)[0].name+kind)
		*from = (*from)[1:]
	}
	return parameters
}

// guessSignature takes all variables up to the last that is read before it is set.
func guessSignature(v *variableNames, code []nexasbin.Instruction) []valueType {
	set := map[int32]bool{}
	ints, strings := 0, 0
	for at, in := range code {
		switch {
		case in.Op == flow.OpStore:
			set[in.Operand] = true
		case in.Op != flow.OpVal || set[in.Operand] || v.of[in.Operand] == nil:
		case isStringVariable(in.Operand):
			strings = max(strings, int(in.Operand-firstStringVariable)+1)
		case at+1 < len(code) && code[at+1] == loadVariable:
			ints = max(ints, int(in.Operand)+1)
		}
	}
	return append(slices.Repeat([]valueType{aNumber}, ints), slices.Repeat([]valueType{aString}, strings)...)
}

// signaturesIn returns, by the id of each script function, the types that a call passes to it.
func signaturesIn(s *nexasbin.Script) map[int32][]valueType {
	signatures := map[int32][]valueType{}
	for unit := flow.Main; unit < len(s.Functions); unit++ {
		pending := []valueType{}
		for _, in := range flow.UnitOf(s, unit).Code {
			switch {
			case in == passString:
				pending = append(pending, aString)
			case in.Op == flow.OpArg:
				pending = append(pending, aNumber)
			case in.Op == flow.OpCall:
				id, count := flow.SplitCall(in.Operand)
				first := max(len(pending)-count, 0)
				if id&flow.ScriptFunction != 0 {
					signatures[id&^flow.ScriptFunction] = slices.Clone(pending[first:])
				}
				pending = pending[:first]
			}
		}
	}
	return signatures
}
