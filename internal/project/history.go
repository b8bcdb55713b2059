package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
)

// An EarlierVersion is a translation that a line once had.
type EarlierVersion struct {
	Target   string    `json:"target"`
	Replaced time.Time `json:"replaced"`
}

// A historyItem names its line by id and source, so that it is never offered for
// another line that has taken over the id.
type historyItem struct {
	Line uint32 `json:"line"`
	EarlierVersion
}

func historyName(catalogName string) string {
	return localDir + "/history/" + strings.TrimPrefix(catalogName, "text/") + ".json"
}

// EarlierVersions returns the translations that a line of a catalog had, the latest first.
func (p *Project) EarlierVersions(c *Catalog, i int) ([]EarlierVersion, error) {
	items, err := readKept[historyItem](p.Path(historyName(c.Name)))

	row := c.Rows[i]
	line := lineHash(row.ID, row.Source)
	versions := []EarlierVersion{}
	for _, item := range slices.Backward(items) {
		if item.Line == line && item.Target != row.Target {
			versions = append(versions, item.EarlierVersion)
		}
	}
	return versions, err
}

// History returns the line with an id, and its earlier versions.
func (p *Project) History(t task.Task, tag, id string) (catalog.Row, []EarlierVersion, error) {
	at, err := p.placeOf(t, tag, id)
	if err != nil {
		return catalog.Row{}, nil, err
	}

	versions, err := p.EarlierVersions(at.Catalog, at.index)
	return at.Rows[at.index], versions, err
}

// Restore gives a line an earlier version, counted from 1 for the latest, and returns its text.
func (p *Project) Restore(t task.Task, tag, id string, number int) (string, error) {
	at, err := p.placeOf(t, tag, id)
	if err != nil {
		return "", err
	}

	versions, err := p.EarlierVersions(at.Catalog, at.index)
	if err != nil {
		return "", err
	}
	if number < 1 || number > len(versions) {
		return "", fmt.Errorf("%s has %s, and none with the number %d", id, task.Count(len(versions), "earlier version"), number)
	}

	row := at.Rows[at.index]
	restored, err := Edit{Target: versions[number-1].Target, Fuzzy: row.State == catalog.Fuzzy}.Apply(row)
	if err != nil {
		return "", err
	}

	at.set(at.index, restored)
	return restored.Target, p.writeCatalogs(t, at.Catalog)
}

func (p *Project) placeOf(t task.Task, tag, id string) (place, error) {
	catalogs, err := p.Catalogs(t, tag)
	if at, ok := placesByID(catalogs)[catalog.IDKey(id)]; ok {
		return at, nil
	}
	return place{}, errors.Join(err, fmt.Errorf("the project has no line with the id %q", id))
}

// noteReplaced remembers a row's translation, which is about to give way to another.
func (c *Catalog) noteReplaced(row catalog.Row, target string) {
	if row.Target != "" && row.Target != target {
		version := EarlierVersion{row.Target, time.Now().UTC().Truncate(time.Second)}
		c.replaced = append(c.replaced, historyItem{lineHash(row.ID, row.Source), version})
	}
}

// writeHistory adds what was replaced in a catalog to its history.
func (p *Project) writeHistory(c *Catalog) error {
	if len(c.replaced) == 0 {
		return nil
	}

	path := p.Path(historyName(c.Name))
	items, err := readKept[historyItem](path)
	if err != nil {
		return err
	}
	return writeKept(path, bounded(append(items, c.replaced...)))
}

// bounded drops the oldest items past the limits, and all but the latest copy of a text.
func bounded(items []historyItem) []historyItem {
	const bytesBesideText = 64

	var left []historyItem
	texts := map[uint32][]string{}
	size := 0
	for _, item := range slices.Backward(items) {
		if len(texts[item.Line]) == limits.Versions || slices.Contains(texts[item.Line], item.Target) {
			continue
		}

		size += len(item.Target) + bytesBesideText
		if size > limits.History {
			break
		}
		texts[item.Line] = append(texts[item.Line], item.Target)
		left = append(left, item)
	}

	slices.Reverse(left)
	return left
}
