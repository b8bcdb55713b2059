package danganronpa

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/danganronpa/linasm"
)

var linFormat = &engine.Format{
	Name:       "lin",
	Extensions: []string{".lin"},
	Listing:    linasm.Dialect,
	Conditions: conditions,
	Flaws:      missingLabels,
	Parse: func(data []byte) (engine.Text, error) {
		script, err := lin.Parse(data)
		return linScript{script}, err
	},
}

// A linScript holds code, and a table of the strings that the code shows.
type linScript struct{ *lin.Script }

func (s linScript) Facts() engine.Facts {
	return engine.Facts{Model: s.Script, Counts: map[string]int{"code_bytes": len(s.Code), "strings": len(s.Strings)}}
}

// decode returns the instructions, or nil if the code is not wholly the game's.
func (s linScript) decode(profile *engine.Profile) []lin.Instruction {
	list, rest := lin.Decode(s.Code, linasm.Numbering(profile))
	if !isZeros(rest) {
		return nil
	}
	return list
}

func isZeros(data []byte) bool { return len(bytes.Trim(data, "\x00")) == 0 }

// is reports whether an instruction has that name in the game.
func is(in lin.Instruction, profile *engine.Profile, name string) bool {
	op, known := profile.Opcodes[name]
	return known && int32(in.Op) == op
}

// missingLabels names each jump that leads nowhere.
func missingLabels(r *engine.Reading) (flaws []string) {
	code := r.Text.(linScript).decode(r.Profile)
	labels := map[string]bool{}
	for _, in := range code {
		if is(in, r.Profile, "label") {
			labels[string(in.Args)] = true
		}
	}

	for _, in := range code {
		if is(in, r.Profile, "go_to") && len(in.Args) == 2 && !labels[string(in.Args)] {
			flaws = append(flaws, fmt.Sprintf(`"go_to %d" has no "label %[1]d"`, binary.BigEndian.Uint16(in.Args)))
		}
	}
	return flaws
}

func conditions(r *engine.Reading, uses []engine.Use) []string {
	found := linasm.Conditions(r.Text.(linScript).Script, r.Profile)
	phrases := make([]string, len(uses))
	for i, use := range uses {
		phrases[i] = found[use.Stored.Index]
	}
	return phrases
}

func shownString(in lin.Instruction) int { return int(binary.BigEndian.Uint16(in.Args)) }

// Uses has each string once, where it is first shown.
func (s linScript) Uses(r *engine.Reading) []engine.Use {
	uses := make([]engine.Use, 0, len(s.Strings))
	added := make([]bool, len(s.Strings))
	add := func(i int, use engine.Use) {
		if i < len(added) && !added[i] {
			added[i] = true
			use.Position, use.Raw, use.Stored.Index = strconv.Itoa(i), s.Strings[i].Text, i
			uses = append(uses, use)
		}
	}

	code := s.decode(r.Profile)
	speaker, sprite := int32(-1), int32(-1)
	single := map[int]bool{} // the strings that are shown somewhere with no room for more boxes
	for i, in := range code {
		if in.Op == lin.OpShow && !takesBoxes(code, i, r.Profile) {
			single[shownString(in)] = true
		}

		switch {
		case in.Op == lin.OpSprite:
			sprite = int32(in.Args[1])
			speaker = sprite
		case in.Op == lin.OpSpeaker && int32(in.Args[0]) == r.Profile.SpriteSpeaker:
			speaker = sprite
		case in.Op == lin.OpSpeaker:
			speaker = int32(in.Args[0])
		case in.Op == lin.OpShow && followsChoice(code[:i], r.Profile):
			add(shownString(in), engine.Use{Kind: engine.KindChoice})
		case in.Op == lin.OpShow:
			use := engine.Use{Kind: engine.KindDialogue, Speaker: r.Profile.Speakers[engine.Number{N: speaker}]}
			if isStatement(code, i, r.Profile) {
				use.Box = engine.BoxDebate
				use.Note = "a debate statement, which is drawn in the large font and cannot take a second box"
			}
			add(shownString(in), use)
		}
	}
	for i := range uses {
		uses[i].Splits = !single[uses[i].Stored.Index]
	}

	unshown := engine.Use{Kind: engine.KindText, Note: "no instruction shows this string"}
	if code == nil {
		unshown = engine.Use{Kind: engine.KindDialogue, Note: "the script's code does not decode, so the speaker is unknown"}
	}
	for i := range s.Strings {
		add(i, unshown)
	}
	return uses
}

// followsChoice looks past the style that a tag at the start of a string adds.
func followsChoice(before []lin.Instruction, profile *engine.Profile) bool {
	const options = 16 // Higher numbers are prompts and time-outs.
	for _, in := range slices.Backward(before) {
		if !is(in, profile, "style") {
			return is(in, profile, "choice") && len(in.Args) == 1 && in.Args[0] < options
		}
	}
	return false
}

// Rewrite also mends the header, which the tool before us may have left wrong.
func (s linScript) Rewrite(r *engine.Reading, _ []engine.Use, edits []engine.Edit) (format.Script, error) {
	out := &lin.Script{Code: s.Code, HasTable: true, Strings: slices.Clone(s.Strings)}
	changed := map[int]breaks{}
	split := map[int][]box{}
	for _, edit := range edits {
		stored := &out.Strings[edit.Stored.Index]
		stored.Text, stored.Slack = edit.Boxes[0], ""
		if len(edit.Boxes) > 1 {
			split[edit.Stored.Index] = storeBoxes(out, r, edit)
		} else if n := (breaks{countBreaks(edit.Raw), countBreaks(stored.Text)}); n.before != n.after {
			changed[edit.Stored.Index] = n
		}
	}

	if code := s.decode(r.Profile); code != nil && len(changed)+len(split) > 0 {
		code = followBreaks(code, changed, r.Profile)
		if len(split) > 0 {
			code = addBoxes(code, split, r.Profile)
			if err := recount(code, len(out.Strings)); err != nil {
				return nil, r.File.Blame(err)
			}
		}
		out.Code = lin.Encode(code)
		out.Code = append(out.Code, padding(len(out.Code))...)
	}

	if !isZeros(s.Tail) {
		out.Tail = slices.Clone(s.Tail)
	}
	file, err := out.MarshalBinary()
	if linasm.Numbering(r.Profile) == lin.DR1 {
		out.Tail = append(out.Tail, padding(len(file))...)
	}
	return out, err
}

// countBreaks counts the line breaks in a string of UTF-16.
func countBreaks(raw string) (breaks int) {
	for i := 0; i+1 < len(raw); i += 2 {
		if raw[i:i+2] == "\n\x00" {
			breaks++
		}
	}
	return breaks
}

// padding returns the zeros that bring size to a multiple of four.
func padding(size int) []byte { return make([]byte, -size&3) }
