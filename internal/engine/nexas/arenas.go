package nexas

import (
	"strconv"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/engine"
)

// The other .grp files are the editor's lists or, in other games, pictures.
var arenasFormat = &engine.Format{
	Name:       "nexasgrp",
	Extensions: []string{".grp"},
	Names:      "mapgroup.grp",
	Data:       true,
	Parse:      func(data []byte) (engine.Text, error) { return parseArenas(data) },
}

// An arenaLayout gives the sizes of the records that follow an arena's strings.
type arenaLayout struct {
	variant string
	// first is for the list that comes first, and grouped for the three groups of lists.
	first   int
	grouped [3]int
}

var arenaLayouts = []arenaLayout{
	{"divex", 16, [3]int{4, 4, 4}},
	{"heart", 20, [3]int{8, 4, 4}},
}

// arenas is the file MapGroup.grp.
type arenas struct {
	battleData
	variant string
}

func parseArenas(data []byte) (*arenas, error) {
	for _, layout := range arenaLayouts {
		a := &arenas{battleData{data: data}, layout.variant}
		r := binio.FromBytes(data)
		eachSlot(r, func(slot int) { a.read(r, slot, layout) })

		if readWhole(r) && len(a.uses) > 0 {
			return a, nil
		}
	}
	return nil, fault.Unrecognized("not the arenas of a known NeXAS game")
}

func (a *arenas) read(r *binio.Reader, slot int, layout arenaLayout) {
	a.offer(r, engine.Use{Position: strconv.Itoa(slot), Note: "an arena's name", Markup: battleName})
	r.CString() // its identifier
	r.CString() // its file

	r.Skip(4)
	skipList(r, layout.first)
	for _, size := range layout.grouped {
		for range r.Count("lists", 4) {
			skipList(r, size)
		}
	}
}

func (a *arenas) Info() format.Info { return format.Info{Format: "nexasgrp", Variant: a.variant} }

func (a *arenas) Facts() engine.Facts {
	return engine.Facts{Model: a, Counts: map[string]int{"arenas": len(a.uses)}}
}

func (a *arenas) Rewrite(_ *engine.Reading, _ []engine.Use, edits []engine.Edit) (format.Script, error) {
	return parseArenas(a.with(edits))
}
