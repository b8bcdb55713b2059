package typeset

import (
	"strings"
	"unicode"
)

// cutCost says how bad it is to end a box after these words. The next box would
// start with next, and broken says that the writer has a line break there.
func cutCost(words []rune, next rune, broken bool) float64 {
	end := len(words)
	for end > 1 && (isCloser(words[end-1]) || unicode.IsSpace(words[end-1])) {
		end--
	}

	stop := words[end-1]
	trailsOff := stop == '…' || stop == '‥'
	switch {
	case stop == '.' && isAbbreviation(words[:end-1]):
		return 2 * wordCost
	case unicode.Is(unicode.Sentence_Terminal, stop) && !unicode.IsLower(next), trailsOff && unicode.IsUpper(next):
		return 0
	case broken && (trailsOff || end < len(words)):
		return 0
	case unicode.Is(unicode.Terminal_Punctuation, stop), trailsOff, strings.ContainsRune("—―–", stop):
		return clauseCost
	case broken:
		return (clauseCost + wordCost) / 2
	}
	return wordCost
}

func isCloser(r rune) bool { return unicode.In(r, unicode.Pe, unicode.Pf, unicode.Quotation_Mark) }

// isAbbreviation reports whether the words end in an initial, or in a title with
// no vowel such as "Mr" or "Dr". The stop after those ends no sentence.
func isAbbreviation(words []rune) bool {
	start := len(words)
	for start > 0 && unicode.IsLetter(words[start-1]) {
		start--
	}

	word := words[start:]
	if len(word) == 0 || len(word) > 3 || !unicode.IsUpper(word[0]) {
		return false
	}
	return !strings.ContainsRune("AEIOU", word[0]) && strings.Trim(string(word[1:]), "grst") == ""
}
