// Package limits holds the bounds on input that docs/reference/limits.md explains.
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
	// Decoded bounds an entry that is compressed. Stored entries stream, and have no bound.
	Decoded = 256 << 20
	// Whole bounds a file that must be held in memory. The largest TGA fits.
	Whole = 300 << 20
	// Shared bounds what the entries of an archive gain, beyond its own size,
	// by pointing at the same data.
	Shared = 256 << 20
	// Members bounds the members of all the archives within archives that are
	// open together. Decoded bounds those of such archives that are compressed.
	Members = 1_000_000
	// Script bounds a script or table.
	Script = 32 << 20
	// DenseScripts bounds the sum of the scripts that are compressed to less than
	// one part in Density.
	DenseScripts = 8 << 20
	Density      = 100
	// Items bounds the cells of a table, and any one list of a script.
	Items = 4_000_000
	// TextFile bounds a catalog, listing or other text that users hand in.
	TextFile = 256 << 20
	// Target bounds the bytes of one line's translation.
	Target = 256 << 10
	// Versions bounds the earlier translations that are kept of a line, and History
	// the bytes of those of a script. Replacements bounds those that can be undone.
	Versions     = 20
	History      = 1 << 20
	Replacements = 10
	// Pixels bounds the width times the height of a TGA or PNG.
	Pixels = 8192 * 8192
	// Glyph bounds the width and height of a glyph, and Specimen the height of a
	// sheet of them, in pixels.
	Glyph    = 512
	Specimen = 1 << 15
	// Brackets bounds the nesting of a call in a listing, the call included.
	Brackets = 64
	// Blocks bounds the blocks within blocks of structured source, and LineTokens the
	// words and signs of one of its lines.
	Blocks     = 64
	LineTokens = 10_000
	// XMLNesting bounds the elements within elements of a workbook.
	XMLNesting = 64
	// Term bounds the bytes of a glossary term's source, and so the cost of a search.
	Term = 1000
	// SteamNesting and SteamLibraries bound Steam's list of libraries. A real one
	// nests three deep and names a few.
	SteamNesting   = 32
	SteamLibraries = 256
	// Folders bounds those that the folder picker lists of one folder.
	Folders = 5000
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
	// PatchPicture bounds its picture, and PatchProse its notes and the installer's words.
	PatchPicture = 4 << 20
	PatchProse   = 64 << 10
	// Patches bounds those that one game has, and InstallRecord the bytes of their list.
	Patches       = 1000
	InstallRecord = 256 << 20
	// PatchOutput bounds the files that it makes, and what its deltas decode to.
	PatchOutput = 64 << 30
	// PatchPiece bounds what one delta makes, and its dictionary.
	PatchPiece = 32 << 20
)
