// Package nexasasm is the listings of NeXAS's scripts and tables.
package nexasasm

import "github.com/vnkit/vnkit/internal/engine/vnasm"

// Script writes and reads the listing of a *nexasbin.Script.
var Script = vnasm.Dialect{
	Format:      "nexasbin",
	Write:       writeScript,
	NewBuilder:  newScriptBuilder,
	Expressions: true,

	WriteSource:    writeSource,
	WriteShared:    writeShared,
	SourceKeywords: keywords,
}

// Table writes and reads the listing of a *nexasdat.Table.
var Table = vnasm.Dialect{
	Format:     "nexasdat",
	Write:      writeTable,
	NewBuilder: newTableBuilder,
}
