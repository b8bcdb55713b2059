package preview

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
)

var (
	backdrop    = color.NRGBA{0x26, 0x25, 0x33, 255}
	panel       = color.NRGBA{0x10, 0x0F, 0x18, 255}
	rule        = color.NRGBA{0x55, 0x53, 0x70, 255}
	cellFill    = color.NRGBA{0x22, 0x26, 0x3A, 255}
	emptyCell   = color.NRGBA{0x17, 0x18, 0x25, 255}
	violet      = color.NRGBA{0x8A, 0x4D, 0xE8, 255}
	teal        = color.NRGBA{0x1F, 0x7F, 0x9C, 255}
	white       = color.NRGBA{0xFF, 0xFF, 0xFF, 255}
	grey        = color.NRGBA{0xA6, 0xA4, 0xBC, 255}
	keyFace     = color.NRGBA{0xDD, 0xDC, 0xE8, 255}
	rubyGold    = color.NRGBA{0xF2, 0xD4, 0x9B, 255}
	amber       = color.NRGBA{0xFF, 0xB4, 0x54, 255}
	missingRed  = color.NRGBA{0xFF, 0x55, 0x55, 255}
	missingFill = color.NRGBA{0x48, 0x12, 0x16, 255}
	overflowRed = color.NRGBA{0xFF, 0x7A, 0x8A, 255}
	overflowBed = color.NRGBA{0x6A, 0x19, 0x2E, 255}
)

const (
	margin      = 18
	padding     = 22
	gutter      = 96 // The rows' widths are written in it.
	plateHeight = 32
	plateSize   = 19
	labelSize   = 14
	keySize     = 12
	noteHeight  = 21
	rubyHeight  = 16
	rowGap      = 6
	leastWidth  = 420
)

// textLeft and textTop are where the first row starts.
const (
	textLeft = margin + padding
	textTop  = margin + plateHeight + 16
)

func (c *scene) paint() *image.RGBA {
	above := 0 // This is the room for readings over each row.
	if c.hasGrid() {
		above = rubyHeight
	}

	room := c.room()
	pitch := above + c.cellHeight + rowGap
	rows := max(len(c.rows), min(c.box.Lines, maxRows))
	frame := image.Rect(margin, margin+plateHeight, textLeft+room+padding, textTop+rows*pitch+10)
	notes := c.notes()

	on := c.newCanvas(frame, notes)
	c.paintFrame(on, frame)

	for i := range rows {
		top := textTop + i*pitch + above
		cells := image.Rect(textLeft, top, textLeft+room, top+c.cellHeight)
		if c.hasGrid() && !c.tooLow(i) {
			c.paintGrid(on, cells)
		}
		if i < len(c.rows) {
			c.paintRow(on, i, cells)
			c.paintWidth(on, i, frame.Max.X+12, top+c.cellHeight/2+5)
		}

		// A line marks where the box ends.
		if c.tooLow(i) && !c.tooLow(i-1) {
			y := top - above - rowGap/2 - 1
			on.fill(image.Rect(frame.Min.X, y, frame.Max.X, y+2), overflowRed)
		}
	}

	c.paintEdge(on, frame)
	for i, n := range notes {
		on.write(n.text, margin, frame.Max.Y+(i+1)*noteHeight+3, labelSize, n.colour)
	}
	return on.RGBA
}

// newCanvas returns a backdrop that holds the frame, the speaker and the notes.
func (c *scene) newCanvas(frame image.Rectangle, notes []note) canvas {
	width := max(frame.Max.X+gutter, 2*textLeft+plateHeight+c.fonts.measure(c.speaker, plateSize))
	for _, n := range notes {
		width = max(width, 2*margin+c.fonts.measure(n.text, labelSize))
	}

	on := canvas{image.NewRGBA(image.Rect(0, 0, width, frame.Max.Y+margin+len(notes)*noteHeight)), &c.fonts}
	on.fill(on.Rect, backdrop)
	return on
}

// room returns the width that the box and all rows need.
func (c *scene) room() int {
	room := min(c.pixels(c.box.Width), maxPixels)
	if room == 0 {
		room = leastWidth
	}
	for _, r := range c.rows {
		room = max(room, min(r.end, maxPixels+2*maxHeight))
	}
	return room
}

func (c *scene) paintFrame(on canvas, frame image.Rectangle) {
	accent := violet
	if c.hasGrid() {
		accent = teal
	}

	on.rounded(frame, 10, panel)
	on.fill(image.Rect(frame.Min.X, frame.Min.Y, frame.Max.X, frame.Min.Y+10), panel)
	on.fill(image.Rect(frame.Min.X, frame.Min.Y, frame.Max.X, frame.Min.Y+3), accent)
	if c.speaker == "" {
		return
	}

	// The speaker's plate has a slanted end.
	right := textLeft + c.fonts.measure(c.speaker, plateSize) + 16
	for y := range plateHeight {
		on.fill(image.Rect(margin, margin+y, right+y/2, margin+y+1), accent)
		if y%2 == 1 {
			on.blend(right+y/2, margin+y, accent, 128)
		}
	}
	on.write(c.speaker, textLeft, margin+24, plateSize, white)
}

func (c *scene) paintGrid(on canvas, cells image.Rectangle) {
	if c.box.Width > 0 {
		cells.Max.X = min(cells.Max.X, textLeft+c.pixels(c.box.Width))
	}
	for x := cells.Min.X; x < cells.Max.X; x += columnPixels {
		on.fill(image.Rect(x, cells.Min.Y, x+columnPixels-1, cells.Max.Y), emptyCell)
	}
}

func (c *scene) paintRow(on canvas, i int, cells image.Rectangle) {
	span := func(from, to int) image.Rectangle {
		return image.Rect(textLeft+from, cells.Min.Y, textLeft+to, cells.Max.Y).Intersect(cells)
	}

	r := c.rows[i]
	if c.hasGrid() {
		for _, p := range r.pieces {
			on.fill(span(p.x, p.x+max(p.width-1, 0)), cellFill)
		}
	}

	end := c.pixels(c.widths[i])
	if c.tooLow(i) {
		on.fill(span(0, max(end, columnPixels)), overflowBed)
	} else if c.tooWide(c.widths[i]) {
		on.fill(span(c.pixels(c.box.Width), end), overflowBed)
	}

	for _, p := range r.pieces {
		c.paintPiece(on, p, image.Rect(textLeft+p.x, cells.Min.Y, textLeft+p.x+p.width, cells.Max.Y))
	}

	for _, ruby := range r.readings {
		x := max(textLeft+ruby.centre-c.fonts.measure(ruby.text, labelSize)/2, margin+2)
		on.write(ruby.text, x, cells.Min.Y-4, labelSize, ruby.colour)
	}
}

func (c *scene) paintPiece(on canvas, p piece, cell image.Rectangle) {
	if p.missing {
		on.fill(cell, missingFill)
	}
	if p.broken {
		on.fill(image.Rect(cell.Min.X, cell.Max.Y-2, cell.Max.X, cell.Max.Y), amber)
	}

	switch {
	case p.glyph != nil:
		on.tint(p.glyph, cell.Min.Add(image.Pt(p.shift, 0)), p.colour)
	case p.outline != nil:
		on.stamp(p.outline.mask, cell.Min.Add(image.Pt(0, c.cellHeight*25/32)), p.colour)
	default:
		paintKey(on, p.key, cell)
	}
}

// paintKey draws a key cap, with as much of its name as fits.
func paintKey(on canvas, name string, cell image.Rectangle) {
	key := image.Rect(cell.Min.X+1, cell.Min.Y+cell.Dy()/6, cell.Max.X-1, cell.Max.Y-cell.Dy()/8)
	on.rounded(key, 5, rule)
	key.Max.Y -= 3
	on.rounded(key, 5, keyFace)

	for len(name) > 1 && on.fonts.measure(name, keySize) > key.Dx() {
		name = name[:len(name)-1]
	}
	on.write(name, key.Min.X+(key.Dx()-on.fonts.measure(name, keySize))/2, key.Min.Y+key.Dy()/2+5, keySize, panel)
}

// paintWidth writes a row's width beside it.
func (c *scene) paintWidth(on canvas, i, x, baseline int) {
	text := strconv.Itoa(c.widths[i])
	if c.box.Width > 0 {
		text = fmt.Sprintf("%d / %d", c.widths[i], c.box.Width)
	}

	colour := grey
	if c.tooWide(c.widths[i]) || c.tooLow(i) {
		colour = overflowRed
	}
	on.write(text, x, baseline, labelSize, colour)
}

// paintEdge draws the box's right edge as a dashed line.
func (c *scene) paintEdge(on canvas, frame image.Rectangle) {
	x := textLeft + c.pixels(c.box.Width)
	if c.box.Width <= 0 || x >= frame.Max.X {
		return
	}

	colour := rule
	if c.tooWide(slices.Max(c.widths)) {
		colour = overflowRed
	}

	for y := frame.Min.Y + 9; y+8 < frame.Max.Y; y += 9 {
		on.fill(image.Rect(x, y, x+1, y+5), colour)
	}
}
