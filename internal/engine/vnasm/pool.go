package vnasm

import "github.com/vnkit/vnkit/internal/base/limits"

// A Pool numbers the strings of a script. Those with a pin, written "text"@3 or
// as a .string line, get that number; the others fill the rest in order of use.
type Pool[T comparable] struct {
	Shared bool // whether equal strings take one entry
	uses   []poolUse[T]
}

type poolUse[T comparable] struct {
	value  T
	at     Token
	pin    int  // or -1
	listed bool // by a .string line: code may know it by number alone
}

// CutPin splits the tokens that follow a string into its pin, which is the zero
// Token if it has none, and the rest.
func CutPin(tokens []Token) (pin Token, rest []Token) {
	if len(tokens) > 0 && tokens[0].Kind == Mark {
		return tokens[0], tokens[1:]
	}
	return Token{}, tokens
}

// Add takes a string that the code uses, and its pin from CutPin. It returns
// the index of the use in the numbers that Settle gives.
func (p *Pool[T]) Add(a *Assembler, value T, pin Token) int {
	use := poolUse[T]{value: value, at: pin, pin: -1}
	if pin.Kind != None {
		use.pin = int(a.Number(pin, 0, limits.Items-1))
	}
	p.uses = append(p.uses, use)
	return len(p.uses) - 1
}

// List takes the number and the string of a .string line.
func (p *Pool[T]) List(a *Assembler, number Token, value T) {
	pin := int(a.Number(number, 0, limits.Items-1))
	p.uses = append(p.uses, poolUse[T]{value: value, at: number, pin: pin, listed: true})
}

// Settle returns the entries and the entry of each use, and empties the pool.
// Where the uses of one pin differ, as after an edit to one of them, the later
// ones get new entries.
func (p *Pool[T]) Settle(a *Assembler) (entries []T, numbers []int) {
	uses := p.uses
	p.uses = p.uses[:0]

	numbers = make([]int, len(uses))
	placed, known := map[int]T{}, map[T]int{}
	var last poolUse[T] // the use with the highest pin

	// Pins are served first, and those of .string lines before the others.
	for _, listed := range []bool{true, false} {
		for i, use := range uses {
			if use.listed != listed {
				continue
			}

			numbers[i] = -1
			if old, taken := placed[use.pin]; taken && listed {
				a.Fail(use.at, "string %d is listed twice", use.pin)
			} else if use.pin >= 0 && (!taken || old == use.value) {
				numbers[i] = use.pin
				placed[use.pin], known[use.value] = use.value, use.pin
				if use.pin >= last.pin {
					last = use
				}
			}
		}
	}

	// The other uses fill the free numbers from the lowest up.
	next := 0
	for i, use := range uses {
		if numbers[i] >= 0 {
			continue
		}

		number, ok := known[use.value]
		if !ok || !p.Shared {
			for _, taken := placed[next]; taken; _, taken = placed[next] {
				next++
			}
			number = next
			placed[number], known[use.value] = use.value, number
		}
		numbers[i] = number
	}

	size := len(placed)
	if size > 0 {
		size = max(size, last.pin+1)
	}
	a.gaps += size - len(placed)
	if a.gaps > limits.Items {
		a.Fail(last.at, "the pins leave more than the limit of %d numbers unused", limits.Items)
		return nil, numbers
	}

	entries = make([]T, size)
	for number, value := range placed {
		entries[number] = value
	}
	return entries, numbers
}

// A Placement says how a listing must show an entry for Settle to put it back.
type Placement uint8

// The placements.
const (
	Unused  Placement = iota // on a .string line, since no code loads it
	InOrder                  // where it is loaded
	Pinned                   // where it is loaded, with a pin
)

// Place is the reverse of Settle. The uses are the entries that the code loads.
func Place[T comparable](entries []T, uses []int, shared bool) []Placement {
	counts := make([]int, len(entries))
	for _, n := range uses {
		counts[n]++
	}

	// Text that no instruction is seen to load means that some use numbers in
	// ways not understood, so that no entry may move.
	frozen := false
	var empty T
	copies := map[T]int{}
	for n, entry := range entries {
		copies[entry]++
		frozen = frozen || (counts[n] == 0 && entry != empty)
	}

	places := make([]Placement, len(entries))
	next := 0 // the entry that Settle would give to a use with no pin
	for _, n := range uses {
		for next < len(entries) && (counts[next] == 0 || places[next] != Unused) {
			next++
		}
		switch {
		case places[n] != Unused:
		case frozen, n != next, shared && copies[entries[n]] > 1, !shared && counts[n] > 1:
			places[n] = Pinned
		default:
			places[n] = InOrder
		}
	}
	return places
}

// Pin returns what must follow the string of an entry: its pin, or nothing.
func (p Placement) Pin(number int) string {
	if p == Pinned {
		return "@" + Decimal(number)
	}
	return ""
}
