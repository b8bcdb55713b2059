package preview

import (
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// natural, in place of a width, asks for the font's own.
const natural = -1

// maxShapes bounds the cache.
const maxShapes = 8192

// A shape is a character from an outline font. Its mask's origin is the pen.
type shape struct {
	mask    *image.Alpha
	advance int
	// lacking says that no font has it, and the mask is an empty box.
	lacking bool
}

type shapeKey struct {
	r           rune
	size, width int
}

// outlines draws each character from the first font that has it.
type outlines struct {
	once sync.Once
	// Each gives nil for a font that is absent or unreadable.
	given, system []func() *sfnt.Font

	mutex  sync.Mutex
	buffer sfnt.Buffer
	shapes map[shapeKey]*shape
}

var goFont = sync.OnceValue(func() *sfnt.Font { return firstFont(sfnt.ParseCollection(goregular.TTF)) })

// systemFonts are opened when first needed, and stay open.
var systemFonts = sync.OnceValue(func() (fonts []func() *sfnt.Font) {
	for _, path := range systemPaths() {
		fonts = append(fonts, sync.OnceValue(func() *sfnt.Font {
			file, err := os.Open(path)
			if err != nil {
				return nil
			}
			return firstFont(sfnt.ParseCollectionReaderAt(file))
		}))
	}
	return fonts
})

func systemPaths() []string {
	var folder string
	var paths []string
	switch runtime.GOOS {
	case "windows":
		folder = filepath.Join(os.Getenv("SystemRoot"), "Fonts")
		paths = []string{"arial.ttf", "YuGothM.ttc", "meiryo.ttc", "msgothic.ttc", "msyh.ttc", "malgun.ttf"}
	case "darwin":
		folder = "/System/Library/Fonts"
		paths = []string{"Supplemental/Arial.ttf", "ヒラギノ角ゴシック W3.ttc", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "Supplemental/Arial Unicode.ttf"}
	default:
		folder = "/usr/share/fonts"
		paths = []string{
			"opentype/noto/NotoSansCJK-Regular.ttc", "noto-cjk/NotoSansCJK-Regular.ttc", "google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
			"truetype/droid/DroidSansFallbackFull.ttf", "truetype/wqy/wqy-microhei.ttc", "truetype/dejavu/DejaVuSans.ttf",
		}
	}

	for i, path := range paths {
		paths[i] = filepath.Join(folder, path)
	}
	return paths
}

func firstFont(collection *sfnt.Collection, err error) *sfnt.Font {
	if err != nil {
		return nil
	}
	first, _ := collection.Font(0)
	return first
}

func (o *outlines) open(files [][]byte, system []func() *sfnt.Font) {
	for _, data := range files {
		o.given = append(o.given, sync.OnceValue(func() *sfnt.Font { return firstFont(sfnt.ParseCollection(data)) }))
	}
	o.system, o.shapes = system, map[shapeKey]*shape{}
}

func (o *outlines) measure(text string, size int) (width int) {
	for _, r := range text {
		width += o.shape(r, size, natural).advance
	}
	return width
}

// shape returns a character of that size, fitted to a width.
func (o *outlines) shape(r rune, size, width int) *shape {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	key := shapeKey{r, size, width}
	if o.shapes[key] == nil {
		if len(o.shapes) == maxShapes {
			clear(o.shapes)
		}
		o.shapes[key] = o.find(key)
	}
	return o.shapes[key]
}

func (o *outlines) find(key shapeKey) *shape {
	if unicode.IsSpace(key.r) || unicode.Is(unicode.Cf, key.r) {
		return &shape{mask: &image.Alpha{}, advance: key.size * 3 / 10}
	}

	order := [][]func() *sfnt.Font{o.given, {goFont}, o.system}
	if key.width == natural {
		order[0], order[1] = order[1], order[0] // labels look alike in every project
	}

	for _, fonts := range order {
		for _, load := range fonts {
			if s := o.rasterise(load(), key); s != nil {
				return s
			}
		}
	}
	return emptyBox(key)
}

// rasterise returns nil if the font cannot give the character.
func (o *outlines) rasterise(f *sfnt.Font, key shapeKey) *shape {
	if f == nil {
		return nil
	}

	index, err := f.GlyphIndex(&o.buffer, key.r)
	if err != nil || index == 0 {
		return nil
	}

	advance, err := f.GlyphAdvance(&o.buffer, index, fixed.I(key.size), font.HintingNone)
	if err != nil {
		return nil
	}

	segments, err := f.LoadGlyph(&o.buffer, index, fixed.I(key.size), nil)
	if err != nil {
		return nil
	}

	stretch, offset := fit(float64(advance)/64, key.width)
	x := func(v fixed.Int26_6) float64 { return float64(v)/64*stretch + offset }
	ink := segments.Bounds()
	bounds := image.Rect(int(math.Floor(x(ink.Min.X))), ink.Min.Y.Floor(), int(math.Ceil(x(ink.Max.X))), ink.Max.Y.Ceil())
	if max(bounds.Dx(), bounds.Dy(), advance.Round()) > 4*key.size || advance < 0 {
		return nil
	}

	pen := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, segment := range segments {
		var p [6]float32
		for i, point := range segment.Args {
			p[2*i], p[2*i+1] = float32(x(point.X))-float32(bounds.Min.X), float32(point.Y)/64-float32(bounds.Min.Y)
		}

		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			pen.MoveTo(p[0], p[1])
		case sfnt.SegmentOpLineTo:
			pen.LineTo(p[0], p[1])
		case sfnt.SegmentOpQuadTo:
			pen.QuadTo(p[0], p[1], p[2], p[3])
		case sfnt.SegmentOpCubeTo:
			pen.CubeTo(p[0], p[1], p[2], p[3], p[4], p[5])
		}
	}

	mask := image.NewAlpha(pen.Bounds())
	pen.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = bounds
	return &shape{mask: mask, advance: advance.Round()}
}

// fit squeezes a character as far as it must, widens it a little, and centres it.
func fit(advance float64, width int) (stretch, offset float64) {
	if width == natural || advance <= 0 {
		return 1, 0
	}
	if width == 0 {
		return 1, -advance // an accent, over the letter before
	}
	stretch = min(float64(width)/advance, 1.15)
	return stretch, (float64(width) - advance*stretch) / 2
}

func emptyBox(key shapeKey) *shape {
	width := key.width
	if width == natural {
		width = key.size * 3 / 4
	}

	mask := image.NewAlpha(image.Rect(1, -key.size*3/4, max(width-1, 2), 0))
	inside := mask.Rect.Inset(1)
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			if !image.Pt(x, y).In(inside) {
				mask.SetAlpha(x, y, color.Alpha{255})
			}
		}
	}
	return &shape{mask: mask, advance: width, lacking: true}
}
