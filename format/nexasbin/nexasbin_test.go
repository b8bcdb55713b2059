package nexasbin

import (
	"reflect"
	"testing"

	"github.com/vnkit/vnkit/format"
	ft "github.com/vnkit/vnkit/format/internal/formattest"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

var (
	twoSteps = ft.Bytes(2, 0, 0, 5, 1)
	steps    = []Instruction{{0, 0}, {5, 1}}
	hi       = Unit{Code: steps, Constants: []string{"Hi"}}
	named    = Unit{Code: steps, Constants: []string{"Hi"}, IntNames: []string{"n"}}
	hiBytes  = ft.Bytes(0, twoSteps, 1, "Hi\x00", 0, 0, 0)
)

var handBuilt = map[string]struct {
	data []byte
	want Script
}{
	"standard": {
		ft.Bytes(twoSteps, 0, 1, "\x00", 1, "n\x00", 1, "s\x00", 1, 7, -1, make([]byte, 56), 9, 0x37, hiBytes),
		Script{Layout: Standard, Functions: []Function{{0x37, hi}}, Main: Unit{
			Startup: steps, Constants: []string{""}, IntNames: []string{"n"}, StringNames: []string{"s"},
			Banks: []Bank{{7, [8]int32{-1}, [8]int32{7: 9}}},
		}},
	},
	"global":             {ft.Bytes(1, "n\x00", 0, 1, "Hi\x00", twoSteps), Script{Layout: Global, Main: named}},
	"early":              {ft.Bytes(twoSteps, 1, "Hi\x00", 1, "n\x00", 0), Script{Layout: Early, Main: named}},
	"standard, VER-1.00": {ft.Bytes("VER-1.00\x00", 1, 0, hiBytes), Script{Layout: Standard, Version: "VER-1.00", VersionData: []int32{0}, Main: hi}},
	"standard, binu8":    {ft.Bytes(0, twoSteps, 1, 3, "Hi\x00", 0, 0, 0), Script{Layout: Standard, Sized: true, Main: hi}},
	"standard, VER-1.00, binu8": {
		ft.Bytes(9, "VER-1.00\x00", 0, 0, twoSteps, 1, 3, "Hi\x00", 0, 0, 0),
		Script{Layout: Standard, Version: "VER-1.00", Sized: true, Main: hi},
	},
}

func TestHandBuilt(t *testing.T) {
	for variant, c := range handBuilt {
		t.Run(variant, func(t *testing.T) {
			s, err := Parse(c.data)
			testkit.Must(t, err)
			if !reflect.DeepEqual(*s, c.want) || s.Info().Variant != variant {
				t.Errorf("read %+v", s)
			}
			ft.WantBytes(t, ft.Marshal(t, &c.want), c.data)
		})
	}
}

func TestRefusals(t *testing.T) {
	ft.WantKind(t, ft.ScriptLaws(t, Parse, hiBytes[:30]), format.ErrCorrupt, "cut short")
	ft.WantKind(t, ft.ScriptLaws(t, Parse, ft.Bytes(-1<<31, 0, 0)), format.ErrUnrecognized)
	for part, s := range map[string]Script{
		"not known":    {},
		"NUL":          {Layout: Standard, Main: Unit{Constants: []string{"a\x00b"}}},
		"no functions": {Layout: Global, Functions: []Function{{}}},
		"no banks":     {Layout: Global, Main: Unit{Banks: []Bank{{}}}},
		"version":      {Layout: Standard, Version: "2"},
		"instruction":  {Layout: Early},
	} {
		_, err := s.MarshalBinary()
		ft.WantKind(t, err, format.ErrUnsupported, part)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range handBuilt {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { ft.ScriptLaws(t, Parse, data) })
}
