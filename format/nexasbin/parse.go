package nexasbin

import (
	"bytes"
	"errors"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
)

const versionPrefix = "VER-"

// Parse reads a script. The format has no magic, so it takes the first layout
// that ends exactly at the end of data.
func Parse(data []byte) (*Script, error) {
	if err := binio.CheckScriptSize(int64(len(data))); err != nil {
		return nil, err
	}

	var furthest *parser
	for _, layout := range []Layout{Standard, Global, Early} {
		// Sized strings go first, since they check themselves.
		for _, sized := range []bool{true, false} {
			p := &parser{in: binio.FromBytes(data), script: &Script{Layout: layout, Sized: sized}}
			p.parse(data)
			if p.in.Err() == nil && p.plausible() {
				return p.script, nil
			}
			if p.in.Err() != nil && (furthest == nil || p.in.Offset() >= furthest.in.Offset()) {
				furthest = p
			}
		}
	}

	// If the file looks like a script, the reading that got furthest names the damage.
	if furthest != nil && (furthest.script.Version != "" || startsWithCode(data) || errors.Is(furthest.in.Err(), format.ErrUnsupported)) {
		return nil, furthest.in.Err()
	}
	return nil, fault.Unrecognized("not a NeXAS script")
}

type parser struct {
	in         *binio.Reader
	script     *Script
	sawStrings bool
}

func (p *parser) parse(data []byte) {
	s, in := p.script, p.in
	if s.Sized {
		data = data[min(len(data), 4):]
	}
	if bytes.HasPrefix(data, []byte(versionPrefix)) {
		s.Version = p.string()
		s.VersionData = binio.List(in, "version numbers", 4, in.Int32)
	}

	s.Main = p.unit()
	for s.Layout == Standard && in.Left() > 0 {
		s.Functions = append(s.Functions, Function{ID: in.Int32(), Unit: p.unit()})
	}

	if in.Left() > 0 {
		in.Fail(fault.Corrupt(in.Offset(), "%d bytes follow the end of the script at byte %d", in.Left(), in.Offset()))
	}
}

func (p *parser) plausible() bool {
	return (p.sawStrings || !p.script.Sized) && (p.script.Layout != Early || len(p.script.Main.Code) > 0)
}

func (p *parser) unit() (u Unit) {
	for _, l := range lists[p.script.Layout] {
		switch field := u.field(l).(type) {
		case *[]Instruction:
			*field = binio.List(p.in, "instructions", 8, p.instruction)
		case *[]string:
			*field = binio.List(p.in, "strings", 1, p.string)
		case *[]Bank:
			*field = binio.List(p.in, "banks", 68, p.bank)
		}
	}
	return u
}

func (p *parser) instruction() Instruction {
	return Instruction{Op: p.in.Int32(), Operand: p.in.Int32()}
}

func (p *parser) string() string {
	p.sawStrings = true
	if p.script.Sized {
		return p.in.SizedCString()
	}
	return p.in.CString()
}

func (p *parser) bank() Bank {
	b := Bank{Number: p.in.Int32()}
	for i := range b.Variables {
		b.Variables[i] = p.in.Int32()
	}
	for i := range b.Defaults {
		b.Defaults[i] = p.in.Int32()
	}
	return b
}

// startsWithCode tells a damaged script from a file of another kind: an empty
// start-up list, then instructions with small opcodes, not all of them zero.
func startsWithCode(data []byte) bool {
	in := binio.FromBytes(data)
	startupLen, codeLen := in.Uint32(), in.Uint32()
	if startupLen != 0 || codeLen > limits.Items {
		return false
	}

	var seen uint32
	for range min(codeLen, uint32(in.Left()/8), 16) {
		seen |= in.Uint32()
		in.Skip(4)
	}
	return 0 < seen && seen < 0x80
}
