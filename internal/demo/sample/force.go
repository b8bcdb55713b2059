package sample

import (
	"slices"

	"github.com/vnkit/vnkit/format/forcebin"
)

// ForceText returns the statement that shows text in Baldr Force.
func ForceText(text string, colour int32) []forcebin.Instruction {
	return forcebin.Call(0x53, forcebin.PushString(ShiftJIS(text)), forcebin.PushInt(colour), forcebin.PushInt(0))
}

// ForceScript returns a script of statements, with the instruction that ends it.
func ForceScript(statements ...[]forcebin.Instruction) []byte {
	code := append(slices.Concat(statements...), forcebin.Instruction{Op: 0x02, Operand: -1})
	return marshal(&forcebin.Script{Table: []int32{0, -1}, Code: code})
}

// Force returns a small game in the formats of Baldr Force.
func Force() Game {
	const narrator, pilot, radio = 19, 5, 7
	return Game{"Script.pac": PAC("baldr-force", Files{
		"launch.bin": ForceScript(
			forcebin.Call(0x20, forcebin.PushString("hangar01.bmp")),
			ForceText("格納庫の扉が、ゆっくりと開いていく。", narrator),
			ForceText("@v900001@f1Z0001「こちら三号機、いつでも出られます」", pilot),
			ForceText("@v900002「了解。@r進路@しんろ@は北、風に気をつけて」", radio),
			forcebin.Call(0x21, forcebin.PushString("landing.bin")),
		),
		"landing.bin": ForceScript(ForceText("@v900003「ただいま戻りました」", pilot)),
	})}
}
