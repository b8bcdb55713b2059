package project

import (
	"context"
	"errors"
	"os"
	"path"
	"slices"
	"sync"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/tool/standin"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Shared stands in the place of a language's tag, for the assets that all languages
// have. No tag can start with an underscore.
const Shared = "_shared"

// AssetsDir returns the folder of a language's replacement files, or of the Shared ones.
func AssetsDir(tag string) string { return "assets/" + tag }

// AssetFile returns f as a file in the folder of a language's assets, or of the Shared ones.
func AssetFile(tag string, f *vfs.File) standin.File {
	return standin.File{File: f, Dir: AssetsDir(tag), Shared: tag == Shared}
}

// AssetFiles returns a language's own assets, and then the shared ones.
func (p *Project) AssetFiles(tag string) ([]standin.File, error) {
	own, ownErr := p.filesOf(tag)
	shared, sharedErr := p.filesOf(Shared)
	return append(own, shared...), errors.Join(ownErr, sharedErr)
}

func (p *Project) filesOf(tag string) (files []standin.File, err error) {
	found, err := vfs.FilesIn(p.Path(AssetsDir(tag)))
	for _, f := range found {
		files = append(files, AssetFile(tag, f))
	}
	return files, err
}

// AssetReader returns the rules for assets in the game's folder. It allows what
// any of the languages does.
func (p *Project) AssetReader(folder *game.Folder, tags ...string) standin.Reader {
	reader := standin.Reader{
		Game:     folder,
		Scripts:  game.ScriptOptions{Game: p.Profile, Encoding: p.Config.Encoding.Charset},
		Outdated: p.Lock.Outdated,
		Project:  p.Dir,
	}

	if slices.ContainsFunc(tags, p.Grows) {
		reader.Pinned = sync.OnceValue(func() *engine.Profile {
			g, err := folder.Load(task.Task{Context: context.Background()}.Quiet(), true)
			if err != nil {
				return nil // A listing that moves code is then refused.
			}
			return g.PinnedProfile()
		})
	}
	return reader
}

// StoreAsset writes a copy of f at its path in the project.
func (p *Project) StoreAsset(f standin.File) error {
	tree, err := safefile.NewTree(p.Dir)
	if err != nil {
		return err
	}
	defer tree.Discard()

	if err := tree.Write(f.ProjectPath(), func(out *os.File) error { return f.CopyTo(out, nil) }); err != nil {
		return err
	}
	return tree.Commit()
}

// RemoveAsset deletes an asset, and the folders that this leaves empty.
func (p *Project) RemoveAsset(f standin.File) error {
	root, err := os.OpenRoot(p.Dir)
	if err != nil {
		return err
	}
	defer root.Close()

	if err := root.Remove(f.ProjectPath()); err != nil {
		return err
	}

	for dir := path.Dir(f.Path); dir != "."; dir = path.Dir(dir) {
		// Remove fails on a folder that holds files, but it would delete a link.
		folder := f.Dir + "/" + dir
		if info, err := root.Lstat(folder); err != nil || !info.IsDir() || root.Remove(folder) != nil {
			break
		}
	}
	return nil
}
