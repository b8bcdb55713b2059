package cli

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/tool/fonts"
	"github.com/vnkit/vnkit/internal/typeset/font"
	"github.com/vnkit/vnkit/internal/vfs"
)

func (a *app) font() *cobra.Command {
	return parent("font", "List the characters of a game's fonts, or add more", a.fontShow(), a.fontAdd())
}

// openFont runs use on the font file that a path leads to.
func (a *app) openFont(path, table string, use func(*fonts.File) error) error {
	return a.open(path, func(top *vfs.File) error {
		file, err := fonts.Open(top, table)
		if err != nil {
			return err
		}
		return use(file)
	})
}

func tableFlag(table *string) flag {
	return stringFlag(table, "table", "", "in a .fnt, letters have the codes that `FILE` gives them in lines such as 989F=é")
}

func (a *app) fontShow() *cobra.Command {
	var text, table string
	command := a.command("show PATH", "List the characters of a game's fonts, and draw a specimen sheet",
		"PATH is a font.pak or a .fnt, an archive or game folder that holds such, or a bare\nglyph table.", func(args []string) error {
			if a.flags.output != "" && names.Extension(a.flags.output) != ".png" {
				return task.Usagef("the sheet is a picture; give -o a name that ends in .png")
			}
			return a.openFont(args[0], table, func(file *fonts.File) error { return a.showFonts(file, text) })
		})

	return with(command, a.jsonFlag, a.outputFlag("draw every glyph to `SHEET.png`"),
		tableFlag(&table),
		stringFlag(&text, "text", "", "name the characters of `STRING` that are missing, and set it on the sheet"))
}

func (a *app) showFonts(file *fonts.File, text string) error {
	if a.flags.output != "" {
		if err := file.WriteSheet(a.flags.output, text); err != nil {
			return err
		}
	}

	summaries, err := file.Summaries(text)
	if err != nil {
		return err
	}
	if a.flags.json {
		return a.printJSON(summaries)
	}

	a.printf("%s", file.Where())
	for _, s := range summaries {
		a.printFont(s, text != "")
	}
	return nil
}

func (a *app) printFont(s font.Summary, askedOfText bool) {
	a.printf("%s: %s, %d pixels high", s.Font, task.Count(s.Glyphs, "glyph"), s.Height)
	for _, block := range s.Blocks {
		a.printf("  %-29s %5d  %s", block.Name, block.Count, firstChars(block.Chars))
	}

	if askedOfText && len(s.Missing) == 0 {
		a.printf("  has every character of the text")
	}

	for _, m := range s.Missing {
		code, _ := utf8.DecodeRuneInString(m.Char)
		if m.LookAlike == "" {
			a.printf("  missing: %q (%U)", m.Char, code)
		} else {
			a.printf("  missing: %q (%U); the font has %q", m.Char, code, m.LookAlike)
		}
	}
}

// firstChars shortens a list that would fill the screen.
func firstChars(chars string) string {
	const most = 96
	all := []rune(chars)
	if len(all) > most {
		return string(all[:most]) + " ... (--json has all)"
	}
	return chars
}

func (a *app) fontAdd() *cobra.Command {
	var chars, from, table string
	var csvEncoding *charset.Charset
	command := a.command("add PATH FONT.ttf... -o OUT", "Add the characters that a game's fonts lack, from a TTF or OTF",
		`PATH is a font.pak or a .fnt, or an archive or game folder that holds such. OUT
is of PATH's kind, and may be PATH itself. Each character comes from the first
FONT.ttf that has it. New glyphs take the size, baseline and weight of
those that are there, which stay as they are. On any error nothing is written.`, func(args []string) error {
			isOutput := func(input string) bool { return safefile.SameFile(input, a.flags.output) }
			switch {
			case chars == "" && from == "" && table == "":
				return task.Usagef("say which characters to add, with --chars STRING or --from FILE")
			case !utf8.ValidString(chars):
				return task.Usagef("--chars is not UTF-8; put the characters in a file and use --from")
			case slices.ContainsFunc(append([]string{from, table}, args[1:]...), isOutput):
				return task.Usagef("-o names an input, which would be overwritten; name the new font file, archive or folder")
			}

			outline, err := font.ReadOutline(args[1:]...)
			if err != nil {
				return err
			}

			return a.openFont(args[0], table, func(file *fonts.File) error {
				if from != "" {
					text, err := file.ReadText(from, csvEncoding)
					if err != nil {
						return err
					}
					if strings.TrimSpace(text) == "" {
						a.task.Warnf("%s has no text, or no translations", from)
					}
					chars += "\n" + text
				}

				additions, err := file.Add(a.task, outline, chars, a.flags.output)
				if err != nil {
					return err
				}
				return a.printAdditions(additions)
			})
		})

	return with(command, a.jsonFlag, a.outputFlag("the file or folder `OUT` to write"), required("output"), csvEncodingFlag(&csvEncoding),
		tableFlag(&table),
		stringFlag(&chars, "chars", "", "add the characters of `STRING`"),
		stringFlag(&from, "from", "", "add the characters of a text `FILE`, or of a catalog's translations"))
}

func (a *app) printAdditions(additions []fonts.Addition) error {
	for _, add := range additions {
		if add.LeftOut != "" {
			a.task.Warnf("the %s still lacks %q, which the TTF or OTF lacks too, or which this font cannot take", add.Font, firstChars(add.LeftOut))
		}
	}

	if a.flags.json {
		return a.printJSON(additions)
	}

	for _, add := range additions {
		n := utf8.RuneCountInString(add.Added)
		if n > 0 {
			a.printf("%s: the %s gained %s: %s", a.flags.output, add.Font, task.Count(n, "glyph"), firstChars(add.Added))
		} else {
			a.printf("%s: the %s is unchanged", a.flags.output, add.Font)
		}
	}
	return nil
}
