package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/engine/markup"
)

var conversion = regexp.MustCompile(`%%|%(?:\d\$)?[-+#0]?\d{0,2}(?:\.\d)?l{0,2}[diuxXfsc]`)

// conversions returns where text has printf's placeholders. "100%sure" has none.
func conversions(text string) [][]int {
	if !strings.Contains(text, "%") {
		return nil
	}
	return slices.DeleteFunc(conversion.FindAllStringIndex(text, -1), func(at []int) bool {
		afterDigit := at[0] > 0 && '0' <= text[at[0]-1] && text[at[0]-1] <= '9'
		return afterDigit || text[at[0]:at[1]] == "%%"
	})
}

// pieces returns the tokens of text, with printf's placeholders as tokens too.
func pieces(syntax *markup.Syntax, text string) (tokens []markup.Token) {
	for token := range syntax.Tokens(text) {
		if token.Kind == markup.Text {
			done := 0
			for _, at := range conversions(token.Raw) {
				tokens = append(tokens,
					markup.Token{Kind: markup.Text, Raw: token.Raw[done:at[0]]},
					markup.Token{Kind: printed, Raw: token.Raw[at[0]:at[1]]})
				done = at[1]
			}
			token.Raw = token.Raw[done:]
		}
		tokens = append(tokens, token)
	}
	return tokens
}

// printed is the kind of printf's placeholders.
const printed markup.Kind = "printf"

// printf compares the placeholders that the game fills in.
func (v *review) printf() {
	if !strings.Contains(v.row.Source, "%") {
		return
	}

	placeholders := func(text string) []markup.Token {
		return slices.DeleteFunc(pieces(v.syntax, text), func(t markup.Token) bool { return t.Kind != printed })
	}
	source, target := placeholders(v.row.Source), placeholders(v.text)
	if len(source) == 0 || slices.Equal(source, target) {
		return
	}

	// Placeholders that carry a number, as "%1$s" does, may change places.
	numbered := strings.Contains(source[0].Raw, "$")
	if !numbered || len(without(source, target))+len(without(target, source)) > 0 {
		v.report(Error, "placeholder", "the game fills in %s; the translation needs just those, in that order", spell(firstFew(source)))
	}
}
