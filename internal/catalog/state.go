package catalog

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/catalog/po"
)

// A State says how far a row is. Programs read these words in JSON, so a reviewed
// row is Translated too, and has Row.Reviewed set.
type State string

// The states. Fuzzy is gettext's word for a draft.
const (
	Untranslated State = "untranslated"
	Translated   State = "translated"
	Fuzzy        State = "fuzzy"
)

// StateOf returns the state of a target that is marked fuzzy or not.
func StateOf(target string, fuzzy bool) State {
	switch {
	case target == "":
		return Untranslated
	case fuzzy:
		return Fuzzy
	}
	return Translated
}

// A Mark is what a person says of a translation. The empty one says nothing.
type Mark string

// The marks.
const (
	MarkDraft      Mark = "draft"
	MarkTranslated Mark = "translated"
	MarkReviewed   Mark = "reviewed"
)

// marks holds the words that people type. "Needs work" is Poedit's name for a
// draft, and "needs editing" and "approved" are Weblate's words.
var marks = map[string]Mark{
	"": "", "untranslated": "",
	"draft": MarkDraft, "fuzzy": MarkDraft, "needs work": MarkDraft, "needs editing": MarkDraft,
	"translated": MarkTranslated,
	"reviewed":   MarkReviewed, "approved": MarkReviewed,
}

// ParseMark reads a word for a state, in any letter case.
func ParseMark(word string) (mark Mark, known bool) {
	mark, known = marks[strings.Join(strings.Fields(strings.ToLower(word)), " ")]
	return mark, known
}

// With returns the row with another translation. Without a mark, that is finished,
// and stays reviewed only if it is the text that was.
func (r Row) With(target string, mark Mark) Row {
	stillReviewed := mark == "" && r.Reviewed && SameText(r.Target, target)

	r.Target, r.State = target, StateOf(target, mark == MarkDraft)
	r.Reviewed = r.State == Translated && (mark == MarkReviewed || stillReviewed)
	return r
}

// The letters that start a base.
const (
	finishedLetter = "h"
	draftLetter    = "f"
	reviewedLetter = "r"
)

// Version returns a short hash of the target and of whether it is a draft. A review
// does not change it, and so is in conflict with no edit. Its letter keeps a
// spreadsheet from reading it as a number.
func (r Row) Version() string {
	if r.State == Fuzzy {
		return draftLetter + r.targetHash()
	}
	return finishedLetter + r.targetHash()
}

func (r Row) targetHash() string { return hashOf(Comparable(r.Target)) }

func hashOf(text string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text))) }

// ExportBase returns the base by which an import knows the target and the state
// that the row was exported with. Reading turns it into the Version of that time.
func (r Row) ExportBase() string {
	if r.Reviewed {
		return reviewedLetter + r.targetHash()
	}
	return r.Version()
}

// settleState works out the state of a row that was just read, and what its file
// does to the line's review. It reports whether the word for the state is known.
func (r *Row) settleState() bool {
	mark, known := ParseMark(string(r.State))
	if r.Reviewed && mark != MarkDraft {
		mark = MarkReviewed
	}

	hash, wasReviewed := strings.CutPrefix(strings.ToLower(strings.TrimSpace(r.Base)), reviewedLetter)
	if wasReviewed {
		r.Base = finishedLetter + hash
	}

	// A "reviewed" that the export wrote does not vouch for text that was typed since.
	unedited := hash == r.targetHash()
	if mark == MarkReviewed && wasReviewed && !unedited {
		mark = MarkTranslated
	}

	*r = r.With(r.Target, mark)
	r.ReviewChanged = r.Reviewed && !wasReviewed || wasReviewed && unedited && mark == MarkTranslated
	return known
}

// A review is kept as a translator's comment, since gettext's tools drop flags that
// they do not know, and msgmerge replaces the other kinds of comment.
const reviewPrefix = "vnkit-reviewed: "

var reviewShape = regexp.MustCompile(`^\s*` + reviewPrefix + `[0-9a-f]{8}\s*$`)

// IsReviewComment tells the comment that records a review from what people wrote.
func IsReviewComment(comment string) bool { return reviewShape.MatchString(comment) }

// reviewComment names the source and the target, so that it lapses when any program changes either.
func reviewComment(e *po.Entry) string {
	return reviewPrefix + hashOf(LineKey(e.Source)+"\x00"+Comparable(e.Target))
}

func isReviewed(e *po.Entry) bool {
	return e.Target != "" && !e.Fuzzy() && slices.ContainsFunc(e.Comments, func(comment string) bool {
		return IsReviewComment(comment) && strings.TrimSpace(comment) == reviewComment(e)
	})
}

// SetReviewed records a review of the entry's present text, or removes every record of one.
func SetReviewed(e *po.Entry, reviewed bool) {
	if reviewed && isReviewed(e) {
		return
	}

	e.Comments = slices.DeleteFunc(slices.Clone(e.Comments), IsReviewComment)
	if reviewed {
		e.Comments = append(e.Comments, reviewComment(e))
	}
}
