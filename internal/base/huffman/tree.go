// Package huffman reads and writes the Huffman streams of NeXAS PAC archives.
//
// A stream is a tree and then the codes, highest bit of each byte first, with
// no alignment between them. In the tree, bit 1 is a branch followed by its 0
// side and its 1 side, and bit 0 is a leaf followed by its byte.
package huffman

import (
	"errors"
	"fmt"
)

const maxBranches = 255 // enough for a leaf per byte value

// A node is a leaf's byte value, or firstBranch plus the index of a branch.
type node uint16

const firstBranch node = 256

func (n node) isLeaf() bool { return n < firstBranch }

type tree struct {
	root     node
	branches int
	sides    [maxBranches][2]node
}

func (t *tree) child(branch node, bit uint) node { return t.sides[branch-firstBranch][bit] }

var errEndsEarly = errors.New("the Huffman data ends early")

// read reads a subtree. The limit on branches also bounds the recursion.
func (t *tree) read(r *bitReader) (node, error) {
	if r.left() > 0 && r.bit() == 1 {
		return t.readBranch(r)
	}
	if r.left() < 8 {
		return 0, errEndsEarly
	}

	var value node
	for range 8 {
		value = value<<1 | node(r.bit())
	}
	return value, nil
}

func (t *tree) readBranch(r *bitReader) (_ node, err error) {
	if t.branches == maxBranches {
		return 0, fmt.Errorf("the Huffman tree has more than %d branches", maxBranches)
	}

	index := t.branches
	t.branches++
	for bit := range 2 {
		t.sides[index][bit], err = t.read(r)
		if err != nil {
			return 0, err
		}
	}
	return firstBranch + node(index), nil
}
