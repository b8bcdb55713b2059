package explore

import (
	"cmp"
	"encoding/hex"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"

	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/format/pak"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/tool/listing"
	"github.com/vnkit/vnkit/internal/tool/standin"
	"github.com/vnkit/vnkit/internal/vfs"
)

// What one page of a preview holds at most.
const (
	pageBytes   = 4096
	pageLines   = 2000
	pageCells   = 4000
	longestText = 2000 // characters of a line or a cell
)

// A Preview is one page of a file, in the form that suits it.
type Preview struct {
	Kind   Kind   `json:"kind"`
	Detail string `json:"detail"`
	Size   int64  `json:"size"`
	// Problem says why the file is not shown as its name suggests.
	Problem string `json:"problem"`
	Page    int    `json:"page"`
	Pages   int    `json:"pages"`
	// First is the number of the page's first line, row or byte.
	First int      `json:"first"`
	Lines []string `json:"lines,omitempty"`
	// Spans has the coloured parts of each line of a script.
	Spans [][]vnasm.Span `json:"spans,omitempty"`
	// Disassembled says that the lines were made from a script, which has a Plain view too.
	Disassembled bool       `json:"disassembled,omitempty"`
	Columns      []string   `json:"columns,omitempty"`
	Rows         [][]string `json:"rows,omitempty"`
	Hex          string     `json:"hex,omitempty"`
}

// A View is a way to show a file.
type View int

// The views. Plain differs from Usual only for a script, which is otherwise structured source.
const (
	Usual View = iota
	Plain
	Bytes
)

func (v View) listing(s *game.Script) ([]byte, error) {
	if v == Plain {
		return listing.Disassemble(s)
	}
	return listing.Structure(s)
}

// turn picks the page nearest to the one asked for, and returns its bounds.
func (p *Preview) turn(total, perPage int) (from, to int) {
	p.Pages = max((total+perPage-1)/perPage, 1)
	p.Page = min(max(p.Page, 0), p.Pages-1)
	p.First = p.Page * perPage
	return p.First, min(p.First+perPage, total)
}

// Preview shows f, which is the entry's file or its replacement.
func (tr *Tree) Preview(t task.Task, e *Entry, f *vfs.File, page int, view View) (Preview, error) {
	p := Preview{Kind: Binary, Size: f.Size, Page: page}
	if view != Bytes {
		if err := tr.interpret(t, &p, e, f, view); err != nil {
			p.Kind, p.Problem = Binary, fault.Plain(err)
		}
	}

	if p.Kind != Binary {
		return p, nil
	}

	content, err := Content(f)
	if err != nil {
		tr.noteDamage(f, err)
		return p, err
	}
	defer content.Close()

	from, to := p.turn(int(f.Size), pageBytes)
	data := make([]byte, to-from)
	_, err = content.Seek(int64(from), io.SeekStart)
	if err == nil {
		_, err = io.ReadFull(content, data)
	}
	p.Hex = hex.EncodeToString(data)
	return p, f.Blame(err)
}

// interpret fills in the preview of a file that can be shown as more than bytes.
func (tr *Tree) interpret(t task.Task, p *Preview, e *Entry, f *vfs.File, view View) error {
	switch kind := kindOf(f); {
	case kind == Image:
		p.Kind = Image
		_, err := decodeImage(f)
		return err
	case f == e.file && e.isTextPAK():
		return p.showStrings(e.children)
	case kind == Sound:
		p.Kind = Sound
		return nil
	case f.Size > limits.Script || f.Size == 0:
		return nil
	}

	data, err := f.Bytes()
	if err != nil {
		return err
	}
	if f.Extension() == listing.Extension {
		tr.showText(p, data, Script)
		return nil
	}
	if member, err := pak.ParseString(data); err == nil && e.inPAK() {
		p.showLines(Text, charset.UTF16.Decode(member.Text), "string of a text PAK")
		return nil
	}

	s, err := tr.script(t, e)
	if s != nil && f != e.file {
		s, err = s.With(data)
	}
	if s == nil {
		tr.showText(p, data, Text)
		if p.Kind == Text {
			return nil
		}
		return err
	}

	if table, ok := s.Text.Facts().Model.(*nexasdat.Table); ok {
		p.showTable(table, s.Charset)
		return nil
	}

	if !listing.Has(s) {
		var sources []string
		for _, line := range s.Lines() {
			sources = append(sources, line.Source)
		}
		p.showLines(Text, strings.Join(sources, "\n"), s.Profile.Name)
		return nil
	}

	text, err := view.listing(s)
	p.Disassembled = true
	p.showLines(Script, string(text), s.Profile.Name)
	return err
}

// sampled is how many other scripts help to tell a script's game, where it is not known.
const sampled = 24

// script returns the entry's script, or nil.
func (tr *Tree) script(t task.Task, e *Entry) (*game.Script, error) {
	if !e.isScript() {
		return nil, nil
	}

	options := tr.options
	if options.Game == nil {
		options.Game = tr.gameOf(t, e)
	}

	alone, err := game.OpenListing(t.Quiet(), e.file, vfs.Listing{Files: []*vfs.File{e.file}}, options, false)
	if err != nil {
		return nil, err
	}
	return alone.Scripts[0], nil
}

func (e *Entry) isScript() bool { return e.Kind == Script || e.Kind == Table }

// gameOf recognises a script's game, or returns nil. One script is too little to
// tell that by, so a few from all over the tree are read with it.
func (tr *Tree) gameOf(t task.Task, e *Entry) *engine.Profile {
	others := slices.DeleteFunc(slices.Clone(tr.Entries), func(other *Entry) bool { return other == e || !other.isScript() })
	files := []*vfs.File{e.file}
	for i := 0; i < len(others); i += len(others)/sampled + 1 {
		files = append(files, others[i].file)
	}

	set, err := game.OpenListing(t.Quiet(), tr.top, vfs.Listing{Files: files}, tr.options, true)
	if err != nil || set.Scripts[0].File != e.file {
		return nil
	}
	return set.Scripts[0].Profile
}

// Listing returns the whole listing of f, which is the entry's file or its replacement.
func (tr *Tree) Listing(t task.Task, e *Entry, f *vfs.File, view View) ([]byte, error) {
	if standin.IsListing(f) {
		return f.Bytes()
	}

	s, err := tr.script(t, e)
	if s == nil {
		return nil, cmp.Or(err, task.Usagef("%s is no script", e.Name))
	}

	if f != e.file {
		data, err := f.Bytes()
		if err == nil {
			s, err = s.With(data)
		}
		if err != nil {
			return nil, err
		}
	}
	return view.listing(s)
}

// showText shows Unicode text, or else text in the game's encoding, and leaves all else.
func (tr *Tree) showText(p *Preview, data []byte, kind Kind) {
	text, err := textfile.Decode("", data, encoding.Nop)
	detail := ""
	if err != nil {
		own := tr.options.Encoding
		if own == nil && tr.options.Game != nil {
			own = tr.options.Game.Encoding.Charset
		}
		if own == nil || own.IsUnicode() {
			own = charset.ShiftJIS
		}
		text = own.Decode(string(data))
		detail = "read as " + own.String()
	}

	unprintable := func(r rune) bool { return !unicode.IsGraphic(r) && !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) }
	if !strings.ContainsFunc(text, unprintable) {
		p.showLines(kind, text, detail)
	}
}

func (p *Preview) showLines(kind Kind, text, detail string) {
	p.Kind, p.Detail = kind, detail
	text = strings.TrimSuffix(text, "\n")
	from, to := p.turn(strings.Count(text, "\n")+1, pageLines)

	i := 0
	for line := range strings.SplitSeq(text, "\n") {
		i++
		if i > to {
			break
		}
		if i > from {
			p.Lines = append(p.Lines, clip(strings.TrimSuffix(line, "\r")))
		}
	}

	if kind == Script {
		for _, line := range p.Lines {
			p.Spans = append(p.Spans, vnasm.Spans(line))
		}
	}
}

func (p *Preview) showTable(table *nexasdat.Table, encoding *charset.Charset) {
	width := len(table.Columns)
	p.Kind, p.Detail = Table, task.Count(len(table.Rows), "row")+", "+task.Count(width, "column")
	if width > pageCells {
		width = pageCells
		p.Problem = "Only the first " + task.Count(pageCells, "column") + " are shown; the listing has all."
	}

	from, to := p.turn(len(table.Rows), pageCells/max(width, 1))
	for _, row := range table.Rows[from:to] {
		cells := make([]string, width)
		for i := range cells {
			if column := table.Columns[i]; column == nexasdat.String || column == nexasdat.Key {
				cells[i] = clip(encoding.Decode(row[i].Text))
			} else {
				cells[i] = strconv.FormatInt(row[i].Number, 10)
			}
		}
		p.Rows = append(p.Rows, cells)
	}
}

func (e *Entry) isTextPAK() bool {
	return len(e.children) > 0 && !slices.ContainsFunc(e.children, func(member *Entry) bool { return !member.inPAK() || member.Kind != Text })
}

func (p *Preview) showStrings(members []*Entry) error {
	p.Kind, p.Detail = Table, task.Count(len(members), "string")
	p.Columns = []string{"Text"}

	from, to := p.turn(len(members), pageLines)
	for _, member := range members[from:to] {
		data, err := member.file.Bytes()
		if err != nil {
			return err
		}

		s, err := pak.ParseString(data)
		if err != nil {
			return member.file.Blame(err)
		}
		p.Rows = append(p.Rows, []string{clip(charset.UTF16.Decode(s.Text))})
	}
	return nil
}

func clip(text string) string {
	n := 0
	for i := range text {
		n++
		if n > longestText {
			return text[:i] + "… (cut short)"
		}
	}
	return text
}
