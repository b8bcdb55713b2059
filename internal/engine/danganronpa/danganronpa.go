// Package danganronpa is the engine of Danganronpa 1 and 2.
package danganronpa

import (
	"embed"
	"strings"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

//go:embed profiles/*.toml
var profiles embed.FS

// Engine describes the engine.
var Engine = &engine.Engine{
	ID:        "danganronpa",
	Games:     []string{"dr1", "dr2"},
	Profiles:  profiles,
	Recognise: recognise,
	Formats:   []*engine.Format{linFormat, pakStringFormat, localizationFormat, puzzleFormat},
	Markup:    syntax,
	Charset:   charset.UTF16,
	Archives:  archives,
	Fonts:     fonts,

	OtherMarkup: map[string]*markup.Syntax{
		answerSyntax:      limited(markup.Limit{Keep: keepOneWord}),
		fixedAnswerSyntax: limited(markup.Limit{Keep: keepLetterCount}),
		hintsSyntax:       limited(markup.Limit{Keep: keepHints, Firm: true}),
	},
}

var syntax = &markup.Syntax{
	LineBreak:  "\n",
	FinalBreak: true,
	Starts:     "<%",
	KeyName:    keyName,
	StyleEnd:   "<CLT>",
	Rules: []*markup.Rule{
		{Kind: markup.Style, Pattern: `<CLT>`},
		{Kind: markup.Style, Pattern: `<CLT (\d{1,3})>`},
		{Kind: markup.Placeholder, Pattern: `%(?:CTRL|HLP)_[A-Z0-9_]+%|<DIG[^<>\n]{0,40}>`},
		{Kind: markup.Code, Pattern: `<RUB[^<>\n]{0,200}>`, Free: true},
		{Kind: markup.Broken, Pattern: `(?i:</? ?CLT(?: *\d{1,3})?(?: *>)?)`, MeantAs: markup.Style},
		{Kind: markup.Broken, Pattern: `(?i:%(?:CTRL|HLP)_\w*%?)|<(?:DIG|RUB)`},
	},
}

// recognise returns the games under which the most scripts decode.
func recognise(e *engine.Engine, files []*engine.Reading, chosen *engine.Profile) (best []*engine.Profile) {
	if chosen != nil {
		return []*engine.Profile{chosen}
	}

	most := -1
	for _, id := range e.Games {
		profile := e.Profile(id)
		score := support(profile, files)
		if score > most {
			best, most = nil, score
		}
		if score == most {
			best = append(best, profile)
		}
	}
	return best
}

// support weighs the scripts that decode. The games' own paths settle a tie.
func support(profile *engine.Profile, files []*engine.Reading) (score int) {
	for _, r := range files {
		if script, ok := r.Text.(linScript); ok && script.decode(profile) != nil {
			score += 2
		}
		if strings.HasPrefix(strings.ToLower(r.File.EnginePath()), profile.ID+"/") {
			score++
		}
	}
	return score
}

// keyName shortens %CTRL_CAMERA_LEFT% to CL, %HLP_SELECT_2% to S2, and
// %CTRL_INTERACT% to INT. Any other placeholder stands for a number.
func keyName(placeholder string) string {
	if !strings.HasPrefix(placeholder, "%") {
		return "123"
	}
	_, name, _ := strings.Cut(strings.Trim(placeholder, "%"), "_")

	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' })
	if len(words) > 1 {
		name = words[0][:1] + words[len(words)-1][:1]
	}
	return name[:min(len(name), 3)]
}
