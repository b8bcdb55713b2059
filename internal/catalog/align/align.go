// Package align finds which lines of a changed script are which of the old one.
package align

import (
	"slices"
	"sort"
)

// None stands for a line with no counterpart.
const None = -1

// Same returns, for each new line, the index of the old one with the same text.
// Repeated lines go by their neighbours first, and then by order.
func Same(old, new []string) []int {
	match := slices.Repeat([]int{None}, len(new))
	anchor(old, new, 0, match, 0)

	taken := make([]bool, len(old))
	for _, i := range match {
		if i != None {
			taken[i] = true
		}
	}

	// What is left has moved, and is paired in order.
	free := map[string][]int{}
	for i, text := range old {
		if !taken[i] {
			free[text] = append(free[text], i)
		}
	}
	for k, text := range new {
		if moved := free[text]; match[k] == None && len(moved) > 0 {
			match[k], free[text] = moved[0], moved[1:]
		}
	}
	return match
}

// anchor is a patience diff: lines that occur once on each side split the rest.
// offset is the index that old[0] has in the whole script.
func anchor(old, new []string, offset int, match []int, depth int) {
	const maxDepth = 16 // This keeps the cost near linear.

	// Equal lines at either end need no search.
	for len(old) > 0 && len(new) > 0 && old[0] == new[0] {
		match[0] = offset
		old, new, match = old[1:], new[1:], match[1:]
		offset++
	}
	for len(old) > 0 && len(new) > 0 && old[len(old)-1] == new[len(new)-1] {
		match[len(new)-1] = offset + len(old) - 1
		old, new = old[:len(old)-1], new[:len(new)-1]
	}
	if len(old) == 0 || len(new) == 0 || depth == maxDepth {
		return
	}

	inOld, inNew := unique(old), unique(new)
	candidates := make([]int, len(new))
	for k, text := range new {
		candidates[k] = inOld[text] - 1
		if inNew[text] == 0 {
			candidates[k] = None
		}
	}

	anchors := rising(candidates)
	eachGap(candidates, anchors, len(old), func(i, iEnd, k, kEnd int) {
		if len(anchors) > 0 {
			anchor(old[i:iEnd], new[k:kEnd], offset+i, match[k:kEnd], depth+1)
		}
	})

	for _, k := range anchors {
		match[k] = offset + candidates[k]
	}
}

// unique gives each text its index plus one, or 0 if it is repeated.
func unique(lines []string) map[string]int {
	at := make(map[string]int, len(lines))
	for i, text := range lines {
		if _, repeated := at[text]; repeated {
			at[text] = 0
		} else {
			at[text] = i + 1
		}
	}
	return at
}

// rising returns the positions of the longest run of matches that keep their order.
func rising(match []int) []int {
	// ends[n] closes the best run of n+1 matches so far, and before links each run backwards.
	var ends []int
	before := make([]int, len(match))
	for k, i := range match {
		if i == None {
			continue
		}

		n := sort.Search(len(ends), func(n int) bool { return match[ends[n]] > i })
		if n > 0 {
			before[k] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, k)
		}
		ends[n] = k
	}

	for n := len(ends) - 1; n > 0; n-- {
		ends[n-1] = before[ends[n]]
	}
	return ends
}

// eachGap visits the ranges around the anchors: old[i:iEnd] and new[k:kEnd].
func eachGap(match, anchors []int, oldLen int, visit func(i, iEnd, k, kEnd int)) {
	i, k := 0, 0
	for _, at := range anchors {
		visit(i, match[at], k, at)
		i, k = match[at]+1, at+1
	}
	visit(i, oldLen, k, len(match))
}
