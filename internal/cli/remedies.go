package cli

import (
	"strings"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/remedy"
)

// wording gives each remedy as the flag or the command that applies it.
var wording = remedy.Wording{
	remedy.GameDir: "name its folder with --game-dir",
	remedy.Project: `name a project with -C, or start one with "vnkit init"`,
	remedy.OwnGame: "name the project's game with --game-dir; if this is it, add --force",
	remedy.Output:  "give -o another path",

	remedy.Game:           "name the right game with --game",
	remedy.Language:       "choose one with --lang",
	remedy.SourceLanguage: "choose one with --source-lang",
	remedy.Encoding:       "if the game uses another encoding, name it with --encoding",
	remedy.NameEncoding:   "if the game's names are in another encoding, name it with --name-encoding",
	remedy.CSVEncoding:    "if the file is a CSV in another encoding, name that with --csv-encoding (such as windows-1252 or shift-jis)",
	remedy.ImportFormat:   "in a project, import any sheet with --source-column and --target-column, or another tool's file with --format",
	remedy.ImportScript:   "import the file alone, with --script",
	remedy.Originals:      "name the untranslated files with --originals",
	remedy.ArchiveKind:    "a PAC needs --game with a NeXAS game, --like with another PAC, or both --layout and --compression",

	remedy.KeepGoing:       "add --keep-going to leave those alone and work on the rest",
	remedy.Overwrite:       "add --force to overwrite",
	remedy.ReplaceFinished: "add --overwrite to replace those too",
	remedy.AcceptGame:      "put the game back as it was, or add --force",
	remedy.AcceptLoss:      "add --force to sync all the same",
	remedy.ReplaceRelease:  "name another file with -o",
	remedy.AnyContent:      "if the game can read them, add --force",
	remedy.AllowPrograms:   "if you trust its author, allow that, on the command line with --allow-programs",
	remedy.Grow:            "shorten it, or add --grow",
	remedy.NoOverride:      "leave out --override",

	remedy.SetFont:       `add glyphs with font = "FILE.ttf" in vnkit.toml, or map the text under [characters]`,
	remedy.SetFontFile:   "put it there, or remove the setting",
	remedy.SetCharacters: "map it under [characters] in vnkit.toml",
	remedy.SetLookAlikes: "set look_alikes = true to accept that, or false to turn it off",
	remedy.SetGrow:       "shorten it, or set grow = true in vnkit.toml",
	remedy.SetBox:        "if you know the real size, set width and lines under that heading in vnkit.toml",
	remedy.SetSplit:      "shorten it, write {box} where a new box should start, or set split = true under [wrap] in vnkit.toml",
	remedy.SetWrap:       "break or shorten it, or turn wrapping on in vnkit.toml",
	remedy.AddLanguage:   `to add one, put it in vnkit.toml and run "vnkit sync"`,

	remedy.Sync:            `run "vnkit sync"`,
	remedy.Reread:          "run the command again",
	remedy.Import:          `"vnkit import" can take its translations`,
	remedy.FinishPatch:     `"vnkit patch install" or "vnkit patch uninstall" finishes the work`,
	remedy.ListPatches:     `"vnkit patch status" lists those that are`,
	remedy.ListScripts:     `"vnkit status" lists them`,
	remedy.ListEntries:     `"vnkit ls" lists what it has`,
	remedy.Verify:          `name a file in it, or try "vnkit verify"`,
	remedy.LetterTable:     `give each a code, in lines such as 989F=é, and name that file with --table`,
	remedy.UpdateArchive:   `to change an archive, use "vnkit update"`,
	remedy.ExportImages:    `name and place it as "vnkit image export" does`,
	remedy.ImportImages:    `"vnkit image import" converts it`,
	remedy.ExportText:      `edit such text with "vnkit text export"`,
	remedy.Disassemble:     `make one with "vnkit disasm"`,
	remedy.Assemble:        `for the game to run a listing, make a script of it with "vnkit asm"`,
	remedy.Analyze:         `"vnkit analyze" on the game's scripts prints a profile, to give with --game`,
	remedy.ChooseWinner:    `--winner new or --winner installed says whose changes the game gets there`,
	remedy.RestoreOriginal: `"vnkit patch restore" puts it back`,
}

// explainAll returns a line for each error in err.
func explainAll(err error) string {
	var lines []string
	for _, single := range fault.Split(err) {
		lines = append(lines, wording.Explain(single))
	}
	return strings.Join(lines, "\n")
}
