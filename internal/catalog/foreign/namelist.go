package foreign

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/textfile"
)

// nameListFormat is VNTextPatch's names.xml, which lies beside its workbook or its JSON.
const nameListFormat = "vntextpatch-names"

// IsNameList reports whether a file is VNTextPatch's list of speakers' names.
func IsNameList(path string) bool {
	return names.Extension(path) == ".xml" && sniffFile(path) == nameListFormat
}

func (im *importer) readNameList(in input) error {
	text, err := textfile.Read(in.path)
	if err != nil {
		return err
	}

	records, err := parseNameList(in.path, text)
	for _, r := range records {
		im.giveName(r)
	}
	return err
}

// parseNameList reads <names><n><o>source</o><tl>target</tl></n></names>.
func parseNameList(path, text string) ([]record, error) {
	// The text is decoded by now, whatever encoding it declares.
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }

	var records []record
	var problems faults
	inList := false
	for {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		at := place{path, line}
		switch {
		case errors.Is(err, io.EOF) && inList:
			return records, problems.err()
		case errors.Is(err, io.EOF):
			return nil, at.errorf("the file has no <names>")
		case err != nil:
			return nil, notXML(at, err)
		}

		element, starts := token.(xml.StartElement)
		if !starts {
			continue
		}
		if element.Name.Local == "names" {
			inList = true
			continue
		}

		var name struct {
			Sources []string `xml:"o"`
			Targets []string `xml:"tl"`
		}
		if err := decoder.DecodeElement(&name, &element); err != nil {
			return nil, notXML(at, err)
		}

		if element.Name.Local != "n" || len(name.Sources) != 1 || len(name.Targets) > 1 {
			problems.add(at, "a name must have the form <n><o>source</o><tl>translation</tl></n>")
		} else if len(name.Targets) == 1 {
			records = append(records, record{place: at, source: name.Sources[0], target: strings.TrimSpace(name.Targets[0])})
		}
	}
}

func notXML(at place, err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		at.line, err = syntax.Line, errors.New(syntax.Msg)
	}
	return at.errorf("this is not valid XML: %w", err)
}
