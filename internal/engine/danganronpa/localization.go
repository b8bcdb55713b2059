package danganronpa

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/engine"
)

var localizationFormat = &engine.Format{
	Name:       "drlocalization",
	Extensions: []string{".bin"},
	Names:      "dr_localization.bin",
	Loose:      true,
	Charset:    charset.UTF8,
	Data:       true,
	Parse:      func(data []byte) (engine.Text, error) { return parseLocalization(data) },
}

// A localization is the file dr_localization.bin.
type localization []section

type section struct {
	id, unknown int32
	name        string // with any NUL that its length counts
	texts       []string
}

// parseLocalization takes only a file that it would write the same, since the
// layout is known from a description alone.
func parseLocalization(data []byte) (localization, error) {
	const smallestSection = 20
	r := binio.FromBytes(data)
	l := localization(binio.List(r, "sections", smallestSection, func() section { return readSection(r) }))

	written, _ := l.MarshalBinary()
	if r.Err() != nil || l.count() == 0 || !bytes.Equal(written, data) {
		return nil, fault.Unrecognized("not a dr_localization.bin of the known layout")
	}
	return l, nil
}

func readSection(r *binio.Reader) (s section) {
	s.id = r.Int32()
	s.name = string(r.Bytes(r.Count("bytes of a name", 1)))
	s.unknown = r.Int32()

	// The offsets follow from the strings, and are checked by writing them again.
	const offsetAndNUL = 5
	count := r.Count("strings", offsetAndNUL)
	r.Skip(4 * int64(count+1))
	for i := 0; i < count && r.Err() == nil; i++ {
		s.texts = append(s.texts, r.CString())
		if !utf8.ValidString(s.texts[i]) {
			r.Fail(format.ErrUnrecognized)
		}
	}
	return s
}

func (l localization) MarshalBinary() ([]byte, error) {
	out := binio.AppendInt32(nil, int32(len(l)))
	for _, s := range l {
		out = append(binio.AppendInt32(out, s.id, int32(len(s.name))), s.name...)
		out = binio.AppendInt32(out, s.unknown, int32(len(s.texts)), 0)

		var texts []byte
		for _, text := range s.texts {
			texts = binio.AppendCString(texts, text, false)
			out = binio.AppendInt32(out, int32(len(texts)))
		}
		out = append(out, texts...)
	}
	return out, nil
}

func (l localization) count() (n int) {
	for _, s := range l {
		n += len(s.texts)
	}
	return n
}

func (localization) Info() format.Info {
	return format.Info{Format: "drlocalization", Variant: "standard"}
}

func (l localization) Facts() engine.Facts {
	return engine.Facts{Model: l, Counts: map[string]int{"sections": len(l), "strings": l.count()}}
}

func (l localization) Uses(*engine.Reading) (uses []engine.Use) {
	for group, s := range l {
		note := fmt.Sprintf("section %.60q", strings.TrimRight(s.name, "\x00"))
		for index, text := range s.texts {
			uses = append(uses, engine.Use{
				Position: fmt.Sprintf("s%d.%d", group, index),
				Kind:     engine.KindText,
				Raw:      text,
				Note:     note,
				Stored:   engine.Place{Group: group, Index: index},
			})
		}
	}
	return uses
}

func (l localization) Rewrite(_ *engine.Reading, _ []engine.Use, edits []engine.Edit) (format.Script, error) {
	out := slices.Clone(l)
	for i := range out {
		out[i].texts = slices.Clone(out[i].texts)
	}

	for _, edit := range edits {
		out[edit.Stored.Group].texts[edit.Stored.Index] = edit.Boxes[0]
	}
	return out, nil
}
