// Package words lists all that the installer's window says, so that a team can
// translate it and a patch can carry the translation.
package words

import (
	"regexp"
	"slices"
)

// A Phrase is one thing that the window says. Patches store translations by Key,
// so a key never changes its meaning or its placeholders.
type Phrase struct{ Key, Text, Note string }

// Phrases is in the order in which a player meets them.
var Phrases = []Phrase{
	{"version", "Version {version}", "Under the patch's name."},
	{"patches", "Patches in this folder", "A heading, if several lie beside the installer."},
	{"game", "The game", "A heading, above the game's folder."},
	{"no-game", "The game was not found. Choose the folder that it is installed in.", ""},
	{"which-game", "The game is in several places. Choose one.", ""},
	{"wrong-folder", "The game that this patch is for is not in {folder}.", ""},
	{"choose-folder", "Choose the game's folder", "A button, and the title of the folder picker."},
	{"other-folder", "Another folder", "A button."},
	{"picker-path", "Path of the folder", "The folder picker's field."},
	{"picker-list", "Folders", "The folder picker's list."},
	{"picker-up", "Up", "A button that shows the folder above."},
	{"picker-go", "Go", "A button that shows the folder whose path was typed."},
	{"picker-use", "Use this folder", "A button."},
	{"cancel", "Cancel", "A button."},

	{"checking", "Looking at the game…", ""},
	{"before", "Close the game first. Its original files are kept, so you can undo this here.", ""},
	{"install", "Install", "The main button."},
	{"update", "Replace version {installed} with {version}", "The main button, if another version is installed."},
	{"repair", "Repair", "A button."},
	{"uninstall", "Uninstall", "A button."},
	{"working", "Working… Do not start the game yet.", "Above the progress bar."},

	{"patched", "Installed", "The state of a patch."},
	{"partly-patched", "Only partly installed: some files were replaced or removed", "The state of a patch."},
	{"game-updated", "The game has changed since this was installed", "The state of a patch."},
	{"installed", "{name} is installed.", ""},
	{"uninstalled", "{name} is uninstalled.", ""},
	{"repaired", "The game is repaired.", ""},
	{"preferred", "{name} now wins over the other patches.", ""},
	{"restored", "The original file is back.", ""},
	{"cancelled", "Cancelled.", ""},
	{"may-close", "You can close this page and start the game.", ""},
	{"font-step", "One step is left, or some letters may show as Japanese signs: open “{file}” in the game's folder, press Install, " +
		"and choose the font “{font}” in the game's settings, if it has such a choice.", "For a patch with a font that Windows must know of."},
	{"skipped", "Your game lacks these files, so their part of the patch was left out:", ""},
	{"unfit", "These patches no longer fit the game, and need a newer version:", ""},
	{"still-patched", "These files were edited while the patch was in them, so they still hold it. Put their originals back to be rid of it:", "After an uninstall."},
	{"moved", "The file that was in its place is now here:", "After an original was put back."},

	{"conflict", "This patch and {others} change the same things. Which should the game show there? The rest of each patch works either way.", ""},
	{"prefer", "Prefer {name}", "A button that lets a patch win."},
	{"programs", "This patch adds or changes programs, which can do anything on this computer. Go on only if you trust the people who made it.", ""},
	{"allow", "I trust them: install", "A button."},
	{"hidden", "{other} hides these parts of {name}:", "{other} is another patch, or a mod's file."},
	{"hidden-by-mod", "If that is a mod which you can do without, uninstall {name}, move {other} out of the game's folder, and install again.", "Follows the list of hidden parts."},
	{"more", "and {count} more", "Ends a long list."},
	{"others", "Other patches in this game", "A heading."},
	{"kept", "Original files that were kept", "A heading."},
	{"kept-why", "An update or a mod had taken their place. Putting one back undoes that.", ""},
	{"kept-patched", "To put it back, uninstall {name} first.", "In place of the button, beside an original file."},
	{"restore", "Put back", "A button, beside an original file."},

	{"failed", "That did not work.", "An error that has no sentence of its own."},
	{"other-version", "This patch does not fit your copy of the game. Let the store verify the game's files, or get the patch for your version.", "An error."},
	{"no-space", "The game's drive is too full. Make room on it, and try again.", "An error."},
	{"denied", "The game's files cannot be changed. Close the game. If its folder is protected, start the installer as an administrator.", "An error."},
	{"busy", "Another installer is working on this game. Let it finish, and try again.", "An error."},
	{"patch-missing", "The patch is not beside this installer. Unpack the whole zip into a folder, and start the installer there.", "An error."},
	{"patch-damaged", "The patch cannot be read. Download it again.", "An error."},
	{"details", "Details", "Opens the full message, which is in English."},
	{"ended", "The installer has ended. Start it again if you need it.", ""},
}

var placeholder = regexp.MustCompile(`\{[^{}]*\}`)

// Placeholders returns those of a text, such as {name}, sorted and each once.
func Placeholders(text string) []string {
	found := placeholder.FindAllString(text, -1)
	slices.Sort(found)
	return slices.Compact(found)
}

// Accepts reports whether a translation can stand for the phrase.
func (p Phrase) Accepts(translation string) bool {
	return translation != "" && slices.Equal(Placeholders(translation), Placeholders(p.Text))
}

// With returns every phrase by its key, in English where it has no translation.
func With(translations map[string]string) map[string]string {
	texts := map[string]string{}
	for _, phrase := range Phrases {
		texts[phrase.Key] = phrase.Text
		if phrase.Accepts(translations[phrase.Key]) {
			texts[phrase.Key] = translations[phrase.Key]
		}
	}
	return texts
}
