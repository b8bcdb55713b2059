package charset

import (
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"
)

// WithCodes returns a charset that writes some characters as the given bytes,
// for a patched font. It decodes as c does.
func (c *Charset) WithCodes(codes map[rune]string) *Charset {
	all := map[rune]string{}
	maps.Copy(all, c.codes)
	maps.Copy(all, codes)
	return &Charset{name: c.name + " with the character map", encoding: c.encoding, wide: c.wide, codes: all, closed: c.closed}
}

// Codes returns the characters that have been given bytes of their own. Do not modify it.
func (c *Charset) Codes() map[rune]string { return c.codes }

// WithLetters returns a charset that asks decide for each character's bytes, where "" means
// that it has none, and goes by c for those left undecided. It keeps the name of c, since
// a line that is copied from the game keeps its bytes.
func (c *Charset) WithLetters(decide func(rune) (code string, decided bool)) *Charset {
	var known sync.Map
	letters := func(r rune) string {
		if code, ok := known.Load(r); ok {
			return code.(string)
		}

		code, decided := decide(r)
		if !decided {
			code = c.code(r)
		}
		known.Store(r, code)
		return code
	}
	return &Charset{name: c.name, encoding: c.encoding, wide: c.wide, codes: c.codes, letters: letters}
}

// IsShiftJIS reports whether c is Shift-JIS, mapped or not.
func (c *Charset) IsShiftJIS() bool { return c.encoding == ShiftJIS.encoding }

// IsUnicode reports whether c is UTF-8 or UTF-16, mapped or not.
func (c *Charset) IsUnicode() bool { return c.wide || c.encoding == UTF8.encoding }

// code returns the bytes of a character, or "" if there are none.
func (c *Charset) code(r rune) string {
	if c.letters != nil {
		return c.letters(r)
	}
	if code, ok := c.codes[r]; ok || c.closed {
		return code
	}
	code, err := c.encoding.NewEncoder().String(string(r))
	if err != nil {
		return ""
	}
	return code
}

func (c *Charset) encodeMapped(text string) (string, error) {
	if missing := c.Missing(text); missing != nil {
		return "", &MissingError{c.name, missing}
	}

	var out strings.Builder
	for _, r := range text {
		if _, mapped := c.codes[r]; !mapped && !c.wide && r < utf8.RuneSelf {
			out.WriteByte(byte(r))
		} else {
			out.WriteString(c.code(r))
		}
	}
	return out.String(), nil
}

// A sizeCache holds one more than the size of each character of the basic
// plane that was asked about.
type sizeCache = [1 << 16]atomic.Uint32

// Size returns how many bytes a character takes, or 0 if c lacks it.
func (c *Charset) Size(r rune) int {
	sizes := c.sizes.Load()
	if sizes == nil {
		c.sizes.CompareAndSwap(nil, new(sizeCache))
		sizes = c.sizes.Load()
	}
	if r < 0 || int(r) >= len(sizes) {
		return len(c.code(r))
	}

	size := sizes[r].Load()
	if size == 0 {
		size = uint32(len(c.code(r))) + 1
		sizes[r].Store(size)
	}
	return int(size) - 1
}
