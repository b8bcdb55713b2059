package letters

import (
	"cmp"
	"maps"
	"slices"
	"unicode"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

// Needs are what a translation asks of its codes.
type Needs struct {
	// Counts says how often the shipped lines use each character.
	Counts map[rune]int
	// Kept has the other characters whose codes must not be given out.
	Kept map[rune]bool
	// Drawable reports whether the team's fonts have a character.
	Drawable func(rune) bool
}

// A Plan is a table with all the codes that a translation needs. Once made, it is safe
// for concurrent use.
type Plan struct {
	Table Table
	// Added lists the letters whose codes are new, and Homeless those for which none was left.
	Added, Homeless []rune
	// Spaced lists the narrow letters that take a whole cell, the commonest first.
	Spaced []rune

	needs Needs
	base  *charset.Charset
	// pinned has the codes that the team has set by hand, and pinnedTo the reverse.
	pinned   font.Codes
	pinnedTo map[string]rune
	// codes has the code that is written for each letter of the table.
	codes font.Codes
}

// Give returns the table with a code for each letter that needs one. It changes no line of
// the table. base is Shift-JIS, with any codes that the team has set by hand.
func Give(table Table, base *charset.Charset, needs Needs) *Plan {
	p := &Plan{Table: Table{}, needs: needs, base: base, pinned: base.Codes(), pinnedTo: map[string]rune{}, codes: font.Codes{}}
	maps.Copy(p.Table, table)
	for _, c := range slices.Sorted(maps.Keys(p.pinned)) {
		p.pinnedTo[p.pinned[c]] = c
	}
	for _, code := range table.sorted() {
		if letter := table[code]; letter != 0 && p.codes[letter] == "" && p.pinned[letter] == "" {
			p.codes[letter] = code
		}
	}

	commonestFirst := slices.SortedFunc(maps.Keys(needs.Counts), func(a, b rune) int {
		return cmp.Or(needs.Counts[b]-needs.Counts[a], cmp.Compare(a, b))
	})
	p.giveNarrow(commonestFirst)
	p.giveWide(commonestFirst)

	for _, c := range commonestFirst {
		if narrow(c) && p.pinned[c] == "" && (len(p.codes[c]) == 2 || p.codes[c] == "" && p.tooWide(c)) {
			p.Spaced = append(p.Spaced, c)
		}
	}
	slices.Sort(p.Added)
	slices.Sort(p.Homeless)
	return p
}

func (p *Plan) giveNarrow(chars []rune) {
	room := p.narrowRoom()
	var chosen []rune
	for _, c := range chars {
		if len(chosen) < room && p.wantsNarrow(c) {
			chosen = append(chosen, c)
		}
	}

	// Counts differ from one person's copy to the next, so they do not decide who picks first.
	for _, c := range slices.Sorted(slices.Values(chosen)) {
		p.give(c, narrowPool())
	}
}

func (p *Plan) giveWide(chars []rune) {
	for _, c := range slices.Sorted(slices.Values(chars)) {
		if p.codes[c] == "" && p.Foreign(c) && p.needs.Drawable(c) && !p.give(c, widePools()...) {
			p.Homeless = append(p.Homeless, c)
		}
	}
}

func (p *Plan) give(letter rune, pools ...pool) bool {
	for _, from := range pools {
		if code := from.pick(letter, p.free); code != "" {
			p.Table[code], p.codes[letter] = letter, code
			p.Added = append(p.Added, letter)
			return true
		}
	}
	return false
}

func (p *Plan) free(code string) bool {
	if _, given := p.Table[code]; given || p.pinnedTo[code] != 0 {
		return false
	}
	c := original(code)
	return !p.needs.Kept[c] && p.needs.Counts[c] == 0
}

func (p *Plan) narrowRoom() (room int) {
	for _, code := range narrowPool() {
		if p.free(code) {
			room++
		}
	}
	return room
}

func (p *Plan) wantsNarrow(c rune) bool {
	return p.codes[c] == "" && narrow(c) && (p.Foreign(c) || p.tooWide(c)) && p.needs.Drawable(c)
}

// tooWide reports whether Shift-JIS has a letter only at a whole cell, as it has Cyrillic.
func (p *Plan) tooWide(c rune) bool {
	return unicode.IsLetter(c) && p.base.Size(c) == 2 && cmp.Or(p.pinned[c], standard(c)) == standard(c)
}

func standard(c rune) string {
	code, _ := charset.ShiftJIS.Encode(string(c))
	return code
}

// Foreign reports whether a character needs a code and a glyph from vnkit. So does one of
// Shift-JIS whose code was given out before anybody used it.
func (p *Plan) Foreign(c rune) bool {
	switch {
	case !Codable(c):
		return false
	case p.codes[c] != "":
		return true
	case p.pinned[c] != "":
		return false
	}
	return !p.base.Has(c) || !p.AtHome(c)
}

// AtHome reports whether a character has its glyph at the code that Shift-JIS gives it.
func (p *Plan) AtHome(c rune) bool {
	code := standard(c)
	if code == "" || code[0] >= firstWithoutGlyph || unicode.IsControl(c) {
		return false
	}
	return cmp.Or(p.pinned[c], p.codes[c], code) == code && cmp.Or(p.pinnedTo[code], p.Table[code], c) == c
}

// Charset writes the letters as their codes, and refuses one that has none.
func (p *Plan) Charset() *charset.Charset {
	return p.base.WithLetters(p.code)
}

func (p *Plan) code(c rune) (code string, decided bool) { return p.codes[c], p.Foreign(c) }

// HasNarrowRoom reports whether a code of half a cell is left.
func (p *Plan) HasNarrowRoom() bool { return p.narrowRoom() > 0 }

// Forecast is Charset for judging text that the plan has not seen: a new letter has the
// size that it would be given. Its bytes mean nothing.
func (p *Plan) Forecast() *charset.Charset {
	hasRoom := p.HasNarrowRoom()
	return p.base.WithLetters(func(c rune) (string, bool) {
		switch {
		case hasRoom && p.wantsNarrow(c):
			return "?", true
		case p.codes[c] == "" && p.Foreign(c):
			return "??", true
		}
		return p.code(c)
	})
}

// Glyphs returns what the fonts must show at which code. Saved games may hold any code of
// the table, so a letter's second code is in a second map, and so on.
func (p *Plan) Glyphs() []font.Codes {
	layers := []font.Codes{{}}
	add := func(letter rune, code string) {
		if letter == 0 || !usable(code) || code == standard(letter) || !p.needs.Drawable(letter) {
			return
		}

		i := slices.IndexFunc(layers, func(layer font.Codes) bool { return layer[letter] == "" })
		if i < 0 {
			i, layers = len(layers), append(layers, font.Codes{})
		}
		layers[i][letter] = code
	}

	for _, code := range slices.Sorted(maps.Keys(p.pinnedTo)) {
		add(p.pinnedTo[code], code)
	}
	for _, code := range p.Table.sorted() {
		if p.pinnedTo[code] == 0 {
			add(p.Table[code], code)
		}
	}
	return layers
}

// Overruled returns the letters whose codes the team has since set by hand for others.
func (p *Plan) Overruled() (overruled []rune) {
	for letter, code := range p.codes {
		if p.pinnedTo[code] != 0 {
			overruled = append(overruled, letter)
		}
	}
	slices.Sort(overruled)
	return overruled
}

// Hidden returns those of chars whose codes show a letter, and those letters.
func (p *Plan) Hidden(chars map[rune]bool) (hidden, by []rune) {
	for _, code := range p.Table.sorted() {
		if c := original(code); chars[c] && p.Table[code] != 0 && p.Table[code] != c {
			hidden, by = append(hidden, c), append(by, p.Table[code])
		}
	}
	return hidden, by
}
