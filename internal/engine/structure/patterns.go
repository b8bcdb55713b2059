package structure

import "slices"

// While is the pattern of a loop that tests at its top, and ends in a jump to that test.
func While(g *Graph, at, end int) (Block, bool) {
	back, ok := closingJump(g, at, end)
	if !ok || g.Steps[back].Target != at {
		return Block{}, false
	}
	return Block{Kind: Loop, From: at, To: back + 1, Again: at, Arms: []Arm{{Test: at, From: at + 1, To: back}}}, true
}

// IfElse is the pattern of a condition whose every tested arm ends in a jump to the
// end of the whole, even where that is the next step. An else that holds nothing
// but another such condition becomes further arms.
func IfElse(g *Graph, at, end int) (Block, bool) {
	leave, ok := closingJump(g, at, end)
	if !ok || g.Steps[leave].Target <= leave || g.Steps[leave].Target > end {
		return Block{}, false
	}

	block := Block{Kind: If, From: at, To: g.Steps[leave].Target}
	for ok {
		block.Arms = append(block.Arms, Arm{Test: at, From: at + 1, To: leave})
		at = leave + 1
		leave, ok = closingJump(g, at, block.To)
		ok = ok && g.Steps[leave].Target == block.To && g.Entries(at) == 1
	}

	if at < block.To {
		block.Arms = append(block.Arms, Arm{Test: NoTest, From: at, To: block.To})
	}
	return block, true
}

// Skip is the pattern of a condition that only jumps over its one arm.
func Skip(g *Graph, at, end int) (Block, bool) {
	test := g.Steps[at]
	if test.Flow != Branch || test.Target <= at || test.Target > end {
		return Block{}, false
	}
	return Block{Kind: If, From: at, To: test.Target, Arms: []Arm{{Test: at, From: at + 1, To: test.Target}}}, true
}

// closingJump returns the jump that ends the steps which a Branch may skip.
func closingJump(g *Graph, at, end int) (int, bool) {
	if at >= end || g.Steps[at].Flow != Branch {
		return 0, false
	}

	last := g.Steps[at].Target - 1
	return last, at < last && last < end && g.Steps[last].Flow == Jump
}

// Cases is the pattern of a Table that its arms follow, in the order of its cases.
// There is an arm for each step that the table leads to, and one runs on into the next.
func Cases(g *Graph, at, end int) (Block, bool) {
	table := g.Steps[at]
	if table.Flow != Table || !slices.IsSorted(table.Cases) {
		return Block{}, false
	}

	starts := append(slices.Clone(table.Cases), table.Target)
	slices.Sort(starts)
	starts = slices.Compact(starts)
	last := starts[len(starts)-1]
	if starts[0] != at+1 || last > end {
		return Block{}, false
	}

	block := Block{Kind: Switch, From: at, To: switchEnd(g, at, last, end)}
	for i, start := range starts {
		arm := Arm{Test: at, From: start, To: block.To}
		if i+1 < len(starts) {
			arm.To = starts[i+1]
		}

		// With no default, the table leads to the end.
		if start < block.To || slices.Contains(table.Cases, start) {
			block.Arms = append(block.Arms, arm)
		}
	}
	return block, true
}

// switchEnd returns the nearest step, from the start of the last arm on, that an
// arm breaks to. The code does not mark the end in any other way.
func switchEnd(g *Graph, table, lastArm, end int) int {
	nearest := end + 1
	for _, step := range g.Steps[table+1 : lastArm] {
		if step.Flow == Jump && step.Target >= lastArm {
			nearest = min(nearest, step.Target)
		}
	}

	// The last arm's break is a jump to the next step that closes no condition.
	for at := lastArm; at < min(nearest, end) && g.Steps[at].Flow != Table; at++ {
		step := g.Steps[at]
		if step.Flow == Jump && step.Target == at+1 {
			return at + 1
		}
		if step.Flow == Branch {
			at = max(at, step.Target-1)
		}
	}

	if nearest > end {
		return lastArm
	}
	return nearest
}
