package nexasasm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// A note is the bookkeeping that ends a line of source, as in @12:47~2. None of it
// changes what the line computes.
type note struct {
	hasMark bool
	mark    int32 // the read mark
	// lines holds the line that each call had in the game's own source, or 0 for none.
	// The last one serves the calls after it too.
	lines []int32
	// short says which negative numbers, counted from 1, are one instruction. The
	// others are multiplied by -1, as the games' compiler has it.
	short []int32
	// variant says that the statement has the second of its two forms.
	variant bool

	negatives, calls int // those met so far
}

// emptyNote keeps a statement from getting new read marks.
const emptyNote = "-"

const variantSign = "v"

func (n *note) addNegative(short bool) {
	n.negatives++
	if short {
		n.short = append(n.short, int32(n.negatives))
	}
}

// nextIsShort is the reverse of addNegative.
func (n *note) nextIsShort() bool {
	n.negatives++
	_, found := slices.BinarySearch(n.short, int32(n.negatives))
	return found
}

func (n *note) nextLine() int32 {
	if len(n.lines) == 0 {
		return 0
	}
	n.calls++
	return n.lines[min(n.calls, len(n.lines))-1]
}

// String leaves out the @, and is empty if there is nothing to keep.
func (n *note) String() string {
	var text strings.Builder
	if n.hasMark {
		text.WriteString(vnasm.Decimal(n.mark))
	}

	lines := n.lines
	for len(lines) > 1 && lines[len(lines)-1] == lines[len(lines)-2] {
		lines = lines[:len(lines)-1]
	}
	if len(lines) == 1 && lines[0] == 0 {
		lines = nil
	}

	for _, line := range lines {
		text.WriteString(":" + vnasm.Decimal(line))
	}
	for _, negative := range n.short {
		text.WriteString("~" + vnasm.Decimal(negative))
	}
	if n.variant {
		text.WriteString(variantSign)
	}
	return text.String()
}

// readNote returns an empty note for the zero Token.
func (b *scriptBuilder) readNote(t vnasm.Token) *note {
	n := &note{}
	if t.Text == "" || t.Text == emptyNote {
		return n
	}

	sound := true
	numbers := func(text, separator string) (before string, list []int32) {
		parts := strings.Split(text, separator)
		for _, part := range parts[1:] {
			number, err := strconv.ParseUint(part, 10, 31)
			list, sound = append(list, int32(number)), sound && err == nil
		}
		return parts[0], list
	}

	var rest string
	rest, n.variant = strings.CutSuffix(t.Text, variantSign)
	rest, n.short = numbers(rest, "~")
	rest, n.lines = numbers(rest, ":")
	if rest != "" {
		mark, err := strconv.ParseUint(rest, 10, 31)
		n.hasMark, n.mark, sound = true, int32(mark), sound && err == nil
	}

	if !sound {
		b.Fail(t, "%s is not a note such as @12:47; put it back as it was, or remove it", t)
	}
	return n
}

// A markPlace says where the read mark in a line's note stands in the code.
type markPlace uint8

const (
	noMark     markPlace = iota
	isMark               // The line is a mark that no other line has taken in.
	markBefore           // It comes before the line's code.
	markAfter            // It comes after the place that the line stands for.
	markAround           // It comes before the code, and the next number after it.
)

// A line is one of source, whose note may still get a mark.
type line struct {
	depth int
	text  string
	marks markPlace
	note  note
}

// takeInMarks moves each mark that can be into the note of its neighbour.
func takeInMarks(lines []line) []line {
	is := func(i int, place markPlace) bool { return i < len(lines) && lines[i].marks == place }
	startsPair := func(i int) bool {
		return is(i, isMark) && is(i+1, markAround) && is(i+2, isMark) && lines[i+2].note.mark-1 == lines[i].note.mark
	}
	withMark := func(l, mark line) line {
		l.note.hasMark, l.note.mark = true, mark.note.mark
		return l
	}

	// No line is written before it has been read, so the result can take their place.
	kept := lines[:0]
	for i := 0; i < len(lines); {
		switch {
		case startsPair(i):
			kept = append(kept, withMark(lines[i+1], lines[i]))
			i += 3
		case is(i, isMark) && is(i+1, markBefore):
			kept = append(kept, withMark(lines[i+1], lines[i]))
			i += 2
		case is(i, markAfter) && is(i+1, isMark) && !startsPair(i+1):
			kept = append(kept, withMark(lines[i], lines[i+1]))
			i += 2
		default:
			kept = append(kept, lines[i])
			i++
		}
	}
	return kept
}
