package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/base/tomledit"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

// A Proposal is what someone has changed in a Form. What is nil or empty stays as it is.
type Proposal struct {
	Versions Versions `json:"versions"`
	// Changes have keys with no [language.TAG] before them.
	Changes []Change `json:"changes"`
	// Fonts may hold what OfferFont returned.
	Fonts    *[]string      `json:"fonts"`
	Glossary *GlossaryTable `json:"glossary"`
	GameDir  string         `json:"game_dir"`
}

const (
	// offeredDir holds fonts that are being tried, where the team does not see them.
	offeredDir = localDir + "/offered"
	fontsDir   = "fonts"
)

// OfferFont keeps a font file at hand, and returns its name for a Proposal.
func (p *Project) OfferFont(name string, data []byte) (string, error) {
	if _, err := font.ParseOutline(data); err != nil {
		return "", fault.In(name, err)
	}

	// The file must be able to lie on every system that the team uses.
	plain := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`<>:"/\|?*`, r) {
			return '_'
		}
		return r
	}, strings.Trim(name, ". "))
	if plain == "" {
		return "", task.Usagef("the font has no name")
	}

	offered := p.freeName(offeredDir, plain, data)
	return offered, safefile.WriteBytes(p.Path(offered), data)
}

// freeName returns a place in dir that is empty, or holds data already.
func (p *Project) freeName(dir, name string, data []byte) string {
	extension := path.Ext(name)
	place := path.Join(dir, name)
	for n := 2; ; n++ {
		if _, err := os.Lstat(p.Path(place)); err != nil || holds(p.Path(place), data) {
			return place
		}
		place = path.Join(dir, fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, extension), n, extension))
	}
}

// Accept saves a proposal, unless a file that it would change was changed since its
// form was read. It needs Write access.
func (p *Project) Accept(t task.Task, tag string, proposal Proposal) error {
	if err := p.refuseStale(tag, proposal); err != nil {
		return err
	}

	changed, files, err := p.proposed(t, tag, proposal)
	if err != nil {
		return err
	}

	// The fonts were judged where they were offered, and now move into the project.
	if proposal.Fonts != nil {
		fonts := slices.Clone(*proposal.Fonts)
		for i, name := range fonts {
			if path.Dir(name) != offeredDir {
				continue
			}

			data, err := textfile.ReadBytes(p.Path(name))
			if errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("%s is no longer at hand; remove it, and add it again", path.Base(name))
			} else if err != nil {
				return err
			}
			fonts[i] = p.freeName(fontsDir, path.Base(name), data)
			files[fonts[i]] = data
		}

		proposal.Fonts = &fonts
		_, files[configName], err = p.with(p.changesOf(tag, proposal))
		if err != nil {
			return err
		}
	}

	if _, err := p.write(t, files); err != nil {
		return err
	}
	if proposal.GameDir != "" {
		p.local = changed.local
		p.saveLocal(t)
	}

	if proposal.Fonts != nil {
		_ = os.RemoveAll(p.Path(offeredDir)) // What is left there only takes room.
	}
	return p.readConfigAnew()
}

func (p *Project) readConfigAnew() error {
	p.Config = Config{}
	return p.readConfig()
}

func (p *Project) refuseStale(tag string, proposal Proposal) error {
	const stale = "%s was changed elsewhere in the meantime, so nothing was saved"

	now := p.versions(tag)
	if len(p.changesOf(tag, proposal)) > 0 && now.Settings != proposal.Versions.Settings {
		return remedy.Reread.Errorf(stale, "the settings file")
	}
	if proposal.Glossary != nil && now.Glossary != proposal.Versions.Glossary {
		return remedy.Reread.Errorf(stale, glossaryName(tag))
	}
	return nil
}

// proposed returns the project as a proposal would leave it, and the files that differ.
func (p *Project) proposed(t task.Task, tag string, proposal Proposal) (*Project, map[string][]byte, error) {
	changes := p.changesOf(tag, proposal)
	changed, config, err := p.with(changes)
	if err != nil {
		return nil, nil, err
	}

	files := map[string][]byte{}
	if len(changes) > 0 {
		files[configName] = config
	}

	if proposal.Glossary != nil {
		name := glossaryName(tag)
		files[name], changed.triedGlossary, err = proposal.Glossary.encode(name)
	}
	if proposal.GameDir != "" {
		err = errors.Join(err, changed.Locate(t, proposal.GameDir))
	}
	return changed, files, errors.Join(err, p.newFaults(changed))
}

// changesOf says where in the file each change of a proposal goes. In a project of
// several languages, that is under the one language, so that the others stay as they are.
func (p *Project) changesOf(tag string, proposal Proposal) (changes []Change) {
	asked := slices.Clone(proposal.Changes)
	if proposal.Fonts != nil {
		asked = append(asked, Change{tomledit.Key{"font"}, fontValue(*proposal.Fonts)})
	}

	several := len(p.Config.Languages) > 1
	text, _ := textfile.Read(p.ConfigFile()) // Making the changes reports a fault.
	for _, change := range asked {
		own := Change{slices.Concat(tomledit.Key{"language", tag}, change.Key), change.Value}
		_, hasOwn := asSpelled(text, own.Key)

		switch {
		case several && (hasOwn || change.Value != nil), hasOwn && change.Value != nil:
			changes = append(changes, own)
		case hasOwn:
			changes = append(changes, own, change)
		default:
			changes = append(changes, change)
		}
	}
	return changes
}

// fontValue spells a single font as earlier releases read it.
func fontValue(fonts []string) any {
	switch len(fonts) {
	case 0:
		return nil
	case 1:
		return fonts[0]
	}
	return fonts
}
