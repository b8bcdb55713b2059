package splice

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestFilesOfAnySizeComeOutInOrder(t *testing.T) {
	random := rand.NewChaCha8([32]byte{1})
	sizes := []int{0, 1, 100, smallFile - 1, smallFile, gatherBytes + 1}
	var edit format.Edit
	var want []byte
	var offsets []int64
	total := 0
	for i := range 3 * gatherFiles {
		data := make([]byte, sizes[rand.New(random).IntN(map[bool]int{true: 3, false: len(sizes)}[i < 2*gatherFiles])])
		_, _ = random.Read(data)
		total += len(data)
		name := "stored"
		offsets = append(offsets, int64(len(want)))
		want = append(want, data...)
		if i > gatherFiles && i%50 == 0 {
			name, want = "marked", append(want, '!')
		}
		edit.Add = append(edit.Add, binio.MemoryFile(name, data))
	}

	plan, err := New(Area{}, edit)
	testkit.Must(t, err)
	plan.Encoder = func(e *Entry) func([]byte) ([]byte, error) {
		if e.Name == "stored" {
			return nil
		}
		return func(data []byte) ([]byte, error) { return append(data, '!'), nil }
	}

	out, err := os.Create(filepath.Join(t.TempDir(), "area"))
	testkit.Must(t, err)
	defer out.Close()

	testkit.Must(t, plan.Write(out, func(n int64) error { total -= int(n); return nil }))
	got, err := os.ReadFile(out.Name())
	if err != nil || !bytes.Equal(got, want) || total != 0 || plan.Size != int64(len(want)) {
		t.Fatalf("%d bytes of %d, a size of %d, %d not reported: %v", len(got), len(want), plan.Size, total, err)
	}

	for i, e := range plan.Entries {
		if e.Offset != offsets[i] {
			t.Fatalf("entry %d lies at %d, and should at %d", i, e.Offset, offsets[i])
		}
	}
}

func TestASmallFileOfAnotherSizeIsRefused(t *testing.T) {
	for size, want := range map[int64]string{2: "grew", 4: "shorter"} {
		liar := binio.MemoryFile("b", []byte("abc"))
		liar.Size = size
		plan, err := New(Area{}, format.Edit{Add: []*format.File{binio.MemoryFile("a", []byte("a")), liar}})
		testkit.Must(t, err)
		testkit.WantError(t, plan.Write(new(bytes.Buffer), nil), want)
	}
}
