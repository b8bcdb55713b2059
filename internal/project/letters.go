package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/vnkit/vnkit/internal/base/memo"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/patch"
	"github.com/vnkit/vnkit/internal/typeset/font"
	"github.com/vnkit/vnkit/internal/typeset/letters"
)

const lettersDir = "letters"

// LettersName returns the slash path of the table of a language's codes.
func LettersName(tag string) string { return lettersDir + "/" + tag + ".tbl" }

// lockCharacters returns the Characters of a Lock.
func lockCharacters(t task.Task, g *game.Game) (*string, error) {
	if !g.Profile.Engine.DrawsInCells {
		return nil, nil
	}

	chars, err := g.Characters(t)
	maps.DeleteFunc(chars, func(c rune, _ bool) bool { return !letters.Takeable(c) })
	return new(string(slices.Sorted(maps.Keys(chars)))), err
}

// LetteringOptions say what a build knows beyond the project's text.
type LetteringOptions struct {
	// Shipped has characters that ship as they are, besides those that the lock lists.
	Shipped map[rune]bool
	// NoText leaves the translations out, so that no code is given.
	NoText bool
	// Drafts gives codes to the letters of drafts too.
	Drafts bool
}

// A Lettering is how a language's letters get into the game. It follows from the project's
// files alone, so a check foresees the codes that a build will give.
type Lettering struct {
	Rules *check.Rules
	// Plan is nil unless letters are given codes.
	Plan *letters.Plan
	// Findings are about the letters of all the lines together.
	Findings []check.Finding

	project *Project
	tag     string
	face    *typeface
	outline *font.Outline
	tally   *check.Tally
	// shipped has the characters of the game's own strings.
	shipped map[rune]bool
}

// Lettering is Rules for a job on all of a language's lines. It writes nothing.
func (p *Project) Lettering(t task.Task, tag string, o LetteringOptions) (*Lettering, error) {
	l, err := p.lettering(t, tag, o)
	if err != nil || p.settings(tag).fonts() == nil {
		return l, err
	}

	if l.face == nil && l.Plan == nil {
		l.report(check.Warning, configName, remedy.None, "font does nothing here, since letters are given codes only in Shift-JIS, and this text ships in %s", l.Rules.Charset)
		return l, nil
	}

	var homeless []rune
	if l.Plan == nil {
		l.count(t, o)
	} else {
		homeless = l.Plan.Homeless
		l.judgeTable()
	}

	l.Findings = append(l.Findings, l.Rules.Unsupplied(l.tally, homeless)...)
	return l, t.Err()
}

// CodesKey stands for the codes in the key of a step that goes by them.
func (l *Lettering) CodesKey() string {
	if l.Plan == nil {
		return ""
	}
	return memo.Key(string(l.Plan.Table.Bytes()), l.Plan.HasNarrowRoom())
}

// count passes over a catalog that cannot be read, which the job then meets for itself.
func (l *Lettering) count(t task.Task, o LetteringOptions) {
	l.tally = check.NewTally()
	if o.NoText {
		return
	}

	earlier := openTable[*check.Tally](l.project, l.tag, "letters", l.project.SettingsKey(l.tag), o.Drafts)
	tallies, _ := fromCatalogs(t, l.project, l.tag, earlier, func(c *Catalog) *check.Tally {
		tally := l.Rules.Tally(c.Rows, o.Drafts)

		// Where the lock does not list the game's characters, its lines show most of them.
		if l.project.Lock.Characters == nil {
			for _, row := range c.Rows {
				for _, char := range row.Source {
					tally.Others[char] = true
				}
			}
		}
		return tally
	})
	for _, tally := range tallies {
		l.tally.Add(tally)
	}
}

// giveCodes makes the plan, and has the rules go by it.
func (l *Lettering) giveCodes(t task.Task, o LetteringOptions) error {
	p, r := l.project, l.Rules
	table, err := p.readLetters(l.tag)
	if err != nil {
		return err
	}

	drawable := func(rune) bool { return true }
	if p.absentFont(l.tag) == "" {
		l.outline, err = p.Outline(l.tag)
		if err != nil {
			return err
		}
		drawable = l.outline.Has
	}

	l.shipped = map[rune]bool{}
	maps.Copy(l.shipped, o.Shipped)
	for _, c := range valueOr(p.Lock.Characters, "") {
		l.shipped[c] = true
	}

	l.count(t, o)
	kept := maps.Clone(l.shipped)
	maps.Copy(kept, l.tally.Others)

	l.Plan = letters.Give(table, r.Charset, letters.Needs{Counts: l.tally.Counts, Kept: kept, Drawable: drawable})
	r.Charset, r.Coded = l.Plan.Forecast(), true
	if l.outline != nil {
		has := remembered(func(c rune) bool { return !l.Plan.Foreign(c) || drawable(c) })
		lookAlike := func(c rune) (rune, bool) { return font.LookAlike(c, has) }
		r.Font = &check.Font{Has: has, LookAlike: lookAlike, Source: strings.Join(p.settings(l.tag).fonts(), " or ")}
	}
	return t.Err()
}

// remembered asks only once about each character.
func remembered(ask func(rune) bool) func(rune) bool {
	var known sync.Map
	return func(c rune) bool {
		answer, ok := known.Load(c)
		if !ok {
			answer, _ = known.LoadOrStore(c, ask(c))
		}
		return answer.(bool)
	}
}

func (p *Project) readLetters(tag string) (letters.Table, error) {
	text, err := textfile.Read(p.Path(LettersName(tag)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return letters.Parse(LettersName(tag), text)
}

// judgeTable finds the codes that have come into other use since they were given.
func (l *Lettering) judgeTable() {
	name := LettersName(l.tag)
	if overruled := l.Plan.Overruled(); overruled != nil {
		l.report(check.Error, name, remedy.None, "the settings give other characters the codes of %s; choose other codes there, or delete those letters' lines here", check.List(overruled))
	}

	if hidden, by := l.Plan.Hidden(l.shipped); hidden != nil {
		l.report(check.Warning, name, remedy.None, "the game or a script among the assets has come to use %s, so untranslated text shows %s there; translate that text, or delete those letters' lines here to have new codes given, which garbles them in saved games",
			check.List(hidden), check.List(by))
	}

	if l.project.Lock.Characters == nil {
		l.report(check.Warning, lockName, remedy.Sync, "it does not say yet which codes the game uses, so without the game the widths of new letters are estimates")
	}
}

func (l *Lettering) report(severity check.Severity, file string, mend remedy.Remedy, message string, args ...any) {
	l.Findings = append(l.Findings, finding(topOf(file), severity, "font", fmt.Sprintf(message, args...), mend))
}

// New returns, in order, the letters that a build adds to the game.
func (l *Lettering) New() []rune {
	if l.Plan != nil {
		return slices.Sorted(maps.Keys(l.Plan.Glyphs()[0]))
	}
	if l.face == nil || l.tally == nil {
		return nil
	}

	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.tally.Counts)), func(c rune) bool {
		_, own := l.face.widths[c]
		return own || !l.face.has(c) || !letters.Codable(c)
	})
}

// Keep writes the table if codes were given, and with it what tells git how to merge it.
func (l *Lettering) Keep(t task.Task) error {
	if l.Plan == nil || l.Plan.Added == nil {
		return nil
	}

	const attributes = lettersDir + "/.gitattributes"
	files := map[string][]byte{LettersName(l.tag): l.Plan.Table.Bytes()}
	if _, err := os.Lstat(l.project.Path(attributes)); err != nil {
		files[attributes] = []byte("# A merge keeps the letters that either side has added.\n*.tbl merge=union\n")
	}

	if _, err := l.project.write(t, files); err != nil {
		return fmt.Errorf("%s must keep the new letters' codes: %w", LettersName(l.tag), err)
	}
	return nil
}

// SystemFontFamily names the font that a build makes for a game that has Windows draw its text.
func (p *Project) SystemFontFamily(tag string) string {
	const longest = 31 // Windows keeps no more of a family's name.
	plain := func(text string) string {
		return strings.Map(func(c rune) rune {
			if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' {
				return c
			}
			return '-'
		}, text)
	}

	family := patch.FontPrefix + plain(tag) + " " + plain(cmp.Or(p.Profile.ID, p.Profile.Base))
	return strings.TrimSpace(family[:min(len(family), longest)])
}
