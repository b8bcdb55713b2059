package nexasfnt_test

import (
	"bytes"
	"compress/zlib"
	"image"
	"reflect"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/internal/formattest"
	"github.com/vnkit/vnkit/format/nexasfnt"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// packed uses a level that our writer does not, so that packing again would show.
func packed(table []byte) []byte {
	var out bytes.Buffer
	w, _ := zlib.NewWriterLevel(&out, zlib.NoCompression)
	_, _ = w.Write(table)
	_ = w.Close()
	return formattest.Bytes(len(table), out.Len(), out.Bytes())
}

const extra = "\x00\xFF\xFF\x00unknown!!"

// Each font has an empty glyph, and then one of 2x1 pixels at (-1, 3).
var (
	short = packed(testkit.Hex("0000 0000 0000 0000 ffffffff  ffff 0300 0200 0100 02000000"))
	long  = packed(testkit.Hex("0000 0000 0000 0000 0000 0000 00000000  ffff 0300 0200 0100 0700 abcd 02000000"))
	fonts = map[string][]byte{
		"unversioned": formattest.Bytes("FNT\x00", 14, 16, short, "..gaGA.."),
		"0x0101":      formattest.Bytes("FNT\x00DATA VER-\x01\x00\x01\x01", 14, 16, extra, short, "..gaGA"),
		"0x0103":      formattest.Bytes("FNT\x00DATA VER-\x01\x00\x03\x01Gothic\x00", 14, 16, extra, long, "..gaGA"),
	}
)

func TestReadAndEdit(t *testing.T) {
	for variant, data := range fonts {
		testkit.Must(t, formattest.ScriptLaws(t, nexasfnt.Parse, data))
		f, _ := nexasfnt.Parse(data)

		old := nexasfnt.Glyph{Bounds: image.Rect(-1, 3, 1, 4), Pixels: []byte("gaGA")}
		drawn := nexasfnt.Glyph{Bounds: image.Rect(2, -2, 3, -1), Pixels: []byte("xy")}
		if variant == "0x0103" {
			old.Advance, drawn.Advance = 7, 9
		}
		if f.Info().Variant != variant || f.Len() != 2 || f.Cell() != image.Pt(14, 16) || !reflect.DeepEqual(f.Glyph(1), old) {
			t.Fatalf("%s: read as %+v", variant, f)
		}

		testkit.Must(t, f.SetGlyph(1, old))
		formattest.WantBytes(t, formattest.Marshal(t, f), data)

		testkit.Must(t, f.SetGlyph(0, drawn))
		again, err := nexasfnt.Parse(formattest.Marshal(t, f))
		testkit.Must(t, err)
		if !reflect.DeepEqual(again.Glyph(0), drawn) || !reflect.DeepEqual(again.Glyph(1), old) {
			t.Errorf("%s: edited to %+v", variant, again)
		}

		formattest.WantKind(t, f.SetGlyph(2, drawn), format.ErrUnsupported, "no glyph 2")
		formattest.WantKind(t, f.SetGlyph(0, nexasfnt.Glyph{Bounds: old.Bounds}), format.ErrUnsupported, "0 bytes")
	}
}

func TestRefusals(t *testing.T) {
	refused := func(kind error, message string, parts ...any) {
		t.Helper()
		_, err := nexasfnt.Parse(formattest.Bytes(parts...))
		formattest.WantKind(t, err, kind, message)
	}

	refused(format.ErrUnrecognized, "not a NeXAS font", "info face=")
	refused(format.ErrUnsupported, "0x0102", "FNT\x00DATA VER-\x01\x00\x02\x01", 14, 16, short)
	refused(format.ErrUnsupported, "limit", "FNT\x00", 14, 513, short)
	refused(format.ErrUnsupported, "limit", "FNT\x00", 14, 16, 12<<20, 0)
	refused(format.ErrUnsupported, "together", "FNT\x00", 512, 512, packed(bytes.Repeat(testkit.Hex("00000000 01000100 00000000"), 257)), "ga")
	refused(format.ErrCorrupt, "whole number", "FNT\x00", 14, 16, long)
	refused(format.ErrCorrupt, "12 bytes", "FNT\x00", 14, 16, 12, short[4:], "..gaGA")

	whole := fonts["0x0103"]
	for n := 4; n < len(whole); n++ {
		if formattest.ScriptLaws(t, nexasfnt.Parse, whole[:n]) == nil {
			t.Errorf("the first %d bytes were accepted", n)
		}
	}
}

func TestCodes(t *testing.T) {
	for i, want := range map[int]string{-1: "", 0: " ", 94: "~", 95: "\xA1", 157: "\xDF", 158: "\x81\x40", 1576: "\x88\x9F", 6017: "\xE0\x40", 9040: "\xEF\xFC", 9041: ""} {
		if got := nexasfnt.Code(i); got != want {
			t.Errorf("glyph %d has code %X, want %X", i, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, data := range fonts {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { _ = formattest.ScriptLaws(t, nexasfnt.Parse, data) })
}
