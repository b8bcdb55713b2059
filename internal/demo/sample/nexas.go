package sample

import (
	"slices"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/format/nexasdat"
)

// The opcodes that all NeXAS games share for a value, an argument and a call.
const opVal, opArg, opCall = 0x00, 0x05, 0x07

// A Unit writes NeXAS code as the engine's compiler does, with pooled constants.
type Unit struct{ nexasbin.Unit }

// Op appends an instruction.
func (u *Unit) Op(op, operand int32) *Unit {
	u.Code = append(u.Code, nexasbin.Instruction{Op: op, Operand: operand})
	return u
}

// Load appends the instruction that loads a string.
func (u *Unit) Load(text string) *Unit {
	raw := ShiftJIS(text)
	if !slices.Contains(u.Constants, raw) {
		u.Constants = append(u.Constants, raw)
	}
	return u.Op(opVal, int32(slices.Index(u.Constants, raw)))
}

// A Variable, as an argument of Call, is the unit's string variable of that number.
type Variable uint32

// Call appends a call. Each argument is an int, a string or a Variable.
func (u *Unit) Call(id int32, args ...any) *Unit {
	for _, arg := range args {
		switch arg := arg.(type) {
		case int:
			u.Op(opVal, int32(arg)).Op(opArg, 0)
		case string:
			u.Load(arg).Op(opArg, 1)
		case Variable:
			u.Op(opVal, int32(arg|1<<31)).Op(opArg, 1)
		}
	}
	return u.Op(opCall, int32(len(args))<<16|id)
}

// Say appends a message as Baldr Sky DiveX shows one.
func (u *Unit) Say(speaker, text string) *Unit { return u.Call(0x15C, 0, -1, speaker, text) }

// If appends a test around body. jump is the game's opcode for a plain jump.
func (u *Unit) If(jump int32, body func()) *Unit {
	test := len(u.Op(opVal, 1).Code)
	u.Op(jump+1, 0)
	body()
	u.Code[test].Operand = int32(len(u.Code))
	return u.Op(jump, int32(len(u.Code)))
}

// Bytes returns the script with u as its main unit.
func (u *Unit) Bytes(functions ...nexasbin.Function) []byte {
	return marshal(&nexasbin.Script{Layout: nexasbin.Standard, Main: u.Unit, Functions: functions})
}

// NeXAS returns a small game in the formats of Baldr Sky DiveX.
func NeXAS() Game {
	const jump = 0x3F
	harbour, tower := &Unit{}, &Unit{}
	harbour.Call(0x177, "Foghorn", 0, 0, 0, 0).
		Say("", "霧の港に、朝が来た。").
		Say("ミナ", "@v00010001「@r灯台@とうだい@の明かりが消えてる！」").
		Say("ロク", "@v00020001「見に行こう。@nまだ間に合う」").
		Call(0xAA, 1, "階段をのぼる", 0).Call(0xAA, 2, "港で待つ", 0).Call(0xAB).
		If(jump, func() { harbour.Say("ミナ", "「うん」") }).
		Call(0x170, "灯台", 0)

	tower.Call(0x46, 1, "Lamp01.png").Say("ロク", "「油が切れていただけだ」").Say("ミナ", "「うん」")
	cast := &nexasdat.Table{Columns: []nexasdat.Type{nexasdat.Int32, nexasdat.String, nexasdat.String}, Rows: [][]nexasdat.Cell{
		{{Number: 1}, {Text: ShiftJIS("古いランプ")}, {Text: "Item01.png"}},
		{{Number: 2}, {Text: ShiftJIS("油の缶")}, {Text: "Item02.png"}},
	}}

	return Game{
		"Script.pac": PAC("baldr-sky-divex", Files{"harbour.bin": harbour.Bytes(), "灯台.bin": tower.Bytes()}),
		"Config.pac": PAC("baldr-sky-divex", Files{"Items.dat": marshal(cast)}),
	}
}

// NeXASUpdate returns an official update of the game that NeXAS returns.
func NeXASUpdate() Game {
	tower := new(Unit).Call(0x46, 1, "Lamp01.png").
		Say("", "階段は長かった。").Say("ロク", "「油が切れていただけだな」").Say("ミナ", "「うん」")
	return Game{"Update.pac": PAC("baldr-sky-divex", Files{"灯台.bin": tower.Bytes()})}
}
