// Package linasm is the listing of Danganronpa's LIN scripts.
package linasm

import (
	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// Dialect writes and reads the listing of a *lin.Script.
var Dialect = vnasm.Dialect{
	Format:      "lin",
	Write:       write,
	NewBuilder:  newBuilder,
	AlwaysUTF16: "a LIN script",
	ShapeOf:     shapeOf,
	CheckShape:  checkShape,
	Expressions: true,

	WriteSource:    writeSource,
	SourceKeywords: keywords,
}

// Numbering returns which of the two numberings of opcodes a game uses.
func Numbering(p *engine.Profile) lin.Game {
	if p.Base == "dr2" {
		return lin.DR2
	}
	return lin.DR1
}
