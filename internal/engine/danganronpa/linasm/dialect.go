// Package linasm is the listing of Danganronpa's LIN scripts.
package linasm

import (
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// Dialect writes and reads the listing of a *lin.Script.
var Dialect = vnasm.Dialect{
	Format:      "lin",
	Engine:      engine.Danganronpa,
	Write:       write,
	NewBuilder:  newBuilder,
	AlwaysUTF16: "a LIN script",
	ShapeOf:     shapeOf,
	CheckShape:  checkShape,
}
