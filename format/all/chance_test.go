package all_test

import (
	"bytes"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/all"
	ft "github.com/vnkit/vnkit/format/internal/formattest"
	"github.com/vnkit/vnkit/format/wad"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestTableOutranksAWADWithNoSignature(t *testing.T) {
	// One column of strings, which also reads as one file with a name of one byte.
	table := append(ft.Bytes(1, 1), "first row\x00second row\x00"...)
	if archive, _ := wad.NewReader(bytes.NewReader(table), int64(len(table))); archive == nil {
		t.Fatal("the table does not look like a WAD")
	}

	tables := [][]byte{table}
	for _, path := range testkit.CorpusFiles(t, "heart", ".dat") {
		tables = append(tables, testkit.ReadFile(t, path))
	}
	for _, data := range tables {
		if _, err := all.ParseScript(data); err == nil {
			_, err = all.OpenArchive(bytes.NewReader(data), int64(len(data)))
			ft.WantKind(t, err, format.ErrUnrecognized)
		}
	}
}
