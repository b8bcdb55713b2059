package vfs

import (
	"errors"
	"path/filepath"
	"sync"
	"testing"

	"github.com/vnkit/vnkit/internal/base/binio"
)

func TestOfChangesInPlaceAtOnceOnlyOneSucceeds(t *testing.T) {
	dir := game(t)
	archive := filepath.Join(dir, "data.wad")
	texts := []string{"one!", "two!", "six!", "ten!"}
	errs := make([]error, len(texts))

	// Half of them come by way of the folder.
	var saves []func()
	for i, text := range texts {
		path, entry := archive, "Dir/Note.txt"
		if i%2 == 1 {
			path, entry = dir, "data.wad/"+entry
		}

		top, changes := open(t, path, Options{}), new(Changes)
		changes.Replace(lookup(t, top, entry), binio.MemoryFile("", []byte(text)))
		saves = append(saves, func() { errs[i] = changes.Save(quiet(t), top, path) })
	}

	var group sync.WaitGroup
	for _, save := range saves {
		group.Go(save)
	}
	group.Wait()

	var saved []string
	for i, err := range errs {
		if err == nil {
			saved = append(saved, texts[i])
		} else if !errors.Is(err, errChangedMeanwhile) {
			t.Error(err)
		}
	}
	wantEqual(t, saved, []string{content(t, open(t, archive+"/Dir/Note.txt", Options{}))})
}
