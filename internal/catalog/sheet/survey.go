package sheet

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/vnkit/vnkit/internal/base/limits"
)

// A position is the row and column of a cell, each counted from 1.
type position struct{ row, column int }

// A survey does what excelize's row reader leaves undone. That reader has no
// limits, takes broken XML for the end of a sheet and a missing string for an
// empty one, and tells no cell's type. The calls that do tell it load the whole
// sheet, and search all its merged cells each time.
type survey struct {
	worksheets  map[string]string                // the part that each relationship names
	types       map[string]map[position]cellType // by part; plain text has no entry
	stringsPart string
	stylesPart  string

	cells, strings, stringsNeeded int

	// These describe the cell that is being passed.
	at      position
	width   int // how far its row has been counted
	current cellType
}

func surveyWorkbook(data []byte) (*survey, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errNoWorkbook
	}

	s := &survey{worksheets: map[string]string{}, types: map[string]map[position]cellType{}}
	var unzipped uint64
	for _, part := range archive.File {
		// Package zip holds a part to the size that it declares.
		unzipped += min(part.UncompressedSize64, limits.Decoded+1)
		if unzipped > limits.Decoded {
			return nil, fmt.Errorf("unzipped, it is past the limit of %d MiB; split it", limits.Decoded>>20)
		}

		if err := s.visitPart(part); err == errTooManyCells {
			return nil, err
		} else if err != nil {
			return nil, damaged(fmt.Errorf("%s: %w", part.Name, err))
		}
	}

	if s.stringsNeeded > s.strings {
		return nil, damaged(errTextMissing)
	}
	return s, nil
}

var errTextMissing = errors.New("a cell's text is missing")

// visitPart holds every part to the limit of nesting, since excelize reads more of them than the survey needs.
func (s *survey) visitPart(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()

	name := strings.ReplaceAll(part.Name, `\`, "/")
	decoder := xml.NewDecoder(content)
	var open []string
	for {
		token, err := decoder.Token()
		if err == io.EOF || err != nil && s.types[name] == nil {
			return nil
		} else if err != nil {
			return err
		}

		switch token := token.(type) {
		case xml.StartElement:
			open = append(open, token.Name.Local)
			if matters(open) {
				err = s.visitElement(name, token)
			}
		case xml.CharData:
			if matters(open) {
				err = s.visitText(name, open[len(open)-1], token)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		}

		switch {
		case err != nil:
			return err
		case len(open) > limits.XMLNesting:
			return fmt.Errorf("nested deeper than the limit of %d", limits.XMLNesting)
		case max(s.cells, s.strings) > limits.Items:
			return errTooManyCells
		}
	}
}

// matters is true in a worksheet, the shared strings and a list of parts. It is
// false around a worksheet's cells, where controls have rows and validations have formulas.
func matters(open []string) bool {
	switch {
	case len(open) == 0:
		return false
	case open[0] == "worksheet":
		return len(open) == 1 || open[1] == "sheetData"
	}
	return open[0] == "sst" || open[0] == "Relationships"
}

func (s *survey) visitElement(part string, element xml.StartElement) (err error) {
	attribute := func(name string) string {
		for _, a := range element.Attr {
			if a.Name.Local == name {
				return a.Value
			}
		}
		return ""
	}

	previous := s.at
	switch element.Name.Local {
	case "Relationship":
		target, absolute := strings.CutPrefix(attribute("Target"), "/")
		if !absolute {
			target = path.Join(part, "../..", target)
		}

		switch path.Base(attribute("Type")) {
		case "worksheet":
			s.worksheets[attribute("Id")] = target
		case "styles":
			s.stylesPart = target
		}
	case "sst":
		s.types[part] = map[position]cellType{}
		s.stringsPart = part
	case "si":
		s.strings++
	case "worksheet":
		s.types[part] = map[position]cellType{}
		s.at = position{}
	case "row":
		s.at.column, s.width = 0, 0
		s.at.row, err = strconv.Atoi(cmp.Or(attribute("r"), strconv.Itoa(previous.row+1)))
		if err == nil && s.at.row <= previous.row {
			return errors.New("rows out of order")
		}
	case "c":
		s.current = cellType{kind: cmp.Or(attribute("t"), "n")}
		s.current.style, _ = strconv.Atoi(attribute("s"))
		s.at.column++
		if name := attribute("r"); name != "" {
			s.at.column, _, err = excelize.CellNameToCoordinates(name)
		}
		if err == nil && s.at.column <= previous.column {
			return errors.New("cells out of order")
		}
	case "f":
		// A formula that is shared with another cell has no text of its own.
		s.current.formula = "="
		s.noteCell(part)
	}
	return err
}

func (s *survey) visitText(part, element string, text []byte) error {
	switch {
	case element == "f":
		s.current.formula += string(text)
	case element == "v" && s.current.kind == "s":
		index, err := strconv.ParseUint(string(bytes.TrimSpace(text)), 10, 30)
		if err != nil {
			return errTextMissing
		}
		s.stringsNeeded = max(s.stringsNeeded, int(index)+1)
	case element != "v" && element != "t", part == s.stringsPart:
		return nil
	}

	s.noteCell(part)
	return nil
}

// noteCell records a cell that is not empty. The empty ones to its left count too, since they take room.
func (s *survey) noteCell(part string) {
	s.cells += s.at.column - s.width
	s.width = s.at.column

	isText := s.current.kind == "s" || s.current.kind == "inlineStr"
	if types := s.types[part]; types != nil && (!isText || s.current.formula != "") {
		types[s.at] = s.current
	}
}
