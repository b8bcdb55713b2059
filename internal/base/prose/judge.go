package prose

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/charset"
)

// A Language is what a run is written in, as far as its letters show.
type Language string

// The languages. Latin stands for all that are written in Latin letters.
const (
	Japanese Language = "japanese"
	Latin    Language = "latin"
)

// Evidence is counted in bits: each one about halves the chance that random
// bytes would give the run.
const (
	enoughEvidence = 34
	shortestRun    = 4

	terminatorEvidence = 6
	// widthEvidence is for each byte that a character takes beyond its fewest.
	widthEvidence  = 6
	letterEvidence = 2
	spaceEvidence  = 5
)

const lastLatinLetter = 'ſ'

// A class sorts characters by how much likelier they are in text than in noise.
type class uint8

const (
	noText class = iota
	neutral
	hiragana
	katakana
	japaneseMark
	commonKanji
	rareKanji
)

var evidenceOf = [...]int{hiragana: 8, katakana: 8, japaneseMark: 7, commonKanji: 3, rareKanji: -2}

// classes gives the class of each character up to U+FFFF.
var classes = sync.OnceValue(func() *[1 << 16]class {
	var table [1 << 16]class
	fill := func(first, last rune, c class) {
		for character := first; character <= last; character++ {
			table[character] = c
		}
	}

	// Shift-JIS has its symbols first, then the 2,965 kanji of daily use, then the rest.
	for code, character := range shiftJISPairs() {
		switch {
		case code < 0x8140 || character == utf8.RuneError:
		case code < 0x889F:
			table[character] = neutral
		case code <= 0x9872:
			table[character] = commonKanji
		case code <= 0xEAA4:
			table[character] = rareKanji
		}
	}

	fill(' ', '~', neutral)
	fill('¡', lastLatinLetter, neutral)
	fill('‐', '…', neutral)
	fill('ぁ', 'ん', hiragana)
	fill('ァ', 'ヶ', katakana)
	fill('ー', 'ー', katakana)
	for _, character := range "\t\r\n" {
		table[character] = neutral
	}
	for _, character := range "、。「」『』！？…・（）：～" {
		table[character] = japaneseMark
	}
	return &table
})

// judge returns the likelier language of a run, and the evidence for it.
func judge(run []rune, encoding *charset.Charset, terminated bool) (Language, int) {
	bonus := 0
	if terminated {
		bonus = terminatorEvidence
	}

	evidence := japaneseEvidence(run, encoding) + bonus
	// Shift-JIS shares its Latin letters with UTF-8, and one report is enough.
	if evidence >= enoughEvidence || encoding == charset.ShiftJIS {
		return Japanese, evidence
	}
	return Latin, latinEvidence(run, encoding) + bonus
}

// japaneseEvidence passes over what pictures and tables are made of: values
// that repeat, and values that lie close to the one before.
func japaneseEvidence(run []rune, encoding *charset.Charset) (evidence int) {
	const memory, near = 8, 2

	classes := classes()
	rises, hasKana := 0, false
	for i, character := range run {
		c := classes[character]
		if i > 0 && character > run[i-1] {
			rises++
		}
		if c == neutral || c == katakana && standsAlone(run, i) || slices.Contains(run[max(i-memory, 0):i], character) {
			continue
		}
		if i > 0 && max(character-run[i-1], run[i-1]-character) <= near {
			continue
		}

		hasKana = hasKana || c == hiragana || c == katakana || c == japaneseMark
		evidence += evidenceOf[c]
		if encoding == charset.UTF8 {
			evidence += widthEvidence
		}
	}

	sorted := len(run) > memory && rises*10 >= (len(run)-1)*9
	if sorted || encoding != charset.UTF8 && !hasKana || encoding == charset.UTF16 && isMisreadASCII(run) {
		return 0
	}
	return evidence
}

// standsAlone reports whether a character has no neighbour of its class.
func standsAlone(run []rune, i int) bool {
	classes := classes()
	isAlike := func(k int) bool { return k >= 0 && k < len(run) && classes[run[k]] == classes[run[i]] }
	return !isAlike(i-1) && !isAlike(i+1)
}

// isMisreadASCII reports whether a run of UTF-16 is more likely narrow text, in
// which two letters make a kanji, and a letter before a 0 makes a kana.
func isMisreadASCII(run []rune) bool {
	isNarrow := func(b rune) bool { return b <= '~' && (b >= ' ' || b == 0 || unicode.IsSpace(b)) }
	return !slices.ContainsFunc(run, func(character rune) bool { return !isNarrow(character>>8) || !isNarrow(character&0xFF) })
}

// latinEvidence counts the words that a space parts from another word, since
// one by itself cannot be told from an identifier.
func latinEvidence(run []rune, encoding *charset.Charset) (evidence int) {
	if !slices.ContainsFunc(run, unicode.IsSpace) {
		return 0
	}

	perLetter := letterEvidence
	if encoding == charset.UTF16 {
		perLetter += widthEvidence / 2
	}

	var previous []rune
	uncounted, spaced := 0, false // the evidence that waits for a space, and whether one has come
	for len(run) > 0 {
		word := run[:wordLength(run)]
		switch {
		case len(word) == 0 && unicode.IsSpace(run[0]):
			spaced = previous != nil
		case len(word) == 0 && strings.ContainsRune(punctuation, run[0]):
		case !isWord(word) || slices.Equal(word, previous):
			previous, uncounted, spaced = nil, 0, false
		case spaced:
			evidence += uncounted + spaceEvidence + perLetter*len(word)
			previous, uncounted, spaced = word, 0, false
		default:
			previous = word
			uncounted += perLetter * len(word)
		}
		run = run[max(len(word), 1):]
	}
	return evidence
}

const punctuation = `.,!?:;"'()*-…“”‘’«»¿¡！？`

// wordLength counts the letters that text starts with, and the apostrophes among them.
func wordLength(text []rune) int {
	for i, character := range text {
		apostrophe := i > 0 && (character == '\'' || character == '’')
		if !apostrophe && (character > lastLatinLetter || !unicode.IsLetter(character)) {
			return i
		}
	}
	return len(text)
}

// isWord reports whether letters could be spoken, are in one case after the
// first, and are mostly without accents.
func isWord(word []rune) bool {
	const longestCluster = 4

	var vowels, accented, cluster, lower, upper int
	for i, letter := range word {
		if unicode.IsLower(letter) {
			lower++
		} else if i > 0 && unicode.IsUpper(letter) {
			upper++
		}

		cluster++
		if letter >= utf8.RuneSelf {
			accented++
		}
		if letter >= utf8.RuneSelf || strings.ContainsRune("aeiouyAEIOUY", letter) {
			vowels++
			cluster = 0
		}
		if cluster > longestCluster {
			return false
		}
	}
	return vowels > 0 && (lower == 0 || upper == 0) && 2*accented <= len(word)
}
