package letters

import (
	"hash/crc32"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/vnkit/vnkit/internal/base/charset"
)

// A pool is a list of codes that are equally good. What the pools hold and how a code is
// picked must stay as they are, or people with different releases would pick different codes.
type pool []string

// narrowPool holds the codes of the half-width kana.
var narrowPool = sync.OnceValue(func() (codes pool) {
	for b := byte(0xA1); b <= 0xDF; b++ {
		codes = append(codes, string([]byte{b}))
	}
	return codes
})

// widePools holds the codes of the kanji, the best first. The game's program has text of
// its own, which is likelier to use the common kanji. A second byte is never an ASCII
// sign, in case the engine looks for markup byte by byte.
var widePools = sync.OnceValue(func() []pool {
	const firstCommon, firstRare, last = 0x889F, 0x989F, 0xEAA4
	high := func(b byte) bool { return b >= 0x80 }
	letter := func(b byte) bool { return b < 0x80 && unicode.IsLetter(rune(b)) }

	return []pool{
		kanji(firstRare, last, high), kanji(firstRare, last, letter),
		kanji(firstCommon, firstRare-1, high), kanji(firstCommon, firstRare-1, letter),
	}
})

func kanji(first, last int, second func(byte) bool) (codes pool) {
	for number := first; number <= last; number++ {
		code := string([]byte{byte(number >> 8), byte(number)})
		if second(code[1]) && usable(code) {
			codes = append(codes, code)
		}
	}
	return codes
}

// pick returns a free code, or "". The search starts at a place that follows from the
// letter alone, so two people who add a letter mostly give it the same code.
func (p pool) pick(letter rune, free func(code string) bool) string {
	start := int(crc32.ChecksumIEEE([]byte(string(letter))) % uint32(len(p)))
	for i := range p {
		if code := p[(start+i)%len(p)]; free(code) {
			return code
		}
	}
	return ""
}

// original returns the character that a code has in Shift-JIS.
func original(code string) rune {
	c, _ := utf8.DecodeRuneInString(charset.ShiftJIS.Decode(code))
	return c
}

// firstWithoutGlyph is the first byte from which a game's fonts have no glyphs.
const firstWithoutGlyph = 0xF0

// usable reports whether both kinds of font can hold a glyph at a code, and no engine
// takes its second byte for markup.
func usable(code string) bool {
	c := original(code)
	back, _ := charset.ShiftJIS.Encode(string(c))
	return back == code && Codable(c) && code[0] < firstWithoutGlyph && !strings.ContainsAny(code[1:], `@\|`)
}

// Takeable reports whether a character's code is among those that are given out.
func Takeable(c rune) bool { return unicode.Is(unicode.Han, c) || '｡' <= c && c <= 'ﾟ' }

// narrow reports whether a character belongs in half a cell.
func narrow(c rune) bool {
	kind := width.LookupRune(c).Kind()
	return kind != width.EastAsianWide && kind != width.EastAsianFullwidth && !strings.ContainsRune("—⋯", c)
}
