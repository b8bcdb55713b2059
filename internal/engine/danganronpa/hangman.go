package danganronpa

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/engine"
)

var puzzleFormat = &engine.Format{
	Name:       "drhangman",
	Extensions: []string{".dat"},
	Names:      "anagram_*.dat",
	Data:       true,
	Parse:      func(data []byte) (engine.Text, error) { return parsePuzzle(data) },
	Link:       linkPuzzle,
}

// answersPAK holds the answers of Hangman's Gambit, and their decoy letters.
const answersPAK = "23_anagram.pak"

// The places of the words that start a puzzle.
const (
	editionWord = iota
	countWord
	constantWord
	answerWord
	decoysWord
)

const puzzleConstant = 2000

// An edition is the full game or its demo.
type edition struct {
	name         string
	headerWords  int
	difficulties int
}

// editions goes by a puzzle's first word.
var editions = map[uint16]edition{180: {"standard", 11, 3}, 300: {"demo", 9, 2}}

// A puzzle is one round of Hangman's Gambit, without its answer.
type puzzle struct {
	header []uint16
	hints  hints
}

// parsePuzzle takes only a file that fits to the last byte, since the layout is
// known from a description alone.
func parsePuzzle(data []byte) (puzzle, error) {
	other := fault.Unrecognized("not a Hangman's Gambit of the known layout")
	word := func(i int) uint16 { return binary.LittleEndian.Uint16(data[2*i:]) }
	if len(data) < 2*decoysWord {
		return puzzle{}, other
	}

	e, known := editions[word(editionWord)]
	count := int(word(countWord))
	if !known || count == 0 || word(constantWord) != puzzleConstant || len(data) != 2*(e.headerWords+e.difficulties*count) {
		return puzzle{}, other
	}

	p := puzzle{hints: make(hints, e.difficulties)}
	for i := range e.headerWords {
		p.header = append(p.header, word(i))
	}

	for i := range e.difficulties * count {
		switch word(e.headerWords + i) {
		case 0:
		case 1:
			p.hints[i/count] = append(p.hints[i/count], i%count+1)
		default:
			return puzzle{}, other
		}
	}
	return p, nil
}

func (p puzzle) count() int { return int(p.header[countWord]) }

func (p puzzle) MarshalBinary() ([]byte, error) {
	words := slices.Clone(p.header)
	for _, places := range p.hints {
		shown := make([]uint16, p.count())
		for _, place := range places {
			shown[place-1] = 1
		}
		words = append(words, shown...)
	}
	return binary.Append(nil, binary.LittleEndian, words)
}

func (p puzzle) Info() format.Info {
	return format.Info{Format: "drhangman", Variant: editions[p.header[editionWord]].name}
}

func (p puzzle) Facts() engine.Facts {
	return engine.Facts{Model: p, Counts: map[string]int{"letters": p.count()}}
}

// linkPuzzle makes a puzzle follow its answer. One that counts other letters than
// that answer has is not what we take it for, and follows nothing.
func linkPuzzle(r *engine.Reading, files []*engine.Reading) {
	p := r.Text.(puzzle)
	answer := memberOfAnswers(files, p.header[answerWord])
	if answer == nil || letterCount(textOf(answer)) != p.count() {
		return
	}

	r.Leader = answer
	answer.Followers = append(answer.Followers, r)
	if decoys := memberOfAnswers(files, p.header[decoysWord]); decoys != nil && decoys != answer {
		decoys.Followers = append(decoys.Followers, r)
	}
}

func memberOfAnswers(files []*engine.Reading, index uint16) *engine.Reading {
	ending := fmt.Sprintf("/%04d", index)
	for _, r := range files {
		if _, ok := r.Text.(pakString); ok && amongAnswers(r) && strings.HasSuffix(r.File.EnginePath(), ending) {
			return r
		}
	}
	return nil
}

func amongAnswers(r *engine.Reading) bool {
	return strings.HasSuffix("/"+names.Fold(names.Parent(r.File.EnginePath())), "/"+answersPAK)
}

func textOf(member *engine.Reading) string {
	return member.Charset.Decode(member.Text.(pakString).Text)
}

// roleInPuzzle returns the note and the syntax of a member of answersPAK.
func roleInPuzzle(member *engine.Reading) (note, syntax string) {
	for _, r := range member.Followers {
		if r.Leader == member {
			return "an answer of Hangman's Gambit; its hints are in " + r.File.Base(), answerSyntax
		}
	}

	switch {
	case len(member.Followers) > 0:
		return fmt.Sprintf("probably the decoy letters for %q", textOf(member.Followers[0].Leader)), ""
	case isWord(textOf(member)):
		return "", fixedAnswerSyntax
	}
	return "", ""
}

// Uses offers the hints, and echoes the answer so as to hear of its translation.
func (p puzzle) Uses(r *engine.Reading) []engine.Use {
	raw, _ := r.Charset.Encode(p.hints.String()) // It is all ASCII.
	own := engine.Use{
		Position: "hints", Kind: engine.KindText, Raw: raw, Markup: hintsSyntax, Stored: engine.Place{Index: 1},
		Note: "the places of the letters that are shown at the start, from easy to hard",
	}
	if r.Leader == nil {
		return []engine.Use{own}
	}

	own.Note += fmt.Sprintf(", in %q; leave it empty to have them follow the answer", textOf(r.Leader))
	answer := r.Leader.Text.Uses(r.Leader)
	for i := range answer {
		answer[i].Echo = true
	}
	return append(answer, own)
}

func (p puzzle) Rewrite(r *engine.Reading, _ []engine.Use, edits []engine.Edit) (format.Script, error) {
	out := puzzle{header: slices.Clone(p.header), hints: p.hints}
	for _, edit := range edits {
		text := r.Charset.Decode(edit.Boxes[0])

		var err error
		if edit.Echo {
			err = out.setAnswer(text)
		} else {
			err = out.setHints(text)
		}
		if err != nil {
			return nil, fault.In(r.File.EnginePath()+"#hints", err)
		}
	}
	return out, nil
}

func (p *puzzle) setAnswer(answer string) error {
	count := letterCount(answer)
	if count == 0 || count > mostLetters {
		return fmt.Errorf("the answer has %d letters, and a puzzle holds from 1 to %d", count, mostLetters)
	}

	p.hints = p.hints.stretched(p.count(), count)
	p.header[countWord] = uint16(count)
	return nil
}

func (p *puzzle) setHints(text string) error {
	given, err := parseHints(text, len(p.hints))
	if err != nil {
		return err
	}

	for _, places := range given {
		if len(places) > 0 && slices.Max(places) > p.count() {
			return fmt.Errorf("the hints show letter %d, but the answer has %d; mend them, or leave them empty to have them follow the answer", slices.Max(places), p.count())
		}
		if len(places) == p.count() {
			return fmt.Errorf("the hints show all %d letters of the answer; leave one to be guessed", p.count())
		}
	}
	p.hints = given
	return nil
}
