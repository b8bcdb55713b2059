package coverage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/prose"
)

// A Report says what a translator of a game would miss.
type Report struct {
	Game string `json:"game"`
	Name string `json:"name"`
	// Kinds has those with unexplained text first, and then those with any.
	Kinds []*Kind `json:"kinds"`
	// Skipped says which archives the game does not load, and which scripts are damaged.
	Skipped []string `json:"skipped"`
}

// A Kind is all the files of one class and extension.
type Kind struct {
	Extension string `json:"extension"`
	Class     Class  `json:"class"`
	Files     int    `json:"files"`
	Bytes     int64  `json:"bytes"`
	// Searched is false for pictures, movies and sound.
	Searched bool `json:"searched"`
	// Remark says why such files are left alone, if that is known.
	Remark string `json:"remark"`
	Text   []Text `json:"text"`
}

// Name returns the extension, or words that say there is none.
func (k *Kind) Name() string { return cmp.Or(k.Extension, "no extension") }

// Text is what was found in one language.
type Text struct {
	Language prose.Language `json:"language"`
	Runs     int            `json:"runs"`
	Files    int            `json:"files"`
	// Samples holds the runs that look most like text, with no two alike.
	Samples []Sample `json:"samples"`
}

// A Sample is a run of text, and where it lies.
type Sample struct {
	// File is the path from the game's folder, through any archives.
	File string `json:"file"`
	// Offset counts the bytes of the file as it would be extracted.
	Offset   int64  `json:"offset"`
	Encoding string `json:"encoding"`
	Text     string `json:"text"`

	evidence int
}

// addText adds what was found in more files, and keeps that many samples.
func addText(texts []Text, more Text, samples int) []Text {
	i := slices.IndexFunc(texts, func(t Text) bool { return t.Language == more.Language })
	if i < 0 {
		i = len(texts)
		texts = append(texts, Text{Language: more.Language, Samples: []Sample{}})
	}

	text := &texts[i]
	text.Runs += more.Runs
	text.Files += more.Files
	for _, sample := range more.Samples {
		text.addSample(sample, samples)
	}
	return texts
}

func (t *Text) addSample(sample Sample, most int) {
	// Among equals, the earlier sample stays ahead.
	place, _ := slices.BinarySearchFunc(t.Samples, sample, func(kept, added Sample) int {
		return cmp.Or(added.evidence-kept.evidence, -1)
	})
	if place >= most || slices.ContainsFunc(t.Samples, func(kept Sample) bool { return kept.Text == sample.Text }) {
		return
	}

	t.Samples = slices.Insert(t.Samples, place, sample)
	t.Samples = t.Samples[:min(len(t.Samples), most)]
}

// sortKinds puts first what most needs a look.
func sortKinds(kinds []*Kind) {
	rank := func(k *Kind) int {
		switch {
		case len(k.Text) > 0 && k.Remark == "":
			return 0
		case len(k.Text) > 0:
			return 1
		case !k.Searched:
			return 2
		}
		return 3
	}
	slices.SortFunc(kinds, func(a, b *Kind) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Class, b.Class), strings.Compare(a.Extension, b.Extension))
	})

	for _, kind := range kinds {
		slices.SortFunc(kind.Text, func(a, b Text) int { return cmp.Compare(a.Language, b.Language) })
	}
}
