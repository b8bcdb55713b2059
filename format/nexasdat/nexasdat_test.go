package nexasdat

import (
	"reflect"
	"testing"

	"github.com/vnkit/vnkit/format"
	ft "github.com/vnkit/vnkit/format/internal/formattest"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

var handBuilt = []struct {
	data []byte
	want Table
}{
	{ft.Bytes(1, 1), Table{Columns: []Type{String}}},
	{ft.Bytes(6, 1, 2, 3, 4, 5, 6, "a\x00", -2, "\xFD", int64(-1<<40), "\xFB\xFF", "\x00"), Table{
		Columns: []Type{String, Int32, Int8, Int64, Int16, Key},
		Rows:    [][]Cell{{{Text: "a"}, {Number: -2}, {Number: -3}, {Number: -1 << 40}, {Number: -5}, {}}},
	}},
	{ft.Bytes(2, 1, 2, 3, "é\x00", 7, 1, "\x00", 8), Table{
		Columns: []Type{String, Int32}, Sized: true,
		Rows: [][]Cell{{{Text: "é"}, {Number: 7}}, {{}, {Number: 8}}},
	}},
}

func TestHandBuilt(t *testing.T) {
	for _, c := range handBuilt {
		table, err := Parse(c.data)
		testkit.Must(t, err)
		if !reflect.DeepEqual(*table, c.want) {
			t.Errorf("read %+v, want %+v", table, c.want)
		}
		ft.WantBytes(t, ft.Marshal(t, &c.want), c.data)
	}
}

func TestRefusals(t *testing.T) {
	for _, data := range [][]byte{ft.Bytes(0), ft.Bytes(1, 0), ft.Bytes(1, 7), ft.Bytes(-1<<31, 1)} {
		ft.WantKind(t, ft.ScriptLaws(t, Parse, data), format.ErrUnrecognized)
	}
	ft.WantKind(t, ft.ScriptLaws(t, Parse, ft.Bytes(1, 2, 5, "x")), format.ErrCorrupt, "row 1", "byte 12")
	for _, row := range [][]Cell{{{}}, {{Text: "\x00"}, {}}, {{Number: 1}, {}}, {{}, {Text: "x"}}, {{}, {Number: 256}}, {{}, {Number: -129}}} {
		_, err := (&Table{Columns: []Type{String, Int8}, Rows: [][]Cell{row}}).MarshalBinary()
		ft.WantKind(t, err, format.ErrUnsupported, "row 0")
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range handBuilt {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { ft.ScriptLaws(t, Parse, data) })
}
