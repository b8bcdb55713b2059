package check

import (
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/charset"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/script"
	"github.com/vnkit/vnkit/internal/typeset"
)

type Rules struct {
	Engine                 game.Engine
	Box                    typeset.Box
	Wrap                   bool
	Charset, SourceCharset *charset.Charset
	StandIns               map[rune]string
	Grow                   bool
	Glossary               *Glossary
}
type Glossary struct{}
type Term struct{ Source, Target, Note string }

func (r *Rules) Ship(row catalog.Row) string      { return script.Conform(r.Engine, row.Source, row.Target) }
func (r *Rules) Row(row catalog.Row) []Finding    { return nil }
func (r *Rules) Pseudo(row catalog.Row) string    { return "" }
func Consistency(rows []catalog.Row) []Finding    { return nil }
func ReadGlossary(path string) (*Glossary, error) { return nil, nil }
func (g *Glossary) Hits(source string) []Term     { return nil }
