package nexas

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/engine"
)

var mechFormat = &engine.Format{
	Name:       "nexasmek",
	Extensions: []string{".mek"},
	Names:      "*.mek",
	Data:       true,
	Parse:      func(data []byte) (engine.Text, error) { return parseMech(data) },
}

const (
	mechBlocks     = 6
	mechHeaderSize = 4 * mechBlocks
	weaponBlock    = 2
	// mechNumbersSize is the size of what follows the strings of the first block.
	mechNumbersSize = 88
)

// A mechLayout is what sets one game's files apart.
type mechLayout struct {
	variant     string
	description string // the syntax of descriptions
	// skipWeapon passes over what follows a weapon's strings.
	skipWeapon func(r *binio.Reader)
}

var mechLayouts = []mechLayout{
	{"divex", battleText, func(r *binio.Reader) { r.Skip(76) }},
	{"heart", battleTextHeart, func(r *binio.Reader) {
		r.Skip(104)
		skipList(r, 28)
	}},
}

// A mech is a .mek file: a mech, its pilot and its weapons.
type mech struct {
	battleData
	offsets [mechBlocks]uint32
	variant string
	weapons int
}

func parseMech(data []byte) (*mech, error) {
	var offsets [mechBlocks]uint32
	_, err := binary.Decode(data, binary.LittleEndian, &offsets)
	if err != nil || offsets[0] != mechHeaderSize || !slices.IsSorted(offsets[:]) {
		return nil, fault.Unrecognized("not a NeXAS mech")
	}

	last := int64(offsets[mechBlocks-1])
	for _, layout := range mechLayouts {
		m := &mech{battleData: battleData{data: data}, offsets: offsets, variant: layout.variant}
		if !m.readPilot(layout) {
			break
		}
		if last > int64(len(data)) {
			return nil, fault.Corrupt(int64(len(data)), "the mech's last block starts at byte %d, but the file has %d; was it cut short?", last, len(data))
		}
		if m.readWeapons(layout) {
			return m, nil
		}
	}
	return nil, fault.Unrecognized("not a mech of a known NeXAS game")
}

// block returns a reader of as much of a block as the file has.
func (m *mech) block(i int) *binio.Reader {
	r := binio.FromBytes(m.data[:min(int64(m.offsets[i+1]), int64(len(m.data)))])
	r.Skip(int64(m.offsets[i]))
	return r
}

func (m *mech) readPilot(layout mechLayout) bool {
	r := m.block(0)
	m.offer(r, engine.Use{Position: "mech", Note: "the mech's name", Markup: battleName})
	m.offer(r, engine.Use{Position: "mech-latin", Note: "the mech's name in Latin capitals", Markup: battleName})
	m.offer(r, engine.Use{Position: "pilot", Note: "the pilot's name", Markup: battleName})
	m.offer(r, engine.Use{Position: "pilot-latin", Note: "the pilot's name in Latin capitals", Markup: battleName})
	m.offer(r, engine.Use{Position: "about", Note: "the mech's description", Markup: layout.description})

	r.Skip(mechNumbersSize)
	return readWhole(r)
}

func (m *mech) readWeapons(layout mechLayout) bool {
	r := m.block(weaponBlock)
	eachSlot(r, func(slot int) {
		position := fmt.Sprintf("w%d", slot)
		m.offer(r, engine.Use{Position: position, Note: "a weapon's name", Markup: battleName})
		r.CString() // The game finds the weapon by this identifier.
		m.offer(r, engine.Use{Position: position + "-about", Note: "a weapon's description", Markup: layout.description})

		layout.skipWeapon(r)
		m.weapons++
	})
	return readWhole(r)
}

func (m *mech) Info() format.Info { return format.Info{Format: "nexasmek", Variant: m.variant} }

func (m *mech) Facts() engine.Facts {
	return engine.Facts{Model: m, Counts: map[string]int{"weapons": m.weapons}}
}

func (m *mech) Rewrite(_ *engine.Reading, _ []engine.Use, edits []engine.Edit) (format.Script, error) {
	data := m.with(edits)

	// A block moves by as much as the strings before it have grown.
	for i, offset := range m.offsets {
		moved := int(offset)
		for _, edit := range edits {
			if edit.Site < int(offset) {
				moved += len(edit.Boxes[0]) - len(edit.Raw)
			}
		}
		binary.LittleEndian.PutUint32(data[4*i:], uint32(moved))
	}
	return parseMech(data)
}
