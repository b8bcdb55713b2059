package fontpak

import (
	"errors"
	"path"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/drfont"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/typeset/font"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Read returns the fonts of a font.pak, or the one of a bare glyph table.
func Read(f *vfs.File) ([]*font.Font, error) {
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}

	table, err := parseTable("font", data)
	if err == nil {
		return []*font.Font{table.font()}, nil
	}
	if !errors.Is(err, format.ErrUnrecognized) {
		return nil, f.Blame(err)
	}

	if archive, _ := f.Enter(); archive == nil {
		return nil, f.Blame(fault.Unrecognized("neither a glyph table nor a whole font.pak"))
	}
	fonts, err := Parse(data)
	return fonts, f.Blame(err)
}

// ReadUnpacked reads the dialogue font's glyph table, which is member 1, from a
// folder of a font.pak's members. It returns nil if that is not among them.
func ReadUnpacked(folder *vfs.Container) (*font.Font, error) {
	for _, member := range folder.Files {
		if isTable, _ := path.Match("0001*", member.Path); !isTable {
			continue
		}

		fonts, err := Read(member)
		if err != nil {
			return nil, err
		}
		return fonts[0], nil
	}
	return nil, nil
}

// DescribeTable parses a glyph table, and counts its records.
func DescribeTable(data []byte) (parsed format.Script, glyphs int, err error) {
	table, err := drfont.Parse(data)
	if err != nil {
		return nil, 0, err
	}
	return table, len(table.Glyphs), nil
}
