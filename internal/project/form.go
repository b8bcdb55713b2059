package project

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/base/tomledit"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/engine"
)

// A Form shows the settings that hold for a language, with their defaults filled in.
type Form struct {
	Versions Versions `json:"versions"`
	// TakesFont and TakesGrow say whether the game has these settings.
	TakesFont bool `json:"takes_font"`
	TakesGrow bool `json:"takes_grow"`
	// ShowsFont says whether a sample is drawn in the game's own font.
	ShowsFont  bool           `json:"shows_font"`
	Fonts      []string       `json:"fonts"`
	Characters map[string]any `json:"characters"`
	LookAlikes *bool          `json:"look_alikes"`
	Wrap       bool           `json:"wrap"`
	Split      bool           `json:"split"`
	Grow       bool           `json:"grow"`
	Boxes      []FormBox      `json:"boxes"`
	GameDir    string         `json:"game_dir"`
	// Glossary is nil if its file cannot be read.
	Glossary *GlossaryTable `json:"glossary"`
}

// Versions tell whether the files behind a form have changed since it was read.
type Versions struct {
	Settings string `json:"settings"`
	Glossary string `json:"glossary"`
}

// A FormBox is a text box, with the keys that give it its size.
type FormBox struct {
	Name     string     `json:"name"`
	Unit     string     `json:"unit"`
	Inferred bool       `json:"inferred"`
	Width    FormNumber `json:"width"`
	Lines    FormNumber `json:"lines"`
}

// A FormNumber is a size as it holds. Set is false if that is not by the settings.
type FormNumber struct {
	Key   tomledit.Key `json:"key"`
	Value int          `json:"value"`
	Set   bool         `json:"set"`
}

// Form also works for settings that cannot be used, so that they can be mended.
// It then returns their faults too.
func (p *Project) Form(tag string) (Form, error) {
	s := p.settings(tag)
	form := Form{
		Versions:   p.versions(tag),
		TakesFont:  p.Lock.Font != nil || p.Profile.Engine.DrawsInCells,
		ShowsFont:  p.Lock.Font != nil && CheckGameDir(p.GameDir()) == nil,
		TakesGrow:  p.Profile.Engine.Growth != nil,
		Fonts:      append([]string{}, s.fonts()...),
		Characters: s.Characters,
		LookAlikes: s.LookAlikes,
		Wrap:       valueOr(s.Wrap.Enabled, true),
		Split:      valueOr(s.Wrap.Split, false),
		Grow:       p.Grows(tag),
		Boxes:      []FormBox{},
		GameDir:    p.GameDir(),
	}

	if table, err := p.GlossaryTable(tag); err == nil {
		form.Glossary = &table
	}

	rules, err := p.Rules(tag)
	if rules != nil {
		form.Boxes = p.formBoxes(tag, rules)
	}
	return form, errors.Join(err, p.movedGame())
}

// movedGame is nil for a project that has never had the game on this machine.
func (p *Project) movedGame() error {
	if p.GameDir() == "" {
		return nil
	}
	return CheckGameDir(p.GameDir())
}

func (p *Project) versions(tag string) Versions {
	version := func(name string) string {
		data, _ := textfile.ReadBytes(p.Path(name)) // A missing file counts as an empty one.
		return fmt.Sprintf("%x", sha256.Sum256(data))
	}
	return Versions{version(configName), version(glossaryName(tag))}
}

// formBoxes lists the dialogue's box first.
func (p *Project) formBoxes(tag string, rules *check.Rules) (boxes []FormBox) {
	sizes := p.settings(tag).Boxes
	underBoxes := mergeBoxes(p.Config.Boxes, p.Config.Language[tag].Boxes)
	for _, name := range append([]string{engine.BoxDialogue}, slices.Sorted(maps.Keys(rules.Boxes))...) {
		box, table := rules.Boxes[name], tomledit.Key{"boxes", name}
		if name == engine.BoxDialogue {
			box = rules.Box
			if _, ok := underBoxes[name]; !ok {
				table = tomledit.Key{"wrap"}
			}
		}

		number := func(key string, value int, set *uint16) FormNumber {
			return FormNumber{append(slices.Clone(table), key), value, set != nil}
		}
		width := number("width", box.Width, sizes[name].Width)
		if box.Unit == "pixels" {
			width = number("pixels", box.Width, sizes[name].Pixels)
		}
		boxes = append(boxes, FormBox{name, box.Unit, box.Inferred, width, number("lines", box.Lines, sizes[name].Lines)})
	}
	return boxes
}
