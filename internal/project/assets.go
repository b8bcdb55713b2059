package project

import (
	"context"
	"os"
	"path"
	"sync"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/tool/standin"
)

// AssetsDir returns the folder of a language's replacement files.
func AssetsDir(tag string) string { return "assets/" + tag }

// AssetReader returns the rules for a language's assets, in the game's folder.
func (p *Project) AssetReader(folder *game.Folder, tag string) standin.Reader {
	reader := standin.Reader{
		Game:     folder,
		Scripts:  game.ScriptOptions{Game: p.Profile, Encoding: p.Config.Encoding.Charset},
		Dir:      AssetsDir(tag),
		Outdated: p.Lock.Outdated,
		Project:  p.Dir,
	}

	if p.Grows(tag) {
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

// StoreAsset writes the file at a slash path below a language's assets.
func (p *Project) StoreAsset(tag, name string, fill func(*os.File) error) error {
	tree, err := safefile.NewTree(p.Dir)
	if err != nil {
		return err
	}
	defer tree.Discard()

	if err := tree.Write(AssetsDir(tag)+"/"+name, fill); err != nil {
		return err
	}
	return tree.Commit()
}

// RemoveAsset deletes an asset, and the folders that this leaves empty.
func (p *Project) RemoveAsset(tag, name string) error {
	root, err := os.OpenRoot(p.Dir)
	if err != nil {
		return err
	}
	defer root.Close()

	if err := root.Remove(AssetsDir(tag) + "/" + name); err != nil {
		return err
	}

	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		// Remove fails on a folder that holds files, but it would delete a link.
		folder := AssetsDir(tag) + "/" + dir
		if info, err := root.Lstat(folder); err != nil || !info.IsDir() || root.Remove(folder) != nil {
			break
		}
	}
	return nil
}
