// Package release makes the file that players get, from a project or from two
// folders: a patch, or a zip that bundles it with an installer. It also finds
// the parts of such a zip again once a player has unpacked it.
package release

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/patch"
	"github.com/vnkit/vnkit/internal/project"
)

// Options describe a release. Only Out is needed.
type Options struct {
	Out           string
	Name, Version string // by default from Out, as in french-1.2.vnpatch
	Game          string
	// Bundle is the vnkit program to put beside the patch, in a zip.
	Bundle string
	// Picture and Notes name files for the installer to show, in place of the project's.
	Picture, Notes string
	// Optional names archives that only some players have, besides the project's.
	Optional []string
	// Consent is asked before a release that exists is replaced.
	Consent task.Consent

	// trial marks a patch that stays on this machine, and needs neither a small size nor a summary.
	trial bool
}

// A Release is a patch that has been made.
type Release struct {
	patch.Made
	Path    string `json:"path"`
	Name    string `json:"name"`
	Version string `json:"version"`
	Pseudo  bool   `json:"pseudo,omitempty"`
	Drafts  int    `json:"drafts,omitempty"` // how many it holds
	// ShowsLetters marks the test of the fonts, which is not for players either.
	ShowsLetters bool `json:"shows_letters,omitempty"`
	// FileSize is that of the file at Path, which for a zip is more than the patch's.
	FileSize int64 `json:"file_size"`
	// System is the one that a zip's installer runs on.
	System string `json:"system,omitempty"`
	// Progress is nil unless the release is a project's.
	Progress *project.Progress `json:"progress,omitempty"`
	Summary  Summary           `json:"summary"`
}

// ErrNothingDiffers says that a project leaves the game as it is.
var ErrNothingDiffers = errors.New("nothing differs from the game yet, so there is no patch to make; translate a line, or try a pseudo-translation")

const firstVersion = "1.0"

// draftsSuffix ends the version of a patch that holds drafts, so that its players see that too.
const draftsSuffix = "-drafts"

var versioned = regexp.MustCompile(`^(?:(.+?)[-_ ]+)?[vV]?(\d+(?:\.\d+)*(?:-?[a-z]+\d*)?)$`)

// release checks the output's name, and works out the path, name and version.
func (o Options) release() (Release, error) {
	extension := names.Extension(o.Out)
	if extension != patch.Extension && (o.Bundle == "" || extension != ".zip") {
		return Release{}, task.Usagef("%s: the name must end in %s or, for a bundle with the installer, in .zip", o.Out, patch.Extension)
	}

	stem := o.Out[:len(o.Out)-len(extension)]
	r := Release{Path: o.Out, Name: filepath.Base(stem), Version: firstVersion}
	if o.Bundle != "" {
		r.Path = stem + ".zip"
	}
	if match := versioned.FindStringSubmatch(r.Name); match != nil {
		r.Name, r.Version = cmp.Or(match[1], "patch"), match[2]
	}

	r.Name = cmp.Or(strings.TrimSpace(o.Name), r.Name)
	r.Version = cmp.Or(strings.TrimSpace(o.Version), r.Version)
	return r, nil
}

// installer identifies the program of a zip. A bare patch has none.
func (o Options) installer() (identity, error) {
	if o.Bundle == "" {
		return identity{}, nil
	}
	return identify(o.Bundle, o.Bundle)
}

// clear checks the output's name and the installer, and asks before a release is replaced.
func (o Options) clear(t task.Task) error {
	r, err := o.release()
	if err != nil {
		return err
	}

	if _, err := o.installer(); err != nil {
		return err
	}

	for _, path := range []string{r.Path, o.Out} {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return t.Ask(o.Consent, remedy.ReplaceRelease.Errorf("%s was made before, and the new patch takes its place", path))
		}
	}
	return nil
}

// FromFolders makes a patch of all that differs between two copies of a game.
func FromFolders(t task.Task, from, to string, o Options) (Release, error) {
	if err := o.clear(t); err != nil {
		return Release{}, err
	}

	shown, shownErr := o.presentation()
	optional, err := o.optionalAt(from)
	if err := errors.Join(shownErr, err); err != nil {
		return Release{}, err
	}
	return o.write(t, from, to, patch.MakeOptions{Presentation: shown, Optional: optional})
}

// FromProject builds a language, and makes a patch of that.
func FromProject(t task.Task, p *project.Project, tag string, how build.Options, o Options) (Release, build.Result, error) {
	// A wrong name is refused now, and not after a long build.
	if err := o.clear(t); err != nil {
		return Release{}, build.Result{}, err
	}
	if safefile.Within(o.Out, p.Path("assets")) {
		return Release{}, build.Result{}, task.Usagef("%s lies in the project's assets folder, and would go into the next patch; choose another place", o.Out)
	}

	shown, shownErr := o.presentationIn(p, tag)
	optional, err := o.optionalIn(p)
	if err := errors.Join(shownErr, err); err != nil {
		return Release{}, build.Result{}, err
	}

	dir, discard, err := scratchIn(p)
	if err != nil {
		return Release{}, build.Result{}, err
	}
	defer discard()

	built, making, err := build.ForPatch(t, p, tag, dir, how)
	if err != nil {
		return Release{}, built, err
	}
	if len(built.Files) == 0 {
		return Release{}, built, ErrNothingDiffers
	}

	if built.Drafts > 0 {
		named, _ := o.release() // The name was checked above.
		o.Version = strings.TrimSuffix(named.Version, draftsSuffix) + draftsSuffix
	}

	var status project.Status
	if !o.trial {
		status, err = p.Status(t.Quiet(), tag)
		if err != nil {
			return Release{}, built, err
		}
	}

	o.Game = p.Profile.ID
	making.Presentation, making.Optional = shown, optional
	r, err := o.write(t, p.GameDir(), dir, making)
	if err != nil || o.trial {
		return r, built, err
	}

	r.Pseudo, r.Drafts, r.ShowsLetters = how.Pseudo, built.Drafts, how.ShowLetters
	r.Progress = &status.Progress
	r.Summary.addProject(status.Progress, built, how)
	return r, built, nil
}

// unclaimedScratch matches the temporary folders of version 1, which have no lock.
var unclaimedScratch = regexp.MustCompile(`^(build|patch)-\d+$`)

// scratchIn makes a temporary folder in a project, and clears those of killed runs.
func scratchIn(p *project.Project) (dir string, discard func(), err error) {
	entries, _ := os.ReadDir(p.LocalPath(""))
	for _, entry := range entries {
		if unclaimedScratch.MatchString(entry.Name()) {
			safefile.RemoveAll(p.LocalPath(entry.Name()))
		}
	}
	return safefile.Scratch(p.LocalPath(""))
}

func (o Options) write(t task.Task, from, to string, how patch.MakeOptions) (Release, error) {
	r, err := o.release()
	if err != nil {
		return r, err
	}

	how.Name, how.Version, how.Game, how.Quick = r.Name, r.Version, o.Game, o.trial
	how.Pristine, err = install.Pristine(t, from)
	if err != nil {
		return r, err
	}

	// When only the zip is asked for, the patch itself is temporary.
	file := o.Out
	if names.Extension(file) != patch.Extension {
		dir, discard, err := safefile.Scratch(filepath.Dir(r.Path))
		if err != nil {
			return r, err
		}
		defer discard()
		file = filepath.Join(dir, strings.TrimSuffix(filepath.Base(r.Path), ".zip")+patch.Extension)
	}

	r.Made, err = patch.Make(t, from, to, file, how)
	if err != nil || o.trial {
		return r, err
	}

	made, err := patch.Open(file)
	if err != nil {
		return r, err
	}
	defer made.Close()

	installer, err := o.installer()
	r.System = installer.system
	r.Summary = summaryOf(r, made.Manifest, installer)
	if err == nil && o.Bundle != "" {
		err = writeBundle(r.Path, file, o.Bundle, made.Manifest)
	}
	r.FileSize = digest.StampOf(r.Path).Size
	return r, err
}

// Named returns the options of a patch whose file, in dir, is called after it.
func Named(dir, name, version string, how build.Options) (Options, error) {
	name = strings.TrimSpace(name)
	if name == "" {
		return Options{}, task.Usagef("the patch needs a name")
	}

	version = cmp.Or(strings.TrimSpace(version), firstVersion)
	if how.Pseudo {
		// Under the same name, the real patch can later take its place in a game.
		version += "-pseudo"
	} else if how.Drafts {
		version = strings.TrimSuffix(version, draftsSuffix) + draftsSuffix
	}
	if how.ShowLetters {
		version += "-letters"
	}

	file := names.Scheme{Charset: charset.UTF8}.Escape(name + "-" + version + patch.Extension)
	return Options{Out: filepath.Join(dir, file), Name: name, Version: version}, nil
}

// ZipFor turns the options that Named gave into those of the players' zip for a system.
func (o Options) ZipFor(system string) (_ Options, err error) {
	o.Bundle, err = ProgramFor(system)
	o.Out = strings.TrimSuffix(o.Out, patch.Extension) + "-" + strings.Replace(system, "darwin", "macos", 1) + ".zip"
	return o, err
}

// Try installs a language in this machine's game, through a patch and the players' installer.
// It wins over other patches, such as the team's own release, since it is there to be seen.
func Try(t task.Task, p *project.Project, tag string, how build.Options, name, version string) (install.Installed, build.Result, error) {
	dir, discard, err := scratchIn(p)
	if err != nil {
		return install.Installed{}, build.Result{}, err
	}
	defer discard()

	o, err := Named(dir, name, version, how)
	if err != nil {
		return install.Installed{}, build.Result{}, err
	}

	o.trial = true
	_, built, err := FromProject(t, p, tag, how, o)
	if err != nil {
		return install.Installed{}, built, err
	}

	made, err := patch.Open(o.Out)
	if err != nil {
		return install.Installed{}, built, err
	}
	defer made.Close()

	done, err := install.Install(t, p.GameDir(), made, install.Options{Winner: install.NewWins})
	if err != nil {
		return done, built, err
	}

	sameRival := func(a, b install.Conflict) bool { return a.Other == b.Other }
	for _, conflict := range slices.CompactFunc(slices.Clone(done.Conflicts), sameRival) {
		t.Warnf("while this test is installed, it hides a part of the patch %q", conflict.Other)
	}
	return done, built, nil
}
