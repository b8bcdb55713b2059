package font

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"slices"
	"sync"

	imagefont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/textfile"
)

// An Outline is one TrueType or OpenType font, or several, of which the first that
// has a character draws it. It is safe for concurrent use.
type Outline struct {
	sources []*source
}

// A source is one font file.
type source struct {
	font *sfnt.Font
	// style measures its letters as a game's are measured.
	style func() Style
	// loaded maps a rune to its loadedGlyph, since a game may have dozens of fonts.
	loaded sync.Map
}

type loadedGlyph struct {
	path    path
	advance float64
	ok      bool
}

// Outlines are loaded as if into a cell of their own, with these measures in pixels.
const (
	outlineEm       = 128
	outlineBaseline = 144
	outlineCell     = 192
)

// plainStyle stands in for the measures of an outline that has no Latin letters.
var plainStyle = Style{
	Capital:  Case{Top: 52, Baseline: outlineBaseline, Stem: 12, Bar: 10, Left: 9, Ink: 68, Right: 6},
	Small:    Case{Top: 75, Baseline: outlineBaseline, Stem: 11, Bar: 10, Left: 8, Ink: 58, Right: 7},
	Ascender: 47, Descender: 172,
}

// ReadOutline reads one or more TTF, OTF or TTC files, the preferred one first.
func ReadOutline(paths ...string) (*Outline, error) {
	all := &Outline{}
	var problems []error
	for _, path := range paths {
		data, err := textfile.ReadBytes(path)
		if err != nil {
			problems = append(problems, err)
			continue
		}

		o, err := ParseOutline(data)
		if err != nil {
			problems = append(problems, fault.In(path, err))
			continue
		}
		all.sources = append(all.sources, o.sources...)
	}

	if problems != nil {
		return nil, errors.Join(problems...)
	}
	return all, nil
}

// ParseOutline reads a TTF or OTF file, or the first font of a TTC.
func ParseOutline(data []byte) (*Outline, error) {
	return firstOutline(sfnt.ParseCollection(data))
}

// OpenOutline is ParseOutline for a large file, which it reads only as glyphs
// are asked for. The file must stay open.
func OpenOutline(file io.ReaderAt) (*Outline, error) {
	return firstOutline(sfnt.ParseCollectionReaderAt(file))
}

func firstOutline(collection *sfnt.Collection, err error) (*Outline, error) {
	var first *sfnt.Font
	if err == nil {
		first, err = collection.Font(0)
	}
	if err != nil {
		return nil, fmt.Errorf("not a TTF, OTF or TTC font that can be read (%w)", err)
	}

	s := &source{font: first}
	s.style = sync.OnceValue(s.measure)
	return &Outline{[]*source{s}}, nil
}

// sourceOf returns the index of the source that draws r, or -1.
func (o *Outline) sourceOf(r rune) int {
	return slices.IndexFunc(o.sources, func(s *source) bool { return s.glyph(r).ok })
}

func (o *Outline) load(r rune) (p path, advance float64, ok bool) {
	i := o.sourceOf(r)
	if i < 0 {
		return nil, 0, false
	}
	return o.sources[i].load(r)
}

// Advance returns how far r moves the pen, at a size in pixels to the em. It
// reports false for a character that the outline cannot draw.
func (o *Outline) Advance(r rune, size int) (float64, bool) {
	_, advance, ok := o.load(r)
	return advance * float64(size) / outlineEm, ok
}

// Mask draws a character that Advance accepts, widened by stretch and then moved
// right by offset. The mask's origin is the pen, on the baseline.
func (o *Outline) Mask(r rune, size int, stretch, offset float64) *image.Alpha {
	p, _, _ := o.load(r)
	scale := float64(size) / outlineEm
	p.move(func(q point) point { return point{q.x*scale*stretch + offset, (q.y - outlineBaseline) * scale} })

	b := p.bounds()
	return p.mask(image.Rect(int(math.Floor(b.left)), int(math.Floor(b.top)), int(math.Ceil(b.right)), int(math.Ceil(b.bottom))))
}

func (o *source) measure() Style {
	if style, ok := measure(o.shape); ok {
		return style
	}
	return plainStyle
}

func (o *source) shape(r rune) (shape, bool) {
	const margin = 16 // This leaves room for ink to the left of the pen.
	p, advance, ok := o.load(r)
	if !ok {
		return shape{}, false
	}

	p.move(func(q point) point { return point{q.x + margin, q.y} })
	s, ok := shapeOf(p.draw(outlineCell, outlineCell, color.NRGBA{A: 255}), 255)
	s.origin, s.advance = margin, advance
	return s, ok
}

// load returns a glyph as polygons, which the caller may change. It reports false for
// one that is absent, damaged, a colour picture, or far larger than its em.
func (o *source) load(r rune) (p path, advance float64, ok bool) {
	g := o.glyph(r)
	for _, c := range g.path {
		p = append(p, slices.Clone(c))
	}
	return p, g.advance, g.ok
}

func (o *source) glyph(r rune) loadedGlyph {
	g, found := o.loaded.Load(r)
	if !found {
		p, advance, ok := o.flatten(r)
		g, _ = o.loaded.LoadOrStore(r, loadedGlyph{p, advance, ok})
	}
	return g.(loadedGlyph)
}

// Loading this many times too large keeps the precision that 26.6 numbers would lose.
const zoom = 8

// segments returns a glyph's lines and curves, whose points are for loadedPoint.
func (o *source) segments(r rune) (segments sfnt.Segments, advance float64, ok bool) {
	var buffer sfnt.Buffer
	index, err := o.font.GlyphIndex(&buffer, r)
	if err != nil || index == 0 {
		return nil, 0, false
	}

	width, err := o.font.GlyphAdvance(&buffer, index, fixed.I(zoom*outlineEm), imagefont.HintingNone)
	if err != nil {
		return nil, 0, false
	}

	segments, err = o.font.LoadGlyph(&buffer, index, fixed.I(zoom*outlineEm), nil)
	return segments, float64(width) / 64 / zoom, err == nil
}

func loadedPoint(q fixed.Point26_6) point {
	return point{float64(q.X) / 64 / zoom, float64(q.Y)/64/zoom + outlineBaseline}
}

func (o *source) flatten(r rune) (p path, advance float64, ok bool) {
	const curveSteps = 6

	segments, advance, ok := o.segments(r)
	if !ok {
		return nil, 0, false
	}

	for _, s := range segments {
		if s.Op == sfnt.SegmentOpMoveTo || p == nil {
			p = append(p, contour{loadedPoint(s.Args[0])})
			continue
		}

		degree := int(s.Op) // The operations are numbered by their degree.
		steps := curveSteps
		if degree == 1 {
			steps = 1
		}

		c := p[len(p)-1]
		controls := [4]point{c[len(c)-1], loadedPoint(s.Args[0]), loadedPoint(s.Args[1]), loadedPoint(s.Args[2])}
		for i := 1; i <= steps; i++ {
			if q := bezier(controls, degree, float64(i)/float64(steps)); q != c[len(c)-1] {
				c = append(c, q)
			}
		}
		p[len(p)-1] = c
	}

	b := p.bounds()
	return p, advance, max(-b.left, -b.top, b.right, b.bottom, math.Abs(advance)) < 4*outlineEm
}
