package engine

import (
	"embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/textfile"
)

//go:embed profiles/*.toml
var files embed.FS

// IDs lists the built-in profiles.
var IDs = []string{"dr1", "dr2", "baldr-force", "baldr-sky-divex", "baldr-heart", "nexas"}

var builtIn sync.Map

// BuiltIn returns the profile of one of IDs.
func BuiltIn(id string) *Profile {
	if p, ok := builtIn.Load(id); ok {
		return p.(*Profile)
	}

	p := &Profile{}
	if err := p.applyBuiltIn(id); err != nil {
		panic(err) // a test loads them all
	}

	p.Base = id
	shared, _ := builtIn.LoadOrStore(id, p)
	return shared.(*Profile)
}

// Load returns the built-in profile with that id, or the one in a .toml file.
func Load(idOrFile string) (*Profile, error) {
	if id := strings.ToLower(idOrFile); slices.Contains(IDs, id) {
		return BuiltIn(id), nil
	}
	if names.Extension(idOrFile) != ".toml" {
		return nil, fmt.Errorf("%q is not a game; use %s, or the path of a .toml profile", idOrFile, strings.Join(IDs, ", "))
	}

	text, err := textfile.Read(idOrFile)
	if err != nil {
		return nil, err
	}

	var own Profile
	if err := textfile.DecodeTOML(idOrFile, text, &own); err != nil {
		return nil, err
	}
	if !slices.Contains(IDs, own.Base) {
		return nil, fmt.Errorf("%s: a profile starts with a line such as extends = \"nexas\", naming one of %s", idOrFile, strings.Join(IDs, ", "))
	}

	p := &Profile{}
	if err := p.apply(idOrFile, text); err != nil {
		return nil, err
	}
	if p.Engine != BuiltIn(p.Base).Engine {
		return nil, fmt.Errorf("%s: the engine comes from the profile that it extends; remove that line", idOrFile)
	}

	if own.ID == "" {
		p.ID = strings.TrimSuffix(filepath.Base(idOrFile), filepath.Ext(idOrFile))
	}
	return p, nil
}

func (p *Profile) applyBuiltIn(id string) error {
	text, err := files.ReadFile("profiles/" + id + ".toml")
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

	for file, table := range own.Tables {
		delete(p.Tables, file)
		p.Tables[names.Fold(file)] = table
	}

	if err := p.Jumps.check(name); err != nil {
		return err
	}
	if p.Engine == Danganronpa {
		return nil
	}
	if _, err := p.PAC.Header(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
