package structure

import (
	"cmp"
	"fmt"
	"strings"
)

// These bound the parts of a phrase, in characters.
const (
	longestLabel = 40
	LongestTest  = 60
)

// A Setting is the nearest choice around some code, and the nearest condition
// within that, as a translator is told of them. The zero value is under neither.
type Setting struct{ Choice, Condition string }

func (s Setting) String() string {
	if s.Choice != "" && s.Condition != "" {
		return s.Choice + ", " + s.Condition
	}
	return cmp.Or(s.Choice, s.Condition)
}

// Under returns the setting within a test. The word is "if" or "unless".
func (s Setting) Under(word, test string) Setting {
	return Setting{s.Choice, word + " " + shorten(test, LongestTest, "…")}
}

// AfterChoice returns the setting that any of some options leads to.
func AfterChoice(labels []string) Setting {
	const most = 3
	if len(labels) > most {
		labels = append(labels[:most:most], "another")
	}
	return Setting{Choice: "after the choice " + strings.Join(labels, " or ")}
}

// OptionLabel shortens an option's quoted text, or its expression, for AfterChoice.
func OptionLabel(text string) string {
	if strings.HasPrefix(text, `"`) {
		return shorten(text, longestLabel, `…"`)
	}
	return shorten(text, longestLabel, "…")
}

func shorten(text string, most int, end string) string {
	short := fmt.Sprintf("%.*s", most, text)
	if short != text {
		return short + end
	}
	return text
}
