package project

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/pelletier/go-toml/v2"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
)

// Config is vnkit.toml.
type Config struct {
	Version        int
	Game           string
	Languages      []string
	SourceLanguage string `toml:"source_language"`
	Encoding       engine.Encoding
	NameEncoding   engine.Encoding `toml:"name_encoding"`
	// Rebuild names the archives that an override cannot stand in for.
	Rebuild []string
	// LeaveOut names archives that are no part of the game, and Optional those that only some players have.
	LeaveOut []string `toml:"leave_out"`
	Optional []string
	Settings
	// Language holds what differs for one language.
	Language map[string]Settings
}

// Settings say how translations go into the game. Nil means not set.
type Settings struct {
	TargetEncoding engine.Encoding `toml:"target_encoding"`
	Table          string
	// Font is the name of a file, or a list of them.
	Font       any
	Grow       *bool
	LookAlikes *bool `toml:"look_alikes"`
	Wrap       struct {
		Enabled, Split *bool
		BoxSize
	}
	Boxes      map[string]BoxSize
	Characters map[string]any
	// Patch names the files that the installer shows.
	Patch struct{ Picture, Notes string }
}

// over returns s, with base for all that it does not set.
func (s Settings) over(base Settings) Settings {
	merged := Settings{
		TargetEncoding: cmp.Or(s.TargetEncoding, base.TargetEncoding),
		Table:          cmp.Or(s.Table, base.Table),
		Font:           base.Font,
		Grow:           cmp.Or(s.Grow, base.Grow),
		LookAlikes:     cmp.Or(s.LookAlikes, base.LookAlikes),
		Characters:     map[string]any{},
	}

	if s.fonts() != nil {
		merged.Font = s.Font
	}

	merged.Patch.Picture = cmp.Or(s.Patch.Picture, base.Patch.Picture)
	merged.Patch.Notes = cmp.Or(s.Patch.Notes, base.Patch.Notes)
	merged.Wrap.Enabled = cmp.Or(s.Wrap.Enabled, base.Wrap.Enabled)
	merged.Wrap.Split = cmp.Or(s.Wrap.Split, base.Wrap.Split)
	merged.Boxes = mergeBoxes(base.wrapAsBox(), base.Boxes, s.wrapAsBox(), s.Boxes)

	maps.Copy(merged.Characters, base.Characters)
	maps.Copy(merged.Characters, s.Characters)
	return merged
}

// fonts returns the files that Font names, the preferred one first.
func (s Settings) fonts() (files []string) {
	for _, value := range s.fontValues() {
		if name, _ := value.(string); name != "" {
			files = append(files, name)
		}
	}
	return files
}

func (s Settings) fontValues() []any {
	if list, ok := s.Font.([]any); ok || s.Font == nil {
		return list
	}
	return []any{s.Font}
}

func (s Settings) checkFont() error {
	for _, value := range s.fontValues() {
		if _, ok := value.(string); !ok {
			return fmt.Errorf(`%s: font takes a file's name in quotes, or a list such as ["First.ttf", "Second.otf"]`, configName)
		}
	}
	return nil
}

// wrapAsBox returns the size under [wrap], which is that of the dialogue's box.
func (s Settings) wrapAsBox() map[string]BoxSize {
	if s.Wrap.BoxSize == (BoxSize{}) {
		return nil
	}
	return map[string]BoxSize{engine.BoxDialogue: s.Wrap.BoxSize}
}

// settings returns those that hold for a language.
func (p *Project) settings(tag string) Settings {
	return p.Config.Language[tag].over(p.Config.Settings)
}

// ConfigFile returns the path of the settings by which the game is read.
func (p *Project) ConfigFile() string { return p.Path(configName) }

// SettingsFiles lists the files whose change alters how a language is read or judged.
func (p *Project) SettingsFiles(tag string) []string {
	s := p.settings(tag)
	files := []string{configName, lockName, glossaryName(tag), LettersName(tag), s.Table, p.Config.Game}
	files = append(files, s.fonts()...)
	if p.Lock.Font != nil {
		files = append(files, p.fontAssets(tag)...)
	}
	return slices.DeleteFunc(files, func(name string) bool { return name == "" })
}

func (p *Project) readConfig() error {
	text, err := textfile.Read(p.Path(configName))
	if err != nil {
		return err
	}

	return p.parseConfig(text)
}

func (p *Project) parseConfig(text string) error {
	// The version comes first, since a newer file may have settings that are unknown here.
	var versioned struct{ Version int }
	if toml.Unmarshal([]byte(text), &versioned) == nil && versioned.Version > version {
		return tooNew(configName, versioned.Version, version)
	}

	c := &p.Config
	if err := textfile.DecodeTOML(configName, text, c); err != nil {
		return err
	}

	profile := c.Game
	if names.Extension(profile) == ".toml" {
		profile = p.Path(profile)
	}

	p.configKey = digest.Bytes([]byte(text)) + contentKey(p.Path(c.Game))

	errs := []error{c.checkFont()}
	var err error
	p.Profile, err = all.Load(profile)
	if err != nil {
		errs = append(errs, fmt.Errorf("%s: game: %w", configName, err))
	}
	if len(c.Languages) == 0 {
		errs = append(errs, fmt.Errorf(`%s: name the translation's language, as in languages = ["fr"]`, configName))
	}

	for i, tag := range c.Languages {
		if err := checkTag(tag); err != nil {
			errs = append(errs, fmt.Errorf("%s: languages: %w", configName, err))
		} else if slices.IndexFunc(c.Languages, func(other string) bool { return strings.EqualFold(tag, other) }) < i {
			errs = append(errs, fmt.Errorf("%s: languages: %q is there twice", configName, tag))
		}
	}

	for _, tag := range slices.Sorted(maps.Keys(c.Language)) {
		errs = append(errs, c.Language[tag].checkFont())
		if !slices.Contains(c.Languages, tag) {
			errs = append(errs, fmt.Errorf("%s: [language.%s] is for none of the languages, which are %s", configName, tag, strings.Join(c.Languages, ", ")))
		}
	}
	return errors.Join(errs...)
}

var languageTag = regexp.MustCompile(`^[A-Za-z]{2,3}([-_@][A-Za-z0-9]{1,8}){0,4}$`)

func checkTag(tag string) error {
	if !languageTag.MatchString(tag) {
		return fmt.Errorf("%q is not a language tag such as fr, pt-BR or zh-Hans", tag)
	}
	return nil
}

// Tags returns the language that the user named, or all if none was.
func (p *Project) Tags(named string) ([]string, error) {
	if named == "" {
		return p.Config.Languages, nil
	}

	for _, tag := range p.Config.Languages {
		if strings.EqualFold(tag, named) {
			return []string{tag}, nil
		}
	}
	return nil, remedy.AddLanguage.For(task.Usagef("the project has no language %q, only %s", named, strings.Join(p.Config.Languages, ", ")))
}

// Tag is Tags for a job on one language.
func (p *Project) Tag(named string) (string, error) {
	tags, err := p.Tags(named)
	if err != nil {
		return "", err
	}
	if len(tags) > 1 {
		return "", remedy.Language.For(task.Usagef("the project has the languages %s", strings.Join(tags, ", ")))
	}
	return tags[0], nil
}

//go:embed vnkit.toml.tmpl
var configTemplate string

// configText returns the commented file that a project starts with.
func (p *Project) configText() ([]byte, error) {
	var out strings.Builder
	err := template.Must(template.New(configName).Parse(configTemplate)).Execute(&out, p)
	return []byte(out.String()), err
}
