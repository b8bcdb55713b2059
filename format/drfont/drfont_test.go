package drfont_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/drfont"
	"github.com/vnkit/vnkit/format/internal/formattest"
	"github.com/vnkit/vnkit/format/pak"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

var small = formattest.Bytes("tFpS", 4, 1, 38, 3, 32, 73, 1, testkit.Hex("ffff ffff 0000  0200 0300 0400 0500 2700 000000 fd fa 08"), "\x00\x00")

func TestFields(t *testing.T) {
	got, err := drfont.Parse(small)
	testkit.Must(t, err)
	want := &drfont.Table{
		Map:     []uint16{drfont.None, drfont.None, 0},
		Glyphs:  []drfont.Glyph{{Char: 2, X: 3, Y: 4, Width: 5, Height: 39, Adjust: [6]int8{3: -3, -6, 8}}},
		Unknown: [2]uint32{73, 1}, Trailer: []byte{0, 0},
	}

	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	want.Map[0] = 1
	_, err = want.MarshalBinary()
	formattest.WantKind(t, err, format.ErrUnsupported, "glyph 1")
}

func TestBadTables(t *testing.T) {
	for _, c := range []struct {
		at      int
		kind    error
		message string
	}{
		{0, format.ErrUnrecognized, "not a glyph table"},
		{4, format.ErrUnsupported, "version"},
		{8, format.ErrCorrupt, "cut short"},
		{11, format.ErrCorrupt, "16 bits"},
		{12, format.ErrCorrupt, "do not follow"},
		{19, format.ErrCorrupt, "16 bits"},
		{36, format.ErrCorrupt, "U+0002"},
	} {
		data := slices.Clone(small)
		data[c.at] = 0x7F
		_, err := drfont.Parse(data)
		formattest.WantKind(t, err, c.kind, c.message)
	}
	for n := 4; n < len(small)-2; n++ {
		_, err := drfont.Parse(small[:n])
		formattest.WantKind(t, err, format.ErrCorrupt, "cut short")
	}
}

func TestCorpusRebuilds(t *testing.T) {
	var tables [][]byte
	for _, path := range testkit.CorpusFiles(t, "fonts", ".glyphs") {
		tables = append(tables, testkit.ReadFile(t, path))
	}

	data := testkit.ReadFile(t, testkit.Corpus(t, "dr2-psp", "font", "font.pak"))
	psp, err := pak.NewReader(bytes.NewReader(data), int64(len(data)))
	testkit.Must(t, err)
	tables = append(tables, []byte(formattest.Content(t, psp.Files()[1])), []byte(formattest.Content(t, psp.Files()[3])))
	if len(tables) != 5 {
		t.Errorf("%d tables", len(tables))
	}

	for _, table := range tables {
		testkit.Must(t, formattest.ScriptLaws(t, drfont.Parse, table))
	}
}

func FuzzParse(f *testing.F) {
	f.Add(small)
	f.Fuzz(func(t *testing.T, data []byte) { _ = formattest.ScriptLaws(t, drfont.Parse, data) })
}
