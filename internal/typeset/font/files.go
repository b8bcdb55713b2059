package font

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Find returns the font.pak that the game would take from a folder or a WAD:
// of several languages', the English one. Any other file stands for itself.
func Find(top *vfs.File) (*vfs.File, error) {
	if c, err := top.Enter(); c == nil && !errors.Is(err, format.ErrUnrecognized) {
		return nil, err
	} else if c == nil || c.IsPAK() {
		return top, nil
	}

	listing := vfs.Walk(top)
	if listing.Damage != nil {
		return nil, listing.Damage
	}

	found := listing.Files
	for _, c := range listing.Archives {
		found = append(found, c.Self)
	}

	found = all.Winners(slices.DeleteFunc(found, func(f *vfs.File) bool { return !strings.EqualFold(f.Base(), "font.pak") }))
	if english := slices.DeleteFunc(slices.Clone(found), func(f *vfs.File) bool {
		return !strings.Contains(strings.ToLower("/"+f.EnginePath()), "/us/")
	}); len(english) > 0 {
		found = english
	}

	switch len(found) {
	case 0:
		return nil, fmt.Errorf("%s holds no font.pak; only Danganronpa's fonts can be read", top.Where())
	case 1:
		return found[0], nil
	}

	var places []string
	for _, f := range found {
		places = append(places, f.Where())
	}
	return nil, fmt.Errorf("%s holds several fonts; name one of %s", top.Where(), strings.Join(places, ", "))
}

// Read returns the fonts of a font.pak, or the one of a bare glyph table.
func Read(f *vfs.File) ([]*Font, error) {
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}

	single, err := ParseTable(data)
	if !errors.Is(err, format.ErrUnrecognized) {
		return []*Font{single}, f.Blame(err)
	}
	if c, _ := f.Enter(); c == nil {
		return nil, f.Blame(fault.Unrecognized("neither a glyph table nor a whole font.pak"))
	}
	fonts, err := ParsePAK(data)
	return fonts, f.Blame(err)
}

// AddTo is Add for a file. It returns the change to its tree.
func AddTo(f *vfs.File, o *Outline, chars []rune) (*vfs.Changes, []Addition, error) {
	if fonts, err := Read(f); err != nil {
		return nil, nil, err
	} else if len(fonts) == 1 {
		return nil, nil, f.Blame(errors.New("a glyph table alone has no atlas to draw in; name the font.pak"))
	}

	data, err := f.Bytes()
	if err != nil {
		return nil, nil, err
	}

	out, added, err := Add(data, o, chars)
	if err != nil {
		return nil, nil, f.Blame(err)
	}

	fonts, err := ParsePAK(out)
	if err != nil {
		return nil, nil, f.Blame(err)
	}

	changes, additions := &vfs.Changes{}, []Addition{}
	for i, font := range fonts {
		if added[i] != nil {
			changes.ReplaceBytes(f, out)
		}
		additions = append(additions, Addition{font.Name, string(added[i]), string(font.Lacks(chars))})
	}
	return changes, additions, nil
}

// An Addition says what one font gained.
type Addition struct {
	Font    string `json:"font"`
	Added   string `json:"added"`
	LeftOut string `json:"left_out"` // the outline lacks them
}

// ReadOutline reads a TTF, OTF or TTC file.
func ReadOutline(path string) (*Outline, error) {
	data, err := textfile.ReadBytes(path)
	if err != nil {
		return nil, err
	}

	o, err := ParseOutline(data)
	if err != nil {
		return nil, fault.In(path, err)
	}
	return o, nil
}

// ReadText returns a text file, or what a player would read of a catalog's targets.
func ReadText(path string, csvEncoding *charset.Charset) (string, error) {
	if catalog.CheckName(path) != nil {
		return textfile.Read(path)
	}

	rows, err := catalog.ReadWith(path, catalog.Options{CSVEncoding: csvEncoding})
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(all.Profile("dr1").Engine.Markup.Plain(row.Target) + "\n")
	}
	return text.String(), err
}
