package force

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/force/relocate"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// opDiscard sometimes stands between a call and the instruction that ends it.
const opDiscard = 0x0F

// statement returns the bounds of the statement whose call takes the string at
// site. It is not ok unless a copy of that code would show just that string again.
func (s script) statement(site int) (start, end int, ok bool) {
	isString := func(in forcebin.Instruction) bool { return in.Op == forcebin.OpPushString }
	call := site + 1
	for call < len(s.Code) && relocate.IsPush(s.Code[call]) && !isString(s.Code[call]) {
		call++
	}
	if call == len(s.Code) {
		return 0, 0, false
	}
	if _, isCall := s.Code[call].Function(); !isCall {
		return 0, 0, false
	}

	start, end = call-len(s.Arguments(call)), call+1
	if end < len(s.Code) && s.Code[end].Op == opDiscard {
		end++
	}
	whole := call-start == int(s.Code[call].Operand) && start <= site && end < len(s.Code) && s.Code[end].Op == forcebin.OpEndCall
	return start, end + 1, whole && !slices.ContainsFunc(s.Code[start:site], isString)
}

// repeat returns the copies of an edit's statement that show its further boxes.
// Each message names its own face, so a box that opens with none gets the latest.
func (s script) repeat(r *engine.Reading, edit engine.Edit) relocate.Repeat {
	start, end, _ := s.statement(edit.Site)
	repeat := relocate.Repeat{Start: start, End: end, String: edit.Site}

	face := ""
	for i, raw := range edit.Boxes {
		opening, last := faces(r.Charset.Decode(raw))
		if opening == "" {
			raw = face + raw
		}
		if i > 0 {
			repeat.Texts = append(repeat.Texts, raw)
		}
		face = cmp.Or(last, face)
	}
	return repeat
}

// faces returns the face that text shows before its first word, and its last face.
func faces(text string) (opening, last string) {
	begun := false
	for token := range syntax.Tokens(text) {
		begun = begun || token.Kind != markup.Code
		if token.Kind == markup.Code && strings.HasPrefix(token.Raw, "@f") {
			last = token.Raw
		}
		if !begun {
			opening = last
		}
	}
	return opening, last
}
