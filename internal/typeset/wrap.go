package typeset

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"

	"github.com/vnkit/vnkit/internal/engine/markup"
)

// Wrap breaks the lines that are too wide, where Unicode allows it. It keeps
// every break and code, and leaves a word whole even if that is too wide.
func (b Box) Wrap(syntax *markup.Syntax, text string) string {
	if b.Width <= 0 {
		return text
	}

	// A piece that is still too wide may break differently at the start of a line.
	for slices.Max(b.Widths(syntax, text)) > b.Width {
		wrapped, fits := b.wrapOnce(syntax, text)
		// Beside a broken code, the code for a new break could complete it.
		if wrapped == text || !slices.Equal(codes(syntax, text), codes(syntax, wrapped)) {
			break
		}

		text = wrapped
		if fits {
			break
		}
	}
	return text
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

// wrapOnce breaks each line of text, and reports whether all the rows then fit.
func (b Box) wrapOnce(syntax *markup.Syntax, text string) (wrapped string, fits bool) {
	l := linePool.Get().(*line)
	defer linePool.Put(l)

	var out strings.Builder
	out.Grow(len(text) + 8)
	done, at := 0, 0 // how much of text is written, and how much is read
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
				out.WriteString(text[done:c.start])
				done = c.end
			}

			end := l.cells[next-1].end
			out.WriteString(text[done:end])
			out.WriteString(syntax.LineBreak)
			done, from = end, next
		}
		l.runes, l.cells, l.breaks = l.runes[:0], l.cells[:0], l.breaks[:0]
	}

	for token := range syntax.Tokens(text) {
		if token.Kind == markup.Break {
			breakLine()
		} else {
			l.add(b, token, at)
		}
		at += len(token.Raw)
	}

	breakLine()
	out.WriteString(text[done:])
	return out.String(), fits
}

func (l *line) add(b Box, token markup.Token, at int) {
	shown := shownToken(token)
	for i := 0; i < len(shown); {
		r, size := utf8.DecodeRuneInString(shown[i:])
		c := cell{start: at, end: at + len(token.Raw), joined: i > 0}
		if token.Kind == markup.Text {
			c = cell{start: at + i, end: at + i + size, space: isSpace(r)}
		}
		c.width = b.width(r)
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
	return l.unicodeBreak(i)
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
