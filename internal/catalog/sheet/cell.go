package sheet

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	aDate            = "a date or time"
	aFormattedNumber = "a number that has lost its form"
)

// A cellType is what a workbook says of a cell besides its value.
type cellType struct {
	kind    string // the attribute t, which is "n" for a number
	style   int
	formula string // with its "=", if there is one
}

// cell returns what a value of this type means to a reader who expects text.
func (t cellType) cell(value string, damageOfStyle map[int]string) Cell {
	cell := Cell{Text: value}
	switch {
	case value == "":
	case t.kind == "e":
		cell.Damage = "a formula's error"
	case t.kind == "d":
		cell.Damage = aDate
	case t.kind == "b" && value == "0":
		cell = Cell{"FALSE", "a truth value"}
	case t.kind == "b":
		cell = Cell{"TRUE", "a truth value"}
	case t.kind == "n":
		cell = numberCell(value, damageOfStyle[t.style])
	}

	if t.formula != "" {
		return Cell{cmp.Or(cell.Text, t.formula), cmp.Or(cell.Damage, "a formula")}
	}
	return cell
}

func numberCell(digits, damage string) Cell {
	const precision = 15 // A spreadsheet keeps this many digits.
	if number, err := strconv.ParseFloat(digits, 64); err == nil {
		digits = strconv.FormatFloat(number, 'G', precision, 64)
	}

	if damage == "" && strings.Contains(digits, "E") {
		damage = aFormattedNumber
	}
	return Cell{digits, damage}
}

// damageOfStyles returns, for each style, the damage that it means for a number.
func damageOfStyles(file *excelize.File) map[int]string {
	if file.Styles.CellXfs == nil {
		return nil
	}

	custom := map[int]string{}
	if file.Styles.NumFmts != nil {
		for _, format := range file.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = damageOfFormat(format.FormatCode)
		}
	}

	damages := map[int]string{}
	for i, style := range file.Styles.CellXfs.Xf {
		id := *cmp.Or(style.NumFmtID, new(int))
		damage, ok := custom[id]
		if !ok {
			damage = damageOfBuiltInFormat(id)
		}
		damages[i] = damage
	}
	return damages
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
