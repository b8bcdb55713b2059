package vnasm

import (
	"math"
	"strings"

	"github.com/vnkit/vnkit/internal/base/limits"
)

// A Shape is what sort of thing an Expr is.
type Shape uint8

// The shapes. Those from Assignment on stand only for a whole value of a statement.
const (
	Leaf       Shape = iota // a word, a number without a sign, or a string
	Call                    // At(Args)
	Element                 // At[Args[0]]
	Prefix                  // At Args[0], where At is -, ! or ~
	Infix                   // Args[0] At Args[1]
	Assignment              // Args[0] At Args[1], where At is =, += or the like
	PreStep                 // ++Args[0] or --Args[0]
	PostStep                // Args[0]++ or Args[0]--
)

// An Expr is a value of structured source. Brackets leave no trace in it.
type Expr struct {
	Shape Shape
	At    Token // the value, the name or the operator
	Pin   Token // of a string
	Label Token // of an entry of a list, as in "name: 1"
	Args  []*Expr
}

// levels says how tightly the operators bind, which is as in C.
var levels = map[string]int{
	"||": 1, "&&": 2, "|": 3, "^": 4, "&": 5, "==": 6, "!=": 6, "<": 7, "<=": 7, ">": 7, ">=": 7,
	"<<": 8, ">>": 8, ">>>": 8, "+": 9, "-": 9, "*": 10, "/": 10, "%": 10,
}

func levelOf(t Token) int {
	if t.Kind != Punctuation {
		return 0
	}
	return levels[t.Text]
}

func isAssignment(t Token) bool {
	return t.Kind == Punctuation && strings.HasSuffix(t.Text, "=") && levelOf(t) == 0
}

func isStep(t Token) bool { return t.Is("++") || t.Is("--") }

// A parser reads the tokens of one line of structured source.
type parser struct {
	*scanner
	rest    []Token
	last    Token // the one taken last
	depth   int
	stopped bool
}

// stop reports a fault after which the rest of the line makes no sense.
func (p *parser) stop(at Token, message string, args ...any) {
	if !p.stopped {
		p.Fail(at, message, args...)
	}
	p.rest, p.stopped = nil, true
}

// peek returns the next token, or the zero one at the end of the line.
func (p *parser) peek() Token {
	if len(p.rest) == 0 {
		return Token{}
	}
	return p.rest[0]
}

func (p *parser) take() Token {
	p.last, p.rest = p.rest[0], p.rest[1:]
	return p.last
}

func (p *parser) accept(sign string) bool {
	found := p.peek().Is(sign)
	if found {
		p.take()
	}
	return found
}

func (p *parser) expect(sign string) {
	switch t := p.peek(); {
	case p.accept(sign):
	case t.Kind == None:
		p.stop(p.last, "%q is missing after %s", sign, p.last)
	case t.Is("="):
		p.stop(t, `"=" is out of place; to compare, write ==`)
	default:
		p.stop(t, "%s is out of place; %q, a comma or an operator is missing before it", t, sign)
	}
}

// list reads entries that commas separate.
func (p *parser) list(entry func() *Expr) []*Expr {
	entries := make([]*Expr, 0, 4)
	for more := true; more; more = p.accept(",") {
		var label Token
		if len(p.rest) > 2 && p.rest[0].Kind == Word && p.rest[1].Is(":") {
			label = p.take()
			p.take()
		}

		e := entry()
		e.Label = label
		entries = append(entries, e)
	}
	return entries
}

// action reads an expression, or something that changes a variable.
func (p *parser) action() *Expr {
	if isStep(p.peek()) {
		sign := p.take()
		return &Expr{Shape: PreStep, At: sign, Args: []*Expr{p.term()}}
	}

	left := p.expression()
	switch sign := p.peek(); {
	case isStep(sign):
		return &Expr{Shape: PostStep, At: p.take(), Args: []*Expr{left}}
	case isAssignment(sign):
		p.take()
		return &Expr{Shape: Assignment, At: sign, Args: []*Expr{left, p.expression()}}
	}
	return left
}

func (p *parser) expression() *Expr { return p.operations(1) }

// operations reads terms that are joined by operators of the given level or above.
func (p *parser) operations(least int) *Expr {
	left := p.term()
	for levelOf(p.peek()) >= least {
		sign := p.take()
		left = &Expr{Shape: Infix, At: sign, Args: []*Expr{left, p.operations(levelOf(sign) + 1)}}
	}
	return left
}

func (p *parser) term() *Expr {
	if len(p.rest) == 0 {
		p.stop(p.last, "a value is missing after %s", p.last)
		return &Expr{}
	}

	e := &Expr{At: p.take()}
	p.depth++
	switch t := e.At; {
	case p.depth > limits.Brackets+1:
		p.stop(t, "the brackets nest deeper than the limit of %d; store a part in a variable first", limits.Brackets)
	case t.Is("("):
		e = p.expression()
		p.expect(")")
	case t.Is("-") || t.Is("!") || t.Is("~"):
		e.Shape, e.Args = Prefix, []*Expr{p.term()}
	case t.Kind == Quoted && p.peek().Kind == Mark:
		e.Pin = p.take()
	case t.Kind == Word && p.accept("["):
		e.Shape, e.Args = Element, []*Expr{p.expression()}
		p.expect("]")
	case t.Kind == Word && p.accept("("):
		e.Shape = Call
		if !p.peek().Is(")") {
			e.Args = p.list(p.expression)
		}
		p.expect(")")
	case t.Kind == Punctuation || t.Kind == Mark:
		p.stop(t, "%s is out of place; a value is missing before it", t)
	}
	p.depth--
	return e
}

// IsNegativeNumber reports whether e is a minus and a number, such as -1.
func (e *Expr) IsNegativeNumber() bool {
	return e.Shape == Prefix && e.At.Is("-") && e.Args[0].Shape == Leaf && e.Args[0].At.Kind == Numeral
}

// Constant reads a value that must be a plain number of 32 bits.
func (a *Assembler) Constant(e *Expr) int32 {
	if e.IsNegativeNumber() {
		return int32(-a.Number(e.Args[0].At, 0, -math.MinInt32))
	}
	return a.Int32(e.At)
}
