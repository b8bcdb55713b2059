package sample

import (
	"fmt"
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
func Force() Game { return Game{"Script.pac": PAC("baldr-force", forceScripts())} }

// The colours of text.
const narrator, pilot, radio = 19, 5, 7

// ForceWithChoice is Force with a choice, and enough jumps for an analysis to be
// sure of them. The numbers of the choice and the jump are made up.
func ForceWithChoice() Game {
	const choose = 0x60
	route := slices.Concat(
		ForceText("前方に嵐。", narrator),
		forcebin.Call(choose, forcebin.PushString(ShiftJIS("引き返す")), forcebin.PushString(ShiftJIS("このまま進む"))),
	)
	route = withBranch(route, ForceText("「戻ります」", pilot))

	for i := range 24 {
		route = withBranch(route, forcebin.Call(0x20, forcebin.PushString(fmt.Sprintf("cloud%02d.bmp", i))))
	}

	files := forceScripts()
	files["storm.bin"] = ForceScript(route)
	return Game{"Script.pac": PAC("baldr-force", files)}
}

// withBranch appends a jump, and the statement that it may skip.
func withBranch(code, statement []forcebin.Instruction) []forcebin.Instruction {
	jump := len(code)
	code = slices.Concat(code, []forcebin.Instruction{{Op: 0x1F}}, statement)
	for _, in := range code {
		code[jump].Operand += int32(in.Size())
	}
	return code
}

func forceScripts() Files {
	return Files{
		"launch.bin": ForceScript(
			forcebin.Call(0x20, forcebin.PushString("hangar01.bmp")),
			ForceText("格納庫の扉が、ゆっくりと開いていく。", narrator),
			ForceText("@v900001@f1Z0001「こちら三号機、いつでも出られます」", pilot),
			ForceText("@v900002「了解。@r進路@しんろ@は北、風に気をつけて」", radio),
			forcebin.Call(0x21, forcebin.PushString("landing.bin")),
		),
		"landing.bin": ForceScript(ForceText("@v900003「ただいま戻りました」", pilot)),
	}
}
