package check

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/typeset"
)

// Rules are a project's settings. Their methods are safe for concurrent use.
type Rules struct {
	Engine *engine.Engine
	// Box is that of dialogue, and Boxes has the others by name.
	Box   typeset.Box
	Boxes map[string]typeset.Box
	Wrap  bool
	// Split starts a new box where a line that can take one overflows.
	Split bool
	// Charset is that of targets, or nil for SourceCharset, which is nil for
	// Shift-JIS. An engine's only encoding overrules both.
	Charset, SourceCharset *charset.Charset
	// StandIns replaces characters of the text, before wrapping.
	StandIns map[rune]string
	// LookAlikes replaces the typography that the game lacks, after wrapping.
	LookAlikes bool
	// Grow lets a string outgrow its slot.
	Grow     bool
	Glossary *Glossary
	// Font is nil where the game's is not known.
	Font *Font
	// Coded says that letters which the encoding lacks are given codes.
	Coded bool
	// Tallied says that the letters which no font supplies are reported once, by
	// Unsupplied, and so not for each translated row.
	Tallied bool
}

func (r *Rules) charsets() (source, target *charset.Charset) {
	if only := r.Engine.Charset; only != nil {
		return only, only
	}
	source = cmp.Or(r.SourceCharset, charset.ShiftJIS)
	return source, cmp.Or(r.Charset, source)
}

// SyntaxOf returns the syntax of a row's codes.
func (r *Rules) SyntaxOf(row catalog.Row) *markup.Syntax {
	syntax := r.Engine.Syntax(row.Markup).For(row.Source)
	if row.Message != nil {
		for _, piece := range row.Message.Pieces {
			syntax = syntax.For(piece.Source)
		}
	}
	return syntax
}

// A review gathers the findings on one row.
type review struct {
	*Rules
	row      catalog.Row
	syntax   *markup.Syntax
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

// about says what the latest finding's remedy would act on.
func (v *review) about(subject string) { v.findings[len(v.findings)-1].About = subject }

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

	pieces, own := r.shipMessage(row)
	v := review{Rules: r, row: row, syntax: r.SyntaxOf(row), text: pieces[own]}
	if v.text == "" {
		v.report(Warning, "empty", "nothing is left of the translation, so the source stays; write a space to blank the line")
		return v.findings
	}

	v.kind()
	v.printf()
	v.markup()
	v.cues()
	v.boxMarks(pieces)
	v.bytes()

	// The game's own lines fit as they are: some engines break them themselves.
	if v.text != row.Source {
		v.box(pieces)
		v.limit()
		if r.Font != nil {
			v.glyphs()
		}
	}

	v.glossary()
	return v.findings
}

// kind finds what a line of the row's kind must not be.
func (v *review) kind() {
	shown := func(text string) string { return strings.TrimSpace(v.syntax.Plain(text)) }

	switch engine.Kind(v.row.Kind) {
	case engine.KindChoice:
		if shown(v.text) == "" && shown(v.row.Source) != "" {
			v.report(Warning, "empty", "the choice is blank, so a player cannot tell what it is")
		}
	case engine.KindName:
		if v.breaksIn(v.text) > v.breaksIn(v.row.Source) {
			v.report(Error, "lines", "a speaker's name has one line; remove the line break")
		}
	}
}

func (v *review) breaksIn(text string) int { return strings.Count(v.syntax.Plain(text), "\n") }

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
			v.suggest(v.encodingRemedy(target))
			v.about(string(missing))
		}
	}

	if v.Engine.Growth != nil {
		for _, box := range v.syntax.Boxes(v.row.Source, v.text) {
			v.slot(target, box)
		}
	}
}

// sizeIn counts a character that the encoding lacks as one byte.
func sizeIn(encoding *charset.Charset, text string) (size int) {
	for _, c := range text {
		size += max(encoding.Size(c), 1)
	}
	return size
}

const limitRule = "limit"

// limit finds text that lacks the size or the form which its place asks for.
func (v *review) limit() {
	limit := v.syntax.Limit
	if limit == nil {
		return
	}

	_, target := v.charsets()
	switch advice := limit.Keep(v.row.Source, v.text, sizeIn(target, v.text)); {
	case advice == "":
	case limit.Firm:
		v.report(Error, limitRule, "%s", advice)
	default:
		v.report(Warning, limitRule, "%s", advice)
	}
}

// slot finds the text of a box that has more bytes than its place in the script.
func (v *review) slot(target *charset.Charset, text string) {
	// A row that does not know its room is held to the largest.
	if err := v.Engine.Growth.CheckSize(sizeIn(target, text), v.row.Room, v.Grow || v.row.Room == 0); err != nil {
		v.report(Error, "slot", "%v", err)
		if remedy.Of(err) == remedy.Grow {
			v.suggest(remedy.SetGrow) // A project allows growth in its settings.
		}
	}
}
