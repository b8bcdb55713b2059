package nexasbin

import (
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
)

// MarshalBinary returns the file. It fails where the layout has no place for
// something in s, or a string holds a NUL.
func (s *Script) MarshalBinary() ([]byte, error) {
	switch {
	case lists[s.Layout] == nil:
		return nil, fault.Unsupported("script layout %q is not known; use standard, global or early", s.Layout)
	case s.Layout != Standard && len(s.Functions) > 0:
		return nil, fault.Unsupported("the %s layout has no functions", s.Layout)
	case s.Layout == Early && len(s.Main.Code) == 0:
		return nil, fault.Unsupported("a script of the early layout needs at least one instruction")
	case s.Version == "" && len(s.VersionData) > 0, s.Version != "" && !strings.HasPrefix(s.Version, versionPrefix), strings.Contains(s.Version, "\x00"):
		return nil, fault.Unsupported("the version %q is not of the form VER-1.00", s.Version)
	}

	var out []byte
	if s.Version != "" {
		out = binio.AppendCString(out, s.Version, s.Sized)
		out = binio.AppendInt32(binio.AppendInt32(out, int32(len(s.VersionData))), s.VersionData...)
	}

	out, err := s.appendUnit(out, &s.Main)
	for i := 0; i < len(s.Functions) && err == nil; i++ {
		out, err = s.appendUnit(binio.AppendInt32(out, s.Functions[i].ID), &s.Functions[i].Unit)
	}
	if err != nil {
		return nil, err
	}
	return out, binio.CheckScriptSize(int64(len(out)))
}

func (s *Script) appendUnit(out []byte, u *Unit) ([]byte, error) {
	lengths := [...]int{len(u.Startup), len(u.Code), len(u.Constants), len(u.IntNames), len(u.StringNames), len(u.Banks)}
	for l, name := range [...]string{"start-up code", "code", "constants", "integer names", "string names", "banks"} {
		if lengths[l] > 0 && !slices.Contains(lists[s.Layout], list(l)) {
			return nil, fault.Unsupported("the %s layout has no %s", s.Layout, name)
		}
	}

	for _, l := range lists[s.Layout] {
		out = binio.AppendInt32(out, int32(lengths[l]))
		switch field := u.field(l).(type) {
		case *[]Instruction:
			out = slices.Grow(out, 8*len(*field))
			for _, in := range *field {
				out = binio.AppendInt32(out, in.Op, in.Operand)
			}
		case *[]string:
			for _, text := range *field {
				if strings.Contains(text, "\x00") {
					return nil, fault.Unsupported("the string %q holds a NUL, which would end it", text)
				}
				out = binio.AppendCString(out, text, s.Sized)
			}
		case *[]Bank:
			for _, b := range *field {
				out = binio.AppendInt32(binio.AppendInt32(binio.AppendInt32(out, b.Number), b.Variables[:]...), b.Defaults[:]...)
			}
		}
	}
	return out, nil
}
