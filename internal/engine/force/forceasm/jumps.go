package forceasm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/engine/force/relocate"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

const (
	noOrigin = -1
)

var errUnknownJumps = remedy.Analyze.Errorf(`nobody knows which numbers are jumps; write ".jumps none" if this script has none`)

var labelSchemes = []relocate.Scheme{relocate.Absolute, relocate.Relative, relocate.RelativeEnd, relocate.Instruction}

// settleOrigins returns where each original instruction is now. A line with no
// @ takes the place of a deleted one, and is otherwise new.
func (b *builder) settleOrigins() (positions []int32) {
	if b.original.Kind == vnasm.None {
		return nil
	}

	n := b.Number(b.original, 0, mostInstructions)
	positions = slices.Repeat([]int32{noOrigin}, int(n)+1)
	positions[n] = int32(len(b.sources)) // the end of the code

	// Where several instructions claim one origin, the surest claim wins.
	for _, turn := range []source{{stated: true, onMarkedLine: true}, {onMarkedLine: true}, {}} {
		for i := range b.sources {
			switch s := &b.sources[i]; {
			case s.stated != turn.stated || s.onMarkedLine != turn.onMarkedLine:
				// It belongs to another turn.
			case int64(s.origin) < n && positions[s.origin] == noOrigin:
				positions[s.origin] = int32(i)
			case int64(s.origin) >= n || !s.onMarkedLine:
				s.origin = noOrigin
			}
		}
	}
	return positions
}

// firstMove finds the first instruction that is not as and where it was.
func (b *builder) firstMove() (at vnasm.Token, what string) {
	n := int(b.Number(b.original, 0, mostInstructions))
	for i, s := range b.sources {
		in, size := b.script.Code[i], cmp.Or(b.sizes[i], plainSize)
		switch {
		case i >= n || s.origin == noOrigin || (s.stated && int(s.origin) != i):
			return vnasm.Token{Line: s.line}, "instructions were added, removed or reordered at or above this line"
		case in.Size() > size && size > plainSize && !in.Raw:
			return s.at(), overflow(in, size)
		case in.Size() != size:
			return s.at(), "this instruction changed its size"
		}
	}

	if len(b.sources) != n {
		return b.original, "instructions were removed from the end"
	}
	return vnasm.Token{}, ""
}

func overflow(in forcebin.Instruction, size int) string {
	return fmt.Sprintf("the string takes %d bytes, and its slot holds %d", len(in.Data)-1, size-plainSize-1)
}

// checkMoves refuses to move code where that may break a jump. It reports
// whether numbers must be relocated.
func (b *builder) checkMoves(rules relocate.Rules) bool {
	if b.original.Kind == vnasm.None {
		if b.jumps == "unknown" {
			b.Fail(vnasm.Token{}, "the listing has no .original line to show whether code has moved, and %w", errUnknownJumps)
		}
		return false
	}

	at, what := b.firstMove()
	var why error
	switch {
	case what == "":
		return false
	case len(b.script.Extra) > 0:
		why = errors.New("the bytes of .tail may point into it; start from the unpatched script")
	case b.jumps == "none":
		return false
	case slices.ContainsFunc(b.script.Code, func(in forcebin.Instruction) bool { return in.Raw }):
		why = errors.New("jumps cannot be found in code that holds .bytes; keep every size as it was")
	case rules.Empty():
		why = errUnknownJumps
	default:
		return true
	}

	b.Fail(at, "%s: that moves code, and %w", what, why)

	// The later strings that are too long are reported too, so that one run shows all.
	for i, s := range b.sources {
		in, size := b.script.Code[i], b.sizes[int(s.origin)]
		if s.line > at.Line && size > plainSize && in.Size() > size && !in.Raw {
			b.Fail(s.at(), "%s", overflow(in, size))
		}
	}
	return false
}

// schemes returns the scheme of each site that rules take for a reference. It
// asks about a copy whose numbers are all 0, which every scheme accepts.
func (b *builder) schemes(rules relocate.Rules) map[int]relocate.Scheme {
	if rules.Empty() {
		return nil
	}

	blank := forcebin.Script{Table: make([]int32, len(b.script.Table)), Code: slices.Clone(b.script.Code)}
	for i, in := range blank.Code {
		if _, isCall := in.Function(); !isCall {
			blank.Code[i].Operand = 0
		}
	}

	references, err := rules.References(&blank)
	if err != nil {
		b.Fail(vnasm.Token{}, "%v", err)
	}

	schemes := map[int]relocate.Scheme{}
	for _, r := range references {
		schemes[siteOf(r)] = r.Scheme
	}
	return schemes
}

// numberAt returns the number at a site, and where it stands now and stood before.
func (b *builder) numberAt(site int) (value *int32, now int, from source) {
	if site <= tableSite {
		entry := b.entries[tableSite-site]
		return &b.script.Table[tableSite-site], 0, source{line: entry.Line, column: entry.Column}
	}
	return &b.script.Code[site].Operand, site, b.sources[site]
}

// relocate reads each reference as a place in the original code, and points it
// to where that instruction is now.
func (b *builder) relocate(schemes map[int]relocate.Scheme, positions []int32, after relocate.Layout) {
	// Only the sizes of the original code matter to its layout.
	original := make([]forcebin.Instruction, len(positions)-1)
	for i, size := range b.sizes {
		if i < len(original) {
			original[i] = forcebin.Instruction{Raw: true, Data: strings.Repeat(" ", size)}
		}
	}
	before := relocate.NewLayout(original)

	for _, site := range slices.Sorted(maps.Keys(schemes)) {
		value, now, from := b.numberAt(site)
		if _, isLabel := b.labelUses[site]; isLabel || *value == -1 {
			continue
		}
		if from.origin == noOrigin {
			b.Fail(from.at(), "this new instruction holds a jump; give it a label in place of the number")
			continue
		}

		switch target, ok := before.Target(schemes[site], int(from.origin), *value); {
		case !ok:
			b.Fail(from.at(), "%d, as %s, names no instruction of the original; correct it, or [jumps] in the profile", *value, schemes[site])
		case positions[target] == noOrigin:
			b.Fail(from.at(), "this jumps to instruction %d, which is gone; put @%d before the line that it should reach", target, target)
		default:
			*value = after.Value(schemes[site], now, int(positions[target]))
		}
	}
}

// resolveLabels fills in each label. Its scheme follows its name, as in
// L1.absolute, or else comes from the profile.
func (b *builder) resolveLabels(schemes map[int]relocate.Scheme, layout relocate.Layout) {
	for _, site := range slices.Sorted(maps.Keys(b.labelUses)) {
		label := b.labelUses[site]
		name, suffix, _ := strings.Cut(label.Text, ".")
		label.Text = name
		target := b.Resolve(b.labels, label)
		if _, known := b.labels[name]; !known {
			continue
		}

		scheme := cmp.Or(relocate.Scheme(suffix), schemes[site])
		if !slices.Contains(labelSchemes, scheme) {
			b.Fail(label, "say how this jump counts, as in %s.absolute; the others are relative, relative-end and instruction", name)
			continue
		}
		value, now, _ := b.numberAt(site)
		*value = layout.Value(scheme, now, target)
	}
}

func siteOf(r relocate.Reference) int {
	if r.Table {
		return tableSite - r.Index
	}
	return r.Index
}
