package typeset

import (
	"math"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/engine/markup"
)

// The costs of a way to split. A cut within a sentence is worse than one more box.
const (
	boxCost      = 100
	clauseCost   = 120
	wordCost     = 250
	slackCost    = 60  // for an empty box; it evens the boxes out
	tinyCost     = 110 // for a last box that is less than tinyShare full
	overflowCost = 1e6

	tinyShare = 0.2
)

// SplitPieces puts a markup.BoxMark wherever the text that the pieces make together
// would, once wrapped, overflow the box. Only the pieces that may split get one.
func (b Box) SplitPieces(syntax *markup.Syntax, pieces []string, maySplit []bool) []string {
	if b.Lines <= 0 {
		return pieces
	}

	// ownerOf returns the piece that takes a mark at an offset, and the offset in it.
	ownerOf := func(offset int) (piece, at int) {
		for i, text := range pieces {
			if maySplit[i] && 0 <= offset && offset <= len(text) {
				return i, offset
			}
			offset -= len(text)
		}
		return -1, 0
	}
	allowed := func(offset int) bool {
		piece, _ := ownerOf(offset)
		return piece >= 0
	}

	marked := make([]strings.Builder, len(pieces))
	done := make([]int, len(pieces))
	for _, p := range b.passages(syntax, strings.Join(pieces, "")) {
		for _, offset := range p.bestCuts(allowed) {
			i, at := ownerOf(offset)
			marked[i].WriteString(pieces[i][done[i]:at] + markup.BoxMark)
			done[i] = at
		}
	}

	split := make([]string, len(pieces))
	for i, text := range pieces {
		split[i] = marked[i].String() + text[done[i]:]
	}
	return syntax.TrimAtBoxes(split)
}

// A passage is the text between two of the writer's own box marks. Unlike a line,
// it has a cell for each line break, which counts as a space.
type passage struct {
	line
	box Box
	// leaders has the offsets of the codes that belong to the words after them.
	leaders []int
	// pairs has the offsets of the free codes, which enclose a ruby two by two.
	pairs []int
}

func (b Box) passages(syntax *markup.Syntax, text string) []*passage {
	p := &passage{box: b}
	passages := []*passage{p}

	at := 0
	for token := range syntax.Tokens(text) {
		free := token.Rule != nil && token.Rule.Free
		switch {
		case token.Kind == markup.NewBox:
			p = &passage{box: b}
			passages = append(passages, p)
		case token.Kind == markup.Break:
			p.runes = append(p.runes, '\n')
			p.cells = append(p.cells, cell{start: at, end: at + len(token.Raw), space: true})
		case token.Opens() || token.OpenEnded() || free && len(p.pairs)%2 == 0:
			p.leaders = append(p.leaders, at)
		default:
			p.add(b, token, at)
		}

		if free {
			p.pairs = append(p.pairs, at)
		}
		at += len(token.Raw)
	}

	if last := len(p.runes) - 1; syntax.FinalBreak && last >= 0 && p.runes[last] == '\n' {
		p.runes, p.cells = p.runes[:last], p.cells[:last]
	}
	return passages
}

// reach returns the first cell that a box which starts at from has no room for.
// It is past the last cell's end if all the rest fits.
func (p *passage) reach(from int) int {
	all := p.cells
	defer func() { p.cells = all }()

	width := p.box.Width
	if width <= 0 {
		width = math.MaxInt
	}

	for range p.box.Lines {
		// The row ends at a line break at the latest, so no more is looked at.
		end, used := from, 0
		for end < len(all) && p.runes[end] != '\n' && (used <= width || !p.mayBreak(end)) {
			used += all[end].width
			end++
		}

		p.cells = all[:end]
		from, _ = p.nextBreak(from, width)
		p.cells = all

		if from == len(all) {
			return from + 1
		}
		if p.runes[from] == '\n' {
			from++
		}
	}
	return from
}

// A cut is a place where a box may start.
type cut struct {
	cell, offset int
	// after is the first cell past the words before it, and filled is their width.
	after, filled int
	cost          float64
}

// cuts returns the passage's start, each place for a cut, and its end.
func (p *passage) cuts(allowed func(offset int) bool) []cut {
	cuts := []cut{{}}
	after, filled := 0, 0
	for i, c := range p.cells {
		if !c.space && after > 0 {
			broken := slices.Contains(p.runes[after:i], '\n')
			if broken || p.box.Width > 0 && p.mayBreak(i) {
				offset := p.offsetBetween(after, i)
				before, _ := slices.BinarySearch(p.pairs, offset)
				inRuby := before%2 == 1 && before < len(p.pairs)
				if !inRuby && allowed(offset) {
					cuts = append(cuts, cut{i, offset, after, filled, cutCost(p.runes[:after], p.runes[i], broken)})
				}
			}
		}

		filled += c.width
		if !c.space {
			after = i + 1
		}
	}
	return append(cuts, cut{cell: len(p.cells), after: len(p.cells) + 1, filled: filled})
}

// offsetBetween returns where a mark goes between two words. A voice or the start
// of a style goes with the second, and any other code stays with the first.
func (p *passage) offsetBetween(after, next int) int {
	i, _ := slices.BinarySearch(p.leaders, p.cells[after-1].end)
	if i < len(p.leaders) {
		return min(p.leaders[i], p.cells[next].start)
	}
	return p.cells[next].start
}

// bestCuts returns the offsets of the cuts that cost the least in all.
func (p *passage) bestCuts(allowed func(offset int) bool) (offsets []int) {
	if p.reach(0) > len(p.cells) {
		return nil
	}

	cuts := p.cuts(allowed)
	last := len(cuts) - 1
	room := float64(p.box.Width * p.box.Lines)
	if room == 0 {
		room = float64(cuts[last].filled + 1)
	}

	// costs has the least cost of the text from each cut on, and next the cut that follows.
	costs, next := make([]float64, len(cuts)), make([]int, len(cuts))
	for from := last - 1; from >= 0; from-- {
		costs[from], next[from] = overflowCost+costs[from+1], from+1

		reach := p.reach(cuts[from].cell)
		for to := from + 1; to <= last && cuts[to].after <= reach; to++ {
			share := min(float64(cuts[to].filled-cuts[from].filled)/room, 1)
			cost := boxCost + slackCost*(1-share)*(1-share) + cuts[to].cost + costs[to]
			if to == last && share < tinyShare {
				cost += tinyCost
			}
			if cost <= costs[from] {
				costs[from], next[from] = cost, to
			}
		}
	}

	for i := next[0]; i < last; i = next[i] {
		offsets = append(offsets, cuts[i].offset)
	}
	return offsets
}
