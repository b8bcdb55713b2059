package check

import (
	"cmp"
	"maps"
	"slices"
	"unicode"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

// A Lack is a letter that the game cannot show. LookAlike, if there is one, could
// be its stand-in.
type Lack struct {
	Letter    string `json:"letter"`
	LookAlike string `json:"look_alike"`
}

// Lacking returns those of the characters that nothing takes care of.
func (r *Rules) Lacking(chars Characters) (lacks []Lack) {
	for _, c := range slices.Sorted(maps.Keys(chars)) {
		_, hasStandIn := r.StandIns[c]
		_, replaced := r.lookAlike(c)
		if hasStandIn || replaced || unicode.IsControl(c) || r.canShow(c) {
			continue
		}

		alike, _ := charset.LookAlike(c, r.canShow)
		if letter, ok := font.LookAlike(c, r.canShow); ok {
			alike = cmp.Or(alike, string(letter))
		}
		lacks = append(lacks, Lack{string(c), alike})
	}
	return lacks
}

// SplitTarget returns a row's target with new boxes marked where it overflows.
func (r *Rules) SplitTarget(row catalog.Row) string {
	pieces, own := messageOf(row)
	texts := make([]string, len(pieces))
	for i, piece := range pieces {
		texts[i] = cmp.Or(piece.Target, piece.Source)
	}

	splitting := *r
	splitting.Split, splitting.Grow = true, true
	box, _ := r.BoxOf(row)
	return splitting.split(box, r.SyntaxOf(row), pieces, texts)[own]
}
