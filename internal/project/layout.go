package project

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
)

// lockMessages returns the Messages of a LockedScript.
func lockMessages(rows []catalog.Row) string {
	var words []string
	wordOf := map[string]int{} // by the id of the first piece
	for place, row := range rows {
		if row.Message == nil {
			continue
		}

		first := row.Message.Pieces[0].ID
		if i, begun := wordOf[first]; begun {
			words[i] += "+" + strconv.Itoa(place)
		} else {
			wordOf[first] = len(words)
			words = append(words, strconv.Itoa(place))
		}
	}
	return strings.Join(words, " ")
}

// lockMarkup returns the Markup of a LockedScript.
func lockMarkup(rows []catalog.Row) string {
	var words []string
	for place, row := range rows {
		if row.Markup != "" {
			words = append(words, strconv.Itoa(place)+":"+row.Markup)
		}
	}
	return strings.Join(words, " ")
}

// lockSplits returns the Splits of a LockedScript.
func lockSplits(rows []catalog.Row) string {
	places := lockPlaces(rows, func(row catalog.Row) string { return strconv.FormatBool(row.Splits) })
	return cmp.Or(places["true"], "none")
}

// lockPlaces returns the places of the rows by the names that they are given.
func lockPlaces(rows []catalog.Row, nameOf func(catalog.Row) string) map[string]string {
	words := map[string][]string{}
	for first, last := 0, 0; first < len(rows); first = last + 1 {
		name := nameOf(rows[first])
		for last = first; last+1 < len(rows) && nameOf(rows[last+1]) == name; {
			last++
		}

		words[name] = append(words[name], runWord(first, last))
	}
	delete(words, "")

	places := map[string]string{}
	for name, list := range words {
		places[name] = strings.Join(list, " ")
	}
	return places
}

// A layout has a catalog's rows by their places in the lock, since a PO file may
// be sorted otherwise. The place of a line that the file lacks holds nil.
type layout []*catalog.Row

// at returns nil for a word that names no row.
func (l layout) at(word string) *catalog.Row {
	place, err := strconv.Atoi(word)
	if err != nil || place < 0 || place >= len(l) {
		return nil
	}
	return l[place]
}

// runWord writes a run of places as "3" or "3-7".
func runWord(first, last int) string {
	if last == first {
		return strconv.Itoa(first)
	}
	return strconv.Itoa(first) + "-" + strconv.Itoa(last)
}

// inRun returns the items at the places that runWord wrote, and none for a bad word.
func inRun[T any](items []T, word string) []T {
	from, to, _ := strings.Cut(word, "-")
	first, badFirst := strconv.Atoi(from)
	last, badLast := strconv.Atoi(cmp.Or(to, from))
	if badFirst != nil || badLast != nil || first > last || last >= len(items) {
		return nil
	}
	return items[first : last+1]
}

// apply tells the rows what the lock knows of how the game shows them.
func (l layout) apply(script LockedScript) {
	for _, row := range l {
		if row != nil {
			row.SplitsUnknown = script.Splits == "" && row.Kind == string(engine.KindDialogue)
		}
	}

	for word := range strings.FieldsSeq(script.Splits) {
		for _, row := range inRun(l, word) {
			if row != nil {
				row.Splits = true
			}
		}
	}

	for word := range strings.FieldsSeq(script.Markup) {
		place, name, _ := strings.Cut(word, ":")
		if row := l.at(place); row != nil {
			row.Markup = name
		}
	}

	for name, places := range script.Boxes {
		for word := range strings.FieldsSeq(places) {
			for _, row := range inRun(l, word) {
				if row != nil {
					row.Box = name
				}
			}
		}
	}

	for word := range strings.FieldsSeq(script.Messages) {
		var first *catalog.Row
		for place := range strings.SplitSeq(word, "+") {
			row := l.at(place)
			join(first, row)
			first = cmp.Or(first, row)
		}
	}

	// The first release listed no messages, and only wrote notes.
	if script.Messages == "" {
		var latest *catalog.Row
		for _, row := range l {
			if row != nil && row.Kind == string(engine.KindDialogue) {
				if strings.HasPrefix(row.Note, engine.ContinuesNote) {
					join(latest, row)
				}
				latest = row
			}
		}
	}
}

// join adds a row to the message of an earlier one, if there are both.
func join(earlier, row *catalog.Row) {
	if earlier == nil || row == nil {
		return
	}

	if earlier.Message == nil {
		earlier.Message = &catalog.Message{Pieces: []*catalog.Row{earlier}}
	}
	if len(earlier.Message.Pieces) < engine.MaxPieces {
		row.Message = earlier.Message
		row.Message.Pieces = append(row.Message.Pieces, row)
	}
}
