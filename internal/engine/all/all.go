// Package all is the one list of engines, and what is asked of all of them. It
// is the only package that imports an engine.
package all

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/danganronpa"
	"github.com/vnkit/vnkit/internal/engine/force"
	"github.com/vnkit/vnkit/internal/engine/nexas"
)

// Engines lists the engines. Those whose files show the stronger signs come first.
var Engines = []*engine.Engine{
	danganronpa.Engine,
	nexas.Engine,
	force.Engine,
}

// WithFonts lists the engines whose fonts can be read.
func WithFonts() []*engine.Engine {
	return slices.DeleteFunc(slices.Clone(Engines), func(e *engine.Engine) bool { return e.Fonts == nil })
}

// Games lists the ids of the built-in profiles.
func Games() (ids []string) {
	for _, e := range Engines {
		ids = append(ids, e.Games...)
	}
	return ids
}

// Profile returns the built-in profile with that id, or nil.
func Profile(id string) *engine.Profile {
	for _, e := range Engines {
		if p := e.Profile(id); p != nil {
			return p
		}
	}
	return nil
}

// Format returns the format with that name and its engine, or nil for both.
func Format(name string) (*engine.Engine, *engine.Format) {
	for _, e := range Engines {
		for _, f := range e.Formats {
			if f.Name == name {
				return e, f
			}
		}
	}
	return nil, nil
}

// Load returns the built-in profile with that id, or the one in a .toml file.
func Load(idOrFile string) (*engine.Profile, error) {
	if p := Profile(strings.ToLower(idOrFile)); p != nil {
		return p, nil
	}
	known := strings.Join(Games(), ", ")
	if names.Extension(idOrFile) != ".toml" {
		return nil, fmt.Errorf("%q is not a game; use %s, or the path of a .toml profile", idOrFile, known)
	}

	text, err := textfile.Read(idOrFile)
	if err != nil {
		return nil, err
	}
	var own engine.Profile
	if err := textfile.DecodeTOML(idOrFile, text, &own); err != nil {
		return nil, err
	}

	base := Profile(own.Base)
	if base == nil {
		return nil, fmt.Errorf("%s: a profile starts with a line such as extends = \"nexas\", naming one of %s", idOrFile, known)
	}
	return base.Engine.Extend(idOrFile, text)
}
