package project

import (
	"os"
	"path"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
)

// PristineFolder lists the game as it was before any patch, without comparing
// it to the lock. Close it when done.
func (p *Project) PristineFolder(t task.Task) (*game.Folder, error) { return p.openFolder(t) }

// ConfigFile returns the path of the settings by which the game is read.
func (p *Project) ConfigFile() string { return p.Path(configName) }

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
		full := AssetsDir(tag) + "/" + dir
		if info, err := root.Lstat(full); err != nil || !info.IsDir() || root.Remove(full) != nil {
			break
		}
	}
	return nil
}
