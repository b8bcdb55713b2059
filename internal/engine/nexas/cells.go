package nexas

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/vnkit/vnkit/internal/engine"
)

// Some cells go to Windows and not to the engine's text box, so "@" means nothing
// in them. These are the names of their syntaxes.
const (
	plainEscaped = "plain-escaped" // A line ends with a backslash and an "n".
	plainNewline = "plain"
	plainReturn  = "plain-return"
)

var (
	// An "@" within a word is taken for that of an address, unless it is a line break.
	codeInCell = regexp.MustCompile(`@n|\B@[A-Za-z]`)
	pathInCell = regexp.MustCompile(`^\S+\.\w{2,5}$`)
)

// signs are what the sources of some cells show of their syntax.
type signs struct{ codes, escapes, newlines, returns bool }

func signsIn(text string) signs {
	if !strings.ContainsAny(text, "@\\\n") || pathInCell.MatchString(text) {
		return signs{}
	}
	return signs{codeInCell.MatchString(text), strings.Contains(text, `\n`), strings.Contains(text, "\n"), strings.Contains(text, "\r\n")}
}

func (s signs) with(other signs) signs {
	return signs{s.codes || other.codes, s.escapes || other.escapes, s.newlines || other.newlines, s.returns || other.returns}
}

// syntax returns a name for Use.Markup.
func (s signs) syntax() string {
	switch {
	case s.codes:
		return ""
	case s.escapes:
		return plainEscaped
	case s.returns:
		return plainReturn
	case s.newlines:
		return plainNewline
	}
	return ""
}

// inferMarkup gives each cell the syntax that its source shows, or else its
// column, or else its table.
func inferMarkup(r *engine.Reading, uses []engine.Use) {
	cells := make([]signs, len(uses))
	columns := map[int]signs{}
	var whole signs
	for i, use := range uses {
		if use.Kind != engine.KindHidden {
			cells[i] = signsIn(r.Charset.Decode(use.Raw))
			columns[use.Stored.Index] = columns[use.Stored.Index].with(cells[i])
			whole = whole.with(cells[i])
		}
	}

	for i, use := range uses {
		// A name is translated once, for the scripts too.
		if use.Kind != engine.KindName {
			uses[i].Markup = cmp.Or(cells[i], columns[use.Stored.Index], whole).syntax()
		}
	}
}
