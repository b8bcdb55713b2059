package align

import (
	"slices"
	"unicode"
)

// Edited returns, for each new line, the old line that it seems to be an edit
// of. same is the result of Same, and only lines that are still free take part.
func Edited(old, new []string, same []int, oldFree, newFree func(int) bool) []int {
	edited := slices.Repeat([]int{None}, len(new))
	eachGap(same, rising(same), len(old), func(i, iEnd, k, kEnd int) {
		olds, news := within(i, iEnd, oldFree), within(k, kEnd, newFree)
		match := mostAlike(old, new, olds, news)

		// What is rewritten past recognition still has its place.
		eachGap(match, rising(match), len(olds), func(i, iEnd, k, kEnd int) {
			if iEnd-i == kEnd-k {
				for n := range kEnd - k {
					match[k+n] = i + n
				}
			}
		})

		for k, i := range match {
			if i != None {
				edited[news[k]] = olds[i]
			}
		}
	})
	return edited
}

func within(from, to int, keep func(int) bool) (kept []int) {
	for i := from; i < to; i++ {
		if keep(i) {
			kept = append(kept, i)
		}
	}
	return kept
}

// mostAlike pairs lines in order, each with the likest of the next few.
func mostAlike(old, new []string, olds, news []int) []int {
	const window, alike = 16, 0.5
	prints := make([]Print, len(olds))
	for n, i := range olds {
		prints[n] = PrintOf(old[i])
	}

	match := slices.Repeat([]int{None}, len(news))
	next := 0
	for n, k := range news {
		print := PrintOf(new[k])
		best := alike
		for i := next; i < min(next+window, len(olds)); i++ {
			if likeness := print.Likeness(prints[i]); likeness > best {
				match[n], best = i, likeness
			}
		}
		next = max(next, match[n]+1)
	}
	return match
}

// A Print is the sorted pairs of neighbouring characters in a text.
type Print []uint32

// PrintOf returns the print of a text, without regard to letter case.
func PrintOf(text string) Print {
	print := make(Print, 0, len(text)/2)
	var previous uint32
	for _, r := range text {
		current := uint32(unicode.ToLower(r))
		print = append(print, previous<<16^current)
		previous = current
	}

	slices.Sort(print)
	return print
}

// Likeness is the share of pairs that two texts have in common, from 0 to 1.
func (p Print) Likeness(other Print) float64 {
	common := 0
	for i, k := 0, 0; i < len(p) && k < len(other); {
		switch {
		case p[i] < other[k]:
			i++
		case p[i] > other[k]:
			k++
		default:
			common++
			i, k = i+1, k+1
		}
	}
	return 2 * float64(common) / float64(max(len(p)+len(other), 1))
}
