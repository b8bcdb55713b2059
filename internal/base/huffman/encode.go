package huffman

import (
	"cmp"
	"slices"
)

// Encode compresses src. The tree lists only the values that occur, topped up
// to two leaves because some readers refuse fewer.
func Encode(src []byte) []byte {
	var counts [256]int
	for _, value := range src {
		counts[value]++
	}
	e := encoder{tree: buildTree(leavesOf(&counts))}
	e.writeTree(e.root, code{})

	var codeBits uint64
	for value, count := range counts {
		codeBits += uint64(count) * uint64(e.codes[value].length)
	}
	e.dst = slices.Grow(e.dst, int(codeBits/8)+16) // and the words pending at each end
	for _, value := range src {
		e.put(e.codes[value])
	}
	return e.finish()
}

// A subtree is a node and the number of input bytes that it codes.
type subtree struct {
	node
	weight int
}

// leavesOf returns at least two leaves, lightest first.
func leavesOf(counts *[256]int) []subtree {
	leaves := make([]subtree, 0, len(counts))
	for value, count := range counts {
		if count > 0 {
			leaves = append(leaves, subtree{node(value), count})
		}
	}

	for value := node(0); len(leaves) < 2; value++ {
		if counts[value] == 0 {
			leaves = append(leaves, subtree{value, 0})
		}
	}
	slices.SortStableFunc(leaves, func(a, b subtree) int { return cmp.Compare(a.weight, b.weight) })
	return leaves
}

// buildTree joins the two lightest subtrees until one is left. Branches arise
// in order of weight, so two queues do the work of a heap.
func buildTree(leaves []subtree) (t tree) {
	joined := make([]subtree, 0, len(leaves))
	takeLightest := func() (s subtree) {
		if len(joined) == 0 || len(leaves) > 0 && leaves[0].weight <= joined[0].weight {
			s, leaves = leaves[0], leaves[1:]
		} else {
			s, joined = joined[0], joined[1:]
		}
		return s
	}

	t.branches = len(leaves) - 1
	for i := range t.branches {
		a, b := takeLightest(), takeLightest()
		t.root, t.sides[i] = firstBranch+node(i), [2]node{a.node, b.node}
		joined = append(joined, subtree{t.root, a.weight + b.weight})
	}
	return t
}

type encoder struct {
	bitWriter
	tree
	codes [256]code // each fits a word: a depth of 64 takes terabytes of input
}

// writeTree writes the subtree that path leads to, and notes its leaves' codes.
func (e *encoder) writeTree(n node, path code) {
	if n.isLeaf() {
		e.put(code{uint64(n), 1 + 8})
		e.codes[n] = path
		return
	}

	e.put(code{1, 1})
	for bit := range uint(2) {
		e.writeTree(e.child(n, bit), path.then(bit))
	}
}
