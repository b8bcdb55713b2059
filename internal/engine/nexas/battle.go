package nexas

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// The syntaxes of the battle data, which differ only in the size that they allow.
const (
	battleName      = "battle-name"
	battleText      = "battle-text"
	battleTextHeart = "battle-text-heart"
)

// battleSyntax allows the size of the longest real strings. The game's own bound is unknown.
func battleSyntax(most int) *markup.Syntax {
	keep := func(source, text string, size int) string {
		switch {
		case size > most:
			return fmt.Sprintf("the translation has %d bytes; keep to %d, as the game's own do, since it may have no room for more", size, most)
		case hasBreak(text) && !hasBreak(source):
			return "keep this on one line, as the game's own are; it may not know a line break here"
		}
		return ""
	}
	return &markup.Syntax{LineBreak: "\n", Limit: &markup.Limit{Keep: keep}}
}

func hasBreak(text string) bool { return strings.Contains(text, "\n") || strings.Contains(text, "@n") }

// battleData is a file that is kept as it is, but for the strings that players see.
type battleData struct {
	data []byte
	// uses are in the file's order. The Site of each is the offset of its string.
	uses []engine.Use
}

// offer reads a string that players see.
func (b *battleData) offer(r *binio.Reader, use engine.Use) {
	use.Kind, use.Site = engine.KindText, int(r.Offset())
	use.Stored.Index = len(b.uses)
	use.Raw = r.CString()
	b.uses = append(b.uses, use)
}

func (b *battleData) Uses(*engine.Reading) []engine.Use { return slices.Clone(b.uses) }

func (b *battleData) MarshalBinary() ([]byte, error) { return b.with(nil), nil }

// with returns the file's bytes with each string written anew.
func (b *battleData) with(edits []engine.Edit) (out []byte) {
	copied := 0
	for _, use := range b.uses {
		text := use.Raw
		if len(edits) > 0 && edits[0].Site == use.Site {
			text, edits = edits[0].Boxes[0], edits[1:]
		}

		out = append(append(out, b.data[copied:use.Site]...), text...)
		copied = use.Site + len(use.Raw)
	}
	return append(out, b.data[copied:]...)
}

var errSlot = fault.Unrecognized("a slot starts with neither 0 nor 1")

// eachSlot reads a count and that many slots. It calls read for those in use.
func eachSlot(r *binio.Reader, read func(slot int)) {
	count := r.Count("slots", 4)
	for slot := 0; slot < count && r.Err() == nil; slot++ {
		switch r.Uint32() {
		case 0:
		case 1:
			read(slot)
		default:
			r.Fail(errSlot)
		}
	}
}

// skipList passes over a count and that many records of one size.
func skipList(r *binio.Reader, size int) { r.Skip(int64(r.Count("records", size)) * int64(size)) }

// readWhole reports whether a layout has accounted for every byte.
func readWhole(r *binio.Reader) bool { return r.Err() == nil && r.Left() == 0 }
