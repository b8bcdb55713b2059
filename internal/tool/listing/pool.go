package listing

import "github.com/vnkit/vnkit/internal/base/limits"

// A pool numbers the strings of a script. Those with a pin, written "text"@3 or
// as a .string line, get that number; the others fill the rest in order of use.
type pool[T comparable] struct {
	shared bool // whether equal strings take one entry
	uses   []poolUse[T]
}

type poolUse[T comparable] struct {
	value  T
	at     token
	pin    int  // or -1
	listed bool // by a .string line: code may know it by number alone
}

// add takes a string and the pin, if any, that starts rest. It returns the
// use's number, and what follows.
func (p *pool[T]) add(a *assembler, value T, rest []token) (int, []token) {
	use := poolUse[T]{value: value, pin: -1}
	if len(rest) > 0 && rest[0].kind == mark {
		use.at, use.pin, rest = rest[0], int(a.number(rest[0], 0, limits.Items-1)), rest[1:]
	}
	p.uses = append(p.uses, use)
	return len(p.uses) - 1, rest
}

func (p *pool[T]) list(a *assembler, number token, value T) {
	p.uses = append(p.uses, poolUse[T]{value, number, int(a.number(number, 0, limits.Items-1)), true})
}

// settle returns the entries, and the entry of each use. Where the uses of one
// pin differ, as after an edit to one of them, the later ones get new entries.
func (p *pool[T]) settle(a *assembler) (entries []T, numbers []int) {
	numbers = make([]int, len(p.uses))
	placed, known := map[int]T{}, map[T]int{}
	var last poolUse[T]
	for _, listed := range []bool{true, false} {
		for i, use := range p.uses {
			if use.listed != listed {
				continue
			}

			numbers[i] = -1
			if old, taken := placed[use.pin]; taken && listed {
				a.fail(use.at, "string %d is listed twice", use.pin)
			} else if use.pin >= 0 && (!taken || old == use.value) {
				numbers[i], placed[use.pin], known[use.value] = use.pin, use.value, use.pin
				if use.pin >= last.pin {
					last = use
				}
			}
		}
	}

	next := 0
	for i, use := range p.uses {
		if numbers[i] >= 0 {
			continue
		}

		number, ok := known[use.value]
		if !ok || !p.shared {
			for _, taken := placed[next]; taken; _, taken = placed[next] {
				next++
			}
			number, placed[next], known[use.value] = next, use.value, next
		}
		numbers[i] = number
	}

	size := max(len(placed), min(len(placed), 1)+last.pin)
	a.gaps += size - len(placed)
	if a.gaps > limits.Items {
		a.fail(last.at, "the pins leave more than the limit of %d numbers unused", limits.Items)
		return nil, numbers
	}

	entries = make([]T, size)
	for number, value := range placed {
		entries[number] = value
	}
	return entries, numbers
}

// A placement says how a listing must show an entry for settle to put it back.
type placement uint8

const (
	unused placement = iota
	inOrder
	pinned
)

// place is the reverse of settle. uses are the entries that the code loads.
func place[T comparable](entries []T, uses []int, shared bool) []placement {
	var empty T
	places, copies, counts := make([]placement, len(entries)), map[T]int{}, make([]int, len(entries))
	for _, n := range uses {
		counts[n]++
	}

	// Text that no instruction is seen to load means that some use numbers in
	// ways not understood, so that no entry may move.
	frozen := false
	for n, entry := range entries {
		copies[entry]++
		frozen = frozen || counts[n] == 0 && entry != empty
	}

	next := 0
	for _, n := range uses {
		for next < len(entries) && (counts[next] == 0 || places[next] != unused) {
			next++
		}
		switch {
		case places[n] != unused:
		case frozen, n != next, shared && copies[entries[n]] > 1, !shared && counts[n] > 1:
			places[n] = pinned
		default:
			places[n] = inOrder
		}
	}
	return places
}

func (p placement) pin(number int) string {
	if p == pinned {
		return "@" + decimal(number)
	}
	return ""
}
