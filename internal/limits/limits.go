// Package limits holds the bounds on input that docs/limits.md explains.
package limits

const (
	// Entries bounds the files of one archive.
	Entries = 1_000_000
	// NameBytes bounds the name of an entry.
	NameBytes = 4096
	// PathDepth bounds the folders above an entry.
	PathDepth = 64
	// Nesting bounds archives within archives.
	Nesting = 16
	// Decoded bounds an entry that is compressed or must be held in memory.
	// Stored entries stream, and have no bound.
	Decoded = 256 << 20
	// Script bounds a script or table.
	Script = 32 << 20
	// Items bounds the cells of a table, and any one list of a script.
	Items = 4_000_000
	// TextFile bounds a catalog, listing or other text that users hand in.
	TextFile = 256 << 20
	// Reported bounds how many faults of one file are listed.
	Reported = 100
)
