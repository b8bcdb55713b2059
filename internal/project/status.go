package project

import (
	"unicode"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// Progress counts lines, and the words of their sources.
type Progress struct {
	Lines           int `json:"lines"`
	Translated      int `json:"translated"` // reviewed or not
	Reviewed        int `json:"reviewed"`
	Untranslated    int `json:"untranslated"`
	Fuzzy           int `json:"fuzzy"` // drafts
	Words           int `json:"words"`
	TranslatedWords int `json:"translated_words"`
}

// Add counts other in too.
func (p *Progress) Add(other Progress) {
	p.Lines += other.Lines
	p.Translated += other.Translated
	p.Reviewed += other.Reviewed
	p.Untranslated += other.Untranslated
	p.Fuzzy += other.Fuzzy
	p.Words += other.Words
	p.TranslatedWords += other.TranslatedWords
}

// Status is the progress of one language.
type Status struct {
	Language string `json:"language"`
	Progress
	Archives []ArchiveStatus `json:"archives"`
	// ModChanged says that the counts are of the mod as it was at the last sync.
	ModChanged bool `json:"mod_changed,omitempty"`
}

// ArchiveStatus is the progress of one archive. The names have none, so "".
type ArchiveStatus struct {
	Path string `json:"path"`
	Progress
	Scripts []ScriptStatus `json:"scripts"`
}

// ScriptStatus is the progress of one PO file.
type ScriptStatus struct {
	Path string `json:"path"`
	Progress
}

// Status counts a language's lines.
func (p *Project) Status(t task.Task, tag string) (Status, error) {
	type counted struct {
		ScriptStatus
		archive string
	}

	scripts, err := fromCatalogs(t, p, tag, nil, func(c *Catalog) *counted {
		return &counted{ScriptStatus{c.Path, c.Progress(p.Profile.Engine.Markup)}, c.Archive}
	})

	status := Status{Language: tag, Archives: []ArchiveStatus{}}
	status.ModChanged = len(p.ModChanges(t)) > 0

	index := map[string]int{}
	for _, c := range scripts {
		if c.Lines == 0 {
			continue
		}

		if _, ok := index[c.archive]; !ok {
			index[c.archive] = len(status.Archives)
			status.Archives = append(status.Archives, ArchiveStatus{Path: c.archive})
		}

		archive := &status.Archives[index[c.archive]]
		archive.Scripts = append(archive.Scripts, c.ScriptStatus)
		archive.Add(c.Progress)
		status.Add(c.Progress)
	}
	return status, err
}

// Progress counts the catalog's lines.
func (c *Catalog) Progress(syntax *markup.Syntax) Progress {
	p := Progress{Lines: len(c.Rows)}
	for _, row := range c.Rows {
		words := countWords(syntax.Plain(row.Source))
		p.Words += words
		switch row.State {
		case catalog.Translated:
			p.Translated++
			p.TranslatedWords += words
		case catalog.Fuzzy:
			p.Fuzzy++
		case catalog.Untranslated:
			p.Untranslated++
		}

		if row.Reviewed {
			p.Reviewed++
		}
	}
	return p
}

// countWords takes each kanji and kana for a word, since no spaces part them.
func countWords(text string) (words int) {
	inWord := false
	for _, r := range text {
		switch {
		case r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			words++
			inWord = false
		case unicode.IsSpace(r):
			inWord = false
		case !inWord && r != 'ー' && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			words++
			inWord = true
		}
	}
	return words
}
