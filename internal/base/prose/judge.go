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
	shortestRun    = 3

	terminatorEvidence = 6
	// widthEvidence is for each byte that a character takes beyond its fewest.
	widthEvidence  = 6
	letterEvidence = 2
	spaceEvidence  = 5
)

// A class sorts characters by how much likelier they are in text than in noise.
type class uint8

const (
	noText class = iota
	neutral
	kana
	japaneseMark
	commonKanji
	rareKanji
)

var evidenceOf = [...]int{kana: 8, japaneseMark: 7, commonKanji: 3, rareKanji: -2}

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
	fill('¡', 'ſ', neutral)
	fill('‐', '…', neutral)
	fill('ぁ', 'ん', kana)
	fill('ァ', 'ヶ', kana)
	for _, character := range "\t\r\n" {
		table[character] = neutral
	}
	for _, character := range "、。「」『』！？ー…・（）：～" {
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
		if c == neutral || slices.Contains(run[max(i-memory, 0):i], character) {
			continue
		}
		if i > 0 && max(character-run[i-1], run[i-1]-character) <= near {
			continue
		}

		hasKana = hasKana || c == kana || c == japaneseMark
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

// isMisreadASCII reports whether a run of UTF-16 is more likely narrow text, in
// which two letters make a kanji, and a letter before a 0 makes a kana.
func isMisreadASCII(run []rune) bool {
	isNarrow := func(b rune) bool { return b <= '~' && (b >= ' ' || b == 0 || unicode.IsSpace(b)) }
	return !slices.ContainsFunc(run, func(character rune) bool { return !isNarrow(character>>8) || !isNarrow(character&0xFF) })
}

// latinEvidence counts the words that stand next to another word, since one by
// itself cannot be told from an identifier.
func latinEvidence(run []rune, encoding *charset.Charset) (evidence int) {
	if !slices.ContainsFunc(run, unicode.IsSpace) {
		return 0
	}

	perLetter := letterEvidence
	if encoding == charset.UTF16 {
		perLetter += widthEvidence / 2
	}

	var previous string
	counted := false
	for field := range strings.FieldsSeq(string(run)) {
		word := strings.TrimFunc(field, isPunctuation)
		if !isWord(word) || word == previous {
			previous, counted = "", false
			continue
		}

		if previous != "" {
			evidence += spaceEvidence + perLetter*len(word)
			if !counted {
				evidence += perLetter * len(previous)
			}
			counted = true
		}
		previous = word
	}
	return evidence
}

func isPunctuation(character rune) bool {
	return strings.ContainsRune(`.,!?:;"'()*-…“”‘’«»¿¡`, character)
}

// isWord reports whether letters could be spoken, and are in one case after the first.
func isWord(word string) bool {
	const longestCluster = 4

	var vowels, cluster, lower, upper int
	for i, letter := range word {
		switch {
		case strings.ContainsRune("'’-", letter):
			cluster = 0
			continue
		case !unicode.Is(unicode.Latin, letter):
			return false
		case unicode.IsLower(letter):
			lower++
		case i > 0:
			upper++
		}

		cluster++
		if letter >= utf8.RuneSelf || strings.ContainsRune("aeiouyAEIOUY", letter) {
			vowels++
			cluster = 0
		}
		if cluster > longestCluster {
			return false
		}
	}
	return vowels > 0 && (lower == 0 || upper == 0)
}
