package font

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/vnkit/vnkit/internal/base/charset"
)

// alike lists characters that can stand in for each other, the best stand-in first.
var alike = slices.Concat(charset.Typography, []string{
	// Each Latin letter is followed by its Cyrillic, Greek and struck-through twins.
	"AАΑ", "BВΒ", "CС", "DĐÐ", "EЕΕ", "HНΗ", "IІΙӀ", "JЈ", "KКΚ", "LŁ", "MМΜ", "NΝ", "OОΟØ", "PРΡ", "SЅ", "TТΤ", "XХΧ", "YΥҮ", "ZΖ",
	"aа", "cс", "dđ", "eе", "hһ", "iіı", "jј", "lł", "oоοø", "pр", "sѕ", "vν", "xх", "yу",
})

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
		for _, group := range alike {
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
