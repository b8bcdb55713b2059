package project

import (
	"errors"
	"fmt"
	"os"
	"path"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/typeset/font"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A LockedFont lets text be measured without the game.
type LockedFont struct {
	Archive  string       `json:"archive"` // It is empty for a loose file.
	Path     string       `json:"path"`
	Dialogue font.Metrics `json:"dialogue"`
	// Debate is the file's second font, if it has one.
	Debate *font.Metrics `json:"debate,omitempty"`
}

// lockFont returns nil for a game with no font that can be read.
func lockFont(t task.Task, g *game.Game) *LockedFont {
	files := g.Fonts()
	if len(files) == 0 || g.Profile.Engine.ProjectFonts() == nil {
		return nil
	}
	file := files[0]

	fonts, err := g.Profile.Engine.Fonts.Read(file, nil)
	if err != nil {
		t.Warnf("%w; text is measured in columns, and is not checked for missing glyphs", err)
		return nil
	}

	locked := &LockedFont{Path: file.Path, Dialogue: fonts[0].Metrics()}
	if len(fonts) > 1 {
		locked.Debate = new(fonts[1].Metrics())
	}
	if archive := file.OnDisk(); archive != file {
		locked.Archive = archive.Path
	}
	return locked
}

// A typeface is a font that will ship.
type typeface struct {
	metrics  font.Metrics
	widths   map[rune]int
	fallback rune
	// pictures is the team's own font from assets/ or, in a preview, the game's.
	// It may be nil.
	pictures *font.Font

	// maker draws the glyphs that a build adds, from outline. Both are nil if
	// there is no font setting, or this machine lacks the file that it names.
	maker         *font.Maker
	outline       *font.Outline
	outlineAbsent bool

	// debate is the font of debate statements, beside that of dialogue. It may be nil.
	debate *typeface
}

// typeface returns the dialogue font as the game has it, or nil.
func (locked *LockedFont) typeface(fonts *engine.Fonts) *typeface {
	if locked == nil || fonts == nil {
		return nil
	}

	face := &typeface{metrics: locked.Dialogue, widths: locked.Dialogue.Widths(), fallback: fonts.Fallback}
	if locked.Debate != nil {
		face.debate = &typeface{metrics: *locked.Debate, widths: locked.Debate.Widths(), fallback: fonts.Fallback}
	}
	return face
}

// forBox returns the font that a box's text is drawn in, or nil if it is not known.
func (f *typeface) forBox(name string) *typeface {
	if f != nil && name == engine.BoxDebate {
		return f.debate
	}
	return f
}

// withDebate lists the dialogue font and any other, in the order of a font file.
func (f *typeface) withDebate() []*typeface {
	if f.debate == nil {
		return []*typeface{f}
	}
	return []*typeface{f, f.debate}
}

// typeface returns nil for a game whose font is not known.
func (p *Project) typeface(tag string) (*typeface, error) {
	face := p.Lock.Font.typeface(p.Profile.Engine.ProjectFonts())
	if face == nil {
		if p.settings(tag).fonts() != nil && !p.Profile.Engine.DrawsInCells {
			return nil, fmt.Errorf("%s: font: this game has no font that vnkit can give glyphs to; remove the setting", configName)
		}
		return nil, nil
	}

	for _, name := range p.fontAssets(tag) {
		if err := p.useOwnFont(name, face); err != nil {
			return nil, err
		}
	}

	absent := p.absentFont(tag) != ""
	for _, each := range face.withDebate() {
		each.widths, each.outlineAbsent = each.metrics.Widths(), absent
	}
	if absent {
		return face, nil
	}

	var err error
	face.outline, err = p.Outline(tag)
	if face.outline != nil {
		face.maker, err = font.NewMaker(face.metrics, face.outline)
	}
	if face.outline != nil && face.debate != nil {
		// A build adds to this font what it can, so having no maker is no error.
		face.debate.outline = face.outline
		face.debate.maker, _ = font.NewMaker(face.debate.metrics, face.outline)
	}
	return face, err
}

// fontAssets returns where in the project a team puts a font file of its own. The last wins.
func (p *Project) fontAssets(tag string) []string {
	place := path.Join(path.Base("./"+p.Lock.Font.Archive), p.Lock.Font.Path)
	return []string{path.Join(AssetsDir(Shared), place), path.Join(AssetsDir(tag), place)}
}

// useOwnFont takes a whole font file, or the widths in a part of one, from assets/.
func (p *Project) useOwnFont(name string, face *typeface) error {
	root, err := vfs.Open(p.Path(name), vfs.Options{})
	if err != nil {
		return nil // The team has no font of its own.
	}
	defer root.Close()

	if !root.Folder {
		fonts, err := p.Profile.Engine.Fonts.Read(root.File, nil)
		for i, each := range face.withDebate() {
			if i < len(fonts) {
				each.pictures, each.metrics = fonts[i], fonts[i].Metrics()
			}
		}
		return err
	}

	read := p.Profile.Engine.Fonts.ReadUnpacked
	folder, err := root.Enter()
	if err != nil || read == nil {
		return err
	}

	own, err := read(folder)
	if own != nil {
		face.metrics.ByWidth = own.Metrics().ByWidth
	}
	return err
}

// absentFont names a file of the font setting that this machine lacks, or is empty. Only the
// one who builds needs them all. The others can still translate.
func (p *Project) absentFont(tag string) string {
	for _, name := range p.settings(tag).fonts() {
		if _, err := os.Stat(p.Path(name)); errors.Is(err, os.ErrNotExist) {
			return name
		}
	}
	return ""
}

// Outline returns the fonts that missing glyphs are drawn from, or nil.
func (p *Project) Outline(tag string) (*font.Outline, error) {
	if name := p.absentFont(tag); name != "" {
		return nil, remedy.SetFontFile.Errorf("font: there is no file %s, from which a build draws new glyphs", p.Path(name))
	}

	var paths []string
	for _, name := range p.settings(tag).fonts() {
		paths = append(paths, p.Path(name))
	}
	if paths == nil {
		return nil, nil
	}

	outline, err := font.ReadOutline(paths...)
	return outline, fault.In("font", err)
}

// judge returns the font as the rules ask it.
func (f *typeface) judge(source string) *check.Font {
	if f == nil || f.outlineAbsent {
		return nil
	}
	return &check.Font{Has: f.has, LookAlike: f.lookAlike, Source: source, Debate: f.debate.judge(source)}
}

func (f *typeface) width(r rune) (int, bool) {
	if width, ok := f.widths[r]; ok || f.maker == nil {
		return width, ok
	}

	made, ok := f.maker.Glyph(r)
	return made.Width, ok
}

func (f *typeface) has(r rune) bool {
	_, ok := f.width(r)
	return ok
}

func (f *typeface) lookAlike(r rune) (rune, bool) { return font.LookAlike(r, f.has) }

// measure counts a missing character as the sign that the game draws for it. If
// the outline is absent, a build may yet add the character, so its width is a guess.
func (f *typeface) measure(r rune) int {
	if width, ok := f.width(r); ok {
		return width
	}
	if alike, ok := f.lookAlike(r); ok && f.outlineAbsent {
		return f.widths[alike]
	}
	if width, ok := f.widths[f.fallback]; ok && !f.outlineAbsent {
		return width
	}
	return f.metrics.Height / 2
}
