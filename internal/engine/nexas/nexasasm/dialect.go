// Package nexasasm is the listings of NeXAS's scripts and tables.
package nexasasm

import (
	"github.com/vnkit/vnkit/internal/engine/nexas"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// Script writes and reads the listing of a *nexasbin.Script.
var Script = vnasm.Dialect{
	Format:      "nexasbin",
	Engine:      nexas.Engine,
	Write:       writeScript,
	NewBuilder:  newScriptBuilder,
	Expressions: true,
}

// Table writes and reads the listing of a *nexasdat.Table.
var Table = vnasm.Dialect{
	Format:     "nexasdat",
	Engine:     nexas.Engine,
	Write:      writeTable,
	NewBuilder: newTableBuilder,
}
