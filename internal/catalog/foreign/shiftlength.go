package foreign

import (
	"math"
	"unicode/utf8"
)

// The evidence of lengths is the logarithm of how much likelier they are beside
// a neighbouring line than beside their own.
const (
	// lengthSpread is how far a translation strays from the usual ratio to its
	// source, as a logarithm. It is generous: about half as long again.
	lengthSpread = 0.4
	// mostOfOneLine keeps a few free translations from passing for a shift.
	mostOfOneLine  = 2.0
	enoughEvidence = 7.0
)

// shiftByLength finds a shift in lines that have no speakers or codes, and
// returns its start and offset, or an offset of 0. It demands two signs, since
// neither is safe alone: one translation stands beside two different lines in a
// row, and the lengths on one side of those fit the neighbouring lines.
func shiftByLength(records []record) (start, offset int) {
	evidence := lengthEvidence(records)
	repeats := func(i int) bool {
		return records[i].target != "" && records[i].target == records[i-1].target && records[i].source != records[i-1].source
	}

	// An entry was dropped, and a later repeat made up the number.
	sum := 0.0
	for i := 1; i < len(records); i++ {
		if sum <= 0 {
			start, sum = i-1, 0
		}

		sum += evidence(i-1, i)
		if repeats(i) && sum >= enoughEvidence {
			return start, 1
		}
	}

	// An entry was repeated, and pushed the rest down.
	sum = math.Inf(-1)
	for i := 1; i < len(records); i++ {
		if repeats(i) && sum <= 0 {
			start, sum = i, 0
		}

		sum += evidence(i, i-1)
		if sum >= enoughEvidence {
			return start, -1
		}
	}
	return 0, 0
}

// lengthEvidence returns a function that weighs whether a record is of another line.
func lengthEvidence(records []record) func(record, line int) float64 {
	// The ratio of very short lines says little, so every line counts as a bit longer.
	size := func(text string) float64 { return math.Log(float64(utf8.RuneCountInString(text) + 4)) }
	translated := func(r record) bool { return r.target != "" && r.target != r.source }

	var ratios, count float64
	for _, r := range records {
		if translated(r) {
			ratios += size(r.target) - size(r.source)
			count++
		}
	}

	misfit := func(record, line int) float64 {
		stray := (size(records[record].target) - size(records[line].source) - ratios/count) / lengthSpread
		return stray * stray / 2
	}
	return func(record, line int) float64 {
		if !translated(records[record]) {
			return 0
		}
		return min(misfit(record, record)-misfit(record, line), mostOfOneLine)
	}
}
