package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"

	"github.com/vnkit/vnkit/internal/base/limits"
)

// A workbook is read here and not by excelize, whose row reader tells neither
// a cell's type nor its formula, and takes broken XML for the end of a sheet.
type workbook struct {
	parts    map[string]*zip.File // by lower-case name
	strings  []string
	formats  []string // for each style, the damage that it means for a number
	cells    int
	unzipped uint64
}

func readWorkbook(data []byte) ([]Sheet, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errors.New("this is not an XLSX workbook, or it is cut short; save it again as .xlsx, or if it is CSV, name it .csv")
	}

	w := &workbook{parts: map[string]*zip.File{}}
	for _, part := range archive.File {
		w.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}

	if w.parts["xl/workbook.xml"] == nil {
		return nil, errors.New("this is not an XLSX workbook; open it in a spreadsheet program and save it as .xlsx")
	}

	worksheets := map[string]string{}
	var stringsPart, stylesPart string
	err = w.walk("xl/_rels/workbook.xml.rels", visitor{start: func(e element) error {
		target, absolute := strings.CutPrefix(e.attribute("Target"), "/")
		if !absolute {
			target = path.Join("xl", target)
		}

		switch path.Base(e.attribute("Type")) {
		case "worksheet":
			worksheets[e.attribute("Id")] = target
		case "sharedStrings":
			stringsPart = target
		case "styles":
			stylesPart = target
		}
		return nil
	}})

	if err == nil && stringsPart != "" {
		err = w.readStrings(stringsPart)
	}
	if err == nil && stylesPart != "" {
		err = w.readStyles(stylesPart)
	}

	if err != nil {
		return nil, err
	}

	var sheets []Sheet
	err = w.walk("xl/workbook.xml", visitor{start: func(e element) error {
		part, ok := worksheets[e.attribute("id")]
		if e.name != "sheet" || !ok {
			return nil
		}
		sheet, err := w.readSheet(e.attribute("name"), part)
		sheets = append(sheets, sheet)
		return err
	}})
	return sheets, err
}

type element struct {
	name, parent string
	attributes   []xml.Attr
}

func (e element) attribute(name string) string {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// A visitor is told of each element. At the end, text is what followed the last tag.
type visitor struct {
	start func(e element) error
	end   func(e element, text []byte) error
}

func damaged(part string, cause any) error {
	return fmt.Errorf("the workbook is damaged (%s: %v); open it in a spreadsheet program and save it again", part, cause)
}

func (w *workbook) walk(name string, visit visitor) error {
	part := w.parts[strings.ToLower(name)]
	if part == nil {
		return damaged(name, "missing")
	}

	// Package zip holds a part to the size that it declares.
	w.unzipped += min(part.UncompressedSize64, limits.Decoded+1)
	if w.unzipped > limits.Decoded {
		return fmt.Errorf("unzipped, it is past the limit of %d MiB; split it", limits.Decoded>>20)
	}

	content, err := part.Open()
	if err != nil {
		return damaged(name, err)
	}
	defer content.Close()

	decoder, open := xml.NewDecoder(content), []element{{}}
	var text []byte
	for {
		token, err := decoder.Token()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return damaged(name, err)
		}

		switch token := token.(type) {
		case xml.StartElement:
			e := element{token.Name.Local, open[len(open)-1].name, token.Attr}
			open, text = append(open, e), text[:0]
			if len(open) > limits.XMLNesting {
				err = damaged(name, fmt.Sprintf("nested deeper than the limit of %d", limits.XMLNesting))
			} else if visit.start != nil {
				err = visit.start(e)
			}
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			if visit.end != nil {
				err = visit.end(open[len(open)-1], text)
			}
			open = open[:len(open)-1]
		}
		if err != nil {
			return err
		}
	}
}

// isText leaves out the readings that Japanese Excel stores beside typed kanji.
func (e element) isText() bool { return e.name == "t" && e.parent != "rPh" }

var workbookEscape = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func decodeText(text []byte) string { return unescape(string(text), "_x", workbookEscape) }

func (w *workbook) readStrings(part string) error {
	var runs []byte
	return w.walk(part, visitor{end: func(e element, text []byte) error {
		if e.isText() {
			runs = append(runs, text...)
		} else if e.name == "si" {
			w.strings, runs = append(w.strings, decodeText(runs)), runs[:0]
		}
		if len(w.strings) > limits.Items {
			return errTooManyCells
		}
		return nil
	}})
}
