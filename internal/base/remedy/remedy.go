// Package remedy names what a user can do about a fault. A message below the
// fronts says only the cause, and carries one of these values. Each front words
// the value in its own way: as a flag, a command or a control.
package remedy

// A Remedy is one thing that a user can do. Its text is the id that JSON shows,
// and so never changes. A new one needs a line in the Wording of each front.
type Remedy string

// None is the remedy of a message that says all there is to say.
const None Remedy = ""

// Say where things are.
const (
	GameDir Remedy = "game-dir" // Name the game's folder.
	Project Remedy = "project"  // Name a project, or start one.
	OwnGame Remedy = "own-game" // Name the folder of the project's game, in place of another game's.
	Output  Remedy = "output"   // Write the result somewhere else.
)

// Say what the files are.
const (
	Game           Remedy = "game"            // Say which game they are of.
	Language       Remedy = "language"        // Choose one of the project's languages.
	SourceLanguage Remedy = "source-language" // Choose the language to translate from.
	Encoding       Remedy = "encoding"        // Name the encoding of the game's text.
	NameEncoding   Remedy = "name-encoding"   // Name the encoding of an archive's names.
	CSVEncoding    Remedy = "csv-encoding"    // Name the encoding of a CSV file.
	ImportFormat   Remedy = "import-format"   // Name the tool that made a file, or a sheet's columns.
	ImportScript   Remedy = "import-script"   // Name the script that a file translates.
	Originals      Remedy = "originals"       // Give the untranslated twin of a file.
	ArchiveKind    Remedy = "archive-kind"    // Say which kind of archive to make.
)

// Allow what is refused unless it is asked for.
const (
	KeepGoing       Remedy = "keep-going"       // Work on what is intact.
	Overwrite       Remedy = "overwrite"        // Replace files that exist.
	ReplaceFinished Remedy = "replace-finished" // Let drafts take the place of finished translations.
	AcceptGame      Remedy = "accept-game"      // Take a game as original that seems to hold the project's build.
	AcceptLoss      Remedy = "accept-loss"      // Sync although many translations drop out of the game.
	ReplaceRelease  Remedy = "replace-release"  // Make a patch in the place of one that exists.
	AnyContent      Remedy = "any-content"      // Replace an entry with a file that does not fit it.
	AllowPrograms   Remedy = "allow-programs"   // Let a patch add or change programs.
	Grow            Remedy = "grow"             // Let a string outgrow its slot, outside a project.
	NoOverride      Remedy = "no-override"      // Rebuild the game's files, with no override archive.
)

// Change a project's settings.
const (
	SetFont       Remedy = "set-font"        // Name a font that has the missing glyphs.
	SetFontFile   Remedy = "set-font-file"   // Supply a font file that is missing, or name another.
	SetCharacters Remedy = "set-characters"  // Give characters a stand-in.
	SetLookAlikes Remedy = "set-look-alikes" // Accept look-alikes, or turn them off.
	SetGrow       Remedy = "set-grow"        // Let strings outgrow their slots.
	SetBox        Remedy = "set-box"         // Give a text box its size.
	SetSplit      Remedy = "set-split"       // Let dialogue go on in a new box.
	SetWrap       Remedy = "set-wrap"        // Turn wrapping on.
	AddLanguage   Remedy = "add-language"    // Give the project another language.
)

// Run another job.
const (
	Sync            Remedy = "sync"             // Bring the project up to date with the game.
	Reread          Remedy = "reread"           // Read a file again that was changed elsewhere.
	Import          Remedy = "import"           // Take a file's translations into the project.
	FinishPatch     Remedy = "finish-patch"     // Install or uninstall again, which finishes a run that was cut off.
	ListPatches     Remedy = "list-patches"     // See which patches are installed.
	ListScripts     Remedy = "list-scripts"     // See the project's scripts.
	ListEntries     Remedy = "list-entries"     // See what an archive holds.
	Verify          Remedy = "verify"           // Check all the files of a folder.
	LetterTable     Remedy = "letter-table"     // Give letters their codes in a table.
	UpdateArchive   Remedy = "update-archive"   // Put files into an archive that exists.
	ExportImages    Remedy = "export-images"    // Save a game's images as PNG files.
	ImportImages    Remedy = "import-images"    // Convert a PNG file into the game's image.
	ExportText      Remedy = "export-text"      // Edit a file's lines in a catalog.
	Disassemble     Remedy = "disassemble"      // Make a listing of a script.
	Assemble        Remedy = "assemble"         // Make a script of a listing.
	Analyze         Remedy = "analyze"          // Find a game's jumps, and keep them in a profile.
	ChooseWinner    Remedy = "choose-winner"    // Say which patch wins the entries that two of them change.
	RestoreOriginal Remedy = "restore-original" // Put back an original that was kept.
)
