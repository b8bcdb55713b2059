package project

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/align"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/tool/standin"
	"github.com/vnkit/vnkit/internal/vfs"
)

// hashScripts returns a short hash of each script, by its path. The strings of a
// text PAK need none, since their lines say all, unless the mod replaces those.
func (l Lock) hashScripts(t task.Task, scripts []*game.Script) (map[string]string, error) {
	scripts = slices.DeleteFunc(slices.Clone(scripts), func(s *game.Script) bool { return s.Format.SharesCatalog && !l.modded(s.File.EnginePath()) })
	sums := make([]uint32, len(scripts))
	err := parallel.All(t, len(scripts), func(i int) error {
		data, err := scripts[i].Text.MarshalBinary()
		sums[i] = crc32.ChecksumIEEE(data)
		return scripts[i].File.Blame(err)
	})

	hashes := map[string]string{}
	for i, s := range scripts {
		hashes[s.File.EnginePath()] = fmt.Sprintf("%08x", sums[i])
	}
	return hashes, err
}

// An update is what a sync knows of the game before and after.
type update struct {
	project *Project
	game    *surveyed
	before  Lock
	// files holds each catalog by its script's path.
	files map[string]*syncing
}

// outdatedAssets returns the records of a language's assets, or the Shared ones, that would
// undo an update, be it this one or an earlier, and warns of each.
func (p *Project) outdatedAssets(t task.Task, g *surveyed, tag string, before Lock, scripts []*syncing) (records []standin.Outdated) {
	u := update{project: p, game: g, before: before, files: map[string]*syncing{}}
	for _, s := range scripts {
		u.files[s.Path] = s
	}

	// An asset stands for a script, or for the archive around some. It goes by the
	// engine's path, since an update may bring the script in another archive.
	replaceable := map[string][]*game.Script{}
	for _, s := range g.unmodded {
		for f := s.File; ; f = f.Parent.Self {
			path := names.Fold(f.EnginePath())
			replaceable[path] = append(replaceable[path], s)
			if !f.InPAK() {
				break
			}
		}
	}

	// An asset that cannot be read or placed is for a check to report.
	files, _ := vfs.FilesIn(p.Path(AssetsDir(tag)))
	for _, f := range files {
		place, _ := standin.PlaceOf(g.Folder, f)
		if place.Original == nil {
			continue
		}

		for _, s := range replaceable[names.Fold(place.Original.EnginePath())] {
			if record, outdated := u.judge(t, tag, f, place.Original, s); outdated {
				t.Warn(fault.In(AssetsDir(tag)+"/"+f.Path, record.Err()))
				records = append(records, record)
			}
		}
	}
	return records
}

// judge says whether the asset f, which replaces original, is older than the script s.
func (u update) judge(t task.Task, tag string, f, original *vfs.File, s *game.Script) (standin.Outdated, bool) {
	path := s.File.EnginePath()
	was, now := u.before.Hashes[path], u.project.Lock.Hashes[path]
	for _, earlier := range u.before.Outdated {
		if earlier.Script == path && earlier.Concerns(original, f) {
			rolledBack := now != "" && now == earlier.Was
			return earlier, !rolledBack
		}
	}
	if slices.Equal(u.before.Files, u.project.Lock.Files) || was != "" && was == now {
		return standin.Outdated{}, false
	}

	var rows []catalog.Row
	if file := u.files[s.CatalogPath()]; file != nil {
		rows = file.oldRows()
	}

	var old []string
	for _, row := range rows {
		if strings.HasPrefix(row.ID, path+"#") {
			old = append(old, catalog.Comparable(row.Source))
		}
	}

	added, removed := difference(old, sourcesOf(s))
	change := describeChange(added, removed)
	if u.before.modded(path) {
		change = "changed the lines or the code" // The catalog had the mod's lines, and not the game's.
	}
	if change == "" && was == "" {
		if now != "" {
			t.Warnf("%s/%s: the update left the lines of %s alone, and %s is too old to tell whether it changed the code; compare the two", AssetsDir(tag), f.Path, path, lockName)
		}
		return standin.Outdated{}, false
	}

	if u.isRemade(t, tag, f, s, added) {
		return standin.Outdated{}, false
	}
	if change == "" {
		change = "changed the code but no line"
	}

	data, err := f.Bytes()
	return standin.Outdated{Replaces: original.EnginePath(), SHA256: digest.Bytes(data), Script: path, Was: was, Change: change}, err == nil
}

// isRemade reports whether an asset was made from the updated script s already: it
// is that script, or it has every line that the update added.
func (u update) isRemade(t task.Task, tag string, f *vfs.File, s *game.Script, added []string) bool {
	reader := u.project.AssetReader(u.game.Folder, u.project.Config.Languages...)
	assets, _ := reader.Read(t.Quiet(), []standin.File{AssetFile(tag, f)})
	if len(assets) == 0 || assets[0].Content == nil {
		return false
	}

	content := vfs.OpenContent(f.Path, assets[0].Content)
	defer content.Close()
	if same, _ := s.File.Same(content.File); same {
		return true
	}

	data, _ := content.Bytes()
	modded, err := s.With(data)
	if err != nil || len(added) == 0 {
		return false
	}

	lacking, _ := difference(sourcesOf(modded), sourcesOf(s))
	return !slices.ContainsFunc(added, func(line string) bool { return slices.Contains(lacking, line) })
}

// sourcesOf returns a script's lines, without the names of its speakers.
func sourcesOf(s *game.Script) (sources []string) {
	for _, line := range s.Lines() {
		if line.Kind != engine.KindName {
			sources = append(sources, catalog.Comparable(line.Source))
		}
	}
	return sources
}

// difference returns the sources that only now has, and those that only old has.
func difference(old, now []string) (added, removed []string) {
	kept := make([]bool, len(old))
	for k, i := range align.Same(old, now) {
		if i == align.None {
			added = append(added, now[k])
		} else {
			kept[i] = true
		}
	}

	for i, source := range old {
		if !kept[i] {
			removed = append(removed, source)
		}
	}
	return added, removed
}

// describeChange returns "" if no line changed.
func describeChange(added, removed []string) string {
	var parts []string
	if len(added) > 0 {
		parts = append(parts, "added "+quoteSome(added))
	}
	if len(removed) > 0 {
		parts = append(parts, "removed "+quoteSome(removed))
	}
	return strings.Join(parts, " and ")
}

func quoteSome(sources []string) string {
	const quoted = 3
	var parts []string
	for _, source := range sources[:min(len(sources), quoted)] {
		parts = append(parts, fmt.Sprintf("%.60q", source))
	}

	if len(sources) > quoted {
		parts = append(parts, task.Count(len(sources)-quoted, "more line"))
	}
	return strings.Join(parts, ", ")
}
