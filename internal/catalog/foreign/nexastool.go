package foreign

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/sheet"
	"github.com/vnkit/vnkit/internal/game"
)

const otherVersion = "it was made from another version of the game, or more than text was changed"

// readNeXASTool compares a dump with the game, since it keeps no sources.
func (im *importer) readNeXASTool(in input) error {
	var root node
	isCSV := names.Extension(in.path) == ".csv"
	if !isCSV {
		text, err := textfile.Read(in.path)
		if err != nil {
			return err
		}

		root, err = parseTree(in.path, text)
		if err != nil {
			return err
		}
	}

	extension := ".bin"
	if isCSV || root.field("Records").key != "" {
		extension = ".dat"
	}

	found := im.scriptFor(im.scripts.preferring(scriptName(in.path), extension), wholeFile(in.path))
	if found == nil {
		return nil
	}

	s, err := found.open(in.path)
	if err != nil {
		return err
	}

	table, isTable := s.Text.Facts().Model.(*nexasdat.Table)
	if isTable && isCSV {
		return im.tableFromCSV(in.path, s, table)
	}
	if code, ok := s.Text.Facts().Model.(*nexasbin.Script); ok && root.field("ConstantStrings").key != "" {
		return im.scriptFromJSON(root, s, code)
	}
	if isTable && root.field("Records").key != "" {
		return im.tableFromJSON(root, s, table)
	}
	return place{in.path, 1}.errorf(`this is not NeXAS_Tool's dump of %s: that of a NeXAS script has "ConstantStrings", and that of a table "Records"`, found.Path)
}

func (im *importer) scriptFromJSON(root node, s *game.Script, code *nexasbin.Script) error {
	functions := root.field("Functions")
	if len(functions.items) != len(code.Functions) {
		return functions.errorf("the file has %s, and the game %d; %s", task.Count(len(functions.items), "function"), len(code.Functions), otherVersion)
	}

	var problems faults
	var constants []node
	for i, dump := range append([]node{root}, functions.items...) {
		unit := code.Main
		if i > 0 {
			unit = code.Functions[i-1].Unit
		}

		compareCode(dump.field("Opcodes"), unit.Code, &problems)
		list := dump.field("ConstantStrings")
		if len(list.items) != len(unit.Constants) {
			problems.add(list.place, "ConstantStrings has %s, and the game %d; %s", task.Count(len(list.items), "string"), len(unit.Constants), otherVersion)
		}
		constants = append(constants, list.items...)
	}

	if len(problems) > 0 {
		return problems.err()
	}

	var records []record
	for i, stored := range s.Pool() {
		target, ok := constants[i].value.(string)
		if !ok {
			problems.add(constants[i].place, "a string must be text in quotes")
		}

		records = append(records, record{place: constants[i].place, source: stored.Text, target: target, erases: true, doubtful: true})
		im.give(records[i], slotOf(stored))
	}
	return cmp.Or(problems.err(), im.refuseShift(records, s.File.EnginePath()))
}

// compareCode takes a pair as an array or as an object, whatever its keys.
func compareCode(dump node, code []nexasbin.Instruction, problems *faults) {
	if len(dump.items) != len(code) {
		problems.add(dump.place, "Opcodes has %s, and the game %d; %s", task.Count(len(dump.items), "instruction"), len(code), otherVersion)
		return
	}

	is := func(n node, want int32) bool {
		number, _ := n.value.(json.Number)
		got, err := number.Int64()
		return err == nil && int32(got) == want
	}

	for i, pair := range dump.items {
		if len(pair.items) != 2 || !is(pair.items[0], code[i].Op) || !is(pair.items[1], code[i].Operand) {
			problems.add(pair.place, "instruction %d differs from the game's; %s", i, otherVersion)
			return
		}
	}
}

// A dumpedRow holds a record, without its source, for each cell.
type dumpedRow struct {
	place
	cells []record
}

func (im *importer) tableFromJSON(root node, s *game.Script, table *nexasdat.Table) error {
	var rows []dumpedRow
	for _, item := range root.field("Records").items {
		row := dumpedRow{place: item.place}
		for _, cell := range item.items {
			text := cell.field("StringValue")
			r := record{place: text.place}
			r.target, _ = text.value.(string)
			if text.value == nil {
				number, _ := cell.field("IntegerValue").value.(json.Number)
				r.target = string(number)
			}
			row.cells = append(row.cells, r)
		}
		rows = append(rows, row)
	}
	return im.compareTable(root.place, rows, s, table)
}

// typeName is a pattern for the cells of a table's header.
const typeName = `(?i:String|Int(8|16|32|64))`

var typeCell = regexp.MustCompile(`^\s*` + typeName + `\s*$`)

func namesType(cell sheet.Cell) bool { return typeCell.MatchString(cell.Text) }

func (im *importer) tableFromCSV(path string, s *game.Script, table *nexasdat.Table) error {
	sheets, err := sheet.Read(path, im.options.CSVEncoding)
	if err != nil {
		return err
	}

	lines := sheets[0].Rows
	top := slices.IndexFunc(lines, func(line sheet.Row) bool { return namesType(line.At(0)) })
	if top < 0 {
		return place{path, 1}.errorf("no row names the columns' types, as in Int32,String")
	}

	header := lines[top]
	for c, kind := range table.Columns {
		if cell := header.At(c); namesType(cell) && kind != nexasdat.Key && isTitle(cell, "String") != (kind == nexasdat.String) {
			return place{path, header.Line}.errorf("column %d is headed %s, which is not its type in the game; put the columns back in their order", c+1, cell.Text)
		}
	}

	var rows []dumpedRow
	for _, line := range lines[top+1:] {
		row := dumpedRow{place: place{path, line.Line}}
		for c := range max(len(table.Columns), len(line.Cells)) {
			cell := line.At(c)
			isRemark := header.At(c).Text != "" && !namesType(header.At(c))
			if c < len(table.Columns) || cell.Text != "" && !isRemark {
				row.cells = append(row.cells, record{place: row.place, target: cell.Text, damage: cell.Damage})
			}
		}
		rows = append(rows, row)
	}

	if len(rows) < len(table.Rows) {
		rows = withBlankRows(place{path, 1}, rows, table)
	}
	return im.compareTable(place{path, 1}, rows, s, table)
}

// withBlankRows puts back the rows of empty strings, which a sheet does not keep.
func withBlankRows(top place, rows []dumpedRow, table *nexasdat.Table) []dumpedRow {
	if slices.ContainsFunc(table.Columns, func(kind nexasdat.Type) bool { return kind != nexasdat.String }) {
		return rows
	}

	var all []dumpedRow
	for _, cells := range table.Rows {
		if !slices.ContainsFunc(cells, func(cell nexasdat.Cell) bool { return cell.Text != "" }) {
			all = append(all, dumpedRow{top, make([]record, len(cells))})
		} else if len(rows) > 0 {
			all = append(all, rows[0])
			rows = rows[1:]
		}
	}
	return append(all, rows...)
}

func (im *importer) compareTable(top place, rows []dumpedRow, s *game.Script, table *nexasdat.Table) error {
	var problems faults
	if len(rows) != len(table.Rows) {
		problems.add(top, "the file has %s, and the game %d; %s", task.Count(len(rows), "row"), len(table.Rows), otherVersion)
	}

	for _, row := range rows {
		if len(row.cells) != len(table.Columns) {
			problems.add(row.place, "the row has %s, and the game's have %d", task.Count(len(row.cells), "cell"), len(table.Columns))
		}
	}
	if len(problems) > 0 {
		return problems.err()
	}

	for i, row := range rows {
		for c, r := range row.cells {
			kind, want := table.Columns[c], table.Rows[i][c]
			r.source = fmt.Sprint(want.Number)
			r.erases = true

			switch {
			case kind == nexasdat.Key:
				r.source = s.Charset.Decode(want.Text)
				im.reject(r, "column %d holds keys, which are not translated", c+1)
			case kind != nexasdat.String && !sameNumber(r.target, want.Number, kind):
				im.reject(r, "the number in column %d is %d in the game, and only text is imported", c+1, want.Number)
			}
		}
	}

	var records []record
	for _, stored := range s.Pool() {
		r := rows[stored.Group].cells[stored.Index]
		r.source = stored.Text
		r.erases = true
		r.doubtful = true
		if r.damage == "" {
			r.damage = catalog.TargetDamage(r.source, r.target)
		}
		records = append(records, r)
		im.give(r, slotOf(stored))
	}
	return im.refuseShift(records, s.File.EnginePath())
}

func sameNumber(text string, want int64, kind nexasdat.Type) bool {
	// A spreadsheet may have saved 1 as 1.0.
	got, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return err == nil && (got == float64(want) || kind == nexasdat.Int8 && got == float64(uint8(want)))
}
