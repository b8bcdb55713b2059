package listing_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// This file makes random programs. Each part has its source, and a function that does
// what the source says. None of it uses the parser or the compiler.

// A world is what a run of a program changes.
type world struct {
	Numbers [programVariables]int32
	Text    string
	Calls   []string
}

// A program's variables are a, b, c, the four of table, and the counters of its loops.
const (
	programTable     = 3
	programCounters  = 7
	programDepth     = 4
	programVariables = programCounters + programDepth
)

// call stands for the engine. Its result depends on all calls so far, so that order matters.
func (w *world) call(args ...any) int32 {
	w.Calls = append(w.Calls, fmt.Sprintln(args...))
	return int32(len(w.Calls) % 5)
}

func truth(holds bool) int32 {
	if holds {
		return 1
	}
	return 0
}

// An operator has its level as in C, and its opcodes in Baldr Sky DiveX.
type operator struct {
	sign             string
	level            int
	op, assignmentOp int32
	apply            func(a, b int32) int32
}

var operators = []operator{
	{"||", 1, 0x0F, 0, func(a, b int32) int32 { return truth(a != 0 || b != 0) }},
	{"&&", 2, 0x10, 0, func(a, b int32) int32 { return truth(a != 0 && b != 0) }},
	{"|", 3, 0x11, 0x34, func(a, b int32) int32 { return a | b }},
	{"^", 4, 0x13, 0x36, func(a, b int32) int32 { return a ^ b }},
	{"&", 5, 0x12, 0x35, func(a, b int32) int32 { return a & b }},
	{"==", 6, 0x19, 0, func(a, b int32) int32 { return truth(a == b) }},
	{"!=", 6, 0x1A, 0, func(a, b int32) int32 { return truth(a != b) }},
	{">=", 7, 0x15, 0, func(a, b int32) int32 { return truth(a >= b) }},
	{"<=", 7, 0x16, 0, func(a, b int32) int32 { return truth(a <= b) }},
	{">", 7, 0x17, 0, func(a, b int32) int32 { return truth(a > b) }},
	{"<", 7, 0x18, 0, func(a, b int32) int32 { return truth(a < b) }},
	{">>", 8, 0x2D, 0x37, func(a, b int32) int32 { return a >> (b & 31) }},
	{"<<", 8, 0x2E, 0x38, func(a, b int32) int32 { return a << (b & 31) }},
	{"+", 9, 0x09, 0x2F, func(a, b int32) int32 { return a + b }},
	{"-", 9, 0x0A, 0x30, func(a, b int32) int32 { return a - b }},
	{"*", 10, 0x0B, 0x31, func(a, b int32) int32 { return a * b }},
	{"/", 10, 0x0C, 0x32, func(a, b int32) int32 { return a / (b + truth(b == 0)) }},
	{"%", 10, 0x0D, 0x33, func(a, b int32) int32 { return a % (b + truth(b == 0)) }},
}

const termLevel = 11

type expression struct {
	text  string
	level int
	value func(w *world) int32
}

// atLevel has brackets only where C needs them.
func (e expression) atLevel(level int) string {
	if e.level < level {
		return "(" + e.text + ")"
	}
	return e.text
}

// An outcome says how a statement ended.
type outcome int

const (
	wentOn outcome = iota
	broke
	continued
	returned
)

type statement struct {
	text string
	run  func(w *world) outcome
}

func simple(text string, do func(w *world)) statement {
	return statement{text + "\n", func(w *world) outcome { do(w); return wentOn }}
}

func (s statement) source() string {
	return ".marks 0\nint a, b, c, table[4], i0, i1, i2, i3\nstring s\nstart 1 {\n" + s.text + "}\n"
}

// A generator knows where in a program it is.
type generator struct {
	*rand.Rand
	depth            int
	inLoop, inSwitch bool
}

func randomProgram(seed uint64) statement {
	return generator{Rand: rand.New(rand.NewPCG(seed, 17))}.block(8)
}

func (g generator) expression(depth int) expression {
	n := g.Int32N(3)
	if depth == 0 && g.IntN(2) == 0 {
		return expression{string('a' + n), termLevel, func(w *world) int32 { return w.Numbers[n] }}
	}
	if depth == 0 {
		n = g.Int32N(7) - 2
		return expression{fmt.Sprint(n), termLevel, func(*world) int32 { return n }}
	}

	x := g.expression(g.IntN(depth))
	switch g.IntN(8) {
	case 0:
		sign := []string{"- ", "!", "~"}[n]
		return expression{sign + x.atLevel(termLevel), termLevel, func(w *world) int32 {
			v := x.value(w)
			return []int32{-v, truth(v == 0), ^v}[n]
		}}
	case 1:
		return expression{"fn01(" + x.text + ")", termLevel, func(w *world) int32 { return w.call(x.value(w)) }}
	case 2:
		return expression{"table[(" + x.text + ") & 3]", termLevel, func(w *world) int32 {
			index := x.value(w) & 3
			return w.Numbers[programTable+index]
		}}
	}

	o, y := operators[g.IntN(len(operators))], g.expression(g.IntN(depth))
	text := x.atLevel(o.level) + " " + o.sign + " " + y.atLevel(o.level+1)
	return expression{text, o.level, func(w *world) int32 { return o.apply(x.value(w), y.value(w)) }}
}

func (g generator) block(most int) statement {
	var parts []statement
	var text strings.Builder
	for range g.IntN(most + 1) {
		part := g.statement()
		parts = append(parts, part)
		text.WriteString(part.text)
	}

	return statement{text.String(), func(w *world) outcome {
		for _, part := range parts {
			if end := part.run(w); end != wentOn {
				return end
			}
		}
		return wentOn
	}}
}

func (g generator) statement() statement {
	ends := func(text string, end outcome) statement {
		return statement{text + "\n", func(*world) outcome { return end }}
	}

	nests := g.depth < programDepth
	g.depth++
	switch kind := g.IntN(40); {
	case kind < 7 && nests:
		return g.condition()
	case kind < 12 && nests:
		return g.loop()
	case kind < 15 && nests:
		return g.cases()
	case kind == 16 && (g.inLoop || g.inSwitch):
		return ends("break", broke)
	case kind == 17 && g.inLoop:
		return ends("continue", continued)
	case kind == 18 && g.depth > 2:
		return ends("return 0", returned)
	}
	return g.action()
}

func (g generator) action() statement {
	n, x := g.Int32N(3), g.expression(3)
	name := string('a' + n)
	switch o := operators[g.IntN(len(operators))]; g.IntN(8) {
	case 0:
		return simple([]string{"", "let "}[g.IntN(2)]+name+" = "+x.text, func(w *world) { w.Numbers[n] = x.value(w) })
	case 1:
		return simple([]string{name + "++", "++" + name}[g.IntN(2)], func(w *world) { w.Numbers[n]++ })
	case 2:
		return simple([]string{name + "--", "--" + name}[g.IntN(2)], func(w *world) { w.Numbers[n]-- })
	case 3:
		return simple("table["+name+" & 3] = "+x.text, func(w *world) { w.Numbers[programTable+w.Numbers[n]&3] = x.value(w) })
	case 4:
		return simple(`s += "`+name+`"`, func(w *world) { w.Text += name })
	case 5, 6:
		if o.assignmentOp != 0 {
			return simple(name+" "+o.sign+"= "+x.text, func(w *world) { w.Numbers[n] = o.apply(w.Numbers[n], x.value(w)) })
		}
	}
	return simple("fn01("+x.text+`, "`+name+`" + s, s == "a")`, func(w *world) { w.call(x.value(w), name+w.Text, truth(w.Text == "a")) })
}

func (g generator) condition() statement {
	test, then := g.expression(2), g.block(3)
	text, otherwise := "if ("+test.text+") {\n"+then.text+"}\n", statement{run: func(*world) outcome { return wentOn }}
	switch g.IntN(3) {
	case 0:
		otherwise = g.block(3)
		text = strings.TrimSuffix(text, "\n") + " else {\n" + otherwise.text + "}\n"
	case 1:
		otherwise = g.condition()
		text = strings.TrimSuffix(text, "\n") + " else " + otherwise.text
	}

	return statement{text, func(w *world) outcome {
		if test.value(w) != 0 {
			return then.run(w)
		}
		return otherwise.run(w)
	}}
}

func (g generator) loop() statement {
	g.inLoop = true
	counter, rounds, body := programCounters+g.depth-1, g.Int32N(4), g.block(4)
	isFor := g.IntN(2) == 0
	form := "i%[1]d = 0\nwhile (i%[1]d < %[2]d) {\ni%[1]d++\n%[3]s}\n"
	if isFor {
		form = "for (i%[1]d = 0; i%[1]d < %[2]d; " + []string{"i%[1]d++", "++i%[1]d", "i%[1]d += 1"}[g.IntN(3)] + ") {\n%[3]s}\n"
	}

	return statement{fmt.Sprintf(form, g.depth-1, rounds, body.text), func(w *world) outcome {
		for w.Numbers[counter] = 0; w.Numbers[counter] < rounds; w.Numbers[counter] += truth(isFor) {
			w.Numbers[counter] += truth(!isFor)
			switch body.run(w) {
			case broke:
				return wentOn
			case returned:
				return returned
			}
		}
		return wentOn
	}}
}

func (g generator) cases() statement {
	g.inSwitch = true
	subject, values := g.expression(1), g.Perm(4)[:1+g.IntN(4)]
	text, fallback := "switch ("+subject.text+") {\n", g.IntN(6)

	var arms []statement
	for i, value := range values {
		arm, label, last := g.block(2), fmt.Sprintf("case %d:\n", value-1), ""
		if i == fallback {
			label += "default:\n"
		}
		if g.IntN(4) > 0 {
			last = "break\n"
		}
		arms, text = append(arms, statement{last, arm.run}), text+label+arm.text+last
	}

	return statement{text + "}\n", func(w *world) outcome {
		first, chosen := min(fallback, len(arms)), subject.value(w)
		for i, value := range values {
			if int32(value-1) == chosen {
				first = i
			}
		}

		for _, arm := range arms[first:] {
			end := arm.run(w)
			if end == continued || end == returned {
				return end
			}
			if end == broke || arm.text != "" {
				break
			}
		}
		return wentOn
	}}
}
