package web

import "github.com/vnkit/vnkit/internal/base/remedy"

// wording gives each remedy for someone who has only the page, so it names no
// flag and no command.
var wording = remedy.Wording{
	remedy.GameDir: "say where it is",
	remedy.Project: "open a project, or start one",
	remedy.OwnGame: "give the folder of the project's game",
	remedy.Output:  "choose another place for the result",

	remedy.Game:           "say which game this is",
	remedy.Language:       "choose one of them",
	remedy.SourceLanguage: "choose one as the language to translate from",
	remedy.Encoding:       "if the game uses another encoding, that must be named",
	remedy.NameEncoding:   "if the game's names are in another encoding, that must be named",
	remedy.CSVEncoding:    "if the file is a CSV in another encoding, that must be named",
	remedy.ImportFormat:   "say which tool made the file, or which columns hold the source and the translation",
	remedy.ImportScript:   "import the file alone, and say which script it is for",
	remedy.Originals:      "give the untranslated files too",
	remedy.ArchiveKind:    "say which game the archive is for",

	remedy.KeepGoing:       "mend or remove what is named here, and try again",
	remedy.Overwrite:       "move what is there out of the way",
	remedy.ReplaceFinished: "mark those lines as drafts first",
	remedy.AcceptGame:      "put the game back as it was",
	remedy.AcceptLoss:      "nothing was changed yet",
	remedy.ReplaceRelease:  "to keep it, give the new patch another version",
	remedy.AnyContent:      "give files of the same kinds as the entries",
	remedy.AllowPrograms:   "a player has to allow that in the installer",
	remedy.Grow:            "shorten it",
	remedy.NoOverride:      "untick “Use the engine’s small override archive”",

	remedy.SetFont:       "choose a font that has it, or give it a stand-in",
	remedy.SetFontFile:   "put it there, or choose another font",
	remedy.SetCharacters: "give it a stand-in",
	remedy.SetLookAlikes: "accept that, or turn it off",
	remedy.SetGrow:       "shorten it, or let lines grow",
	remedy.SetBox:        "if you know the real size, give it under Settings",
	remedy.SetSplit:      "shorten it, or let it go on in a new box",
	remedy.SetWrap:       "break or shorten it, or turn wrapping on",
	remedy.AddLanguage:   "a language can be added under Start",

	remedy.Sync:            "press Sync, under Ship",
	remedy.Reread:          "load it again, and look over your changes",
	remedy.Import:          "its translations can be imported",
	remedy.FinishPatch:     "Install or Uninstall, under Ship, finishes the work",
	remedy.ListPatches:     "see which patches the game has",
	remedy.ListScripts:     "see the list of scripts",
	remedy.ListEntries:     "browse it to see what it has",
	remedy.Verify:          "choose a file in it",
	remedy.LetterTable:     "give each a code in the table of letters",
	remedy.UpdateArchive:   "replace the entries of the archive one by one",
	remedy.ExportImages:    "give it the name that the game's image has",
	remedy.ImportImages:    "replace the game's image with it, which converts it",
	remedy.ExportText:      "edit such text as lines of a translation",
	remedy.Disassemble:     "a listing must first be made from a script",
	remedy.Assemble:        "for the game to run a listing, it must be made into a script",
	remedy.Analyze:         "the game needs a profile that names its jumps",
	remedy.ChooseWinner:    "uninstall the other patch, or choose the winner in this patch's installer",
	remedy.RestoreOriginal: "the patch's installer can put it back",
}
