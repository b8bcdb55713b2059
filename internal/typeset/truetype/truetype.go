// Package truetype writes a TrueType font that Windows takes for a Japanese one of
// fixed pitch. The same font always gives the same bytes.
package truetype

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
)

// Em is the width of a full cell, in font units.
const Em = 2048

// A Font is what is to be written.
type Font struct {
	// Family is the name that a player sees in a list of fonts.
	Family             string
	Copyright, Licence string
	// Ascent and Descent are both positive.
	Ascent, Descent int
	// Glyphs are in the order of their characters, which are all below U+FFFF.
	Glyphs []Glyph
}

// Windows keeps 31 characters of a family's name, and a game passes it on in its own encoding.
var familyName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9 _.-]{0,30}$`)

// Bytes returns the file.
func (f *Font) Bytes() ([]byte, error) {
	if !familyName.MatchString(f.Family) {
		return nil, fmt.Errorf("%q cannot name a font; use up to 31 ASCII letters, digits, spaces and hyphens", f.Family)
	}
	if len(f.Glyphs) == 0 {
		return nil, errors.New("the font would have no letters")
	}

	tables := f.glyphTables()
	tables["cmap"] = f.characterMap()
	tables["name"] = f.names()
	tables["OS/2"] = f.windowsMetrics()
	tables["gasp"] = appendWords(nil, 0, 1, 0xFFFF, 2) // Smooth at every size, since there are no hints.
	// Version 3 has no glyph names. The underline follows, and then the mark of a fixed pitch.
	tables["post"] = append(appendWords(nil, 3, 0, 0, 0, -Em/10, Em/20, 0, 1), make([]byte, 16)...)

	if max(len(tables["cmap"]), len(tables["name"])) > math.MaxUint16 {
		return nil, errors.New("the font's characters, or the notices of its sources, are more than a TrueType table can hold")
	}
	return assemble(tables), nil
}

// glyphTables returns the tables that hold or sum up the glyphs.
func (f *Font) glyphTables() map[string][]byte {
	var glyf, loca, hmtx []byte
	var all image.Rectangle
	var mostPoints, mostContours int
	leastRight := Em

	glyphs := append([]Glyph{missingGlyph()}, f.Glyphs...)
	for _, g := range glyphs {
		var points int
		loca = binary.BigEndian.AppendUint32(loca, uint32(len(glyf)))
		glyf, points = appendGlyph(glyf, &g)

		b := g.Bounds()
		hmtx = appendWords(hmtx, g.Advance, b.Min.X)
		all = including(all, b)
		leastRight = min(leastRight, g.Advance-b.Max.X)
		mostPoints, mostContours = max(mostPoints, points), max(mostContours, len(g.contours))
	}

	const dateHigh, dateLow = 0xB492, 0xF400 // This is 1 January 2000, so that no clock is read.
	return map[string][]byte{
		"glyf": glyf,
		"loca": binary.BigEndian.AppendUint32(loca, uint32(len(glyf))),
		"hmtx": hmtx,
		"head": appendWords(nil,
			1, 0, 1, 0, // the versions of the table and of the font
			0, 0, 0x5F0F, 0x3CF5, // the file's checksum, and a magic number
			3, Em, // glyphs are placed from their origin
			0, 0, dateHigh, dateLow, 0, 0, dateHigh, dateLow,
			all.Min.X, all.Min.Y, all.Max.X, all.Max.Y,
			0, 8, 2, 1, 0), // regular, legible from 8 pixels, left to right, long offsets
		"hhea": appendWords(nil,
			1, 0, f.Ascent, -f.Descent, 0,
			Em, all.Min.X, leastRight, all.Max.X,
			1, 0, 0, 0, 0, 0, 0, 0, // an upright caret, and reserved fields
			len(glyphs)),
		"maxp": appendWords(nil, 1, 0, len(glyphs), mostPoints, mostContours, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0),
	}
}

// missingGlyph returns the hollow box that every font starts with.
func missingGlyph() Glyph {
	g := Glyph{Advance: Em / 2}
	for _, corners := range [][]Point{{{128, 0}, {128, 1408}, {896, 1408}, {896, 0}}, {{224, 96}, {800, 96}, {800, 1312}, {224, 1312}}} {
		g.MoveTo(corners[0])
		for _, corner := range corners[1:] {
			g.LineTo(corner)
		}
	}
	return g
}

// The platform and the encoding of Unicode on Windows, and its number for English.
const windows, unicodeBMP, english = 3, 1, 0x409

// characterMap returns a cmap of format 4, which has a segment for each run of characters.
func (f *Font) characterMap() []byte {
	var starts, ends, deltas []int
	for i, g := range f.Glyphs {
		char := int(g.Char)
		if i > 0 && f.Glyphs[i-1].Char == g.Char-1 {
			ends[len(ends)-1] = char
		} else {
			starts, ends, deltas = append(starts, char), append(ends, char), append(deltas, i+1-char)
		}
	}
	starts, ends, deltas = append(starts, 0xFFFF), append(ends, 0xFFFF), append(deltas, 1)

	n := len(starts)
	header := []int{0, 1, windows, unicodeBMP, 0, 12, 4, 16 + 8*n, 0, 2 * n}
	return appendWords(nil, slices.Concat(header, searchHints(n, 2), ends, []int{0}, starts, deltas, make([]int, n))...)
}

// searchHints returns the three numbers that precede a sorted list of n items of a size.
func searchHints(n, size int) []int {
	log := bits.Len(uint(n)) - 1
	return []int{size << log, log, size*n - size<<log}
}

func (f *Font) names() []byte {
	postScript := strings.ReplaceAll(f.Family, " ", "")
	names := map[int]string{0: f.Copyright, 1: f.Family, 2: "Regular", 3: postScript, 4: f.Family, 5: "Version 1.000", 6: postScript, 13: f.Licence}
	maps.DeleteFunc(names, func(_ int, text string) bool { return text == "" })

	records := appendWords(nil, 0, len(names), 6+12*len(names))
	var texts []byte
	for _, id := range slices.Sorted(maps.Keys(names)) {
		units := utf16.Encode([]rune(names[id]))
		records = appendWords(records, windows, unicodeBMP, english, id, 2*len(units), len(texts))
		texts, _ = binary.Append(texts, binary.BigEndian, units) // It fails only on types of no fixed size.
	}
	return append(records, texts...)
}

// windowsMetrics returns the OS/2 table, in version 1.
func (f *Font) windowsMetrics() []byte {
	const latin1, japanese = 1 << 0, 1 << (17 - 16) // These are bits of a low and of a high word.
	return appendWords(nil,
		1, Em/2, 400, 5, 0, // the version, the average width, regular weight and width, free to install
		Em/2, Em/2, 0, Em/8, Em/2, Em/2, 0, Em/2, Em/20, Em/4, // subscripts, superscripts and the strike-out line
		0, 0x020B, 0x0609, 0, 0, 0, // no class; in PANOSE, sans-serif text of fixed pitch
		0, 0x0001, 0x0807, 0, 0, 0x0010, 0, 0, // ASCII; kanji, kana and their punctuation; half-width forms
		0x2020, 0x2020, 0x40, // no vendor, regular
		int(f.Glyphs[0].Char), int(f.Glyphs[len(f.Glyphs)-1].Char),
		f.Ascent, -f.Descent, 0, f.Ascent, f.Descent,
		japanese, latin1, 0, 0) // code pages 932 and 1252
}

// assemble puts the tables behind their directory, and fills in the checksums.
func assemble(tables map[string][]byte) []byte {
	directory := appendWords(appendWords(nil, 1, 0, len(tables)), searchHints(len(tables), 16)...)
	start := len(directory) + 16*len(tables)

	var body []byte
	var headAt int
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		at := len(body)
		if tag == "head" {
			headAt = start + at
		}
		body = padded(append(body, tables[tag]...))

		directory = append(directory, tag...)
		for _, field := range []uint32{checksum(body[at:]), uint32(start + at), uint32(len(tables[tag]))} {
			directory = binary.BigEndian.AppendUint32(directory, field)
		}
	}

	file := append(directory, body...)
	binary.BigEndian.PutUint32(file[headAt+8:], 0xB1B0AFBA-checksum(file))
	return file
}

func checksum(data []byte) (sum uint32) {
	for word := range slices.Chunk(data, 4) {
		sum += binary.BigEndian.Uint32(word)
	}
	return sum
}

func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

// appendWords appends each number, signed or not, in 16 bits.
func appendWords(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		out = binary.BigEndian.AppendUint16(out, uint16(n))
	}
	return out
}
