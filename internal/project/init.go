package project

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/po"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/tool/coverage"
	"github.com/vnkit/vnkit/internal/vfs"
)

// InitOptions describe a new project. Only Language is needed.
type InitOptions struct {
	Language, SourceLanguage               string
	Game                                   *engine.Profile
	ProfileFile                            string // where Game is from, unless it is built in
	Encoding, NameEncoding, TargetEncoding *charset.Charset
	LeaveOut                               []string
	KeepGoing                              bool
}

// Found is what Init saw of a game.
type Found struct {
	Game      string         `json:"game"`
	Name      string         `json:"name"`
	Archives  []FoundArchive `json:"archives"`
	Scripts   int            `json:"scripts"` // that have text
	Lines     int            `json:"lines"`
	Names     int            `json:"names"`
	Unsure    int            `json:"unsure"`
	Uncovered []string       `json:"uncovered"`
	// MaybeMods holds the archives that may be no part of the game.
	MaybeMods []string `json:"maybe_mods,omitempty"`
}

// A FoundArchive is a file of the game, and the text that is taken from it.
type FoundArchive struct {
	Path    string `json:"path"`
	Scripts int    `json:"scripts"`
	Lines   int    `json:"lines"`
}

const ownProfile = "profile.toml"

// addStarters adds the files that a language starts with, unless the folder has its own.
func (p *Project) addStarters(files map[string][]byte, tag string) {
	starters := map[string]string{
		".gitignore":                 localDir + "/\n/build/\n/release/\n",
		".gitattributes":             "# Git must not change line ends in the game's files.\nassets/** -text\n",
		AssetsDir(tag) + "/.gitkeep": "",
		glossaryName(tag):            "\ufeffsource,target,note\n",
	}

	for name, content := range starters {
		if _, err := os.Lstat(p.Path(name)); err != nil {
			files[name] = []byte(content)
		}
	}
}

// Init starts a project in dir, which may already hold other files.
func Init(t task.Task, gameDir, dir string, o InitOptions) (Found, error) {
	if err := checkTag(o.Language); err != nil {
		return Found{}, task.Usagef("%w", err)
	}
	if safefile.Within(dir, gameDir) {
		return Found{}, fmt.Errorf("%s lies in the game's folder, which vnkit leaves alone; put the project elsewhere", dir)
	}

	p := &Project{Dir: dir, Profile: o.Game, Config: Config{
		Version:        version,
		Languages:      []string{o.Language},
		SourceLanguage: cmp.Or(o.SourceLanguage, game.DefaultSource),
		Encoding:       engine.Encoding{Charset: o.Encoding},
		NameEncoding:   engine.Encoding{Charset: o.NameEncoding},
		LeaveOut:       o.LeaveOut,
		Settings:       Settings{TargetEncoding: engine.Encoding{Charset: o.TargetEncoding}},
	}}
	if err := p.checkVacant(); err != nil {
		return Found{}, err
	}
	if _, err := os.Stat(gameDir); err != nil {
		return Found{}, err
	}
	if err := p.SetGameDir(gameDir); err != nil {
		return Found{}, err
	}

	g, templates, err := p.survey(t, o.KeepGoing)
	if err != nil {
		return Found{}, err
	}
	defer g.Close()

	for _, name := range o.LeaveOut {
		if !slices.ContainsFunc(g.Files, func(f *vfs.File) bool { return game.IsArchive(f) && game.IsAmong(f.Path, name) }) {
			return Found{}, fmt.Errorf("%s has no archive %q to leave out", gameDir, name)
		}
	}

	files, err := p.firstFiles(g.Game, o.ProfileFile)
	if err != nil {
		return Found{}, err
	}
	if err := p.create(t, files, firstCatalogs(o.Language, templates)); err != nil {
		return Found{}, err
	}
	return describe(g.Game, templates), nil
}

func (p *Project) checkVacant() error {
	if IsProject(p.Dir) {
		return remedy.Sync.Errorf("%s is a project already, which can be brought up to date with the game", p.Dir)
	}

	for _, name := range []string{lockName, textDir(p.Config.Languages[0])} {
		if _, err := os.Lstat(p.Path(name)); err == nil {
			return fmt.Errorf("%s is in the way; move it, or choose another folder", p.Path(name))
		}
	}
	return nil
}

// create writes a new project's files, and leaves nothing behind if it fails.
func (p *Project) create(t task.Task, files map[string][]byte, catalogs map[string]func() []byte) error {
	release, err := p.hold(t, Write)
	if err != nil {
		return err
	}

	// Another init may have been quicker.
	err = p.checkVacant()
	if err == nil {
		_, err = p.writeWith(t, files, catalogs)
	}
	if err == nil {
		p.saveLocal(t)
	}

	release()
	if err != nil && !IsProject(p.Dir) {
		safefile.RemoveAll(p.Path(localDir))
		os.Remove(p.Dir)
	}
	return err
}

// firstFiles completes the settings from the game, and returns a new project's files but for its catalogs.
func (p *Project) firstFiles(g *game.Game, profileFile string) (files map[string][]byte, err error) {
	files = map[string][]byte{}
	p.Config.Game = g.Profile.Base
	if profileFile != "" {
		p.Config.Game = ownProfile
		files[ownProfile], err = os.ReadFile(profileFile)
		if err != nil {
			return nil, err
		}
		if _, err := os.Lstat(p.Path(ownProfile)); err == nil && !holds(p.Path(ownProfile), files[ownProfile]) {
			return nil, fmt.Errorf("%s is in the way of a copy of %s; move it", p.Path(ownProfile), profileFile)
		}
	}

	p.Profile = g.Profile
	p.Config.Encoding.Charset = mainCharset(g)
	if p.Config.NameEncoding.Charset == nil && p.Config.Encoding.Charset != g.Profile.Encoding.Charset && g.Profile.Engine.Charset == nil {
		p.Config.NameEncoding.Charset = g.NameEncoding()
	}

	files[configName], err = p.configText()
	if err != nil {
		return nil, err
	}

	tag := p.Config.Languages[0]
	p.addStarters(files, tag)
	if err := p.addInstaller(files, tag); err != nil {
		return nil, err
	}

	files[lockName], err = catalog.MarshalJSON(p.Lock)
	return files, err
}

// firstCatalogs returns what makes each PO file of a new project.
func firstCatalogs(tag string, templates []*game.Template) map[string]func() []byte {
	catalogs := make(map[string]func() []byte, len(templates))
	for _, text := range templates {
		catalogs[CatalogName(tag, text.Path)] = func() []byte {
			file := po.New(tag)
			for _, row := range text.Rows() {
				file.Entries = append(file.Entries, catalog.EntryOf(row))
			}
			return file.Bytes()
		}
	}
	return catalogs
}

// mainCharset is UTF-8 if any script's format demands it: tables do not say.
func mainCharset(g *game.Game) *charset.Charset {
	for _, s := range g.Set.Scripts {
		if s.Charset == charset.UTF8 && s.Format.Charset == nil {
			return s.Charset
		}
	}
	return cmp.Or(g.Profile.Engine.Charset, g.Set.Scripts[0].Charset)
}

// describe counts the game's text. The first template holds the names.
func describe(g *game.Game, templates []*game.Template) Found {
	found := Found{
		Game:      g.Profile.ID,
		Name:      g.Profile.Name,
		Archives:  []FoundArchive{},
		Names:     templates[0].Len(),
		Scripts:   len(templates) - 1,
		Uncovered: coverage.Outline(g),
	}

	index := map[string]int{}
	for _, f := range g.Archives() {
		index[f.Path] = len(found.Archives)
		found.Archives = append(found.Archives, FoundArchive{Path: f.Path})
		if g.Profile.Engine.Archives.ModsLookOfficial && all.Rank(f.Base()) > 0 {
			found.MaybeMods = append(found.MaybeMods, f.Path)
		}
	}

	for _, text := range templates[1:] {
		found.Lines += text.Len()
		found.Unsure += text.Count(engine.KindUnsure)
		if i, ok := index[text.Archive]; ok {
			found.Archives[i].Scripts++
			found.Archives[i].Lines += text.Len()
		}
	}
	return found
}
