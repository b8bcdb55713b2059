package linasm

import (
	"bytes"
	"errors"
	"strings"

	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// A shape lists an instruction's values: b for a byte, w for a big-endian word
// and s for a speaker. An instruction whose length varies has vnasm.AnyShape.
func checkShape(shape string) error {
	if shape != vnasm.AnyShape && strings.Trim(shape, "bws") != "" {
		return errors.New(`a shape is made of b (byte), w (word) and s (speaker), or is "*"`)
	}
	return nil
}

// shapes holds how instructions start, where that is more than bytes.
var shapes = map[string]string{
	"show": "w", "animation": "w", "voice": "sbw", "sound": "w", "sprite": "bs", "speaker": "s", "trial_camera": "sw",
	"label": "w", "go_to": "w", "background": "w", "set_variable": "bbw",
}

// dr2Shapes adds those that only the second game has.
var dr2Shapes = map[string]string{"load_room": "w", "go_to_script": "bww", "call_script": "bww"}

func shapeOf(p *engine.Profile, op int32) string {
	// Only the decoder knows the lengths, so each is tried on it. The arguments
	// are 6, the byte that makes a test go on.
	var lengths []int
	for n := range 16 {
		probe := lin.Encode([]lin.Instruction{{Op: byte(op), Args: bytes.Repeat([]byte{6}, n)}, {Op: lin.OpEnd}})
		if list, _ := lin.Decode(probe, Numbering(p)); len(list) == 2 && len(list[0].Args) == n {
			lengths = append(lengths, n)
		}
	}
	if len(lengths) != 1 {
		return vnasm.AnyShape
	}

	shape := ""
	for name, number := range p.Engine.Profile(p.Base).Opcodes {
		if number == op {
			shape = shapes[name]
			if shape == "" && Numbering(p) == lin.DR2 {
				shape = dr2Shapes[name]
			}
		}
	}

	// The rest are bytes. A word has taken two of them.
	return shape + strings.Repeat("b", lengths[0]-len(shape)-strings.Count(shape, "w"))
}
