package build

import (
	"errors"
	"maps"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
)

// admitDrafts makes finished lines, in memory, of the drafts that can ship, and returns
// their ids. The pieces of a message are judged together, since a draft may push a
// finished piece out of its box: if any has an error, all its drafts stay out.
func (b *builder) admitDrafts(c *project.Catalog, refused map[string]bool) map[string]bool {
	admitted := map[string]bool{}
	for i, row := range c.Rows {
		if row.State == catalog.Fuzzy && !refused[row.ID] {
			c.Rows[i].State = catalog.Translated
			admitted[row.ID] = true
		}
	}
	if len(admitted) == 0 {
		return nil
	}

	for _, finding := range c.Findings(b.rules) {
		i := c.Index(finding.ID)
		if finding.Severity != check.Error || i < 0 {
			continue
		}

		pieces := []*catalog.Row{&c.Rows[i]}
		if message := c.Rows[i].Message; message != nil {
			pieces = message.Pieces
		}

		for _, piece := range pieces {
			if admitted[piece.ID] {
				piece.State = catalog.Fuzzy
				delete(admitted, piece.ID)
			}
		}
	}
	return admitted
}

// refuseDrafts adds to refused the drafts that may have caused a script's error, which
// check cannot foresee without the game. If the error names none, that is all of them.
func (c checkedCatalog) refuseDrafts(err error, refused map[string]bool) {
	before := len(refused)
	for _, err := range fault.Split(err) {
		if bad, ok := errors.AsType[*game.LineError](err); ok && c.drafts[c.lines[bad.ID].ID] {
			refused[c.lines[bad.ID].ID] = true
		}
	}

	if len(refused) == before {
		maps.Copy(refused, c.drafts)
	}
}
