package linasm

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// keywords leaves out the words that only ever open a block, which their brace marks.
var keywords = []string{"if", "else"}

// The bytes within tests and assignments whose meaning is known.
const (
	equals  = 0 // the comparison of a clause
	assigns = 0 // the operation of set_variable
	and, or = 6, 7
)

// The numbers of a menu's parts, and of the handlers.
const (
	options = 16  // Those below are options, and the others prompts and time-outs.
	closing = 255 // ends a menu or a list of handlers
)

// firstLabel is where the games' compiler starts to number the labels of blocks.
const firstLabel = 500

// A part is a kind of block within a menu or the handlers. Its instruction starts it.
type part struct{ keyword, instruction string }

// A group is a block that holds parts. Its code jumps over the parts, which come
// kind by kind, each kind closed by its instruction with the number closing.
type group struct {
	keyword string
	parts   []part
}

var groups = []group{
	{"menu", []part{{"option", "choice"}}},
	{"handlers", []part{{"character", "on_character"}, {"object", "on_object"}}},
}

// A variable is a flag, such as flag13_2, or a number, such as var20.
type variable struct {
	isFlag bool
	// id holds a flag's group in its high byte.
	id uint16
}

func (v variable) String() string {
	if v.isFlag {
		return fmt.Sprintf("flag%d_%d", v.id>>8, v.id&0xFF)
	}
	return fmt.Sprintf("var%d", v.id)
}

// parseVariable is the reverse of String.
func parseVariable(name string) (variable, bool) {
	if digits, ok := strings.CutPrefix(name, "var"); ok {
		id, err := strconv.ParseUint(digits, 10, 16)
		return variable{id: uint16(id)}, err == nil
	}

	numbers, isFlag := strings.CutPrefix(name, "flag")
	before, after, _ := strings.Cut(numbers, "_")
	group, groupErr := strconv.ParseUint(before, 10, 8)
	id, idErr := strconv.ParseUint(after, 10, 8)
	return variable{true, uint16(group<<8 | id)}, isFlag && groupErr == nil && idErr == nil
}

// namedVariables returns the usable names of a profile, which may be nil.
func namedVariables(p *engine.Profile) map[string]variable {
	named := map[string]variable{}
	if p == nil {
		return named
	}

	for _, key := range slices.Sorted(maps.Keys(p.Variables)) {
		v, isVariable := parseVariable(key)
		name, usable := vnasm.WordFor(p.Variables[key])
		_, taken := named[name]
		if isVariable && usable && !taken && isFreeName(name) {
			named[name] = v
		}
	}
	return named
}

func isFreeName(name string) bool {
	_, isVariable := parseVariable(name)
	return !isVariable && !slices.Contains(keywords, name)
}

// unnamed stands in a list of arguments for one that has no name.
const unnamed = "_"

// argumentNames returns what a profile, which may be nil, calls the arguments of an instruction.
func argumentNames(p *engine.Profile, instruction string) (names []string) {
	if p == nil {
		return nil
	}

	for _, word := range strings.Fields(p.Arguments[instruction]) {
		name, usable := vnasm.WordFor(word)
		if !usable || slices.Contains(names, name) {
			name = unnamed
		}
		names = append(names, name)
	}
	return names
}

var styleOrBreak = regexp.MustCompile(`\n|<CLT(?: (\d{1,3}))?>`)

// Mirror returns the instructions that go with showing a text: a style for each tag and a
// wait-frame for each line break, in its order. Those of the tags that open it come before.
func Mirror(text string, style, waitFrame byte) (before, after []lin.Instruction) {
	opened := 0 // where the opening tags end
	for _, match := range styleOrBreak.FindAllStringSubmatchIndex(text, -1) {
		if text[match[0]] == '\n' {
			after = append(after, lin.Instruction{Op: waitFrame})
			continue
		}

		number := 0
		if match[2] >= 0 {
			number, _ = strconv.Atoi(text[match[2]:match[3]]) // The pattern has only digits there.
		}

		in := lin.Instruction{Op: style, Args: []byte{byte(number)}}
		if match[0] == opened {
			before, opened = append(before, in), match[1]
		} else {
			after = append(after, in)
		}
	}
	return before, after
}
