package build

import (
	"io/fs"
	"path/filepath"
	"sync/atomic"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/digest"
	"github.com/vnkit/vnkit/internal/gamedir"
	"github.com/vnkit/vnkit/internal/gamefs"
	"github.com/vnkit/vnkit/internal/memo"
	"github.com/vnkit/vnkit/internal/script"
)

// openMemo salts the store with all that every step depends on. The game's
// files are among that, through vnkit.lock.
func (b *builder) openMemo() *memo.Store {
	var settings []string
	for _, name := range b.project.SettingsFiles(b.language.Tag) {
		hash, _ := digest.File(b.t.Quiet(), b.project.Path(name))
		settings = append(settings, name, hash)
		_ = filepath.WalkDir(b.project.Path(name), func(path string, _ fs.DirEntry, _ error) error { // a font's members
			if hash == "" {
				member, _ := digest.File(b.t.Quiet(), path)
				settings = append(settings, path, member)
			}
			return nil
		})
	}
	return memo.Open(b.project.LocalPath("steps/"+b.language.Tag), settings, b.Pseudo)
}

// A translated script is what a build keeps of one.
type translated struct {
	File    []byte
	Changed []string
	Shipped []string // the ids whose translations it took
	Chars   []rune
}

// textKeys returns a hash of each catalog's translations, by its path.
func (b *builder) textKeys() map[string]string {
	keys := make(map[string]string, len(b.language.Catalogs))
	for _, c := range b.language.Catalogs {
		var text []byte
		for _, row := range c.Rows {
			if row.State == catalog.Translated {
				for _, part := range [...]string{row.ID, row.Source, row.Target} {
					text = append(append(text, part...), 0) // a text file holds no NUL
				}
			}
		}
		keys[c.Path] = digest.Bytes(text)
	}
	return keys
}

// translator translates a script, unless an earlier build has with the same text.
// A modded script is always redone; so is all where one may move the jumps found.
func (b *builder) translator(lines translations, modded map[*gamefs.File]bool, redone *atomic.Int64) script.Translator {
	keys := b.textKeys()
	return func(s *script.Script) ([]byte, []string, error) {
		store := b.memo
		if modded[s.File] || len(modded) > 0 && b.language.Rules.Grow || gamedir.TextPath(s) != s.File.EnginePath() { // or is a mere string
			store = nil
		}
		key := memo.Key("script", s.File.PathFrom(b.game.Self), keys[gamedir.TextPath(s)], keys[gamedir.NamesPath])
		result, reused, err := memo.Do(store, key, func() (translated, error) { return b.translateOne(s, lines.of) })
		if !reused && store != nil {
			redone.Add(1)
		}
		for _, id := range result.Shipped {
			lines[id].used.Store(true)
		}
		b.alphabet.add(result.Chars)
		return result.File, result.Changed, err
	}
}
