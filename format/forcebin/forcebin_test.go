package forcebin

import (
	"slices"
	"testing"

	"github.com/vnkit/vnkit/format"
	ft "github.com/vnkit/vnkit/format/internal/formattest"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

var sample = ft.Bytes("\x0C\x00", 0, "\x0C\x00", 2, "\x0B\x00", 16, "Tohru blah blah\x00", "\x53\x04", 3, "\x08\x00", -1)

func file(code ...any) []byte {
	return ft.Bytes(0, 0, 1, len(ft.Bytes(code...)), -1, ft.Bytes(code...))
}

func TestSampleCall(t *testing.T) {
	s, err := Parse(file(sample))
	testkit.Must(t, err)
	args := []Instruction{PushString("Tohru blah blah"), PushInt(2), PushInt(0)}
	if function, ok := s.Code[3].Function(); !ok || function != 0x53 || !slices.Equal(s.Arguments(3), args) || s.WalkError != nil {
		t.Errorf("read %+v", s)
	}
	written := ft.Marshal(t, &Script{Code: Call(0x53, args...)})
	ft.WantBytes(t, written, ft.Bytes(0, 0, 0, 46, sample))
}

func TestVariants(t *testing.T) {
	for _, c := range []struct {
		data          []byte
		variant, text string
	}{
		{file("\x0B\x00", 5, "Hi\x00\x00\x00"), "standard", "Hi"},
		{ft.Bytes(file(sample), "BFET", 0), "extra bytes after the code", "Tohru blah blah"},
		{file("\x0C\x00", 11, "\x05\x00", 1, 2, sample), "irregular code", "Tohru blah blah"},
	} {
		s, err := Parse(c.data)
		testkit.Must(t, err)
		ft.WantBytes(t, ft.Marshal(t, s), c.data)
		pushes := slices.DeleteFunc(s.Code, func(in Instruction) bool { return in.Op != OpPushString })
		if s.Info().Variant != c.variant || len(pushes) != 1 || pushes[0].Text() != c.text {
			t.Errorf("%s: read as %s with %+v", c.variant, s.Info().Variant, pushes)
		}
	}
}

func TestRefusals(t *testing.T) {
	ft.WantKind(t, ft.ScriptLaws(t, Parse, file(sample)[:50]), format.ErrCorrupt, "cut short")
	ft.WantKind(t, ft.ScriptLaws(t, Parse, file()), format.ErrUnrecognized)
	for _, code := range [][]Instruction{nil, {{Op: OpPushString, Data: "no NUL"}}, {{Op: OpPushInt, Data: "x"}}} {
		_, err := (&Script{Code: code}).MarshalBinary()
		ft.WantKind(t, err, format.ErrUnsupported)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(file(sample))
	f.Add(file("odd", sample))
	f.Fuzz(func(t *testing.T, data []byte) { ft.ScriptLaws(t, Parse, data) })
}
