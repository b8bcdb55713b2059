// Package build makes a project's translated files from the game's originals.
package build

import (
	"cmp"
	"errors"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/memo"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/typeset/font"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Options tune a build.
type Options struct {
	// Override asks for the engine's small archive in place of rebuilt ones.
	Override bool
	// Pseudo puts a pseudo-translation in place of the team's.
	Pseudo bool
	// Drafts ships the drafts too, but for those that have an error.
	Drafts bool
	// ShowLetters puts all the new letters in the first dialogue of each script.
	ShowLetters bool
	// Best takes more time to make compressed entries smaller.
	Best bool
}

// A Result says what a build holds.
type Result struct {
	Lines    int `json:"lines"` // that differ from the game's
	Scripts  int `json:"scripts"`
	Assets   int `json:"assets"`
	Fuzzy    int `json:"fuzzy"`    // drafts that were left out
	Drafts   int `json:"drafts"`   // drafts that were not
	Warnings int `json:"warnings"` // of check
	// Redone counts the scripts that could not be taken from an earlier build.
	Redone int `json:"redone"`
	// Glyphs holds the characters that were added to the fonts.
	Glyphs string `json:"glyphs"`
	// Files holds the slash paths in the output, and Reused those among them
	// that an earlier build had left as they should be.
	Files  []string `json:"files"`
	Reused []string `json:"reused"`
	Notes  []string `json:"notes"`
}

// An edit is new content for a file, or for a path that a container lacks.
type edit struct {
	file    *vfs.File
	in      *vfs.Container // with path, where file is nil
	path    string
	content *format.File
	hash    string // of the content, if it is known
}

// A builder is the build of one language, under way.
type builder struct {
	Options
	Result
	t           task.Task
	project     *project.Project
	tag         string
	rules       *check.Rules
	game        *game.Game
	changes     *vfs.Changes
	edits       []edit
	assetOf     map[*vfs.File]*asset // for the scripts that have one
	outline     *font.Outline        // nil unless glyphs are added
	alphabet    map[rune]bool        // the characters of the lines that ship
	memo        *memo.Store
	groups      *memo.Table[groupResult]
	settingsKey string
	// unverified stands for the parts of the game that the lock does not cover.
	unverified string

	lettering *project.Lettering
	// specimen has the letters that ShowLetters shows.
	specimen []rune
	// lettersKey hashes the codes and the specimen, which bear on every script.
	lettersKey string
}

func newBuilder(t task.Task, p *project.Project, tag string, o Options) *builder {
	return &builder{
		Options:     o,
		Result:      Result{Files: []string{}, Reused: []string{}, Notes: []string{}},
		t:           t,
		project:     p,
		tag:         tag,
		settingsKey: p.SettingsKey(tag),
		changes:     &vfs.Changes{Best: o.Best},
		alphabet:    map[rune]bool{},
		assetOf:     map[*vfs.File]*asset{},
	}
}

// Run builds a language into the folder out.
func Run(t task.Task, p *project.Project, tag, out string, o Options) (Result, error) {
	b := newBuilder(t, p, tag, o)
	err := checkOutput(p, out)
	if err == nil {
		err = b.build(func(outputs []*output) error { return b.write(out, outputs) })
	}
	return b.Result, err
}

// build makes the outputs, and hands them to write while the game is open.
func (b *builder) build(write func(outputs []*output) error) (err error) {
	b.outline, err = b.project.Outline(b.tag)
	if err != nil {
		return err
	}
	if err := b.project.RequireText(b.tag); err != nil {
		return err
	}

	b.game, err = b.project.OpenGame(b.t)
	if err != nil {
		return err
	}
	defer b.game.Close()
	b.openMemo()

	outputs, err := b.plan()
	if err != nil {
		return err
	}
	if err := b.keepCodes(); err != nil {
		return err
	}

	for _, o := range outputs {
		b.Files = append(b.Files, o.path)
	}
	if err := write(outputs); err != nil {
		return err
	}

	b.memo.Prune()
	return nil
}

// plan does all of a build but the writing.
func (b *builder) plan() ([]*output, error) {
	// A bad asset does not stop the text from being checked, so one run reports both.
	assets, assetsErr := b.readAssets()
	if err := b.applyMod(); err != nil {
		return nil, cmp.Or(assetsErr, err) // A script that cannot be read is among the former.
	}
	if err := b.readLetters(assets); err != nil {
		return nil, errors.Join(assetsErr, err)
	}
	if err := errors.Join(assetsErr, b.translate(assets)); err != nil {
		return nil, err
	}
	if err := b.placeAssets(assets); err != nil {
		return nil, err
	}
	if err := errors.Join(b.addGlyphs(), b.addSystemFont()); err != nil {
		return nil, err
	}
	return b.outputs()
}

// checkOutput refuses a folder in which a build would write over its own input.
func checkOutput(p *project.Project, out string) error {
	if safefile.Within(out, p.GameDir()) {
		return task.Usagef("%s lies in the game's folder, whose originals every build needs; build elsewhere", out)
	}

	for _, own := range []string{"text", "assets", "letters"} {
		if safefile.Within(out, p.Path(own)) {
			return task.Usagef("%s lies in the project's %s folder; build elsewhere", out, own)
		}
	}
	return nil
}

// replace takes the content's hash, or "" if that is not known.
func (b *builder) replace(f *vfs.File, content *format.File, hash string) {
	content = b.keepingCompression(content)
	b.changes.Replace(f, content)
	b.edits = append(b.edits, edit{file: f, content: content, hash: hash})
}
