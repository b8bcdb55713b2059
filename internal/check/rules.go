package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/typeset"
)

// Rules are a project's settings. Their methods are safe for concurrent use.
type Rules struct {
	Engine *engine.Engine
	// Box and Wrap apply to dialogue only.
	Box  typeset.Box
	Wrap bool
	// Charset is that of targets, or nil for SourceCharset, which is nil for
	// Shift-JIS. An engine's only encoding overrules both.
	Charset, SourceCharset *charset.Charset
	// StandIns replaces characters of the text, before wrapping.
	StandIns map[rune]string
	// Grow lets a string outgrow its slot.
	Grow     bool
	Glossary *Glossary
	// Font is nil where the game's is not known.
	Font *Font
}

func (r *Rules) charsets() (source, target *charset.Charset) {
	if only := r.Engine.Charset; only != nil {
		return only, only
	}
	source = cmp.Or(r.SourceCharset, charset.ShiftJIS)
	return source, cmp.Or(r.Charset, source)
}

// Ship returns the text that goes into the game for a row, whatever its state.
func (r *Rules) Ship(row catalog.Row) string {
	text := r.Engine.Markup.Conform(row.Source, row.Target)
	if text == "" || text == row.Source {
		return text
	}

	if len(r.StandIns) > 0 && strings.ContainsFunc(text, r.hasStandIn) {
		var out strings.Builder
		for _, token := range pieces(r.Engine.Markup, text) {
			out.WriteString(token.MapWords(r.standIn))
		}
		text = out.String()
	}

	if r.Wrap && isDialogue(row) {
		text = r.Box.Wrap(r.Engine.Markup, text)
	}
	return text
}

func isDialogue(row catalog.Row) bool { return row.Kind == string(engine.KindDialogue) }

func (r *Rules) hasStandIn(c rune) bool {
	_, ok := r.StandIns[c]
	return ok
}

func (r *Rules) standIn(text string) string {
	var out strings.Builder
	for _, c := range text {
		if standIn, ok := r.StandIns[c]; ok {
			out.WriteString(standIn)
		} else {
			out.WriteRune(c)
		}
	}
	return out.String()
}

// A review gathers the findings on one row.
type review struct {
	*Rules
	row      catalog.Row
	text     string // as shipped
	findings []Finding
}

// report adds a finding. A fuzzy row does not ship, so it gets only warnings.
func (v *review) report(severity Severity, rule, message string, args ...any) {
	if v.row.State == catalog.Fuzzy {
		severity = Warning
	}
	v.findings = append(v.findings, Finding{
		File: v.row.File, Line: v.row.Line, ID: v.row.ID,
		Severity: severity, Rule: rule, Message: fmt.Sprintf(message, args...),
	})
}

// suggest gives the latest finding a remedy.
func (v *review) suggest(r remedy.Remedy) { v.findings[len(v.findings)-1].Remedy = r }

// fault reports an error or, if the source shares it, a warning.
func (v *review) fault(shared bool, rule, message string, args ...any) {
	if shared {
		v.report(Warning, rule, message+" (the source has this fault too)", args...)
	} else {
		v.report(Error, rule, message, args...)
	}
}

// Row returns what is wrong with the text that Ship gives.
func (r *Rules) Row(row catalog.Row) []Finding {
	if row.Target == "" {
		return nil
	}

	v := review{Rules: r, row: row, text: r.Ship(row)}
	if v.text == "" {
		v.report(Warning, "empty", "nothing is left of the translation, so the source stays; write a space to blank the line")
		return v.findings
	}

	v.printf()
	v.markup()
	v.bytes()

	// The game's own lines fit as they are: some engines break them themselves.
	if v.text != row.Source {
		v.box()
		if r.Font != nil {
			v.glyphs()
		}
	}

	v.glossary()
	return v.findings
}

// bytes finds what would keep the text out of its script. No build gets past
// these, so they are errors even where the source shares them.
func (v *review) bytes() {
	source, target := v.charsets()
	copied := v.text == v.row.Source
	if copied && source.String() == target.String() {
		return // It keeps its bytes.
	}
	if strings.Contains(v.text, "\x00") {
		v.report(Error, "encoding", "the translation holds a NUL character, which would end it; remove that")
	}

	if missing := target.Missing(v.text); missing != nil {
		cause := &charset.MissingError{Charset: target.String(), Runes: missing}
		if copied {
			v.report(Error, "encoding", "%v; this is a copy of the source, so translate it or leave it empty", cause)
		} else {
			v.report(Error, "encoding", "%v", cause)
			v.suggest(remedy.SetCharacters)
		}
	}

	if v.Engine.Growth != nil {
		v.slot(target)
	}
}

// slot finds text that has more bytes than its place in the script.
func (v *review) slot(target *charset.Charset) {
	size := 0
	for _, c := range v.text {
		size += max(target.Size(c), 1)
	}

	// A row that does not know its room is held to the largest.
	if err := v.Engine.Growth.CheckSize(size, v.row.Room, v.Grow || v.row.Room == 0); err != nil {
		v.report(Error, "slot", "%v", err)
		if remedy.Of(err) == remedy.Grow {
			v.suggest(remedy.SetGrow) // A project allows growth in its settings.
		}
	}
}

// box finds dialogue that is too wide or too long for its box.
func (v *review) box() {
	box := v.Box
	if !isDialogue(v.row) || box.Width <= 0 && box.Lines <= 0 {
		return
	}

	widths := box.Widths(v.Engine.Markup, v.text)
	if widest := slices.Max(widths); box.Width > 0 && widest > box.Width {
		advice, mend := "", remedy.SetWrap
		if v.Wrap {
			advice, mend = "; wrapping found no place to break it, so break or shorten it", remedy.None
		}
		shared := slices.Max(box.Widths(v.Engine.Markup, v.row.Source)) > box.Width
		v.fault(shared, "width", "line %d of the message is %d %s wide, and the box has %d%s", slices.Index(widths, widest)+1, widest, cmp.Or(box.Unit, "columns"), box.Width, advice)
		v.suggest(mend)
	}

	if box.Lines > 0 && len(widths) > box.Lines {
		source := v.row.Source
		if v.Engine.WrapsItself {
			source = box.Wrap(v.Engine.Markup, source)
		}
		shared := len(box.Widths(v.Engine.Markup, source)) > box.Lines
		v.fault(shared, "lines", "the message takes %d lines, and the box has %d; shorten it or remove a line break", len(widths), box.Lines)
	}
}
