package build

import (
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/vfs"
)

// override moves the changed entries of the outputs into the one archive that
// the engine reads first.
func (b *builder) override(outputs []*output) ([]*output, error) {
	if len(b.game.Archives()) == 0 {
		return nil, remedy.NoOverride.Errorf("this game has no archives, so there is nothing to override")
	}

	for _, name := range b.project.Config.Rebuild {
		if !slices.ContainsFunc(b.game.Archives(), func(f *vfs.File) bool { return names.Fold(name) == names.Fold(f.Base()) }) {
			return nil, fmt.Errorf("vnkit.toml: rebuild: the game has no archive %q; give a name without its folder", name)
		}
	}

	top := b.game.Archives()[0]
	override := b.game.Profile.Engine.Archives.Override(b.game.Profile, top, b.game.Source())
	merged := &output{path: path.Join(path.Dir(top.Path), override.Name)}

	// If the game has an archive of that name already, its entries must stay.
	if override.Name == top.Base() {
		merged = b.rebuilt(top)
	}

	var kept []*output
	var entries []*format.File
	taken := map[string]bool{}

	// Where two archives have a path, the one that wins goes first.
	slices.SortStableFunc(outputs, func(x, y *output) int {
		return all.Rank(path.Base(y.path)) - all.Rank(path.Base(x.path))
	})
	for _, o := range outputs {
		if o.base == nil || (o.base != merged.base && !b.canOverride(o)) {
			kept = append(kept, o)
			continue
		}

		archive, _ := o.base.Enter() // It holds an edit, so it has been entered before.
		changed, err := b.changedEntries(archive, o.edits)
		if err != nil {
			return nil, err
		}

		for _, entry := range changed {
			key := names.Fold(archive.Scheme.Escape(entry.Name))
			if !taken[key] && o.base != merged.base {
				entries = append(entries, entry)
				merged.size += entry.Size
			}
			taken[key] = true
		}
		merged.edits = append(merged.edits, o.edits...)
	}

	if len(merged.edits) == 0 {
		return kept, nil
	}
	if override.Condition != "" {
		b.Notes = append(b.Notes, override.Name+" is read only if "+override.Condition)
	}
	if slices.ContainsFunc(kept, func(o *output) bool { return names.Fold(o.path) == names.Fold(merged.path) }) {
		return nil, remedy.NoOverride.Errorf("the assets have a whole %s, and the override needs that name; rename the asset", merged.path)
	}
	if game.IsAmong(merged.path, b.project.Config.LeaveOut...) {
		b.t.Warnf("the override has the name of %s, which the project leaves out; a copy of the build replaces that mod, and a patch gives way to its entries", merged.path)
	}
	return append(kept, merged), b.fill(merged, entries)
}

// canOverride reports whether an output's changes can move into the override.
// For an archive that must be rebuilt, it notes why.
func (b *builder) canOverride(o *output) bool {
	if !game.IsArchive(o.base) {
		return false
	}

	reason := ""
	for _, e := range o.edits {
		if e.file == o.base {
			reason = "assets/ replaces it whole"
		} else if e.file != nil && slices.Contains(b.game.Profile.Override.Never, names.Fold(e.file.Base())) {
			reason = "the game loads " + e.file.Base() + " from nowhere else"
		}
	}

	if slices.ContainsFunc(b.project.Config.Rebuild, func(name string) bool { return names.Fold(name) == names.Fold(o.base.Base()) }) {
		reason = "the project's settings say so"
	}
	if reason != "" {
		b.Notes = append(b.Notes, fmt.Sprintf("%s is rebuilt and not overridden, because %s", o.path, reason))
	}
	return reason == ""
}

// changedEntries returns an archive's own changed and new entries.
func (b *builder) changedEntries(archive *vfs.Container, edits []edit) (entries []*format.File, err error) {
	for _, f := range archive.Files {
		if b.changes.Touches(f) {
			content, err := b.changes.Content(f)
			if err != nil {
				return nil, err
			}
			entries = append(entries, &format.File{Name: f.Name, Size: content.Size, Open: content.Open})
		}
	}

	for _, e := range edits {
		if e.file == nil {
			entries = append(entries, e.content)
		}
	}
	return entries, nil
}

// fill adds the entries to the override, beside those that it has.
func (b *builder) fill(o *output, entries []*format.File) error {
	if o.base == nil {
		shape, err := b.game.Profile.Engine.Archives.Shape(b.game.Profile, b.game.Set.Scripts[0].File.Parent)
		shape.Best = b.Best
		o.write = func(w io.Writer) error { return shape.Write(w, entries, b.t.Step) }
		return err
	}

	c, err := o.base.Enter()
	if err != nil {
		return err
	}

	for _, entry := range entries {
		if f := c.Find(c.Scheme.Escape(entry.Name)); f != nil {
			b.changes.Replace(f, entry)
		} else {
			b.changes.Add(c, entry)
		}
	}
	return nil
}
