package forceasm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/engine/force/relocate"
	"github.com/vnkit/vnkit/internal/engine/structure"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// A block says only which place an instruction names. Nobody knows when the game goes
// there, so there is no if and no while.
const (
	over = "over" // The instruction stands before the block, and names its end.
	back = "back" // It stands after the block, and names its start.
)

func writeSource(base *vnasm.Writer, model format.Script) error {
	return writeScript(base, model, true)
}

// sayWhatIsKnown explains the blocks, or why there are none.
func (w *writer) sayWhatIsKnown() {
	switch {
	case !w.numbered:
		w.Line("# A block shows which place an instruction names. When the game goes there is not known.")
	case relocate.Movable(w.Script) != nil:
		w.Line("# There are no blocks, since this script does not decode or has bytes after its code, so its jumps are not known.")
	default:
		w.Line("# There are no blocks, since this game's jumps are not known. An analysis of its scripts gives a profile that pins them.")
	}
}

// findBlocks takes each instruction for a step, and keeps only the labels that no block stands for.
func (w *writer) findBlocks() []structure.Block {
	steps := make([]structure.Step, len(w.Code))
	backJumps := map[int][]int{} // by their target, in order
	for at, in := range w.Code {
		r, refers := w.references[at]
		if _, isCall := in.Function(); !refers || isCall || w.isPush(at) {
			continue
		}

		steps[at] = structure.Step{Flow: structure.Branch, Target: r.Target}
		if r.Target <= at {
			backJumps[r.Target] = append(backJumps[r.Target], at)
		}
	}

	loop := func(_ *structure.Graph, at, end int) (structure.Block, bool) {
		within, _ := slices.BinarySearch(backJumps[at], end)
		if within == 0 {
			return structure.Block{}, false
		}
		last := backJumps[at][within-1]
		return structure.Block{Kind: structure.Group, From: at, To: last + 1, Arms: []structure.Arm{{Test: last, From: at, To: last}}}, true
	}

	tree := structure.Build(steps, loop, structure.Skip)
	w.labels = tree.Labels
	for site, r := range w.references {
		if site <= tableSite || steps[site].Flow == structure.Onward {
			w.labels[r.Target] = 1
		}
	}
	vnasm.NumberLabels(w.labels)
	return tree.Blocks
}

// writeBlocks writes the instructions from one up to another, among which the blocks lie.
func (w *writer) writeBlocks(from, to int, blocks []structure.Block) {
	for _, block := range blocks {
		if block.Kind != structure.Single {
			w.writeStatements(from, block.From)
			w.writeBlock(block)
			from = block.To
		}
	}
	w.writeStatements(from, to)
}

func (w *writer) writeBlock(block structure.Block) {
	arm, keyword := block.Arms[0], back
	if arm.Test < arm.From {
		keyword = over
		w.begin(arm.Test)
	}

	// In structured source, a hyphen would be a minus.
	scheme := strings.ReplaceAll(string(w.references[arm.Test].Scheme), "-", "_")
	w.Instruction(fmt.Sprintf("%s %s, %s {", keyword, w.Name(vnasm.Opcodes, int32(w.Code[arm.Test].Op)), scheme))

	w.Depth++
	w.writeBlocks(arm.From, arm.To, arm.Body)
	w.Depth--
	if keyword == back {
		w.begin(arm.Test)
	}
	w.Instruction("}")
}

// block compiles a statement of structured source.
func (b *builder) block(s *vnasm.Statement) {
	source := s.Source
	isWord := func(e *vnasm.Expr) bool { return e.Shape == vnasm.Leaf && e.At.Kind == vnasm.Word }
	sound := len(source.Values) == 2 && (source.Keyword.IsWord(over) || source.Keyword.IsWord(back)) && isWord(source.Values[0]) && isWord(source.Values[1])
	if !sound || s.Origin.Kind != vnasm.None || source.Note.Kind != vnasm.None {
		b.Fail(s.Head, `besides instructions, a Baldr Force script has only blocks such as "over op05, absolute {" and "back op06, relative {"`)
		return
	}

	op, scheme := source.Values[0].At, source.Values[1].At
	scheme.Text = strings.ReplaceAll(scheme.Text, "_", "-")
	if !slices.Contains(labelSchemes, relocate.Scheme(scheme.Text)) {
		b.Fail(scheme, "say how this jump counts: absolute, relative, relative_end or instruction")
		return
	}

	// No label that people write can have this name.
	name := fmt.Sprintf("block at %d", op.Line)
	scheme.Text = name + "." + scheme.Text
	jump := &vnasm.Statement{Head: op, Args: []vnasm.Token{scheme}}

	if source.Keyword.IsWord(over) {
		b.instruction(jump)
		b.addAll(source.Body)
		b.labels[name] = len(b.script.Code)
		return
	}

	b.labels[name] = len(b.script.Code)
	b.addAll(source.Body)
	b.instruction(jump)
}

func (b *builder) addAll(body []*vnasm.Statement) {
	for _, s := range body {
		b.Add(s)
	}
}
