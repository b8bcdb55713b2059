package preview

import (
	"image"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"unicode"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/typeset/font"
)

// natural, in place of a width, asks for the font's own.
const natural = -1

// maxShapes bounds the cache of shapes, which starts afresh when it is full.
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

// A lazyOutline reads a font when it is first needed. It returns nil for one
// that is absent or unreadable.
type lazyOutline func() *font.Outline

// outlines draws each character from the first font that has it.
type outlines struct {
	once   sync.Once
	given  *font.Outline // It may be nil.
	system []lazyOutline

	mutex  sync.Mutex
	shapes map[shapeKey]*shape
}

var goFont = sync.OnceValue(func() *font.Outline {
	outline, _ := font.ParseOutline(goregular.TTF) // It is built in, and sound.
	return outline
})

// systemFonts are opened when first needed, and stay open.
var systemFonts = sync.OnceValue(func() (fonts []lazyOutline) {
	for _, path := range systemPaths() {
		fonts = append(fonts, sync.OnceValue(func() *font.Outline {
			file, err := os.Open(path)
			if err != nil {
				return nil
			}

			outline, _ := font.OpenOutline(file)
			return outline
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

func (o *outlines) open(given *font.Outline, system []lazyOutline) {
	o.given = given
	o.system = system
	o.shapes = map[shapeKey]*shape{}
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

	given := func() *font.Outline { return o.given }
	first := []lazyOutline{given, goFont}
	if key.width == natural {
		slices.Reverse(first) // Labels should look alike in every project.
	}

	for _, load := range append(first, o.system...) {
		outline := load()
		if outline == nil {
			continue
		}

		if advance, ok := outline.Advance(key.r, key.size); ok && advance >= 0 {
			stretch, offset := fit(advance, key.width)
			return &shape{mask: outline.Mask(key.r, key.size, stretch, offset), advance: int(math.Round(advance))}
		}
	}
	return emptyBox(key)
}

// fit squeezes a character as far as it must, widens it a little, and centres it.
func fit(advance float64, width int) (stretch, offset float64) {
	if width == natural || advance <= 0 {
		return 1, 0
	}
	if width == 0 {
		return 1, -advance // An accent goes over the letter before it.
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
	draw.Draw(mask, mask.Rect, image.Opaque, image.Point{}, draw.Src)
	draw.Draw(mask, mask.Rect.Inset(1), image.Transparent, image.Point{}, draw.Src)
	return &shape{mask: mask, advance: width, lacking: true}
}
