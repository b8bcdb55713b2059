package vnkit

import (
	"context"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/build/release"
	"github.com/vnkit/vnkit/internal/project"
)

// BuildOptions tune a build.
type BuildOptions struct {
	// Override makes the engine's small override archive in place of rebuilding the game's.
	Override bool
	// Drafts ships the drafts too, but for those that have an error.
	Drafts bool
	// Pseudo ships a pseudo-translation in place of the team's.
	Pseudo bool
	// ShowLetters puts all the new letters in the first line of each script, to test the fonts.
	ShowLetters bool
	// BestCompression takes more time to make compressed entries smaller.
	BestCompression bool
}

func (o BuildOptions) internal() build.Options {
	return build.Options{Override: o.Override, Drafts: o.Drafts, Pseudo: o.Pseudo, ShowLetters: o.ShowLetters, Best: o.BestCompression}
}

// A BuildResult says what a build holds.
type BuildResult struct {
	// Lines, Scripts and Assets count what differs from the game.
	Lines         int `json:"lines"`
	Scripts       int `json:"scripts"`
	Assets        int `json:"assets"`
	DraftsLeftOut int `json:"fuzzy"`
	DraftsShipped int `json:"drafts"`
	// Warnings counts those that Check would return.
	Warnings int `json:"warnings"`
	// ScriptsRedone counts the scripts that could not be taken from an earlier build.
	ScriptsRedone int `json:"redone"`
	// Glyphs holds the characters that were added to the fonts.
	Glyphs string `json:"glyphs"`
	// Files holds the slash paths in the output, and Reused those among them that an
	// earlier build had left as they should be.
	Files  []string `json:"files"`
	Reused []string `json:"reused"`
	// Notes holds sentences for the person who builds.
	Notes []string `json:"notes"`
}

func buildResultOf(r build.Result) BuildResult {
	return BuildResult{
		Lines: r.Lines, Scripts: r.Scripts, Assets: r.Assets, DraftsLeftOut: r.Fuzzy, DraftsShipped: r.Drafts,
		Warnings: r.Warnings, ScriptsRedone: r.Redone, Glyphs: r.Glyphs, Files: r.Files, Reused: r.Reused, Notes: r.Notes,
	}
}

// Build writes the game's files that the language changes into dir, under the game's
// own names. Any problem that Check would call an error stops it.
func (p *Project) Build(ctx context.Context, dir string, o BuildOptions) (BuildResult, error) {
	var built build.Result
	err := p.writing(ctx, dir, func(t task.Task, open *project.Project, tag string) (err error) {
		built, err = build.Run(t, open, tag, dir, o.internal())
		return err
	})
	return buildResultOf(built), err
}

// writing is inLanguage for a job that writes to out, which must be no project's own file.
func (p *Project) writing(ctx context.Context, out string, job func(task.Task, *project.Project, string) error) error {
	if out == "" {
		return task.Usagef("the path to write to is empty")
	}
	if err := project.CheckOutput(out); err != nil {
		return err
	}
	return p.inLanguage(ctx, project.Read, job)
}

// PatchOptions describe a patch.
type PatchOptions struct {
	// Name and Version are by default taken from the file's name, as in french-1.2.vnpatch.
	// A patch replaces an installed one of the same name.
	Name, Version string
	// Installer is the path of a vnkit program. With it, MakePatch makes a zip for
	// players, which holds the patch and that program.
	Installer string
	Build     BuildOptions
}

// A PatchResult describes a patch that has been made.
type PatchResult struct {
	// Path is that of the file that was written.
	Path          string
	Name, Version string
	Build         BuildResult
}

// MakePatch builds the language, and writes a patch of that to file, whose name ends in
// .vnpatch or, with an Installer, in .zip. A file that exists is replaced with a warning.
func (p *Project) MakePatch(ctx context.Context, file string, o PatchOptions) (PatchResult, error) {
	options := release.Options{Out: file, Name: o.Name, Version: o.Version, Bundle: o.Installer}

	var result PatchResult
	err := p.writing(ctx, file, func(t task.Task, open *project.Project, tag string) error {
		made, built, err := release.FromProject(t, open, tag, o.Build.internal(), options)
		if err != nil {
			return err
		}

		result = PatchResult{Path: made.Path, Name: made.Name, Version: made.Version, Build: buildResultOf(built)}
		return nil
	})
	return result, err
}
