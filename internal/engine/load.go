package engine

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/textfile"
)

// Profile returns the built-in profile of one of the engine's games, and nil
// for any other id.
func (e *Engine) Profile(id string) *Profile {
	if p, ok := e.loaded.Load(id); ok {
		return p.(*Profile)
	}
	if !slices.Contains(e.Games, id) {
		return nil
	}

	p := &Profile{Engine: e}
	if err := p.applyBuiltIn(id); err != nil {
		panic(err) // The conformance suite loads them all.
	}
	p.Base = id

	shared, _ := e.loaded.LoadOrStore(id, p)
	return shared.(*Profile)
}

// Extend returns the profile that a user's file describes. It extends one of
// the engine's games.
func (e *Engine) Extend(path, text string) (*Profile, error) {
	p := &Profile{Engine: e, Custom: true}
	if err := p.apply(path, text); err != nil {
		return nil, err
	}
	if p.EngineID != e.ID {
		return nil, fmt.Errorf("%s: the engine comes from the profile that it extends; remove that line", path)
	}
	return p, nil
}

func (p *Profile) applyBuiltIn(id string) error {
	text, err := fs.ReadFile(p.Engine.Profiles, "profiles/"+id+".toml")
	if err != nil {
		return err
	}
	return p.apply(id, string(text))
}

// apply lays a profile's text over that of the profile it extends.
func (p *Profile) apply(name, text string) error {
	var own Profile
	if err := textfile.DecodeTOML(name, text, &own); err != nil {
		return err
	}
	if own.Base != "" {
		if err := p.applyBuiltIn(own.Base); err != nil {
			return err
		}
	}

	if err := textfile.DecodeTOML(name, text, p); err != nil {
		return err
	}
	if own.ID == "" {
		p.ID = strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	}
	for file, table := range own.Tables {
		delete(p.Tables, file)
		p.Tables[names.Fold(file)] = table
	}
	for name, box := range own.Boxes {
		delete(p.Boxes, name)
		p.Boxes[names.Fold(name)] = box
	}

	if p.Engine.CheckProfile == nil {
		return nil
	}
	return fault.In(name, p.Engine.CheckProfile(p))
}
