package workbench

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/vnkit/vnkit/internal/engine/markup"
)

// barrier parts texts that are looked through together, since no match holds it.
const barrier = "\x00"

// A reading is the folded words of a text without its codes. It knows where each
// came from, so that words can be replaced while the codes among them stay.
type reading struct {
	raw      string
	keepCase bool
	folded   []byte
	origins  []span // in raw, for each byte of folded
}

func readingOf(syntax *markup.Syntax, raw string, keepCase bool) *reading {
	r := &reading{raw: raw, keepCase: keepCase}

	var aboveRubies []span
	at := 0
	for token := range syntax.Tokens(raw) {
		whole := span{at, at + len(token.Raw)}
		switch token.Kind {
		case markup.Text:
			r.addWords(whole)
		case markup.Break:
			r.add("\n", whole)
		case markup.Ruby:
			below, above := token.RubyBounds()
			r.addWords(span{at + below[0], at + below[1]})
			aboveRubies = append(aboveRubies, span{at + above[0], at + above[1]})
		case markup.Placeholder, markup.Broken, markup.NewBox:
			r.add(barrier, whole)
		}
		at = whole.end
	}

	// What stands above a ruby is no part of the sentence, and is read after it.
	for _, above := range aboveRubies {
		r.add(barrier, span{})
		r.addWords(above)
	}
	return r
}

func (r *reading) add(folded string, origin span) {
	r.folded = append(r.folded, folded...)
	for range len(folded) {
		r.origins = append(r.origins, origin)
	}
}

func (r *reading) addWords(words span) {
	for at := words.start; at < words.end; {
		letter := span{at, at + letterSize(r.raw[at:words.end])}
		r.add(fold(r.raw[letter.start:letter.end], r.keepCase), letter)
		at = letter.end
	}
}

// letterSize measures the first character of text, with the marks that folding joins to it.
func letterSize(text string) int {
	_, first := utf8.DecodeRuneInString(text)

	end := first
	for end < len(text) {
		_, size := utf8.DecodeRuneInString(text[end:])
		if norm.NFC.PropertiesString(width.Fold.String(text[end : end+size])).BoundaryBefore() {
			break
		}
		end += size
	}

	if norm.NFC.IsNormalString(width.Fold.String(text[:end])) {
		return first
	}
	return end
}

// A splice puts text in the place of a span.
type splice struct {
	span
	text string
}

// replace returns the raw text with each match replaced, and whether it had any.
func (r *reading) replace(m matcher, with string) (string, bool) {
	folded := string(r.folded)

	var splices []splice
	for match, ok := m.next(folded, 0); ok && match.end > match.start; match, ok = m.next(folded, match.end) {
		splices = append(splices, r.spread(match, with)...)
	}
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Compare(a.start, b.start) })

	var out strings.Builder
	done := 0
	for _, s := range splices {
		out.WriteString(r.raw[done:max(done, s.start)] + s.text)
		done = s.end
	}
	return out.String() + r.raw[done:], len(splices) > 0
}

// spread lays a replacement over a match word for word, so that a code or a line
// break between two words stays between them. The last word takes all that is
// left, and words that are left over go, with the space or break before them.
func (r *reading) spread(match span, with string) []splice {
	isGap := func(i int) bool { return r.folded[i] == ' ' || r.folded[i] == '\n' }

	// Each byte of the match is deleted, unless it is given a text below.
	var splices []splice
	wordStarts := []int{0}
	var gaps []int // the splice that stands for each gap, which is its break if it has one
	for i := match.start; i < match.end; i++ {
		at := len(splices)
		splices = append(splices, splice{span: r.origins[i]})
		if !isGap(i) {
			continue
		}

		if i == match.start || !isGap(i-1) {
			gaps, wordStarts = append(gaps, at), append(wordStarts, 0)
		}
		if r.folded[i] == '\n' {
			gaps[len(gaps)-1] = at
		}
		wordStarts[len(gaps)] = min(at+1, match.end-match.start-1)
	}

	for n, word := range strings.SplitN(with, " ", len(wordStarts)) {
		if n > 0 {
			gap := &splices[gaps[n-1]]
			if r.folded[match.start+gaps[n-1]] == '\n' {
				gap.text += r.raw[gap.start:gap.end]
			} else {
				gap.text += " "
			}
		}
		splices[wordStarts[n]].text += word
	}
	return splices
}
