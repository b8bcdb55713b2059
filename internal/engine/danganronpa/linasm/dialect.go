// Package linasm is the listing of Danganronpa's LIN scripts.
package linasm

import (
	"github.com/vnkit/vnkit/internal/engine/danganronpa"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// Dialect writes and reads the listing of a *lin.Script.
var Dialect = vnasm.Dialect{
	Format:      "lin",
	Engine:      danganronpa.Engine,
	Write:       write,
	NewBuilder:  newBuilder,
	AlwaysUTF16: "a LIN script",
	ShapeOf:     shapeOf,
	CheckShape:  checkShape,
}
