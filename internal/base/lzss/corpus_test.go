package lzss

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestStreamsOfAnotherPacker(t *testing.T) {
	archive := testkit.ReadFile(t, testkit.Corpus(t, "archives", "shim-head64-1.pac"))
	field := func(at int) int { return int(binary.LittleEndian.Uint32(archive[at:])) }
	var got []string
	for i := range field(4) {
		at := 12 + 76*i + 64
		data, err := Decode(archive[field(at):][:field(at+8)], field(at+4))
		testkit.Must(t, err)
		got = append(got, string(data))
	}

	slices.Sort(got)
	sources := testkit.ReadTree(t, testkit.Corpus(t, "archives", "src", "pac-full"))
	if !slices.Equal(got, slices.Sorted(maps.Values(sources))) {
		t.Error("the entries differ from the files that were packed")
	}
}

func gameFiles(t testing.TB) (files [][]byte, total int64) {
	for _, path := range testkit.CorpusFiles(t, "divex", "") {
		data := testkit.ReadFile(t, path)
		files, total = append(files, data), total+int64(len(data))
	}
	return files, total
}

func TestSizeOfGameFiles(t *testing.T) {
	const zbspacSize = 978_794 // of that tool's archive of the same files
	files, _ := gameFiles(t)
	for best, limit := range map[bool]int{false: zbspacSize * 102 / 100, true: zbspacSize - 1} {
		size := 12 + 76*len(files)
		for i, data := range files {
			packed := Encode(data, best)
			if got, err := Decode(packed, len(data)); err != nil || !bytes.Equal(got, data) {
				t.Fatalf("best=%v: file %d does not come back; error: %v", best, i, err)
			}
			size += len(packed)
		}

		t.Logf("best=%v: %d bytes as an archive", best, size)
		if size > limit {
			t.Errorf("best=%v: over the limit of %d bytes", best, limit)
		}
	}
}

func BenchmarkEncode(b *testing.B)     { benchmarkEncode(b, false) }
func BenchmarkEncodeBest(b *testing.B) { benchmarkEncode(b, true) }

func benchmarkEncode(b *testing.B, best bool) {
	files, total := gameFiles(b)
	b.SetBytes(total)
	for b.Loop() {
		for _, data := range files {
			Encode(data, best)
		}
	}
}

func BenchmarkDecode(b *testing.B) {
	files, total := gameFiles(b)
	packed := make([][]byte, len(files))
	for i, data := range files {
		packed[i] = Encode(data, false)
	}

	b.SetBytes(total)
	for b.Loop() {
		for i, src := range packed {
			_, err := Decode(src, len(files[i]))
			testkit.Must(b, err)
		}
	}
}
