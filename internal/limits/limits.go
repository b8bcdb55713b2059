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
	// Pixels bounds the width times the height of a TGA or PNG.
	Pixels = 8192 * 8192
	// Request bounds the JSON that the workbench's page may send.
	Request = 32 << 20
	// Reported bounds how many faults of one file are listed.
	Reported = 100
)

// The bounds on a patch.
const (
	// PatchManifest bounds the bytes of the manifest, and PatchValues its values.
	PatchManifest = 64 << 20
	PatchValues   = 2_000_000
	// PatchFiles bounds the files on disk that it changes, adds or reads.
	PatchFiles = 100_000
	// PatchLabel bounds the bytes of its name, its version and its game.
	PatchLabel = 200
	// PatchOutput bounds the files that it makes, and what its deltas decode to.
	PatchOutput = 64 << 30
	// PatchPiece bounds what one delta makes, and its dictionary.
	PatchPiece = 32 << 20
)
