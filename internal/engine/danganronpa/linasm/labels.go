package linasm

import (
	"encoding/binary"
	"math"

	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// A label is one that Finish numbers: that of a block, or one with a name.
type label struct {
	at      vnasm.Token
	pin     int   // the number in its note, or -1
	offsets []int // the places in the code that take its number
	placed  bool
}

// labels holds those of one script.
type labels struct {
	list  []*label
	named map[string]*label
	taken map[int]bool // the numbers that plain instructions have
}

func (b *builder) newLabel(at vnasm.Token) *label {
	l := &label{at: at, pin: -1}
	b.labels.list = append(b.labels.list, l)
	return l
}

func (b *builder) namedLabel(name vnasm.Token) *label {
	if b.labels.named[name.Text] == nil {
		b.labels.named[name.Text] = b.newLabel(name)
	}
	return b.labels.named[name.Text]
}

// refer writes an instruction whose argument is a label's number.
func (b *builder) refer(instruction string, l *label) {
	b.emitNamed(l.at, instruction, 0, 0)
	l.offsets = append(l.offsets, len(b.script.Code)-2)
}

func (b *builder) place(l *label) {
	b.refer("label", l)
	l.placed = true
}

func (b *builder) placeNamed(name vnasm.Token) {
	l := b.namedLabel(name)
	if l.placed {
		b.Fail(name, "the label %s is defined twice", name)
	}
	b.place(l)
}

// jumpAhead writes a jump to a new label. The note may be the zero Token.
func (b *builder) jumpAhead(at, note vnasm.Token) *label {
	l := b.newLabel(at)
	if note.Kind != vnasm.None {
		l.pin = int(b.Number(note, 0, math.MaxUint16))
	}
	b.refer("go_to", l)
	return l
}

// isNamed reports whether an opcode is that of the given name.
func (b *builder) isNamed(op byte, name string) bool {
	m, known := b.Find(vnasm.Opcodes, name)
	return known && m.Number == int32(op)
}

// numberLabels gives each label its pin if that is free, as it is not in a copied
// block. The others get the lowest free numbers, in the order of their first use.
func (b *builder) numberLabels() {
	taken := b.labels.taken
	for _, l := range b.labels.list {
		if taken[l.pin] {
			l.pin = -1
		}
		taken[l.pin] = true
	}

	next := firstLabel
	for _, l := range b.labels.list {
		if !l.placed {
			b.Fail(l.at, "%s is not a label of this script", l.at)
		}

		number := l.pin
		if number < 0 {
			for taken[next] {
				next++
			}
			number, taken[next] = next, true
		}
		if number > math.MaxUint16 {
			b.Fail(l.at, "the script needs a label above %d, which is the highest; split it", math.MaxUint16)
			return
		}

		for _, offset := range l.offsets {
			binary.BigEndian.PutUint16(b.script.Code[offset:], uint16(number))
		}
	}
}
