package catalog

import (
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// A Destination is the language that rows are to go into. The zero value takes any.
type Destination struct {
	Language string
	// Among lists all the project's languages. Tags that differ only by region
	// are different languages where a project has both.
	Among []string
}

// Check refuses rows that record another language, at the first of them.
func (d Destination) Check(rows []Row) error {
	accepted := map[string]bool{"": true}
	for _, row := range rows {
		if d.Language == "" || row.Target == "" || accepted[row.Language] {
			continue
		}

		if !d.takes(row.Language) {
			return row.Errorf("the file is in the language %.40q, and would go into %q; if you mean that, change or delete its language column, key or header", row.Language, d.Language)
		}
		accepted[row.Language] = true
	}
	return nil
}

// takes overlooks regions, and tags that name no known language.
func (d Destination) takes(recorded string) bool {
	theirs, ours := parseTag(recorded), parseTag(d.Language)
	if theirs == ours || theirs == language.Und {
		return true
	}
	if slices.ContainsFunc(d.Among, func(tag string) bool { return parseTag(tag) == theirs }) {
		return false
	}

	theirBase, theirsSure := theirs.Base()
	ourBase, oursSure := ours.Base()
	if theirsSure != language.Exact || oursSure != language.Exact {
		return true
	}

	// A region implies a script, as in zh-TW, while a bare "zh" leaves it open.
	theirScript, _ := theirs.Script()
	ourScript, _ := ours.Script()
	scriptIsOpen := theirs.String() == theirBase.String() || ours.String() == ourBase.String()
	return theirBase == ourBase && (scriptIsOpen || theirScript == ourScript)
}

var scriptOfModifier = map[string]string{"latin": "Latn", "latn": "Latn", "cyrillic": "Cyrl", "cyrl": "Cyrl"}

// parseTag also reads gettext's form, such as sr_RS.UTF-8@latin.
func parseTag(text string) language.Tag {
	text, modifier, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), "@")
	text, _, _ = strings.Cut(text, ".")

	tag := language.Make(text)
	if script, ok := scriptOfModifier[modifier]; ok {
		tag, _ = language.Compose(tag, language.MustParseScript(script))
	}
	return tag
}
