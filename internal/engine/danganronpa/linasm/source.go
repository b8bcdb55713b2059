package linasm

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/engine/structure"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// A sourceWriter writes an outline as structured source.
type sourceWriter struct {
	*outline
	aliases   map[variable]string
	arguments map[byte][]string
	// pinned holds the labels of blocks that the compiler would number otherwise.
	pinned map[int]bool
}

func newSourceWriter(w *writer) *sourceWriter {
	s := &sourceWriter{outline: newOutline(w), aliases: map[variable]string{}, arguments: map[byte][]string{}}
	for name, v := range namedVariables(w.Profile) {
		s.aliases[v] = min(name, cmp.Or(s.aliases[v], name))
	}
	return s
}

func writeSource(base *vnasm.Writer, model format.Script) error {
	w := newSourceWriter(newWriter(base, model.(*lin.Script)))
	w.pinLabels()

	w.declareInstructions()
	w.declareAliases()
	w.writeQuirks()
	w.Line("")
	w.writeBlocks(w.blocks)
	w.writeRest()
	return nil
}

// spelledOut lists the instructions that statements stand for. The compiler finds them by these names.
var spelledOut = []string{
	"show", "style", "wait_frame", "wait", "label", "go_to", "if_flags", "if_variables", "then",
	"set_flag", "set_variable", "choice", "on_character", "on_object",
}

func (w *sourceWriter) declareInstructions() {
	var used [256]bool
	for _, in := range w.code {
		used[in.Op] = true
	}
	for _, name := range spelledOut {
		w.Declare(name, w.ops[name])
		used[byte(w.ops[name])] = true
	}

	for op, isUsed := range used {
		if !isUsed {
			continue
		}

		name, shape := w.declared(byte(op))
		names := argumentNames(w.Profile, name)
		if len(names) == 0 {
			names = argumentNames(w.Profile, w.names[op]) // The profile may have renamed it.
		}
		if len(names) > 0 && len(shape) > 0 && shape != vnasm.AnyShape {
			names = names[:min(len(names), len(shape))]
			w.arguments[byte(op)] = names
			w.Line(".arguments", name+" = "+strings.Join(names, ", "))
		}
	}
}

func (w *sourceWriter) declareAliases() {
	used := map[string]variable{}
	for _, in := range w.code {
		for _, c := range w.clauses(in) {
			used[w.aliases[c.variable]] = c.variable
		}
	}

	delete(used, "")
	for _, name := range slices.Sorted(maps.Keys(used)) {
		w.Line(".alias", name+" = "+used[name].String())
	}
}

// pinLabels is the reverse of numberLabels.
func (w *sourceWriter) pinLabels() {
	order := w.blockLabels(nil, w.blocks)
	taken := map[int]bool{}
	for _, in := range w.code {
		if name := w.names[in.Op]; name == "label" || name == "go_to" {
			taken[int(binary.BigEndian.Uint16(in.Args))] = true
		}
	}
	for _, label := range order {
		taken[label] = false
	}

	w.pinned = map[int]bool{}
	next := firstLabel
	for _, label := range order {
		for taken[next] {
			next++
		}
		w.pinned[label], taken[label] = label != next, true
	}
}

// blockLabels appends the labels that blocks stand for, in the order of their jumps.
func (w *sourceWriter) blockLabels(order []int, blocks []structure.Block) []int {
	for _, block := range blocks {
		if block.Kind != structure.Single {
			order = append(order, w.label(block.From))
		}
		for _, arm := range block.Arms {
			if arm.Test == structure.NoTest {
				order = append(order, w.label(arm.To))
			}
			order = w.blockLabels(order, arm.Body)
		}
	}
	return order
}

// open writes a line that opens a block, with the number of a step's label if that must be kept.
func (w *sourceWriter) open(text string, at int) {
	text += " {"
	if label := w.label(at); w.pinned[label] {
		text += "  @" + vnasm.Decimal(label)
	}
	w.Instruction(text)
}

func (w *sourceWriter) writeBlocks(blocks []structure.Block) {
	for _, block := range blocks {
		switch block.Kind {
		case structure.If:
			w.writeIf("if", block)
		case structure.Group:
			w.writeGroup(block)
		default:
			w.writeStep(w.steps[block.From])
		}
	}
}

func (w *sourceWriter) writeArm(arm structure.Arm) {
	w.Depth++
	w.writeBlocks(arm.Body)
	w.Depth--
}

func (w *sourceWriter) writeIf(start string, block structure.Block) {
	w.open(start+" ("+w.test(w.first(block.From))+")", block.From)
	w.writeArm(block.Arms[0])

	if len(block.Arms) > 1 {
		// A line has room for one note, so an else that needs one has its own line.
		other := block.Arms[1]
		if len(other.Body) == 1 && other.Body[0].Kind == structure.If && !w.pinned[w.label(other.To)] {
			w.writeIf("} else if", other.Body[0])
			return
		}
		w.open("} else", other.To)
		w.writeArm(other)
	}
	w.Instruction("}")
}

func (w *sourceWriter) writeGroup(block structure.Block) {
	g, _ := w.groupAt(block.From + 1)
	w.open(g.keyword, block.From)

	w.Depth++
	for _, arm := range block.Arms {
		p, number := w.partOf(block, arm)
		w.Instruction(fmt.Sprintf("%s %d {", p.keyword, number))
		w.writeArm(arm)
		w.Instruction("}")
	}
	w.Depth--
	w.Instruction("}")
}

func (w *sourceWriter) writeStep(s step) {
	if s.call != "" {
		n, _ := w.shown(w.code[s.show])
		w.Instruction(s.call + "(" + strings.Join(w.stringValues(n, "slack: "), ", ") + ")")
		return
	}

	for _, in := range w.code[s.from:s.to] {
		name := w.names[in.Op]
		sets := name == "set_flag" || name == "set_variable"
		switch clauses := w.clauses(in); {
		case len(in.Args) == 0 || in.Op == lin.OpCount || slices.Contains(spelledOut, name) && !sets:
			w.writeInstruction(in)
		case sets && clauses[0].operator == assigns:
			w.Instruction(w.variable(clauses[0].variable) + " = " + vnasm.Decimal(clauses[0].value))
		default:
			w.Instruction(w.call(in))
		}
	}
}

// call spells an instruction with the names of its arguments.
func (w *sourceWriter) call(in lin.Instruction) string {
	name, shape := w.declared(in.Op)
	values := w.values(shape, in.Args)
	if w.names[in.Op] == "set_variable" {
		values[0] = w.variable(variable{id: uint16(in.Args[0])})
	}

	for i, argument := range w.arguments[in.Op] {
		if argument != unnamed {
			values[i] = argument + ": " + values[i]
		}
	}
	return name + "(" + strings.Join(values, ", ") + ")"
}

func (w *sourceWriter) variable(v variable) string {
	if alias, ok := w.aliases[v]; ok {
		return alias
	}
	return v.String()
}

// A clause compares or sets a variable.
type clause struct {
	joiner   byte // and, or, or 0 for the first
	variable variable
	operator byte
	value    int
}

// clauses takes apart an instruction that tests or sets variables, and returns nil for any other.
func (o *outline) clauses(in lin.Instruction) (list []clause) {
	word := binary.BigEndian.Uint16
	name, args := o.names[in.Op], in.Args
	switch name {
	case "set_flag":
		return []clause{{0, variable{true, word(args)}, assigns, int(args[2])}}
	case "set_variable":
		return []clause{{0, variable{id: uint16(args[0])}, args[1], int(word(args[2:]))}}
	case "if_flags", "if_variables":
	default:
		return nil
	}

	for args = append([]byte{0}, args...); len(args) > 0; {
		c := clause{args[0], variable{name == "if_flags", word(args[1:])}, args[3], int(args[4])}
		if c.variable.isFlag {
			args = args[5:]
		} else {
			c.value, args = int(word(args[4:])), args[6:]
		}
		list = append(list, c)
	}
	return list
}

// test spells a condition. It is a call for a test of another kind, and for one that
// has both "and" and "or", since nobody knows which of them the games take first.
func (w *sourceWriter) test(in lin.Instruction) string {
	clauses := w.clauses(in)
	joins := func(joiner byte) bool {
		return slices.ContainsFunc(clauses, func(c clause) bool { return c.joiner == joiner })
	}
	if len(clauses) == 0 || joins(and) && joins(or) {
		return w.call(in)
	}

	parts := make([]string, len(clauses))
	for i, c := range clauses {
		parts[i] = fmt.Sprintf("%s == %d", w.variable(c.variable), c.value)
		if c.operator != equals {
			parts[i] = fmt.Sprintf("compare(%s, %d, %d)", w.variable(c.variable), c.operator, c.value)
		}
	}

	if joins(or) {
		return strings.Join(parts, " || ")
	}
	return strings.Join(parts, " && ")
}
