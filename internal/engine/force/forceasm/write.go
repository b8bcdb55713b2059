package forceasm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/force/relocate"
	"github.com/vnkit/vnkit/internal/engine/structure"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// plainSize is the size of an instruction with no string.
var plainSize = forcebin.PushInt(0).Size()

var endCall = forcebin.Instruction{Op: forcebin.OpEndCall, Operand: -1}

// A site is a place that holds a number. The site of an instruction is its
// index, and that of table entry i is tableSite-i.
const tableSite = -1

type writer struct {
	*vnasm.Writer
	*forcebin.Script
	// numbered is set where jumps are unknown. Lines then carry their place.
	numbered   bool
	labels     []int32
	references map[int]relocate.Reference // by site
}

func write(base *vnasm.Writer, model format.Script) error { return writeScript(base, model, false) }

func writeScript(base *vnasm.Writer, model format.Script, structured bool) error {
	s := model.(*forcebin.Script)
	rules := relocate.Pinned(base.Profile)
	w := &writer{
		Writer:     base,
		Script:     s,
		numbered:   rules.Empty() || relocate.Movable(s) != nil,
		labels:     make([]int32, len(s.Code)+1),
		references: map[int]relocate.Reference{},
	}

	if w.numbered {
		w.Line(`.jumps unknown  # no code may move; see "vnkit asm --help"`)
	} else if err := w.findLabels(rules); err != nil {
		return err
	}

	var blocks []structure.Block
	if structured {
		w.sayWhatIsKnown()
		blocks = w.findBlocks()
	}

	var table []string
	for i, value := range s.Table {
		table = append(table, w.value(tableSite-i, value))
	}
	for values := range slices.Chunk(table, vnasm.ValuesInLine) {
		w.Line(".table", values...)
	}

	w.Line("")
	w.writeBlocks(0, len(s.Code), blocks)
	w.Label(w.labels[len(s.Code)])

	w.Hex(".tail", s.Extra)
	if w.numbered {
		w.writeOriginal()
	}
	return nil
}

func (w *writer) findLabels(rules relocate.Rules) error {
	references, err := rules.References(w.Script)
	for _, r := range references {
		w.labels[r.Target] = 1
		w.references[siteOf(r)] = r
	}
	vnasm.NumberLabels(w.labels)
	w.Line(".jumps labels")
	return err
}

// value spells the number at a site, as a label if it is a jump.
func (w *writer) value(site int, n int32) string {
	if r, ok := w.references[site]; ok {
		return vnasm.LabelName(w.labels[r.Target]) + "." + string(r.Scheme)
	}
	return vnasm.Decimal(n)
}

func (w *writer) isPush(at int) bool {
	return at < len(w.Code) && relocate.IsPush(w.Code[at])
}

// pushed spells the value of a push.
func (w *writer) pushed(at int) string {
	in := w.Code[at]
	if in.Op == forcebin.OpPushInt {
		return w.value(at, in.Operand)
	}

	// Where no .sizes keep the room of a string, a pin does.
	text := strings.TrimRight(in.Data, "\x00")
	if !w.numbered && (len(in.Data) > len(text)+1 || len(text) > relocate.MaxString) {
		return w.Quote(text) + "@" + vnasm.Decimal(len(in.Data))
	}
	return w.Quote(text)
}

// begin writes what stands before the statement that starts at an instruction.
func (w *writer) begin(at int) {
	w.Label(w.labels[at])
	if w.numbered {
		w.Write(fmt.Sprintf("@%-4d", at))
	}
}

func (w *writer) writeStatements(from, to int) {
	for from < to {
		from = w.writeStatement(from, to)
	}
}

// writeStatement writes the pushes from an instruction on, and what takes them before limit.
func (w *writer) writeStatement(at, limit int) (next int) {
	end := at
	for end < limit && w.isPush(end) && (end == at || w.labels[end] == 0) {
		end++
	}

	if end < limit && (end == at || w.labels[end] == 0) {
		in := w.Code[end]
		if _, ok := in.Function(); ok && 0 <= in.Operand && int(in.Operand) <= end-at {
			w.writePlain(at, end-int(in.Operand))
			return w.writeCall(end, limit)
		}
	}

	end = max(end, at+1)
	w.writePlain(at, end)
	return end
}

func (w *writer) writeCall(at, limit int) (next int) {
	function, _ := w.Code[at].Function()
	args := make([]string, w.Code[at].Operand)
	for k := range args {
		args[k] = w.pushed(at - 1 - k)
	}

	// The colour of a line of dialogue says who speaks it.
	if len(args) > 1 && w.Profile.Call(int32(function)).Args.At(0) == engine.RoleDialogue {
		if colour := w.Code[at-2].Operand; args[1] == vnasm.Decimal(colour) {
			args[1] = w.Name(vnasm.Speakers, colour)
		}
	}

	suffix, next := " open", at+1
	if next < limit && w.Code[next] == endCall && w.labels[next] == 0 {
		suffix, next = "", next+1
	}

	w.begin(at - len(args))
	w.Instruction(w.Name(vnasm.Calls, int32(function)) + "(" + strings.Join(args, ", ") + ")" + suffix)
	return next
}

func (w *writer) writePlain(from, to int) {
	for at := from; at < to; at++ {
		w.begin(at)
		in := w.Code[at]
		switch function, isCall := in.Function(); {
		case in.Raw:
			w.Instruction(".bytes", fmt.Sprintf(`"% X"`, in.Data))
		case isCall:
			w.Instruction("call", w.Name(vnasm.Calls, int32(function)), vnasm.Decimal(in.Operand))
		case w.isPush(at):
			w.Instruction("push", w.pushed(at))
		default:
			w.Instruction(w.Name(vnasm.Opcodes, int32(in.Op)), w.value(at, in.Operand))
		}
	}
}

// writeOriginal writes what the builder needs to tell whether code has moved.
func (w *writer) writeOriginal() {
	w.Line("\n# Where the code lay: its instructions, and the bytes of those with strings. Do not edit.")
	w.Line(".original", vnasm.Decimal(len(w.Code)))
	var sizes []string
	for at, in := range w.Code {
		if in.Size() != plainSize {
			sizes = append(sizes, vnasm.Decimal(at)+"="+vnasm.Decimal(in.Size()))
		}
	}
	for values := range slices.Chunk(sizes, vnasm.ValuesInLine) {
		w.Line(".sizes", values...)
	}
}
