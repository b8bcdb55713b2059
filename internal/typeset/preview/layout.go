package preview

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/typeset"
)

// Text past these bounds is cut, and the picture says so.
const (
	maxPixels = 3000 // This bounds the width of a row.
	maxRows   = 24
	maxBoxes  = 12
	maxPieces = 600 // A row needs this bound too, since some pieces have no width.
	maxLabel  = 40  // This counts the characters of a speaker or a reading.
	maxHeight = 160 // This bounds the height of a cell.
)

const (
	columnPixels = 14
	columnHeight = 36
)

// A piece is a character or a key cap. It is placed in the picture's pixels.
type piece struct {
	x, width        int
	glyph           *image.NRGBA
	shift           int
	outline         *shape
	key             string
	colour          color.NRGBA
	missing, broken bool
}

// A reading is the ruby text over a word.
type reading struct {
	centre int
	text   string
	colour color.NRGBA
}

type row struct {
	pieces   []piece
	readings []reading
	end      int
}

// A scene is a line, laid out.
type scene struct {
	*Stage
	speaker string
	// number says which of the message's boxes this is.
	number, boxes int
	// box has no bounds for a line that is not Boxed.
	box typeset.Box
	// scale is the picture's pixels to a unit of the box.
	scale, cellHeight int
	rows              []row
	widths            []int

	// The rest is what the notes under the picture tell.
	missing, undrawn, unstyled, broken examples
	approximate, cut                   bool
}

// examples holds the first few of something, each once.
type examples []string

func (e *examples) add(example string) {
	const few = 5
	if len(*e) > few || slices.Contains(*e, example) {
		return
	}

	if len(*e) == few {
		example = "…"
	}
	*e = append(*e, example)
}

func (e examples) String() string { return strings.Join(e, ", ") }

func (c *scene) inPixels() bool { return c.box.Unit == "pixels" }

// hasGrid reports whether letters are drawn in cells.
func (s *Stage) hasGrid() bool { return s.Profile.Engine.DrawsInCells }

func (s *Stage) layOut(line Line) *scene {
	syntax := s.Profile.Engine.Syntax(line.Markup).For(line.Text) // The boxes are cut already.
	c := &scene{Stage: s, box: s.Box, scale: columnPixels, cellHeight: columnHeight, rows: make([]row, 1)}
	if line.Box != nil {
		c.box = *line.Box
	}
	if c.inPixels() {
		c.scale = 1
		if s.Glyph == nil && s.Height < 26 {
			c.scale = 2 // Text this small could not be judged.
		}
		c.cellHeight = min(max(s.Height*c.scale, 8), maxHeight)
	}

	if c.box.Measure == nil {
		c.box.Measure = typeset.Columns(nil)
	}
	if !line.Boxed {
		c.box.Width, c.box.Lines = 0, 0
	}

	c.widths = c.box.Widths(syntax, line.Text)
	c.speaker = c.label(syntax.Plain(line.Speaker))

	colour := c.styleColour(0)
	for token := range syntax.Tokens(line.Text) {
		switch token.Kind {
		case markup.Break:
			if len(c.rows) == min(len(c.widths), maxRows) {
				c.cut = c.cut || len(c.widths) > maxRows
				return c
			}
			c.rows = append(c.rows, row{})
		case markup.Style:
			colour = c.styleColour(token.StyleNumber())
		case markup.Placeholder:
			var keyCap piece
			if syntax.KeyName != nil {
				keyCap.key = syntax.KeyName(token.Raw)
			}
			c.place(keyCap, c.box.Widths(syntax, token.Raw)[0])
		case markup.Ruby:
			c.addRuby(token, colour)
		case markup.Broken:
			c.broken.add(c.label(token.Raw))
			c.addText(token.Raw, piece{colour: colour, broken: true})
		case markup.Text:
			c.addText(token.Raw, piece{colour: colour})
		}
	}
	return c
}

func (c *scene) styleColour(number int) color.NRGBA {
	if rgb, ok := c.Profile.Styles[engine.Number{N: int32(number)}]; ok {
		return color.NRGBA{rgb.R, rgb.G, rgb.B, 255}
	}
	if number != 0 {
		c.unstyled.add(strconv.Itoa(number))
	}
	return white
}

func (c *scene) lastRow() *row { return &c.rows[len(c.rows)-1] }

// full reports whether the row has no more room, and so cuts what follows.
func (c *scene) full() bool {
	full := c.lastRow().end >= maxPixels || len(c.lastRow().pieces) >= maxPieces
	c.cut = c.cut || full
	return full
}

func (c *scene) pixels(units int) int { return min(max(units, 0), maxPixels) * c.scale }

func (c *scene) place(p piece, units int) {
	if c.full() {
		return
	}

	r := c.lastRow()
	p.x = r.end
	p.width = c.pixels(units)
	r.pieces = append(r.pieces, p)
	r.end += p.width
}

// addText adds a piece for each character, which starts as a copy of like.
func (c *scene) addText(text string, like piece) {
	for _, r := range text {
		if c.full() {
			return
		}

		units := c.box.Measure(r) // A missing character is measured as itself, whatever is drawn.
		p := like

		var ok bool
		p.glyph, p.shift, ok = c.gameGlyph(r)
		if !ok {
			c.missing.add(describe(r))
			p.missing = true
			p.colour = missingRed
			if !c.hasGrid() {
				r = c.Profile.Engine.Fonts.Fallback
				p.glyph, p.shift, _ = c.gameGlyph(r)
			}
		}

		if p.glyph == nil {
			c.approximate = true
			p.outline = c.fonts.shape(r, c.cellHeight*3/4, min(c.pixels(units), 2*maxHeight))
			if p.outline.lacking {
				c.undrawn.add(fmt.Sprintf("%U", r))
			}
		}
		c.place(p, units)
	}
}

func (c *scene) gameGlyph(r rune) (glyph *image.NRGBA, shift int, ok bool) {
	if c.Has != nil && !c.Has(r) {
		return nil, 0, false
	}
	if c.Glyph == nil || !c.inPixels() {
		return nil, 0, true
	}
	return c.Glyph(r)
}

func describe(r rune) string {
	if strconv.IsPrint(r) {
		return fmt.Sprintf("%c (%U)", r, r)
	}
	return fmt.Sprintf("%U", r)
}

func (c *scene) addRuby(token markup.Token, colour color.NRGBA) {
	if c.full() {
		return
	}

	base, above := token.RubyParts()
	r := c.lastRow()
	start := r.end
	c.addText(base, piece{colour: colour})

	if len(r.readings) == maxPieces {
		c.cut = true
		return
	}

	ruby := reading{text: c.label(above), centre: (start + r.end) / 2, colour: rubyGold}
	for _, char := range above {
		if _, _, ok := c.gameGlyph(char); !ok {
			c.missing.add(describe(char))
			ruby.colour = missingRed
		}
	}
	r.readings = append(r.readings, ruby)
}

// label shortens text that is drawn at its natural width.
func (c *scene) label(text string) string {
	count := 0
	for i, r := range text {
		count++
		if count > maxLabel {
			return text[:i] + "…"
		}
		if c.fonts.shape(r, labelSize, natural).lacking {
			c.undrawn.add(fmt.Sprintf("%U", r))
		}
	}
	return text
}

type note struct {
	text   string
	colour color.NRGBA
}

// notes puts into words what the picture marks, and what it cannot show.
func (c *scene) notes() (notes []note) {
	add := func(applies bool, colour color.NRGBA, format string, args ...any) {
		if applies {
			notes = append(notes, note{fmt.Sprintf(format, args...), colour})
		}
	}

	unit := "columns"
	if c.inPixels() {
		unit = "pixels"
	}

	isLast := c.number >= min(c.boxes, maxBoxes)
	widest := slices.Max(c.widths)
	add(c.boxes > 1, grey, "Box %d of %d.", c.number, c.boxes)
	add(c.tooWide(widest), overflowRed, "Too wide: %d %s, and %s holds %d.", widest, unit, c.boxTitle(), c.box.Width)
	add(c.tooLow(len(c.widths)-1), overflowRed, "Too long: %d lines, and %s holds %d.", len(c.widths), c.boxTitle(), c.box.Lines)
	add(c.missing != nil, missingRed, "The game cannot show %s.", c.missing)
	add(c.broken != nil, amber, "Broken code: %s", c.broken)
	add(c.cut, amber, "Cut: the text goes on beyond this picture.")
	add(c.undrawn != nil, amber, "No font that vnkit found has %s: drawn as empty boxes.", c.undrawn)
	add(c.unstyled != nil, grey, "The profile has no colour for style %s.", c.unstyled)
	add(isLast && !c.inPixels(), grey, "Approximate: widths are in columns, and the font is not the game's.")
	add(isLast && c.inPixels() && c.approximate, grey, "Approximate: the widths are the game's, the letter shapes are not.")
	return notes
}

func (c *scene) boxTitle() string {
	if c.box.Inferred {
		return "the inferred box"
	}
	return "the box"
}

func (c *scene) tooWide(width int) bool { return c.box.Width > 0 && width > c.box.Width }

func (c *scene) tooLow(row int) bool { return c.box.Lines > 0 && row >= c.box.Lines }
