package markup

import (
	"slices"
	"strings"
)

// BoxMark starts a new text box. It is vnkit's own code, in every syntax and in
// any letter case, and never reaches a game.
const BoxMark = "{box}"

// HasBoxMark reports whether text holds the letters of BoxMark.
func HasBoxMark(text string) bool {
	return strings.Contains(text, "{") && strings.Contains(strings.ToLower(text), BoxMark)
}

// For returns the syntax for a translation of source. Where the game's own text
// holds the letters of BoxMark, they are ordinary words.
func (s *Syntax) For(source string) *Syntax {
	if !HasBoxMark(source) {
		return s
	}

	literal := *s
	literal.oneBox = true
	return &literal
}

// OneBox reports whether BoxMark is ordinary words in this syntax.
func (s *Syntax) OneBox() bool { return s.oneBox }

// IsBlank reports whether a player sees nothing of text.
func (s *Syntax) IsBlank(text string) bool { return strings.TrimSpace(s.Plain(text)) == "" }

// Boxes cuts a translation at each BoxMark, and makes each box a text that can
// stand alone. It ends in a line break if the source does, and a style that is open
// is ended there and started again in the next box.
func (s *Syntax) Boxes(source, text string) (boxes []string) {
	if s.oneBox || !HasBoxMark(text) {
		return []string{text}
	}

	var box []Token
	for token := range s.Tokens(s.TrimAtBoxes([]string{text})[0]) {
		if token.Kind != NewBox {
			box = append(box, token)
			continue
		}

		finished, open := s.finish(source, box)
		boxes, box = append(boxes, finished), open
	}
	return append(boxes, rawOf(withoutEmptyStyle(box)))
}

// finish ends a box that another follows, and returns the style that goes on, if any.
func (s *Syntax) finish(source string, box []Token) (text string, open []Token) {
	box = withoutEmptyStyle(box)
	for _, token := range box {
		if token.Opens() {
			open = []Token{token}
		} else if token.Kind == Style {
			open = nil
		}
	}

	// A style that starts after the last word belongs to the next box alone.
	if len(box) > 0 && box[len(box)-1].Opens() {
		text, _ = s.finish(source, box[:len(box)-1])
		return text, open
	}

	text = rawOf(box)
	if open != nil {
		text += s.StyleEnd
	}
	return s.withFinalBreak(source, text), open
}

// withoutEmptyStyle drops a style that a box would start only to end it.
func withoutEmptyStyle(box []Token) []Token {
	if len(box) < 2 || !box[0].Opens() || box[1].Kind != Style {
		return box
	}
	if box[1].Opens() {
		return box[1:]
	}
	return box[2:]
}

// withFinalBreak ends text as source ends, where a break may stand before a style's end.
func (s *Syntax) withFinalBreak(source, text string) string {
	words, sourceEnded := strings.CutSuffix(source, s.StyleEnd)
	if !s.FinalBreak || !strings.HasSuffix(words, "\n") {
		return text
	}

	final := "\n"
	if strings.HasSuffix(words, "\r\n") {
		final = "\r\n"
	}
	if before, ended := strings.CutSuffix(text, s.StyleEnd); ended && sourceEnded {
		return before + final + s.StyleEnd
	}
	return text + final
}

// TrimEnd drops the blank rows at the end of a translation, and keeps a final break.
func (s *Syntax) TrimEnd(source, text string) string {
	trimmed := s.TrimAtBoxes([]string{text + BoxMark})[0]
	return s.withFinalBreak(source, strings.TrimSuffix(trimmed, BoxMark))
}

// TrimAtBoxes drops the spaces and line breaks on both sides of each BoxMark, in
// the text that the pieces make together.
func (s *Syntax) TrimAtBoxes(pieces []string) []string {
	if !slices.ContainsFunc(pieces, HasBoxMark) {
		return pieces
	}

	var tokens []Token
	ends := make([]int, len(pieces))
	for i, piece := range pieces {
		tokens = slices.AppendSeq(tokens, s.Tokens(piece))
		ends[i] = len(tokens)
	}

	for i, token := range tokens {
		if token.Kind != NewBox {
			continue
		}

		for k := i - 1; k >= 0 && tokens[k].trim(strings.TrimRight); {
			k--
		}
		// The space after an open-ended code is all that ends it.
		for k := i + 1; k < len(tokens) && !tokens[k].OpenEnded() && tokens[k].trim(strings.TrimLeft); {
			k++
		}
	}

	trimmed := make([]string, len(pieces))
	start := 0
	for i, end := range ends {
		trimmed[i] = rawOf(tokens[start:end])
		start = end
	}
	return trimmed
}

// trim drops the token's spaces on one side, and reports whether it then shows nothing.
func (t *Token) trim(side func(text, cutset string) string) bool {
	switch t.Kind {
	case Break:
		t.Raw = ""
	case Text:
		t.Raw = side(t.Raw, " \u3000\r")
	}
	return t.Raw == "" || t.Kind == Code || t.Kind == Style
}

func rawOf(tokens []Token) string {
	var out strings.Builder
	for _, token := range tokens {
		out.WriteString(token.Raw)
	}
	return out.String()
}
