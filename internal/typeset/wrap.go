package typeset

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"

	"github.com/vnkit/vnkit/internal/engine/markup"
)

// Wrap breaks the lines that are too wide, where Unicode allows it. It keeps
// every break and code, and leaves a word whole even if that is too wide.
func (b Box) Wrap(syntax *markup.Syntax, text string) string {
	return b.WrapPieces(syntax, []string{text})[0]
}

// WrapPieces wraps the text that the pieces make together, and returns it in the
// same pieces. A break between two of them starts the second.
func (b Box) WrapPieces(syntax *markup.Syntax, pieces []string) []string {
	if b.Width <= 0 || b.Unbroken {
		return pieces
	}

	// A row that is still too wide may break differently at the start of a line.
	text := strings.Join(pieces, "")
	for slices.Max(b.Widths(syntax, text)) > b.Width {
		out := newCopier(text, pieces)
		fits := b.wrapOnce(syntax, out)
		wrapped := out.String()

		// Beside a broken code, the code for a new break could complete it.
		if wrapped == text || !slices.Equal(codes(syntax, text), codes(syntax, wrapped)) {
			break
		}

		text, pieces = wrapped, out.pieces()
		if fits {
			break
		}
	}
	return pieces
}

func codes(syntax *markup.Syntax, text string) (codes []string) {
	if syntax.MayHaveCodes(text) {
		for token := range syntax.Tokens(text) {
			if token.Kind != markup.Text && token.Kind != markup.Break {
				codes = append(codes, token.Raw)
			}
		}
	}
	return codes
}

// A cell is a character that the player sees. It comes from text[start:end],
// which is the whole token for a part of a ruby or placeholder.
type cell struct {
	start, end, width int
	joined            bool // to the cell before, as part of one token
	space             bool // dropped at a break
}

// A line is the text between two of the writer's own breaks.
type line struct {
	runes     []rune
	cells     []cell
	segmenter segmenter.Segmenter
	breaks    []bool // before each rune; empty until needed
}

// linePool spares each call the buffers of a line and its segmenter.
var linePool = sync.Pool{New: func() any { return new(line) }}

// wrapOnce copies a text with each line broken, and reports whether all the rows then fit.
func (b Box) wrapOnce(syntax *markup.Syntax, out *copier) (fits bool) {
	l := linePool.Get().(*line)
	defer linePool.Put(l)

	at := 0 // how much of the text is read
	fits = true

	breakLine := func() {
		for from := 0; from < len(l.cells); {
			next, ok := l.nextBreak(from, b.Width)
			fits = fits && ok
			if next == len(l.cells) {
				break
			}

			// Codes among the dropped spaces stay before the break, whose own
			// code ends them.
			for _, c := range l.cells[l.trim(from, next):next] {
				out.copyTo(c.start)
				out.done = c.end
			}

			out.copyTo(l.cells[next-1].end)
			out.finishPiecesBefore(l.cells[next].start)
			out.WriteString(syntax.LineBreak)
			from = next
		}
		l.runes, l.cells, l.breaks = l.runes[:0], l.cells[:0], l.breaks[:0]
	}

	for token := range syntax.Tokens(out.text) {
		if token.Kind == markup.Break || token.Kind == markup.NewBox {
			breakLine()
		} else {
			l.add(b, token, at)
		}
		at += len(token.Raw)
	}

	breakLine()
	out.copyTo(len(out.text))
	return fits
}

func (l *line) add(b Box, token markup.Token, at int) {
	shown, measure := shownToken(token), b.Ruler()
	for i := 0; i < len(shown); {
		r, size := utf8.DecodeRuneInString(shown[i:])
		c := cell{start: at, end: at + len(token.Raw), joined: i > 0}
		if token.Kind == markup.Text {
			c = cell{start: at + i, end: at + i + size, space: isSpace(r)}
		}
		c.width = measure(r)
		l.runes, l.cells = append(l.runes, r), append(l.cells, c)
		i += size
	}
}

// trim returns where cells[from:to] ends without its last spaces.
func (l *line) trim(from, to int) int {
	for to > from && l.cells[to-1].space {
		to--
	}
	return to
}

// nextBreak returns the cell that starts the row after the one at from, and
// whether the row between them fits.
func (l *line) nextBreak(from, width int) (next int, fits bool) {
	over, used := from, 0
	for ; over < len(l.cells); over++ {
		used += l.cells[over].width
		if used > width && !l.cells[over].space {
			break
		}
	}
	if over == len(l.cells) {
		return over, true
	}

	first := from
	for l.cells[first].space {
		first++ // an indent is no row
	}

	for next = over; next > first; next-- {
		if l.mayBreak(next) {
			return next, true
		}
	}

	// No break makes the row fit, so it ends at the first chance after that.
	for next = over + 1; next < len(l.cells) && !l.mayBreak(next); {
		next++
	}
	return next, false
}

func (l *line) mayBreak(i int) bool {
	if l.cells[i].joined || l.cells[i].space {
		return false
	}
	if may, sure := plainBreak(l.runes, i); sure {
		return may
	}
	return leadsIn(l.runes, i) || !boundAcrossSpace(l.runes, i) && l.unicodeBreak(i)
}

func (l *line) unicodeBreak(i int) bool {
	if len(l.breaks) == 0 {
		l.breaks = append(l.breaks, make([]bool, len(l.runes))...)
		l.segmenter.Init(l.runes)
		for pieces := l.segmenter.LineIterator(); pieces.Next(); {
			l.breaks[pieces.Line().Offset] = true
		}
	}
	return l.breaks[i]
}

// boundAcrossSpace reports whether the spaces before runes[i] part a sign from the
// word that it belongs to, as in "50 %", "Quoi ?" and "« Oui »". Unicode would
// break there. A sign that touches a word on its other side belongs to that one.
func boundAcrossSpace(runes []rune, i int) bool {
	end := i
	for end > 0 && isSpace(runes[end-1]) {
		end--
	}
	if end == i || end == 0 {
		return false
	}

	before, after := runes[end-1], runes[i]
	opens := strings.ContainsRune("«‹¿¡§№", before) && (end == 1 || !endsWord(runes[end-2]))
	isUnit := unicode.IsDigit(before) && (after == '°' || unicode.Is(unicode.Sc, after))
	closes := isUnit || strings.ContainsRune("%‰％?!:;»›", after)
	startsWord := i+1 < len(runes) && unicode.In(runes[i+1], unicode.Letter, unicode.Digit)
	return opens || closes && (!startsWord || after == '°')
}

// leadsIn reports whether dots after a space start a word, as in "Oh ...no".
// Unicode would never break before a dot.
func leadsIn(runes []rune, i int) bool {
	if runes[i-1] != ' ' {
		return false
	}

	end := i
	for end < len(runes) && runes[end] == '.' {
		end++
	}
	return end > i+1 && end < len(runes) && unicode.IsLetter(runes[end])
}

func endsWord(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit) || isStop(r) || r == '…'
}

// plainBreak gives Unicode's answer within and between ordinary words, which
// spares most lines the cost of the segmenter.
func plainBreak(runes []rune, i int) (may, sure bool) {
	before, after := runes[i-1], runes[i]
	if isLetter(before) && (isLetter(after) || isStop(after)) {
		return false, true
	}
	sure = before == ' ' && isLetter(after) && i > 1 && (isLetter(runes[i-2]) || isStop(runes[i-2]))
	return sure, sure
}

func isLetter(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || 'à' <= r && r <= 'ž' && r != '÷' || 'А' <= r && r <= 'я'
}

func isStop(r rune) bool { return r == '.' || r == ',' || r == '!' || r == '?' }
