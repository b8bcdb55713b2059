package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/typeset/font"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A LockedFont lets text be measured without the game.
type LockedFont struct {
	Archive  string       `json:"archive"` // empty for a loose file
	Path     string       `json:"path"`
	Dialogue font.Profile `json:"dialogue"`
}

func lockFont(t task.Task, g *game.Game) *LockedFont {
	paks := g.Fonts()
	if len(paks) == 0 {
		return nil
	}

	dialogue, err := dialogueFont(paks[0])
	if err != nil {
		t.Warnf("%v; text is measured in columns, and is not checked for missing glyphs", err)
		return nil
	}

	locked := &LockedFont{Path: paks[0].Path, Dialogue: dialogue.Profile()}
	if archive := paks[0].OnDisk(); archive != paks[0] {
		locked.Archive = archive.Path
	}
	return locked
}

func dialogueFont(pak *vfs.File) (*font.Font, error) {
	fonts, err := font.Read(pak)
	if err != nil {
		return nil, err
	}
	return fonts[0], nil
}

// A typeface is the dialogue font that will ship.
type typeface struct {
	profile font.Profile
	widths  map[rune]int
	own     *font.Font // from assets/, if the team has one
	outline *font.Outline
	maker   *font.Maker // of the glyphs that a build adds
	absent  bool        // this machine lacks the file that they are drawn from
}

// typeface returns nil for a game whose font is not known.
func (p *Project) typeface(tag string) (*typeface, error) {
	name := p.settings(tag).Font
	if p.Lock.Font == nil && name != "" {
		return nil, fmt.Errorf("%s: font: only Danganronpa's font.pak can be given glyphs, and this game has none; remove the setting", configName)
	} else if p.Lock.Font == nil {
		return nil, nil
	}

	face := &typeface{profile: p.Lock.Font.Dialogue}
	if err := p.useOwnFont(tag, face); err != nil {
		return nil, err
	}

	face.widths = face.profile.Widths()
	if _, err := os.Stat(p.Path(name)); err != nil {
		face.absent = true
		return face, nil
	}

	outline, err := p.Outline(tag)
	if outline != nil {
		face.outline = outline
		face.maker, err = font.NewMaker(face.profile, outline)
	}
	return face, err
}

func (p *Project) fontAsset(tag string) string {
	return path.Join(AssetsDir(tag), path.Base("./"+p.Lock.Font.Archive), p.Lock.Font.Path)
}

// useOwnFont takes a whole font.pak, or its glyph table, from assets/.
func (p *Project) useOwnFont(tag string, face *typeface) error {
	asset := p.fontAsset(tag)
	root, err := vfs.Open(p.Path(asset), vfs.Options{})
	if err != nil {
		return nil
	}
	defer root.Close()

	if !root.Folder {
		face.own, err = dialogueFont(root.File)
		if err == nil {
			face.profile = face.own.Profile()
		}
		return err
	}

	members, _ := fs.Glob(os.DirFS(root.Disk), "0001*")
	for _, member := range members {
		data, err := textfile.ReadBytes(p.Path(asset + "/" + member))
		if err != nil {
			return err
		}

		table, err := font.ParseTable(data)
		if err != nil {
			return fault.In(asset+"/"+member, err)
		}
		face.profile.ByWidth = table.Profile().ByWidth
	}
	return nil
}

// Outline returns the font that missing glyphs are drawn from, or nil.
func (p *Project) Outline(tag string) (*font.Outline, error) {
	name := p.settings(tag).Font
	if name == "" {
		return nil, nil
	}

	outline, err := font.ReadOutline(p.Path(name))
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no file %s, from which a build draws new glyphs; put it there, or remove the setting", p.Path(name))
	}
	return outline, fault.In(configName+": font", err)
}

func (f *typeface) width(r rune) (int, bool) {
	if width, ok := f.widths[r]; ok || f.maker == nil {
		return width, ok
	}
	return f.maker.Width(r)
}

func (f *typeface) has(r rune) bool {
	_, ok := f.width(r)
	return ok
}

// measure counts a missing character as the sign that the game draws for it.
func (f *typeface) measure(r rune) int {
	if width, ok := f.width(r); ok {
		return width
	}
	if alike, ok := font.LookAlike(r, f.has); ok && f.absent {
		return f.widths[alike]
	}
	if width, ok := f.widths[font.Fallback]; ok && !f.absent {
		return width
	}
	return f.profile.Height / 2
}

// applyFont has the rules measure in pixels, unless the team set a width in columns.
func (p *Project) applyFont(r *check.Rules, s Settings, face *typeface) {
	if !face.absent {
		r.Font = &check.Font{Has: face.has, LookAlike: func(c rune) (rune, bool) { return font.LookAlike(c, face.has) }, Source: s.Font}
	}
	const pcHeight = 39 // of the font that the profile's figure is for
	if s.Wrap.Width == nil || s.Wrap.Pixels != nil {
		r.Box.Width = int(valueOr(s.Wrap.Pixels, uint16(p.Profile.Box.Pixels*face.profile.Height/pcHeight)))
		r.Box.Unit, r.Box.Measure = "pixels", face.measure
	}
}
