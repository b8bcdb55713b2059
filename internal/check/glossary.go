package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/catalog/sheet"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// A Term is a row of a glossary. "|" separates the alternatives of its Source
// and Target. With no Target, it is only a note.
type Term struct {
	Source string `json:"source"`
	Target string `json:"target"`
	Note   string `json:"note"`
}

// A Glossary finds terms in text. Nil is an empty one.
type Glossary struct {
	terms []Term
	// targets holds each term's folded alternatives.
	targets [][]string
	// The folded sources form a tree with node 0 at its root. ends lists the
	// terms that end at each node.
	edges map[edge]int32
	ends  [][]int
}

type edge struct {
	from int32
	by   rune
}

// ReadGlossary reads a sheet with the columns source, target and, if wanted, note.
// It leaves out hidden worksheets.
func ReadGlossary(path string) (*Glossary, error) {
	sheets, err := sheet.Read(path, nil)
	if notUTF8, ok := errors.AsType[*textfile.EncodingError](err); ok {
		return nil, notUTF8 // The remedy is dropped, since a glossary's encoding cannot be chosen.
	}
	if err != nil {
		return nil, err
	}

	return GlossaryOf(path, sheets)
}

// IsGlossaryHeader reports whether a row names the columns that a glossary needs.
func IsGlossaryHeader(row sheet.Row) bool {
	return column(row, "source") >= 0 && column(row, "target") >= 0
}

// GlossaryOf is ReadGlossary for sheets that are at hand.
func GlossaryOf(path string, sheets []sheet.Sheet) (*Glossary, error) {
	g := &Glossary{edges: map[edge]int32{}, ends: make([][]int, 1)}
	var errs []error
	for _, s := range sheets {
		if !s.Hidden {
			errs = append(errs, g.addRows(path, s.Rows)...)
		}
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs[:min(len(errs), limits.Reported)]...)
	}
	return g, nil
}

// addRows adds the terms of one sheet. Rows above its header are skipped.
func (g *Glossary) addRows(path string, rows []sheet.Row) (errs []error) {
	source, target, note := -1, -1, -1
	for _, row := range rows {
		if source < 0 || target < 0 {
			source, target, note = column(row, "source"), column(row, "target"), max(column(row, "note"), column(row, "notes"))
			continue
		}

		term := Term{Source: cellAt(row, source), Target: cellAt(row, target), Note: cellAt(row, note)}
		switch {
		case term.Source == "" && term.Target != "":
			errs = append(errs, fmt.Errorf("%s:%d: %.40q has no source; fill that in or remove the row", path, row.Line, term.Target))
		case len(term.Source) > limits.Term:
			errs = append(errs, fmt.Errorf("%s:%d: the source is past the limit of %d bytes for a term; shorten it", path, row.Line, limits.Term))
		default:
			g.add(term)
		}
	}

	if (source < 0 || target < 0) && len(rows) > 0 {
		errs = append(errs, fmt.Errorf("%s:%d: no row names the columns; start the glossary with the line source,target,note", path, rows[0].Line))
	}
	return errs
}

func column(header sheet.Row, name string) int {
	return slices.IndexFunc(header.Cells, func(c sheet.Cell) bool { return strings.EqualFold(strings.TrimSpace(c.Text), name) })
}

func cellAt(row sheet.Row, column int) string {
	return strings.TrimSpace(sheet.Restore(row.At(column).Text))
}

// Forms returns the alternatives of a term's Source or Target, as they were written.
func Forms(text string) (forms []string) {
	for form := range strings.SplitSeq(text, "|") {
		form = strings.TrimSpace(form)
		if form != "" {
			forms = append(forms, form)
		}
	}
	return forms
}

func alternatives(text string) (folded []string) {
	for _, form := range Forms(text) {
		folded = append(folded, fold(form))
	}
	return folded
}

func (g *Glossary) add(term Term) {
	for _, source := range alternatives(term.Source) {
		node := int32(0)
		for _, r := range source {
			next, ok := g.edges[edge{node, r}]
			if !ok {
				next = int32(len(g.ends))
				g.ends = append(g.ends, nil)
				g.edges[edge{node, r}] = next
			}
			node = next
		}
		g.ends[node] = append(g.ends[node], len(g.terms))
	}

	g.terms, g.targets = append(g.terms, term), append(g.targets, alternatives(term.Target))
}

// matches returns the nodes at which terms of the text end, once each. Where
// terms overlap, the first and then the longest wins.
func (g *Glossary) matches(text string) (nodes []int32) {
	text = fold(text)
	for start := 0; start < len(text); {
		_, length := utf8.DecodeRuneInString(text[start:])
		node, found := int32(0), int32(0)
		if !SplitsWord(text, start) {
			for i, r := range text[start:] {
				node = g.edges[edge{node, r}]
				if node == 0 {
					break
				}
				if end := i + utf8.RuneLen(r); g.ends[node] != nil && !SplitsWord(text, start+end) {
					found, length = node, end
				}
			}
		}

		if found != 0 && !slices.Contains(nodes, found) {
			nodes = append(nodes, found)
		}
		start += length
	}
	return nodes
}

// Hits returns the terms that a source holds, in the order that it has them.
func (g *Glossary) Hits(syntax *markup.Syntax, source string) (terms []Term) {
	if g == nil {
		return nil
	}

	for _, node := range g.matches(syntax.Plain(source)) {
		for _, i := range g.ends[node] {
			if !slices.Contains(terms, g.terms[i]) {
				terms = append(terms, g.terms[i])
			}
		}
	}
	return terms
}

// glossary reads the target as it was typed, since stand-ins respell it.
func (v *review) glossary() {
	g := v.Glossary
	if g == nil || len(g.terms) == 0 {
		return
	}

	nodes := g.matches(v.syntax.Plain(v.row.Source))
	if len(nodes) == 0 {
		return
	}

	target := fold(v.syntax.Plain(v.row.Target))
	followed := func(term int) bool {
		return g.targets[term] == nil ||
			slices.ContainsFunc(g.targets[term], func(word string) bool { return containsWord(target, word) })
	}

	var reported []int
	for _, node := range nodes {
		// Rows with one source are alternatives too.
		terms := g.ends[node]
		if slices.Contains(reported, terms[0]) || slices.ContainsFunc(terms, followed) {
			continue
		}

		reported = append(reported, terms[0])
		v.report(Warning, "glossary", "the glossary translates %q as %q; use that, or add this form to its target after a |", g.terms[terms[0]].Source, g.terms[terms[0]].Target)
	}
}
