package project

import (
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/typeset"
	"github.com/vnkit/vnkit/internal/typeset/font"
	"github.com/vnkit/vnkit/internal/typeset/preview"
)

// A Previewer draws lines as they will ship.
type Previewer struct {
	Rules *check.Rules
	stage *preview.Stage
	// debate draws debate statements, if their font is known.
	debate *preview.Stage
}

// Previewer uses the game's own glyphs if this machine has the game.
func (p *Project) Previewer(t task.Task, tag string) (*Previewer, error) {
	l, err := p.lettering(t, tag, LetteringOptions{})
	if err != nil {
		return nil, err
	}
	rules, face := l.Rules, l.face

	v := &Previewer{Rules: rules, stage: &preview.Stage{Profile: p.Profile, Box: rules.Box}}
	if face == nil {
		v.stage.Outline = l.outline
		v.stage.Has = func(r rune) bool { return rules.Charset.Has(r) && (rules.Font == nil || rules.Font.Has(r)) }
		return v, nil
	}

	if face.pictures == nil {
		fonts := p.gameFonts(t)
		for i, each := range face.withDebate() {
			if i < len(fonts) {
				each.pictures = fonts[i]
			}
		}
	}

	v.stage = p.stage(face, rules.Box)
	if face.debate != nil {
		v.debate = p.stage(face.debate, rules.Boxes[engine.BoxDebate])
	}
	return v, nil
}

func (p *Project) stage(face *typeface, box typeset.Box) *preview.Stage {
	stage := &preview.Stage{Profile: p.Profile, Box: box, Height: face.metrics.Height, Outline: face.outline}
	if !face.outlineAbsent {
		stage.Has = face.has
	}
	if face.pictures != nil {
		stage.Glyph = face.glyph
	}
	return stage
}

// gameFonts returns nil if the game is not at hand, which a preview survives.
func (p *Project) gameFonts(t task.Task) []*font.Font {
	folder, err := p.openFolder(t)
	if err != nil {
		return nil
	}
	defer folder.Close()

	file, _, _, _ := folder.Resolve(path.Join(p.Lock.Font.Archive, p.Lock.Font.Path))
	if file == nil {
		return nil
	}

	fonts, _ := p.Profile.Engine.Fonts.Read(file, nil)
	return fonts
}

// glyph may report a character as present, and still have no picture of it.
func (f *typeface) glyph(r rune) (*image.NRGBA, int, bool) {
	glyph, ok := f.pictures.Glyphs[r]
	if !ok && f.maker != nil {
		glyph, ok = f.maker.Glyph(r)
	}
	return glyph.Image, glyph.Shift, ok || f.outlineAbsent || f.has(r)
}

// Draw returns a PNG of a row's target or, if it has none, of its source. A piece
// of a message is drawn with the others, and each box below the one before.
func (v *Previewer) Draw(row catalog.Row) []byte {
	box, boxed := v.Rules.BoxOf(row)
	stage := v.stage
	if box.Name == engine.BoxDebate && v.debate != nil {
		stage = v.debate
	}

	var lines []preview.Line
	for _, text := range v.Rules.SyntaxOf(row).Boxes(row.Source, v.Rules.Shown(row)) {
		lines = append(lines, preview.Line{Speaker: row.Speaker, Text: text, Box: &box, Boxed: boxed, Markup: row.Markup})
	}
	return stage.PNG(lines...)
}

// Line returns the row of an id, with its speaker's name translated. The id may
// lack its folders where that leaves no doubt.
func (p *Project) Line(tag, id string) (catalog.Row, error) {
	key := catalog.IDKey(id)
	place, _, _ := strings.Cut(key, "#")

	var found, speakers []catalog.Row
	for _, s := range p.Lock.Scripts {
		base := names.Fold(path.Base(s.Path))
		if s.Path != game.NamesPath && !strings.Contains(place, base) {
			continue
		}

		c, err := p.ReadCatalog(tag, s)
		if err != nil {
			return catalog.Row{}, err
		}
		if s.Path == game.NamesPath {
			speakers = c.Rows
		}

		for _, row := range c.Rows {
			have := catalog.IDKey(row.ID)
			if have == key {
				return WithSpeaker(row, speakers), nil
			}
			if strings.HasSuffix(have, "/"+key) {
				found = append(found, row)
			}
		}
	}

	switch len(found) {
	case 0:
		return catalog.Row{}, fmt.Errorf("the project has no line with the id %q; an id is a line's msgctxt, such as intro.bin#12", id)
	case 1:
		return WithSpeaker(found[0], speakers), nil
	}
	return catalog.Row{}, fmt.Errorf("%q may be %s or %s; give the whole id", id, found[0].ID, found[1].ID)
}

// WithSpeaker gives a row its speaker's translated name.
func WithSpeaker(row catalog.Row, speakers []catalog.Row) catalog.Row {
	i := slices.IndexFunc(speakers, func(name catalog.Row) bool { return name.Source == row.Speaker && name.Target != "" })
	if i >= 0 {
		row.Speaker = speakers[i].Target
	}
	return row
}
