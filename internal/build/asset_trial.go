package build

import (
	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/vfs"
)

// AssetTarget returns the game's file that a file of a language's assets
// replaces, or nil. It goes by the path alone.
func AssetTarget(folder *game.Folder, f *vfs.File) *vfs.File {
	b := builder{game: &game.Game{Folder: folder}}
	if texture.IsPNG(f) {
		target, _ := texture.Target(f, b.find)
		return target
	}

	target, _ := b.find(gamePath(f))
	return target
}

// TryAsset reads one asset as a build does. It returns what the game would get,
// or nil for a picture that changes nothing. name is for messages.
func TryAsset(t task.Task, p *project.Project, folder *game.Folder, name string, f *vfs.File) (*format.File, error) {
	b := builder{t: t, project: p, game: &game.Game{Folder: folder}}
	a := &asset{name: name}
	if err := b.readAsset(a, f); err != nil {
		return nil, err
	}

	_, err := b.convertPictures([]*asset{a})
	return a.content, err
}
