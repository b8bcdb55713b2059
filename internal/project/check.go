package project

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
)

// Check returns all that is wrong with a translation, in the order of the files.
// It needs no game.
func (p *Project) Check(t task.Task, tag string) ([]check.Finding, error) {
	settings := p.SettingsKey(tag)
	lettering, err := p.Lettering(t, tag, LetteringOptions{})
	if err != nil {
		return nil, err
	}
	rules := lettering.Rules
	rules.Tallied = lettering.tally != nil

	type judged struct {
		Findings []check.Finding
		Wordings check.Wordings
		Chars    check.Characters
	}

	earlier := openTable[*judged](p, tag, "findings", settings, lettering.CodesKey())
	files, err := fromCatalogs(t, p, tag, earlier, func(c *Catalog) *judged {
		return &judged{c.Findings(rules), check.WordingsOf(rules.Engine.Markup, c.Rows), rules.CharactersOf(c.Rows)}
	})
	if t.Err() != nil {
		return nil, t.Err()
	}

	findings := unreadable(err)
	wordings := make([]check.Wordings, len(files))
	chars := check.Characters{}
	for i, file := range files {
		findings = append(findings, file.Findings...)
		wordings[i] = file.Wordings
		maps.Copy(chars, file.Chars)
	}

	findings = slices.Concat(findings, check.Consistency(rules.Engine.Markup, wordings), p.strays(tag), p.boxFindings(tag, rules), p.gameFindings(t, tag, rules), p.modFindings(t))
	findings = slices.Concat(findings, p.characterFindings(tag, rules, chars), lettering.Findings, p.installerFindings(tag))

	slices.SortStableFunc(findings, func(a, b check.Finding) int {
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return findings, t.Err()
}

// characterFindings says, once for a whole language, what becomes of its characters.
func (p *Project) characterFindings(tag string, rules *check.Rules, chars check.Characters) (findings []check.Finding) {
	warn := func(rule, message string, args ...any) {
		findings = append(findings, finding(topOf(configName), check.Warning, rule, fmt.Sprintf(message, args...), remedy.None))
	}

	s := p.settings(tag)
	if replaced := rules.Replaced(chars); replaced != "" && s.LookAlikes == nil {
		warn("look-alike", "signs that the game lacks ship as look-alikes: %s", replaced)
		findings[len(findings)-1].Remedy = remedy.SetLookAlikes
	}

	switch {
	case (p.Lock.Font != nil || rules.Coded) && rules.Font == nil:
		warn("font", "the font %s is not on this machine, so glyphs are not checked and widths are estimates; keep it in the project", p.absentFont(tag))
	case p.Lock.Font == nil && rules.Engine.ProjectFonts() != nil && len(chars) > 0:
		warn("font", "glyphs could not be checked, since no font (%s) was read from the game; it may not be able to show %q", rules.Engine.Fonts.Pattern, chars)
	}
	return findings
}

// Findings judges each line of the catalog by itself.
func (c *Catalog) Findings(rules *check.Rules) (findings []check.Finding) {
	for i, row := range c.Rows {
		if first, repeated := c.repeats[i]; repeated {
			findings = append(findings, finding(row, check.Error, "repeat", fmt.Sprintf("this entry is also at line %d, as a merge may leave it; keep one of the two", first), remedy.None))
		}

		if _, unknown := slices.BinarySearch(c.unknown, i); unknown {
			row.Line = c.entries[i].Line
			findings = append(findings, changedSource(row, "this id and source are no line of the game; if msgctxt or msgid was edited, undo that"))
			continue
		}

		findings = append(findings, rules.Row(row)...)
		if slices.ContainsFunc(c.entries[i].Comments, isConflict) {
			findings = append(findings, finding(row, check.Warning, "conflict", "an import left another translation in a comment; choose one, and delete the comment", remedy.None))
		}
	}

	if c.missing > 0 {
		findings = append(findings, finding(topOf(c.Name), check.Warning, "missing",
			fmt.Sprintf("the file lacks %s of the game", task.Count(c.missing, "line")), remedy.Sync))
	}
	return findings
}

func finding(row catalog.Row, severity check.Severity, rule, message string, mend remedy.Remedy) check.Finding {
	return check.Finding{File: row.File, Line: row.Line, ID: row.ID, Severity: severity, Rule: rule, Message: message, Remedy: mend}
}

// topOf is the place of a finding about a whole file.
func topOf(file string) catalog.Row { return catalog.Row{File: file, Line: 1} }

func changedSource(row catalog.Row, message string) check.Finding {
	return finding(row, check.Error, "source", message, remedy.Sync)
}

// placed takes apart "FILE:LINE: MESSAGE", or else the text of a missingError.
var placed = regexp.MustCompile(`(?s)^(.+?\.po):(\d+): (.*)$|^(text/.+?) (is missing.*)$`)

// unreadable turns the errors of reading into findings, so that one broken file
// does not hide the faults of the rest.
func unreadable(err error) (findings []check.Finding) {
	for _, err := range fault.Split(err) {
		row, message := topOf(configName), fault.Plain(err)
		if match := placed.FindStringSubmatch(message); match != nil {
			row.File, message = match[1]+match[4], cmp.Or(match[3], "this "+match[5])
			row.Line, _ = strconv.Atoi(cmp.Or(match[2], "1"))
		}
		findings = append(findings, finding(row, check.Error, "file", message, remedy.Of(err)))
	}
	return findings
}

// strays finds translations in PO files that no build would read.
func (p *Project) strays(tag string) (findings []check.Finding) {
	for name, rows := range p.otherCatalogs(tag, p.Lock.Scripts) {
		if slices.ContainsFunc(rows, func(row catalog.Row) bool { return row.Target != "" }) {
			findings = append(findings, finding(topOf(name), check.Warning, "stray", "no script of the game has this file, so it is not built", remedy.Import))
		}
	}
	return findings
}

// modFindings names each file of the mod that a sync has yet to read.
func (p *Project) modFindings(t task.Task) (findings []check.Finding) {
	for _, change := range p.ModChanges(t) {
		file, message, _ := strings.Cut(change.Error(), ": ")
		findings = append(findings, finding(topOf(file), check.Warning, "mod", message, remedy.Of(change)))
	}
	return findings
}

// gameFindings looks at the game, if this machine has one that is not the lock's.
func (p *Project) gameFindings(t task.Task, tag string, rules *check.Rules) (findings []check.Finding) {
	for _, change := range p.GameChanges(t) {
		findings = append(findings, finding(topOf(lockName), check.Warning, "game", fault.Plain(change), remedy.Of(change)))
	}
	if len(findings) == 0 {
		return nil
	}

	folder, err := p.openFolder(t)
	if err != nil {
		return findings
	}
	defer folder.Close()

	// The sources can have changed only if a file that they came from has.
	if differences, _, _ := p.compare(t.Quiet(), folder); len(differences) == 0 {
		return findings
	}

	g, err := folder.Load(t.Quiet(), true)
	if err == nil {
		_, err = p.ApplyMod(t, g)
	}
	if err != nil {
		return findings
	}

	sources := map[string]string{}
	templates, _ := g.Set.Templates(t.Quiet())
	for _, template := range templates {
		maps.Copy(sources, sourcesByID(template.Rows()))
	}

	// A source that is the line's own translation comes from a build, not an update.
	catalogs, _ := p.Catalogs(t, tag)
	for _, row := range allRows(catalogs) {
		if source, ok := sources[row.ID]; ok && row.State == catalog.Translated && !catalog.SameLine(source, row.Source) && !slices.Contains(asRead(rules, rules.ShippedBoxes(row)), source) {
			findings = append(findings, changedSource(row, fmt.Sprintf("the game's source has changed to %q", source)))
		}
	}
	return findings
}
