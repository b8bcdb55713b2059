package danganronpa

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/vnkit/vnkit/internal/engine/markup"
)

// The syntaxes of Hangman's Gambit.
const (
	answerSyntax = "hangman-answer"
	// fixedAnswerSyntax is for what may be an answer, but has no puzzle that can be rewritten.
	fixedAnswerSyntax = "hangman-fixed"
	hintsSyntax       = "hangman-hints"
)

func limited(limit markup.Limit) *markup.Syntax {
	return &markup.Syntax{LineBreak: "\n", FinalBreak: true, Limit: &limit}
}

const mostLetters = math.MaxUint16

// letterCount counts as the game's UTF-16 does.
func letterCount(answer string) int {
	return len(utf16.Encode([]rune(strings.TrimSuffix(answer, "\n"))))
}

func isWord(text string) bool {
	return !strings.ContainsFunc(strings.TrimSuffix(text, "\n"), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

func keepOneWord(source, text string, _ int) string {
	if isWord(source) && !isWord(text) {
		return "keep the answer to one word of letters, since the player must shoot each of its characters"
	}
	return ""
}

func keepLetterCount(source, text string, size int) string {
	if letterCount(text) != letterCount(source) {
		return fmt.Sprintf("if this is an answer of Hangman's Gambit, keep its %d letters, and not %d: no anagram_*.dat of the known layout was found for it, so its letter count cannot be changed", letterCount(source), letterCount(text))
	}
	return keepOneWord(source, text, size)
}

func keepHints(source, text string, _ int) string {
	if _, err := parseHints(text, strings.Count(source, "(")); err != nil {
		return err.Error()
	}
	return ""
}

// hints has, for each difficulty, the places of the letters that are shown at the
// start. They ascend, and count from 1.
type hints [][]int

// String returns the form that translators see, such as "(1 4) (1) ()".
func (h hints) String() string {
	groups := make([]string, len(h))
	for i, places := range h {
		groups[i] = "(" + strings.Trim(fmt.Sprint(places), "[]") + ")"
	}
	return strings.Join(groups, " ")
}

var (
	hintGroup  = regexp.MustCompile(`\([\d ,]*\)`)
	hintNumber = regexp.MustCompile(`\d+`)
)

func parseHints(text string, difficulties int) (hints, error) {
	groups := hintGroup.FindAllString(text, -1)
	if len(groups) != difficulties || strings.Trim(hintGroup.ReplaceAllString(text, ""), " ,") != "" {
		return nil, fmt.Errorf("keep the form of the source: %d pairs of brackets, each with the places of the letters to show, such as (1 4)", difficulties)
	}

	h := make(hints, difficulties)
	for i, group := range groups {
		for _, digits := range hintNumber.FindAllString(group, -1) {
			place, err := strconv.Atoi(digits)
			if err != nil || place < 1 || place > mostLetters {
				return nil, fmt.Errorf("%.20s is not the place of a letter; the first has the place 1", digits)
			}
			h[i] = append(h[i], place)
		}
		slices.Sort(h[i])
		h[i] = slices.Compact(h[i])
	}
	return h, nil
}

// stretched moves each hint to the like place in an answer of another length. It
// keeps the first letter first and the last last, and leaves one to be guessed.
func (h hints) stretched(from, to int) hints {
	if from == to {
		return h
	}

	out := make(hints, len(h))
	for i, places := range h {
		for _, place := range places {
			share := float64(place-1) / float64(max(from-1, 1))
			out[i] = append(out[i], 1+int(math.Round(share*float64(to-1))))
		}
		out[i] = slices.Compact(out[i])
		out[i] = out[i][:min(len(out[i]), to-1)]
	}
	return out
}
