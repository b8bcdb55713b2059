package prose

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/base/charset"
)

// scan writes data in pieces of that size.
func scan(data []byte, piece int) (runs []Run) {
	scanner := NewScanner(func(run Run) { runs = append(runs, run) })
	for chunk := range slices.Chunk(data, piece) {
		_, _ = scanner.Write(chunk)
	}
	scanner.Flush()

	slices.SortFunc(runs, func(a, b Run) int {
		if a.Offset != b.Offset {
			return int(a.Offset - b.Offset)
		}
		return strings.Compare(a.Encoding, b.Encoding)
	})
	return runs
}

func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

const (
	japaneseSentence = "灯台の明かりが、今夜は見えない。"
	latinSentence    = "The lighthouse is dark tonight."
)

var sentences = []struct {
	charset *charset.Charset
	want    Run
}{
	{charset.ShiftJIS, Run{Encoding: "Shift-JIS", Language: Japanese, Text: japaneseSentence}},
	{charset.UTF8, Run{Encoding: "UTF-8", Language: Japanese, Text: japaneseSentence}},
	{charset.UTF16, Run{Encoding: "UTF-16LE", Language: Japanese, Text: japaneseSentence}},
	{charset.ShiftJIS, Run{Encoding: "ASCII", Language: Latin, Text: latinSentence}},
	{charset.UTF8, Run{Encoding: "UTF-8", Language: Latin, Text: "Le phare s’est éteint cette nuit."}},
	{charset.UTF16, Run{Encoding: "UTF-16LE", Language: Latin, Text: latinSentence}},
	{charset.UTF16, Run{Encoding: "UTF-16LE", Language: Latin, Text: "New Game"}},
}

func TestFindsASentenceOnceAtAnyOffset(t *testing.T) {
	for _, s := range sentences {
		raw, _ := s.charset.Encode(s.want.Text)
		for offset := range 6 {
			for _, piece := range []int{1, 2, 7, 1000} {
				runs := scan(append(make([]byte, offset), raw...), piece)
				if len(runs) != 1 {
					t.Fatalf("%+v at %d gives %+v", s.want, offset, runs)
				}

				s.want.Offset, s.want.Evidence = int64(offset), runs[0].Evidence
				if runs[0] != s.want {
					t.Errorf("got %+v, want %+v", runs[0], s.want)
				}
			}
		}
	}
}

func TestFindsASentenceThatNoiseTouches(t *testing.T) {
	for _, s := range sentences[:6] {
		raw, _ := s.charset.Encode(s.want.Text)
		middle := string([]rune(s.want.Text)[4:14])
		for seed := range byte(200) {
			runs := scan(slices.Concat(noise(seed, 40+int(seed)), []byte(raw), noise(^seed, 40)), 64)
			if !slices.ContainsFunc(runs, func(run Run) bool { return strings.Contains(run.Text, middle) }) {
				t.Errorf("%+v with seed %d gives %+v", s.want, seed, runs)
			}
		}
	}
}

func TestPassesOverWhatIsNoProse(t *testing.T) {
	for _, text := range []string{
		"GetProcAddress\x00LoadLibraryW\x00data/chara/face_01.png",
		"a0b0c0k0n0e0x0h0t0r0w0",
		strings.Repeat("あ", 100),
		"あうおきけさすそちてなぬのひへまむも",
		strings.Repeat("ea ", 100),
	} {
		for _, encoding := range []*charset.Charset{charset.ShiftJIS, charset.UTF8, charset.UTF16} {
			raw, _ := encoding.Encode(text)
			if runs := scan([]byte(raw), 1000); len(runs) > 0 {
				t.Errorf("%q in %s gives %+v", text, encoding, runs)
			}
		}
	}
}

func TestCutsEndlessText(t *testing.T) {
	text := strings.Repeat(latinSentence+" ", 100)
	var joined string
	for _, run := range scan([]byte(text), 100) {
		if len(run.Text) > longestRun {
			t.Errorf("a run has %d characters", len(run.Text))
		}
		joined += run.Text
	}
	if joined != text {
		t.Errorf("the runs come to %q", joined)
	}
}

func FuzzScanner(f *testing.F) {
	f.Add([]byte(japaneseSentence+"\x00"+latinSentence), uint8(3))
	f.Fuzz(func(t *testing.T, data []byte, piece uint8) {
		if whole, cut := scan(data, len(data)+1), scan(data, int(piece)+1); !slices.Equal(whole, cut) {
			t.Errorf("whole, it gives %+v; in pieces, %+v", whole, cut)
		}
	})
}

func BenchmarkScanner(b *testing.B) {
	data := noise(1, 1<<20)
	b.SetBytes(int64(len(data)))
	scanner := NewScanner(func(Run) {})
	for b.Loop() {
		_, _ = scanner.Write(data)
	}
}
