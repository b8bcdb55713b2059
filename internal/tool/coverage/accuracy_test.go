package coverage

import (
	"bytes"
	"compress/zlib"
	"math/rand/v2"
	"path"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"

	"github.com/vnkit/vnkit/internal/base/prose"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/vfs"
)

// These tests log the figures of docs/reference/text-search.md.

func runsIn(data []byte) (runs []prose.Run) {
	scanner := prose.NewScanner(func(run prose.Run) { runs = append(runs, run) })
	_, _ = scanner.Write(data)
	scanner.Flush()
	return runs
}

func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

// wantQuiet fails if data that holds no readable text gives too many runs.
func wantQuiet(t *testing.T, data []byte, mostPerMB float64) {
	t.Helper()
	runs := runsIn(data)
	megabytes := float64(len(data)) / 1e6
	t.Logf("%d false runs in %.1f MB", len(runs), megabytes)

	if megabytes < 0.05 {
		t.Errorf("%d bytes are too few to show anything", len(data))
	}
	if float64(len(runs)) > mostPerMB*megabytes {
		t.Errorf("too many false runs, such as %+v", runs[:min(len(runs), 25)])
	}
}

// corpusFiles lists the files of corpus folders, from within any archives.
func corpusFiles(t *testing.T, folders ...string) (files []*vfs.File) {
	for _, folder := range folders {
		root, err := vfs.Open(testkit.Corpus(t, folder), vfs.Options{})
		testkit.Must(t, err)
		t.Cleanup(func() { root.Close() })
		files = append(files, vfs.Walk(root.File).Files...)
	}
	return files
}

// joined returns the content of the files that have one of the extensions.
func joined(t *testing.T, files []*vfs.File, extensions ...string) []byte {
	var all bytes.Buffer
	for _, f := range files {
		if slices.Contains(extensions, path.Ext(f.Path)) {
			testkit.Must(t, f.CopyTo(&all, nil))
		}
	}
	return all.Bytes()
}

func TestQuietOnRandomBytes(t *testing.T) { wantQuiet(t, noise(1, 32e6), 0.05) }

func TestQuietOnTheCorpus(t *testing.T) {
	files := corpusFiles(t, "dr1", "dr2", "dr2-psp", "divex", "heart", "nexas-data")
	pictures := joined(t, files, ".tga", ".bmp")

	t.Run("pictures", func(t *testing.T) { wantQuiet(t, pictures, 0.5) })
	t.Run("tables of numbers", func(t *testing.T) { wantQuiet(t, joined(t, files, ".sfl", ".glyphs"), 0) })

	t.Run("zlib", func(t *testing.T) {
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		_, _ = w.Write(pictures)
		testkit.Must(t, w.Close())
		wantQuiet(t, packed.Bytes(), 0.5)
	})

	t.Run("zstd", func(t *testing.T) {
		w, err := zstd.NewWriter(nil)
		testkit.Must(t, err)
		wantQuiet(t, w.EncodeAll(pictures, nil), 0.5)
	})

	// The entries are taken as they lie, still compressed. LZSS and zstd are
	// left out, since they keep pieces of real text as they are.
	t.Run("archives", func(t *testing.T) {
		var packed []byte
		for _, f := range corpusFiles(t, "archives", "divex-mod") {
			if f.StoredSize < f.Size && slices.Contains([]string{"zlib", "huffman"}, f.Parent.Archive.Info().Compression) {
				packed = append(packed, testkit.ReadFile(t, f.OnDisk().Disk)[f.Offset:][:f.StoredSize]...)
			}
		}
		wantQuiet(t, packed, 0)
	})
}

// TestFindsRealLines hides each distinct line between zeros in random bytes.
func TestFindsRealLines(t *testing.T) {
	const long = 15
	for _, name := range []string{"dr1", "dr2", "dr2-psp", "divex", "heart"} {
		seen := map[string]bool{}
		var found, longLines, longFound int
		for _, script := range load(t, testkit.Corpus(t, name)).Set.Scripts {
			for _, line := range script.Lines() {
				if seen[line.Source] {
					continue
				}
				seen[line.Source] = true

				raw, _ := script.Charset.Encode(line.Source)
				around := noise(byte(len(seen)), 16+len(seen)%2)
				hits := min(len(runsIn(slices.Concat(around, []byte("\x00\x00"+raw+"\x00\x00"), around))), 1)
				found += hits
				if utf8.RuneCountInString(script.Engine.Markup.Plain(line.Source)) >= long {
					longLines++
					longFound += hits
				}
			}
		}

		t.Logf("%s: %d of %d lines, and %d of the %d long ones", name, found, len(seen), longFound, longLines)
		if found*100 < len(seen)*80 || longFound*100 < longLines*95 {
			t.Errorf("%s: too few lines were found", name)
		}
	}
}
