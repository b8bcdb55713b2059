// Package structure finds the conditions, loops and switches in the control-flow
// graph of a script. It knows no engine: an engine cuts its code into steps, and
// supplies the patterns that its games' compiler wrote.
//
// No step is ever moved or copied, so compiling the blocks gives the same code. A
// jump that fits no pattern stays a jump, and its target gets a label.
package structure

import "github.com/vnkit/vnkit/internal/base/limits"

// A Flow says where execution goes after a step.
type Flow uint8

// The flows.
const (
	Onward Flow = iota // to the next step
	Jump               // to Target
	Branch             // to the next step if a condition holds, and else to Target
	Table              // to one of Cases, and else to Target
)

// A Step is a node of the graph: code that is entered only at its start. Steps are
// numbered in the order of the code, and the number after the last is the code's end.
type Step struct {
	Flow   Flow
	Target int
	Cases  []int
}

// A Graph is the steps of one body of code.
type Graph struct {
	Steps   []Step
	entries []int32
}

// Entries returns how many jumps lead to a step.
func (g *Graph) Entries(at int) int { return int(g.entries[at]) }

// A Kind is what sort of statement a Block is.
type Kind uint8

// The kinds. The first three are one step, and have no arms.
const (
	Single   Kind = iota // a step that stands for itself, and may be a jump
	Break                // a jump to the end of the nearest Loop or Switch
	Continue             // a jump to the Again of the nearest Loop
	If
	Loop
	Switch
	Group // a block that only an engine knows, such as an entry point
)

// A Block is a statement. It covers the steps from From up to, but not including, To.
// Those that lie in none of its arms are its own, and its syntax stands for them.
type Block struct {
	Kind     Kind
	From, To int
	Arms     []Arm
	// Again is the step at which a Loop starts its next round.
	Again int
}

// NoTest is the Test of an arm that no step chooses, such as an else.
const NoTest = -1

// An Arm is a run of steps within a block.
type Arm struct {
	Test     int // the step that chooses it, or NoTest
	From, To int
	Body     []Block // Build fills it in.
}

// A Pattern returns the block that starts at a step and is over by end, if it sees one.
// Labels can stand before a block, and anywhere from the start to the end of an arm,
// so it must see to it that no foreign jump leads to any other of the block's own steps.
type Pattern func(g *Graph, at, end int) (Block, bool)

// A Tree is a body of code as blocks.
type Tree struct {
	Blocks []Block
	// Labels numbers, from 1 up, the steps that the remaining jumps lead to. It
	// holds 0 for the others, and has an entry for the code's end.
	Labels []int32
}

// Build tries the patterns, in their order, at each step. Code that would nest
// deeper than the limit of blocks is left as single steps.
func Build(steps []Step, patterns ...Pattern) Tree {
	b := builder{
		graph:    &Graph{Steps: steps, entries: make([]int32, len(steps)+1)},
		patterns: patterns,
		labels:   make([]int32, len(steps)+1),
	}
	for _, step := range steps {
		step.countTargets(b.graph.entries)
	}

	// The code itself may stand in a block, such as a function's.
	blocks := b.blocks(0, len(steps), scope{depth: 1, exit: -1, again: -1})

	n := int32(0)
	for at, jumps := range b.labels {
		if jumps > 0 {
			n++
			b.labels[at] = n
		}
	}
	return Tree{blocks, b.labels}
}

func (s Step) countTargets(counts []int32) {
	if s.Flow != Onward {
		counts[s.Target]++
	}
	for _, target := range s.Cases {
		counts[target]++
	}
}

type builder struct {
	graph    *Graph
	patterns []Pattern
	labels   []int32
}

// A scope says where a break and a continue lead, or has -1.
type scope struct{ depth, exit, again int }

func (b *builder) blocks(from, to int, in scope) []Block {
	var blocks []Block
	for from < to {
		block := b.blockAt(from, to, in)
		blocks = append(blocks, block)
		from = block.To
	}
	return blocks
}

func (b *builder) blockAt(at, end int, in scope) Block {
	if in.depth < limits.Blocks {
		for _, pattern := range b.patterns {
			if block, ok := pattern(b.graph, at, end); ok {
				b.fill(block, in)
				return block
			}
		}
	}

	block := Block{From: at, To: at + 1}
	switch step := b.graph.Steps[at]; {
	case step.Flow == Jump && step.Target == in.exit:
		block.Kind = Break
	case step.Flow == Jump && step.Target == in.again:
		block.Kind = Continue
	default:
		step.countTargets(b.labels)
	}
	return block
}

func (b *builder) fill(block Block, in scope) {
	in.depth++
	switch block.Kind {
	case Loop:
		in.exit, in.again = block.To, block.Again
	case Switch:
		in.exit = block.To
	}

	for i, arm := range block.Arms {
		block.Arms[i].Body = b.blocks(arm.From, arm.To, in)
	}
}
