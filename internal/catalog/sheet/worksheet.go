package sheet

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/vnkit/vnkit/internal/base/limits"
)

const (
	aDate            = "a date or time"
	aFormattedNumber = "a number that has lost its form"
)

// storedCell is a cell as the file has it.
type storedCell struct {
	kind, style string
	value       []byte
	formula     string // with its "=", if there is one
}

func (w *workbook) readSheet(name, part string) (Sheet, error) {
	sheet := Sheet{Name: name}
	var row Row
	var stored storedCell
	column := 0 // from 1
	start := func(e element) (err error) {
		switch {
		case e.name == "row" && e.parent == "sheetData":
			row, column = Row{Line: row.Line + 1}, 0
			if number := e.attribute("r"); number != "" {
				row.Line, err = strconv.Atoi(number)
			}
		case e.name == "c" && e.parent == "row":
			stored = storedCell{kind: e.attribute("t"), style: e.attribute("s"), value: stored.value[:0]}
			previous := column
			column++
			if place := e.attribute("r"); place != "" {
				column, _, err = excelize.CellNameToCoordinates(place)
			}

			if err == nil && column <= previous {
				return damaged(part, "cells out of order")
			}
		}
		if err != nil {
			return damaged(part, err)
		}
		return nil
	}

	end := func(e element, text []byte) error {
		switch {
		case e.name == "v" || e.isText():
			stored.value = append(stored.value, text...)
		case e.name == "f":
			stored.formula = "=" + string(text)
		case e.name == "c" && e.parent == "row":
			cell, ok := w.cellOf(stored)
			if !ok {
				return damaged(part, "a cell's text is missing")
			} else if cell == (Cell{}) {
				return nil
			}

			w.cells += column - len(row.Cells)
			if w.cells > limits.Items {
				return errTooManyCells
			}
			row.Cells = append(append(row.Cells, make([]Cell, column-1-len(row.Cells))...), cell)
		case e.name == "row" && e.parent == "sheetData":
			sheet.add(row)
		}
		return nil
	}
	err := w.walk(part, visitor{start, end})
	return sheet, err
}

func (w *workbook) cellOf(stored storedCell) (Cell, bool) {
	cell := Cell{Text: decodeText(stored.value)}
	switch kind := cmp.Or(stored.kind, "n"); {
	case cell.Text == "":
	case kind == "s":
		i, err := strconv.Atoi(strings.TrimSpace(cell.Text))
		if err != nil || i < 0 || i >= len(w.strings) {
			return cell, false
		}
		cell.Text = w.strings[i]
	case kind == "e":
		cell.Damage = "a formula's error"
	case kind == "d":
		cell.Damage = aDate
	case kind == "b" && cell.Text == "0":
		cell = Cell{"FALSE", "a truth value"}
	case kind == "b":
		cell = Cell{"TRUE", "a truth value"}
	case kind == "n":
		cell = w.numberOf(cell.Text, stored.style)
	}

	if stored.formula != "" {
		cell = Cell{cmp.Or(cell.Text, stored.formula), cmp.Or(cell.Damage, "a formula")}
	}
	return cell, true
}

func (w *workbook) numberOf(digits, style string) Cell {
	const precision = 15 // the digits that a spreadsheet keeps
	cell := Cell{Text: digits}
	if number, err := strconv.ParseFloat(digits, 64); err == nil {
		cell.Text = strconv.FormatFloat(number, 'G', precision, 64)
	}
	if i, _ := strconv.Atoi(style); i >= 0 && i < len(w.formats) {
		cell.Damage = w.formats[i]
	}

	if cell.Damage == "" && strings.Contains(cell.Text, "E") {
		cell.Damage = aFormattedNumber
	}
	return cell
}

func (w *workbook) readStyles(part string) error {
	custom := map[string]string{}
	return w.walk(part, visitor{start: func(e element) error {
		switch id := e.attribute("numFmtId"); {
		case e.name == "numFmt" && e.parent == "numFmts":
			custom[id] = damageOfFormat(e.attribute("formatCode"))
		case e.name == "xf" && e.parent == "cellXfs":
			damage, ok := custom[id]
			if !ok {
				number, _ := strconv.Atoi(id)
				damage = damageOfBuiltInFormat(number)
			}
			w.formats = append(w.formats, damage)
		}
		return nil
	}})
}

var formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|\\.`)

func damageOfFormat(code string) string {
	code = strings.ToLower(code)
	switch {
	case code == "general" || code == "@" || code == "0":
		return ""
	case strings.ContainsAny(formatLiterals.ReplaceAllString(code, ""), "ymdhs"):
		return aDate
	}
	return aFormattedNumber
}

// damageOfBuiltInFormat follows ECMA-376 part 1, 18.8.30.
func damageOfBuiltInFormat(id int) string {
	switch {
	case id == 0, id == 1, id == 49:
		return ""
	case 14 <= id && id <= 22, 27 <= id && id <= 36, 45 <= id && id <= 47, 50 <= id && id <= 58:
		return aDate
	}
	return aFormattedNumber
}
