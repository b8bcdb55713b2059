package font

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// alike lists characters that can stand in for each other, the best stand-in first.
var alike = []string{
	"\u301C\uFF5E~\u223C",
	"-\u2010\u2011\u2212\uFF0D\u2013\u2012",
	"\u2014\u2015\u2500\u2013\u2012-",
	"\u2019'\u2018\u02BC\u201A\u201B\u2032`\u00B4",
	"\"\u201C\u201D\u201E\u201F\u2033«»",
	"<‹", ">›", "…‥", "・·•･",
	" \u00A0\u202F\u2007\u2009\u200A\u2002\u2003\u3000",
	// Each Latin letter is followed by its Cyrillic, Greek and struck-through twins.
	"AАΑ", "BВΒ", "CС", "DĐÐ", "EЕΕ", "HНΗ", "IІΙӀ", "JЈ", "KКΚ", "LŁ", "MМΜ", "NΝ", "OОΟØ", "PРΡ", "SЅ", "TТΤ", "XХΧ", "YΥҮ", "ZΖ",
	"aа", "cс", "dđ", "eе", "hһ", "iіı", "jј", "lł", "oоοø", "pр", "sѕ", "vν", "xх", "yу",
}

// LookAlike returns another character that looks like r and that has accepts.
func LookAlike(r rune, has func(rune) bool) (rune, bool) {
	forms := []rune{r, width.LookupRune(r).Folded()}

	// Accents come off one at a time, so that ế falls back on ê before e.
	// Kana and Hangul decompose too, but into other sounds.
	if unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic) {
		parts := []rune(norm.NFD.String(string(r)))
		for n := len(parts); n > 0; n-- {
			forms = append(forms, []rune(norm.NFC.String(string(parts[:n])))[0])
		}
	}

	var candidates []rune
	for _, form := range forms {
		candidates = append(candidates, form)
		// An en dash is in two groups, and is nearer to the later.
		for _, group := range slices.Backward(alike) {
			if strings.ContainsRune(group, form) {
				candidates = append(candidates, []rune(group)...)
			}
		}
	}

	for _, c := range append(candidates, width.LookupRune(r).Wide()) {
		if c != 0 && c != r && has(c) {
			return c, true
		}
	}
	return 0, false
}

// Needed returns the characters of text that take a glyph, once each and in
// order, after joining accents to their letters.
func Needed(text string) []rune {
	seen := map[rune]bool{}
	for _, r := range norm.NFC.String(text) {
		if !unicode.IsControl(r) {
			seen[r] = true
		}
	}
	return slices.Sorted(maps.Keys(seen))
}
