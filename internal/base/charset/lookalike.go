package charset

import (
	"slices"
	"strings"
	"unicode"
)

// Typography lists signs that can stand in for each other, the best stand-in first.
var Typography = []string{
	"\u301C\uFF5E~\u223C",
	"-\u2010\u2011\u2212\uFF0D\u2013\u2012",
	"\u2014\u2015\u2500",
	"\u2019'\u2018\u02BC\u201A\u201B\u2032`\u00B4",
	"\"\u201C\u201D\u201E\u201F\u2033«»",
	"<‹", ">›", "・·•･", "‖∥", "¢￠", "£￡", "¬￢",
	" \u00A0\u202F\u2007\u2009\u200A\u2002\u2003\u2004\u2005\u2006\u2008\u3000",
}

// spellings has the text for a sign that no one character can stand in for.
var spellings = map[rune]string{
	'…': "...", '⋯': "...", '‥': "..", '\u2014': "--", '\u2015': "--", '‼': "!!", '⁇': "??", '⁈': "?!", '⁉': "!?",
	'ﬀ': "ff", 'ﬁ': "fi", 'ﬂ': "fl", 'ﬃ': "ffi", 'ﬄ': "ffl",
	// These only guide line breaks, and show nothing.
	'\u00AD': "", '\u200B': "", '\u2060': "", '\uFEFF': "",
}

// lookAlikes has all that may stand in for each sign, in order.
var lookAlikes = func() map[rune][]string {
	all := map[rune][]string{}
	for _, group := range Typography {
		for _, sign := range group {
			all[sign] = strings.Split(group, "")
		}
	}
	for sign, spelling := range spellings {
		all[sign] = append(all[sign], spelling)
	}
	return all
}()

// LookAlike returns the text that stands in for a sign of ordinary typography which
// has refuses. Letters get none, as that would change a word.
func LookAlike(sign rune, has func(rune) bool) (text string, ok bool) {
	if sign <= unicode.MaxASCII {
		return "", false
	}

	choices := lookAlikes[sign]
	if choices == nil || has(sign) {
		return "", false
	}

	i := slices.IndexFunc(choices, func(choice string) bool {
		return !strings.ContainsFunc(choice, func(r rune) bool { return !has(r) })
	})
	if i < 0 {
		return "", false
	}
	return choices[i], true
}
