package markup

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/vnkit/vnkit/internal/base/charset"
)

// Conform gives a translation the line breaks that the engine expects: those
// typed in an editor become the engine's own, and the source's leading and
// trailing one is taken over.
func (s *Syntax) Conform(source, target string) string {
	if target == "" || target == source {
		return target
	}
	target = MatchEdges(source, compose(target))

	// A final break may stand before the end of a style.
	text, ended := strings.CutSuffix(target, s.StyleEnd)
	if ended && strings.HasSuffix(source, "\n"+s.StyleEnd) && !strings.HasSuffix(text, "\n") && target != "" {
		target = text + "\n" + s.StyleEnd
	}

	switch breaks := strings.Count(source, "\n"); breaks {
	case 0:
		return strings.ReplaceAll(target, "\n", s.LineBreak)
	case strings.Count(source, "\r\n"):
		return withReturns.Replace(target)
	}
	return target
}

var withReturns = strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n")

// compose joins accents to their letters, since no game draws them apart. Other
// text is left alone: NFC would swap some of Shift-JIS's characters for others.
func compose(text string) string {
	if charset.IsASCII(text) || !strings.ContainsFunc(text, isJoining) {
		return text
	}
	return norm.NFC.String(text)
}

// isJoining holds for accents, and for the vowels and finals of split Hangul.
func isJoining(r rune) bool {
	const firstAccent = 0x300
	return r >= firstAccent && unicode.Is(unicode.Mn, r) || 0x1160 <= r && r <= 0x11FF
}

// MatchEdges makes a target start and end with a line break exactly where its
// source does, as gettext demands, and drops carriage returns that an editor added.
func MatchEdges(source, target string) string {
	if !strings.Contains(source, "\r") {
		target = strings.ReplaceAll(target, "\r\n", "\n")
	}
	if strings.Trim(target, "\n") == "" && target != source {
		return ""
	}

	if !strings.HasPrefix(source, "\n") {
		target = strings.TrimLeft(target, "\n")
	} else if !strings.HasPrefix(target, "\n") {
		target = "\n" + target
	}
	if !strings.HasSuffix(source, "\n") {
		target = strings.TrimRight(target, "\n")
	} else if !strings.HasSuffix(target, "\n") {
		target += "\n"
	}
	return target
}
