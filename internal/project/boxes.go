package project

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/typeset"
)

// A BoxSize is a box as the settings give it. Nil means not set.
type BoxSize struct{ Width, Pixels, Lines *uint16 }

// over returns b, with base for all that it does not set.
func (b BoxSize) over(base BoxSize) BoxSize {
	return BoxSize{cmp.Or(b.Width, base.Width), cmp.Or(b.Pixels, base.Pixels), cmp.Or(b.Lines, base.Lines)}
}

// mergeBoxes lays each table of boxes over those before it, and folds their names.
func mergeBoxes(tables ...map[string]BoxSize) map[string]BoxSize {
	merged := map[string]BoxSize{}
	for _, table := range tables {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			merged[names.Fold(name)] = table[name].over(merged[names.Fold(name)])
		}
	}
	return merged
}

// A LockedBox is the size that a box's sources suggest. All is 0 if they are too
// few, or the profile gives the size.
type LockedBox struct {
	Width int `json:"width,omitempty"`
	// Pixels takes the place of Width where the game's font is known.
	Pixels int `json:"pixels,omitempty"`
	Lines  int `json:"lines,omitempty"`
	// Dialogue marks a part of the dialogue, which has the dialogue's box unless
	// it is given its own.
	Dialogue bool `json:"dialogue,omitempty"`
}

// lockBoxes infers each box of a game. The lock must already have the font.
func (p *Project) lockBoxes(g *game.Game, templates []*game.Template) map[string]LockedBox {
	e := g.Profile.Engine
	boxes := map[string]LockedBox{}
	sources := map[string]check.Sources{}
	for _, text := range templates {
		for _, row := range text.Rows() {
			name := check.BoxName(row)
			if row.Kind == string(engine.KindDialogue) && name != engine.BoxDebate {
				boxes[name] = LockedBox{Dialogue: true}
				name = engine.BoxDialogue
			}
			if name == "" {
				continue
			}

			if sources[name] == nil {
				sources[name] = check.Sources{}
			}

			// Nothing is inferred of a box that the profile gives, and its sources would fill memory.
			if _, given := g.Profile.BoxNamed(name); !given {
				sources[name].Add(e, row)
			}
		}
	}

	columns := typeset.Box{Measure: typeset.Columns(cmp.Or(e.Charset, p.Config.Encoding.Charset, g.Profile.Encoding.Charset))}
	face := p.Lock.Font.typeface(e.ProjectFonts())
	for name, texts := range sources {
		if _, given := g.Profile.BoxNamed(name); given {
			boxes[name] = LockedBox{}
			continue
		}

		var box LockedBox
		gameWraps := e.WrapsItself && name == engine.BoxDialogue
		if own := face.forBox(name); own != nil {
			box.Pixels, box.Lines = texts.Infer(typeset.Box{Measure: own.measure}, gameWraps)
		} else {
			box.Width, box.Lines = texts.Infer(columns, gameWraps)
		}
		boxes[name] = box
	}
	return boxes
}

// setBoxes gives the rules the dialogue's box, and each other that the lock knows.
func (p *Project) setBoxes(r *check.Rules, s Settings, face *typeface) {
	r.Box, _ = p.box(engine.BoxDialogue, s, r, face)

	r.Boxes = map[string]typeset.Box{}
	for name, locked := range p.Lock.Boxes {
		box, set := p.box(name, s, r, face)
		if name != engine.BoxDialogue && (set || !locked.Dialogue) {
			r.Boxes[name] = box
		}
	}
}

// box takes a box from the settings and the profile or, if neither sets it, from
// what its sources suggest.
func (p *Project) box(name string, s Settings, r *check.Rules, face *typeface) (box typeset.Box, set bool) {
	own := s.Boxes[name]
	base, inProfile := p.Profile.BoxNamed(name)
	set = inProfile || own != BoxSize{}
	if !set {
		locked := p.Lock.Boxes[name]
		base = engine.Box{Width: locked.Width, Pixels: locked.Pixels, Lines: locked.Lines}
	}

	box = typeset.Box{
		Name: name, Inferred: !set, Unit: "columns", Measure: typeset.Columns(r.Charset),
		Width: int(valueOr(own.Width, clamped(base.Width))),
		Lines: int(valueOr(own.Lines, clamped(base.Lines))),
	}
	box.Unbroken = box.Lines == 1 && (box.Inferred || name != engine.BoxDialogue)

	// A width in columns holds unless one in pixels is set beside it, or over it.
	inPixels := own.Pixels != nil || own.Width == nil && (base.Pixels > 0 || base.Width == 0)
	if drawn := face.forBox(name); drawn != nil && inPixels {
		// The box is taken to scale with the dialogue font.
		height := p.Profile.Engine.Fonts.Height
		if box.Inferred {
			height = max(p.Lock.Font.Dialogue.Height, 1)
		}
		box.Width = int(valueOr(own.Pixels, clamped(base.Pixels*face.metrics.Height/height)))
		box.Unit, box.Measure = "pixels", drawn.measure
	}
	return box, set
}

func clamped(size int) uint16 { return uint16(min(max(size, 0), 0xFFFF)) }

// boxFindings names each box of the settings that would do nothing.
func (p *Project) boxFindings(tag string, rules *check.Rules) (findings []check.Finding) {
	boxes := p.settings(tag).Boxes
	for _, name := range slices.Sorted(maps.Keys(boxes)) {
		warn := func(mend remedy.Remedy, message string, args ...any) {
			message = fmt.Sprintf("the size of the box %q: ", name) + fmt.Sprintf(message, args...)
			findings = append(findings, finding(topOf(configName), check.Warning, "box", message, mend))
		}

		box, known := rules.Boxes[name]
		if name == engine.BoxDialogue {
			box, known = rules.Box, true
		}

		switch {
		case !known && p.Lock.Boxes == nil:
			warn(remedy.Sync, "%s does not say yet which lines are in which box", lockName)
		case !known:
			warn(remedy.None, "no line is shown in such a box; %s", p.boxesLike(name))
		case boxes[name].Pixels != nil && box.Unit != "pixels":
			warn(remedy.None, "pixels does not apply, since the font is not known; set width, in columns")
		}
	}
	return findings
}

// boxesLike points to the names that may have been meant.
func (p *Project) boxesLike(name string) string {
	file, _, _ := strings.Cut(name, ":")

	var alike []string
	for _, known := range slices.Sorted(maps.Keys(p.Lock.Boxes)) {
		if strings.HasPrefix(known, file+":") {
			alike = append(alike, known)
		}
	}

	if len(alike) == 0 {
		return lockName + ` lists them under "boxes"`
	}
	return "the game has " + strings.Join(alike, ", ")
}
