package vnasm

import (
	"slices"

	"github.com/vnkit/vnkit/internal/base/limits"
)

// A Source is a statement of structured source, which version 2 adds to the plain
// ones. Its line has one of these forms, and may end in a note such as @12:
//
//	VALUE                          a call or an assignment; there is no Keyword
//	KEYWORD VALUE, VALUE           such as break, return 1 and case 1, 2:
//	KEYWORD VALUE, VALUE {         such as if (a) {
//	for (VALUE; VALUE; VALUE) {    each of the three may be nil
//
// The keywords in the table below are checked for their values and their block.
// Any other is the dialect's to check.
type Source struct {
	Keyword, Note Token
	Values        []*Expr
	// Body holds the statements of its block, and End is the line that closes it. End is
	// nil if there is no block. Its Keyword is the closing brace or, after an if, it may be
	// else or if (for else if), and then has a Body and an End in turn.
	Body []*Statement
	End  *Source

	closes, opens Token
	faulty        bool
}

// forms says what the keywords take that mean the same in all dialects.
var forms = map[string]struct {
	least, most int
	block       bool
	example     string
}{
	"if":       {1, 1, true, "if (a == 1) {"},
	"else":     {0, 0, true, "} else {"},
	"while":    {1, 1, true, "while (a < 3) {"},
	"for":      {3, 3, true, "for (i = 0; i < 3; i++) {"},
	"switch":   {1, 1, true, "switch (a) {"},
	"case":     {1, limits.LineTokens, false, "case 1, 2:"},
	"default":  {0, 0, false, "default:"},
	"break":    {0, 0, false, "break"},
	"continue": {0, 0, false, "continue"},
}

// parseSource fills s.current if the tokens of a line are structured source.
func (s *scanner) parseSource(tokens []Token) bool {
	var st Statement
	if len(tokens) > 1 && tokens[0].Kind == Word && tokens[1].Is(":") && !s.isKeyword(tokens[0]) {
		st.Label, tokens = tokens[0], tokens[2:]
	}
	if len(tokens) > 1 && tokens[0].Kind == Mark {
		st.Origin, tokens = tokens[0], tokens[1:]
	}

	var source Source
	if n := len(tokens); n > 1 && tokens[n-1].Kind == Mark && !isPin(tokens[n-2], tokens[n-1]) {
		source.Note, tokens = tokens[n-1], tokens[:n-1]
	}
	if n := len(tokens); n > 1 && tokens[n-1].Is(";") {
		tokens = tokens[:n-1]
	}
	if len(tokens) == 0 || !s.isSource(tokens) {
		return false
	}

	st.Head, st.Source = tokens[0], &source
	if n := len(tokens); tokens[n-1].Is("{") {
		source.opens, tokens = tokens[n-1], tokens[:n-1]
	}
	if st.Head.Is("}") {
		source.closes, tokens = tokens[0], tokens[1:]
	}

	p := parser{scanner: s, rest: tokens, last: st.Head}
	p.line(&source)
	source.faulty = p.stopped
	s.current = st
	return true
}

// isPin tells "text"@3 from a note that follows a string.
func isPin(before, mark Token) bool { return before.Kind == Quoted && !mark.afterSpace }

func (s *scanner) isKeyword(t Token) bool {
	return t.Kind == Word && slices.Contains(s.keywords, t.Text)
}

func (s *scanner) isSource(tokens []Token) bool {
	first := tokens[0]
	if first.Is("}") || tokens[len(tokens)-1].Is("{") || s.isKeyword(first) || isStep(first) {
		return true
	}
	if len(tokens) == 1 {
		return false
	}

	second := tokens[1]
	return isAssignment(second) || isStep(second) || second.Is("[") || (s.expressions && second.Is("("))
}

// line reads what stands between a line's braces.
func (p *parser) line(source *Source) {
	switch first := p.peek(); {
	case len(p.rest) > limits.LineTokens:
		p.stop(p.rest[limits.LineTokens], "the line has more than the limit of %d words and signs; store a part in a variable first", limits.LineTokens)
	case source.closes.Kind != None:
		p.closingLine(source)
	case first.IsWord("else"):
		p.stop(first, `else stands on the line of the closing brace, as in "} else {"`)
	case first.Kind == None:
		p.stop(source.opens, `the brace stands at the end of the line above, as in "if (a == 1) {"`)
	case p.isKeyword(first) || source.opens.Kind != None:
		source.Keyword = p.take()
		p.keywordValues(source)
	default:
		source.Values = []*Expr{p.action()}
	}

	if t := p.peek(); t.Is("{") || t.Is("}") {
		p.stop(t, "%s is out of place; a block's statements, and the brace that closes it, have lines of their own", t)
	} else if t.Kind != None {
		p.stop(t, "%s is out of place; an operator or a comma may be missing before it", t)
	}

	form, shared := forms[source.Keyword.Text]
	n := len(source.Values)
	if shared && (n < form.least || n > form.most || form.block != (source.opens.Kind != None)) {
		p.stop(source.Keyword, "this line must read like %q", form.example)
	}
}

func (p *parser) closingLine(source *Source) {
	if !p.peek().IsWord("else") {
		source.Keyword = source.closes
		if source.opens.Kind != None {
			p.stop(source.closes, `only else may open a block on this line, as in "} else {"`)
		}
		return
	}

	source.Keyword = p.take()
	if p.peek().IsWord("if") {
		source.Keyword = p.take()
	}
	p.keywordValues(source)
}

func (p *parser) keywordValues(source *Source) {
	if source.Keyword.IsWord("for") {
		p.expect("(")
		for _, end := range []string{";", ";", ")"} {
			var clause *Expr
			if !p.peek().Is(end) {
				clause = p.action()
			}
			source.Values = append(source.Values, clause)
			p.expect(end)
		}
		return
	}

	if len(p.rest) > 0 && !p.peek().Is(":") {
		source.Values = p.list(p.action)
	}
	if source.Keyword.IsWord("case") || source.Keyword.IsWord("default") {
		p.expect(":")
	}
}

// statement returns the next statement with all of its block, or nil at the end. It
// takes the header's statements itself, and passes over those that have a fault.
func (a *Assembler) statement() *Statement {
	for {
		s := a.bodyLine()
		switch {
		case s == nil || s.Source == nil:
			return s
		case s.Source.closes.Kind != None:
			a.Fail(s.Head, "this brace closes no block")
		default:
			kept := *s
			if a.readBlock(kept.Source, 1) {
				return &kept
			}
		}
	}
}

func (a *Assembler) bodyLine() *Statement {
	for s := a.next(); s != nil; s = a.next() {
		if s.Source != nil || !a.header(s) {
			a.inBody = true
			a.checkAnnotations(s)
			return s
		}
	}
	return nil
}

// readBlock reads the block that a line opens, if it does, and those of each else.
// It reports whether the statement is sound.
func (a *Assembler) readBlock(source *Source, depth int) bool {
	sound := !source.faulty
	for ; source.opens.Kind != None; source = source.End {
		if depth > limits.Blocks {
			a.Fail(source.opens, "the blocks nest deeper than the limit of %d", limits.Blocks)
			a.abandon()
			return false
		}

		a.readBody(source, depth)
		switch end := source.End; {
		case end == nil && a.abandoned:
			return false
		case end == nil:
			a.Fail(source.opens, "this block is not closed")
			return false
		case end.faulty:
			sound = false
		case end.opens.Kind != None && !source.Keyword.IsWord("if") && !source.faulty:
			a.Fail(end.closes, "else can only follow the block of an if")
			sound = false
		}
	}
	return sound
}

func (a *Assembler) readBody(source *Source, depth int) {
	for s := a.bodyLine(); s != nil; s = a.bodyLine() {
		kept := *s
		kept.Args = slices.Clone(s.Args)
		if kept.Source == nil || (kept.Source.closes.Kind == None && a.readBlock(kept.Source, depth+1)) {
			source.Body = append(source.Body, &kept)
			continue
		}

		if kept.Source.closes.Kind != None {
			if kept.Label.Kind != None {
				source.Body = append(source.Body, &Statement{Label: kept.Label})
			}
			source.End = kept.Source
			return
		}
	}
}
