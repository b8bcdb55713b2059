package project

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/catalog/po"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/install/words"
)

// InstallerName returns the PO file that holds the words of a language's installer.
func InstallerName(tag string) string { return "installer/" + tag + ".po" }

// readInstaller returns a file with no entries if the project has none yet.
func (p *Project) readInstaller(tag string) (*po.File, error) {
	text, err := textfile.Read(p.Path(InstallerName(tag)))
	if errors.Is(err, fs.ErrNotExist) {
		return po.New(tag), nil
	}
	if err != nil {
		return nil, err
	}
	return po.Parse(InstallerName(tag), text)
}

func entryFor(file *po.File, phrase words.Phrase) *po.Entry {
	i := slices.IndexFunc(file.Entries, func(e *po.Entry) bool { return e.Context == phrase.Key && !e.Obsolete })
	if i < 0 {
		return nil
	}
	return file.Entries[i]
}

// addInstaller adds the installer's catalog to files, unless it has all of today's phrases.
func (p *Project) addInstaller(files map[string][]byte, tag string) error {
	file, err := p.readInstaller(tag)
	if err != nil {
		return err
	}

	before := file.Bytes()
	for _, phrase := range words.Phrases {
		entry := entryFor(file, phrase)
		if entry == nil {
			entry = &po.Entry{Context: phrase.Key, Source: phrase.Text, Extracted: slices.Collect(strings.Lines(phrase.Note))}
			file.Entries = append(file.Entries, entry)
		}

		if entry.Source != phrase.Text && entry.Target != "" {
			entry.PreviousSource = entry.Source
			entry.SetFuzzy(true)
		}
		entry.Source = phrase.Text
	}

	if after := file.Bytes(); !slices.Equal(before, after) {
		files[InstallerName(tag)] = after
	}
	return nil
}

// InstallerWords returns the finished translations of the installer's phrases, by key.
func (p *Project) InstallerWords(tag string) (map[string]string, error) {
	file, err := p.readInstaller(tag)
	if err != nil {
		return nil, err
	}

	translations := map[string]string{}
	var errs []error
	for _, phrase := range words.Phrases {
		entry := entryFor(file, phrase)
		switch {
		case entry == nil || entry.Fuzzy() || strings.TrimSpace(entry.Target) == "":
		case phrase.Accepts(entry.Target):
			translations[phrase.Key] = entry.Target
		default:
			errs = append(errs, fmt.Errorf("%s:%d: the translation has %v where the source has %v; keep what is in braces as it is",
				InstallerName(tag), entry.TargetLine, words.Placeholders(entry.Target), words.Placeholders(phrase.Text)))
		}
	}
	return translations, errors.Join(errs...)
}

// PatchFiles returns the paths of the picture and the notes of a language's patch. Either may be "".
func (p *Project) PatchFiles(tag string) (picture, notes string) {
	s := p.settings(tag).Patch
	if s.Picture != "" {
		picture = p.Path(s.Picture)
	}
	if s.Notes != "" {
		notes = p.Path(s.Notes)
	}
	return picture, notes
}

// installerFindings are warnings, since a fault in the installer's words stops no build.
func (p *Project) installerFindings(tag string) []check.Finding {
	_, err := p.InstallerWords(tag)
	findings := unreadable(err)
	for i := range findings {
		findings[i].Severity, findings[i].Rule = check.Warning, "installer"
		findings[i].Message += "; until then, no patch can be made"
	}
	return findings
}
