package project

// This file makes the scripts among the shared assets, which are called the mod,
// a part of the text that is translated.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/tool/listing"
	"github.com/vnkit/vnkit/internal/tool/standin"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A ModFile is a shared asset that may hold text, as the last sync read it.
type ModFile struct {
	Path   string `json:"path"` // in the folder of the shared assets
	SHA256 string `json:"sha256"`
	// Script is the engine's path of the script that it replaces or adds, if it is one.
	Script string `json:"script,omitempty"`
}

// modFiles returns the shared assets that may hold text. It needs no game.
func (p *Project) modFiles() ([]standin.File, error) {
	files, err := p.filesOf(Shared)
	return slices.DeleteFunc(files, func(f standin.File) bool { return !p.MayHoldText(f.File) }), err
}

// MayHoldText goes by an asset's name. A member of a numbered archive may have any extension.
func (p *Project) MayHoldText(f *vfs.File) bool {
	if names.Clutter(f.Path) || texture.IsPNG(f) || texture.Named(f) {
		return false
	}

	isMember := vfs.KindOf(names.Parent(f.Path)).Numbered
	hasExtension := func(kind *engine.Format) bool { return slices.Contains(kind.Extensions, f.Extension()) }
	return isMember || standin.IsListing(f) || listing.IsInclude(f.Path) || slices.ContainsFunc(p.Profile.Engine.Formats, hasExtension)
}

// ApplyMod puts the mod's scripts among the game's, and returns what the lock keeps of it.
func (p *Project) ApplyMod(t task.Task, g *game.Game) ([]ModFile, error) {
	files, err := p.modFiles()
	if err != nil || len(files) == 0 {
		return nil, err
	}

	// Whether a file may ship, outdated or in a language that does not grow, is for a build to say.
	reader := p.AssetReader(g.Folder, p.Config.Languages...)
	reader.Outdated = nil
	assets, err := reader.Read(t.Quiet(), files)
	if err != nil {
		return nil, err
	}

	originals := map[*vfs.File]*game.Script{}
	for _, s := range g.Set.Scripts {
		originals[s.File] = s
	}

	scriptOf := map[*vfs.File]string{}
	var errs error
	for _, a := range assets {
		s, err := applyAsset(g, a, originals[a.Original])
		errs = errors.Join(errs, fault.In(a.Name, err))
		if s != nil {
			scriptOf[a.File] = s.File.EnginePath()
		}
	}

	// The files are more than the assets, since listings may include some.
	var mod []ModFile
	for _, f := range files {
		hash, err := digest.File(t.Quiet(), f.Disk)
		errs = errors.Join(errs, fault.In(f.ProjectPath(), err))
		mod = append(mod, ModFile{Path: f.Path, SHA256: hash, Script: scriptOf[f.File]})
	}
	return mod, errs
}

// applyAsset returns the script that the game has gained, or nil if the asset is none.
func applyAsset(g *game.Game, a *standin.Asset, original *game.Script) (*game.Script, error) {
	if original != nil {
		data, err := binio.ReadFile(a.Content)
		if err != nil {
			return nil, err
		}
		return g.Set.Replace(original, data)
	}
	if a.Original != nil || a.Content == nil {
		return nil, nil
	}

	s, err := g.NewScript(a.Entry())
	if s == nil {
		return nil, err
	}
	return s, g.Set.Add(s)
}

// ModChanges says how the mod differs from the one that the last sync read. It needs no game.
func (p *Project) ModChanges(t task.Task) (changes []error) {
	files, err := p.modFiles()
	if err != nil {
		return []error{err}
	}

	report := func(path, change string) {
		changes = append(changes, remedy.Sync.Errorf("%s/%s: it %s since the last sync, so the lines to translate may be out of date", AssetsDir(Shared), path, change))
	}

	locked := map[string]string{}
	for _, f := range p.Lock.Mod {
		locked[f.Path] = f.SHA256
	}

	for _, f := range files {
		hash, _ := digest.File(t.Quiet(), f.Disk) // A file that cannot be read counts as changed.
		if was, known := locked[f.Path]; !known {
			report(f.Path, "was added")
		} else if was != hash {
			report(f.Path, "has changed")
		}
		delete(locked, f.Path)
	}

	for _, f := range p.Lock.Mod {
		if _, gone := locked[f.Path]; gone {
			report(f.Path, "was removed")
		}
	}
	return changes
}

// RequireModSynced refuses a game, with the mod applied, that has other lines than
// the catalogs. An edit that leaves the lines alone needs no sync.
func (p *Project) RequireModSynced(t task.Task, g *game.Game) error {
	if len(p.ModChanges(t)) == 0 {
		return nil
	}

	templates, err := g.Set.Templates(t.Quiet())
	if err != nil {
		return err
	}

	locked := map[string]LockedScript{}
	for _, s := range p.Lock.Scripts {
		locked[s.Path] = s
	}

	var stale []string
	for _, text := range templates {
		was, now := locked[text.Path], lockScript(text)
		if was.Lines != now.Lines || was.Messages != now.Messages {
			stale = append(stale, text.Path)
		}
		delete(locked, text.Path)
	}
	for path := range locked {
		stale = append(stale, path)
	}
	if len(stale) == 0 {
		return nil
	}

	slices.Sort(stale)
	const shown = 5
	list := strings.Join(stale[:min(len(stale), shown)], ", ")
	if len(stale) > shown {
		list += fmt.Sprintf(" and %d more", len(stale)-shown)
	}
	return remedy.Sync.Errorf("%s: the mod has changed the lines of %s since the last sync, so they would ship untranslated", AssetsDir(Shared), list)
}

// modded reports whether the mod replaced or added the script at an engine's path.
func (l Lock) modded(path string) bool {
	return slices.ContainsFunc(l.Mod, func(f ModFile) bool { return f.Script == path })
}
