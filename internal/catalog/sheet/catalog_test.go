package sheet_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestSeveralWorksheets(t *testing.T) {
	file, path := excelize.NewFile(), filepath.Join(t.TempDir(), "a.xlsx")
	add := func(name string, rows ...[]string) {
		_, err := file.NewSheet(name)
		testkit.Must(t, err)
		for i, row := range rows {
			testkit.Must(t, file.SetSheetRow(name, fmt.Sprintf("A%d", i+1), &row))
		}
		testkit.Must(t, file.SaveAs(path))
	}

	header := []string{"id", "source", "target"}
	add("Notes", []string{"Be brief"})
	add("One", header, []string{"a.bin#1", "A", "B"})
	add("Two", header, []string{"b.bin#1", "C", "D"})
	if rows, err := catalog.Read(path); err != nil || len(rows) != 2 || rows[1].Where() != path+"[Two]:2" {
		t.Errorf("%+v, %v", rows, err)
	}

	testkit.Must(t, file.SetSheetVisible("Two", false))
	testkit.Must(t, file.SaveAs(path))
	var warning string
	rows, err := catalog.ReadWith(path, catalog.Options{Warn: func(err error) { warning = err.Error() }})
	if err != nil || len(rows) != 1 || !strings.Contains(warning, `hidden worksheet "Two"`) {
		t.Errorf("%+v, %q, %v", rows, warning, err)
	}

	add("Headless", []string{"c.bin#1", "E", "F"})
	_, err = catalog.Read(path)
	testkit.WantError(t, err, "[Headless]:1: no column")
}
