package script

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/format/pak"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/utf16le"
	"github.com/vnkit/vnkit/internal/engine"
)

// danganronpa is what the two formats of those games share.
type danganronpa struct{}

func (danganronpa) engine() engine.Engine                     { return engine.Danganronpa }
func (danganronpa) charset(*charset.Charset) *charset.Charset { return charset.UTF16 }

// A pakString is one member of a text PAK.
type pakString struct {
	danganronpa
	*pak.String
}

func (d pakString) uses(s *Script) []use {
	const unusedSlot = "※"
	if s.Charset.Decode(d.Text) == unusedSlot {
		return nil
	}
	return []use{{position: "0", kind: Text, raw: d.Text}}
}

func (pakString) rewrite(_ *Script, _ []use, changes []change, _ Translation) (format.Script, error) {
	return &pak.String{Text: changes[0].to, Rest: utf16le.End}, nil
}

// In a linScript, a use is at {string}.
type linScript struct {
	danganronpa
	*lin.Script
}

// decode returns the instructions, or nil if the code is not wholly the game's.
func (d linScript) decode(profile *engine.Profile) []lin.Instruction {
	list, rest := lin.Decode(d.Code, profile.LIN())
	if len(bytes.Trim(rest, "\x00")) > 0 {
		return nil
	}
	return list
}

func is(in lin.Instruction, profile *engine.Profile, name string) bool {
	op, known := profile.Opcodes[name]
	return known && int32(in.Op) == op
}

func shownString(in lin.Instruction) int { return int(binary.BigEndian.Uint16(in.Args)) }

func (d linScript) uses(s *Script) []use {
	uses := make([]use, 0, len(d.Strings))
	shown := make([]bool, len(d.Strings))
	add := func(i int, kind Kind, speaker, note string) {
		if i < len(shown) && !shown[i] {
			shown[i] = true
			uses = append(uses, use{position: strconv.Itoa(i), kind: kind, raw: d.Strings[i].Text, speaker: speaker, note: note, at: [3]int{i}})
		}
	}

	const options = 16 // higher numbers are prompts and time-outs
	code := d.decode(s.Game)
	speaker, sprite := int32(-1), int32(-1)
	for i, in := range code {
		switch {
		case in.Op == lin.OpSprite:
			speaker, sprite = int32(in.Args[1]), int32(in.Args[1])
		case in.Op == lin.OpSpeaker && int32(in.Args[0]) == s.Game.SpriteSpeaker:
			speaker = sprite
		case in.Op == lin.OpSpeaker:
			speaker = int32(in.Args[0])
		case in.Op == lin.OpShow && followsChoice(code[:i], s.Game, options):
			add(shownString(in), Choice, "", "")
		case in.Op == lin.OpShow:
			add(shownString(in), Dialogue, s.Game.Speakers[engine.Number{N: speaker}], "")
		}
	}

	for i := range d.Strings {
		if code == nil {
			add(i, Dialogue, "", "the script's code does not decode, so the speaker is unknown")
		} else {
			add(i, Text, "", "no instruction shows this string")
		}
	}
	return uses
}

// followsChoice looks past the style that a tag at the start of a string adds.
func followsChoice(before []lin.Instruction, profile *engine.Profile, options byte) bool {
	for _, in := range slices.Backward(before) {
		if !is(in, profile, "style") {
			return is(in, profile, "choice") && len(in.Args) == 1 && in.Args[0] < options
		}
	}
	return false
}

// rewrite also mends the header, which the tool before us may have left wrong.
func (d linScript) rewrite(s *Script, _ []use, changes []change, _ Translation) (format.Script, error) {
	out := &lin.Script{Code: d.Code, HasTable: true, Strings: slices.Clone(d.Strings)}
	changed := map[int]breaks{}
	for _, c := range changes {
		out.Strings[c.at[0]].Text, out.Strings[c.at[0]].Slack = c.to, ""
		if n := (breaks{strings.Count(s.Charset.Decode(c.raw), "\n"), strings.Count(s.Charset.Decode(c.to), "\n")}); n.before != n.after {
			changed[c.at[0]] = n
		}
	}

	if code := d.decode(s.Game); code != nil && len(changed) > 0 {
		out.Code = lin.Encode(followBreaks(code, changed, s.Game))
		out.Code = append(out.Code, make([]byte, -len(out.Code)&3)...)
	}
	if len(bytes.Trim(d.Tail, "\x00")) > 0 {
		out.Tail = slices.Clone(d.Tail)
	}

	file, err := out.MarshalBinary()
	if s.Game.LIN() == lin.DR1 {
		out.Tail = append(out.Tail, make([]byte, -len(file)&3)...)
	}
	return out, err
}

// linCandidates returns the games under which the most scripts decode. The
// games' own paths settle a tie.
func linCandidates(scripts []*Script) []*engine.Profile {
	var best []*engine.Profile
	most := -1
	for _, id := range []string{"dr1", "dr2"} {
		profile, score := engine.BuiltIn(id), 0
		for _, s := range scripts {
			if d, ok := s.dialect.(linScript); ok && d.decode(profile) != nil {
				score += 2
			}
			if strings.HasPrefix(strings.ToLower(s.File.EnginePath()), id+"/") {
				score++
			}
		}

		if score > most {
			best, most = nil, score
		}
		if score == most {
			best = append(best, profile)
		}
	}
	return best
}
