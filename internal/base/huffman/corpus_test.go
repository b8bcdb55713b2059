package huffman

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestStreamsOfAnotherPacker(t *testing.T) {
	var unmatched []string
	for _, path := range testkit.CorpusFiles(t, "archives/src/pac-full", "") {
		unmatched = append(unmatched, string(testkit.ReadFile(t, path)))
	}

	archive := testkit.ReadFile(t, testkit.Corpus(t, "archives", "shim-head64-2.pac"))
	index := make([]struct {
		Name                 [64]byte
		Offset, Size, Stored uint32
	}, len(unmatched))

	_, err := binary.Decode(archive[12:], binary.LittleEndian, index)
	testkit.Must(t, err)
	for i, entry := range index {
		data, err := Decode(archive[entry.Offset:][:entry.Stored], int(entry.Size))
		testkit.Must(t, err)
		source := slices.Index(unmatched, string(data))
		if source < 0 {
			t.Fatalf("entry %d is none of the files that were packed", i)
		}

		unmatched = slices.Delete(unmatched, source, source+1)
		if size := len(Encode(data)); len(data) > 0 && size > int(entry.Stored) {
			t.Errorf("entry %d takes %d bytes; the other packer needs %d", i, size, entry.Stored)
		}
	}
}

type sample struct{ plain, packed []byte }

func gameFiles(t testing.TB) (samples []sample, total int64) {
	for _, path := range testkit.CorpusFiles(t, "divex", "") {
		data := testkit.ReadFile(t, path)
		samples = append(samples, sample{data, Encode(data)})
		total += int64(len(data))
	}
	return samples, total
}

func TestGameFilesComeBack(t *testing.T) {
	samples, _ := gameFiles(t)
	for i, s := range samples {
		if got, err := Decode(s.packed, len(s.plain)); err != nil || string(got) != string(s.plain) {
			t.Errorf("file %d differs; error: %v", i, err)
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	benchmark(b, func(s sample) { Encode(s.plain) })
}

func BenchmarkDecode(b *testing.B) {
	benchmark(b, func(s sample) {
		_, err := Decode(s.packed, len(s.plain))
		testkit.Must(b, err)
	})
}

func benchmark(b *testing.B, work func(sample)) {
	samples, total := gameFiles(b)
	b.SetBytes(total)
	for b.Loop() {
		for _, s := range samples {
			work(s)
		}
	}
}
