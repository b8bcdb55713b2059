package charset

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/transform"
)

// Code page 932 leaves F040 to F9FC to a game's own glyphs, and Windows maps
// them in order to private characters. The library's Shift-JIS lacks them.
const (
	firstUserLead, lastUserLead = 0xF0, 0xF9
	trailsPerLead               = 188
	firstUserRune               = 0xE000
	lastUserRune                = firstUserRune + (lastUserLead-firstUserLead+1)*trailsPerLead - 1
)

// InUserArea reports whether r stands for a code in the user area of Shift-JIS.
func InUserArea(r rune) bool { return firstUserRune <= r && r <= lastUserRune }

// cp932 is Shift-JIS with the user area.
type cp932 struct{}

func (cp932) NewDecoder() *encoding.Decoder {
	return &encoding.Decoder{Transformer: withUserArea{japanese.ShiftJIS.NewDecoder(), findUserCode}}
}

func (cp932) NewEncoder() *encoding.Encoder {
	return &encoding.Encoder{Transformer: withUserArea{japanese.ShiftJIS.NewEncoder(), findUserRune}}
}

// withUserArea converts the user area, and leaves all between to the library.
type withUserArea struct {
	transform.Transformer
	// find returns where the first such character lies in src, and what it
	// becomes. With none, both places are the end of src.
	find func(src []byte) (start, end int, converted string)
}

func (w withUserArea) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for {
		rest := src[read:]
		start, end, converted := w.find(rest)
		made, used, err := w.Transformer.Transform(dst[written:], rest[:start], atEOF || converted != "")
		written, read = written+made, read+used
		if err != nil || converted == "" {
			return written, read, err
		}

		if len(converted) > len(dst)-written {
			return written, read, transform.ErrShortDst
		}
		written += copy(dst[written:], converted)
		read += end - start
	}
}

func findUserCode(src []byte) (start, end int, converted string) {
	for i := 0; i+1 < len(src); i++ {
		lead, trail := rune(src[i]), rune(src[i+1])
		isLead := 0x81 <= lead && lead <= 0x9F || 0xE0 <= lead && lead <= 0xFC
		isTrail := 0x40 <= trail && trail <= 0xFC && trail != 0x7F
		if !isLead || !isTrail {
			continue
		}
		if lead < firstUserLead || lead > lastUserLead {
			i++
			continue
		}

		if trail > 0x7F {
			trail--
		}
		return i, i + 2, string(firstUserRune + (lead-firstUserLead)*trailsPerLead + trail - 0x40)
	}
	return len(src), len(src), ""
}

func findUserRune(src []byte) (start, end int, converted string) {
	start = bytes.IndexFunc(src, InUserArea)
	if start < 0 {
		return len(src), len(src), ""
	}

	r, size := utf8.DecodeRune(src[start:])
	lead, trail := firstUserLead+(r-firstUserRune)/trailsPerLead, 0x40+(r-firstUserRune)%trailsPerLead
	if trail >= 0x7F {
		trail++
	}
	return start, start + size, string([]byte{byte(lead), byte(trail)})
}
