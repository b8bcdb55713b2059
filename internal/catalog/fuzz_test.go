package catalog

import (
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// fuzzCodec requires that whatever a codec reads, it writes and reads again.
func fuzzCodec(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}

	path := filepath.Join(f.TempDir(), name)
	f.Fuzz(func(t *testing.T, data []byte) {
		rows, err := Read(testkit.WriteFile(t, path, data))
		if err != nil {
			return
		}

		data, err = Encode(path, rows, "en")
		testkit.Must(t, err)
		again, err := Read(testkit.WriteFile(t, path, data))
		testkit.Must(t, err)
		if len(again) != len(rows) {
			t.Fatalf("%d rows came back as %d", len(rows), len(again))
		}

		for i, row := range rows {
			if again[i].ID != row.ID || again[i].Source != row.Source || again[i].Target != row.Target {
				t.Errorf("%+v came back as %+v", row, again[i])
			}
		}
	})
}

func FuzzJSON(f *testing.F) {
	fuzzCodec(f, "a.json", `[{"id": "a#1", "source": "x\n", "target": "y", "state": "fuzzy"}]`, `[{"id": 1}]`, `[`, `{}`)
}
