package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/check"
)

// Rules returns how a language's lines are judged and shipped.
func (p *Project) Rules(tag string) (*check.Rules, error) {
	l, err := p.lettering(task.Task{Context: context.Background()}.Quiet(), tag, LetteringOptions{})
	if err != nil {
		return nil, err
	}
	return l.Rules, nil
}

// lettering returns the rules, with the fonts and codes that they go by.
func (p *Project) lettering(t task.Task, tag string, o LetteringOptions) (*Lettering, error) {
	s := p.settings(tag)
	r := &check.Rules{
		Engine:     p.Profile.Engine,
		Wrap:       valueOr(s.Wrap.Enabled, true),
		Split:      valueOr(s.Wrap.Split, false),
		Grow:       p.Grows(tag),
		LookAlikes: valueOr(s.LookAlikes, true),
	}
	if err := p.setCharsets(r, s); err != nil {
		return nil, err
	}

	face, err := p.typeface(tag)
	if err != nil {
		return nil, err
	}
	r.Font = face.judge(strings.Join(s.fonts(), " or "))

	l := &Lettering{Rules: r, project: p, tag: tag, face: face}
	if s.fonts() != nil && r.Engine.DrawsInCells && r.Charset.IsShiftJIS() {
		if err := l.giveCodes(t, o); err != nil {
			return nil, err
		}
	}
	p.setBoxes(r, s, face)

	if p.triedGlossary != nil {
		r.Glossary = p.triedGlossary
		return l, nil
	}

	// A project need not have a glossary.
	r.Glossary, err = check.ReadGlossary(p.Path(glossaryName(tag)))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return l, err
}

// Grows reports whether a language's text may outgrow its slots.
func (p *Project) Grows(tag string) bool {
	return p.Profile.Engine.Growth != nil && valueOr(p.settings(tag).Grow, false)
}

func valueOr[T any](set *T, otherwise T) T { return *cmp.Or(set, &otherwise) }

// setCharsets says how the game's text and the translations are encoded.
func (p *Project) setCharsets(r *check.Rules, s Settings) error {
	standIns, codes, err := splitCharacters(s.Characters)
	if err != nil {
		return fault.In(configName+": [characters]", err)
	}

	r.StandIns = standIns
	if only := r.Engine.Charset; only != nil {
		r.SourceCharset, r.Charset = only, only
		if len(codes) > 0 || s.Table != "" || s.TargetEncoding.Charset != nil {
			return fmt.Errorf("%s: this game's text is always %s, so target_encoding, table and numbers under [characters] do not apply; map a character to text in quotes", configName, strings.ToUpper(only.String()))
		}
		return nil
	}

	r.SourceCharset = cmp.Or(p.Config.Encoding.Charset, p.Profile.Encoding.Charset)
	r.Charset = cmp.Or(s.TargetEncoding.Charset, r.SourceCharset)
	if s.Table != "" {
		text, err := textfile.Read(p.Path(s.Table))
		if err != nil {
			return fmt.Errorf("%s: table: %w", configName, err)
		}

		r.Charset, err = charset.ParseTable(s.Table, text)
		if err != nil {
			return err
		}
	}

	if len(codes) > 0 {
		r.Charset = r.Charset.WithCodes(codes)
	}
	return nil
}

// splitCharacters sorts the character map into text and a patched font's bytes.
func splitCharacters(characters map[string]any) (standIns, codes map[rune]string, err error) {
	standIns, codes = map[rune]string{}, map[rune]string{}
	for _, key := range slices.Sorted(maps.Keys(characters)) {
		// An editor may have split an accent from its letter.
		letter := key
		if utf8.RuneCountInString(key) > 1 {
			letter = norm.NFC.String(key)
		}

		r, _ := utf8.DecodeRuneInString(letter)
		text, isText := characters[key].(string)
		code, _ := characters[key].(int64)
		switch {
		case utf8.RuneCountInString(letter) != 1:
			err = errors.Join(err, fmt.Errorf("%q must be one character; if it is a setting, move its line above the first [table]", key))
		case isText:
			standIns[r] = text
		case code <= 0 || code > 0xFFFF || code&0xFF == 0:
			err = errors.Join(err, fmt.Errorf("%q needs text in quotes, or a code of one or two bytes that are not zero, such as 0x8440", key))
		case code > 0xFF:
			codes[r] = string([]byte{byte(code >> 8), byte(code)})
		default:
			codes[r] = string([]byte{byte(code)})
		}
	}
	return standIns, codes, err
}
