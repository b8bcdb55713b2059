package vnasm

// A Phrase is an expression as it stands in structured source. Atom makes the
// simplest, and the methods add the brackets that are needed.
type Phrase struct {
	Text     string
	sign     string // of the outermost operator, if that has two sides
	prefixed bool
}

// Atom returns the phrase of a name, a call or a value. It may be a negative number.
func Atom(text string) Phrase { return Phrase{Text: text, prefixed: text[0] == '-'} }

// Prefixed puts -, ! or ~ before a phrase.
func (p Phrase) Prefixed(sign string) Phrase {
	return Phrase{Text: sign + p.bracketed(p.sign != "" || p.prefixed), prefixed: true}
}

// Join puts an operator between two phrases.
func (p Phrase) Join(sign string, right Phrase) Phrase {
	leftText := p.bracketed(p.sign != "" && (levels[p.sign] < levels[sign] || isHardToRead(p.sign, sign)))
	rightText := right.bracketed(right.sign != "" && (levels[right.sign] <= levels[sign] || isHardToRead(right.sign, sign)))
	return Phrase{Text: leftText + " " + sign + " " + rightText, sign: sign}
}

func (p Phrase) bracketed(needed bool) string {
	if needed {
		return "(" + p.Text + ")"
	}
	return p.Text
}

// isHardToRead holds for the pairs of operators whose order few people know by heart.
func isHardToRead(inner, outer string) bool {
	switch outer {
	case "|", "^", "&", "<<", ">>", ">>>":
		return inner != outer
	case "||":
		return inner == "&&"
	case "==", "!=", "<", "<=", ">", ">=":
		return levels[inner] < levels["+"]
	}
	return false
}
