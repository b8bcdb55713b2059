package foreign

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/game"
)

var (
	circleMarker  = regexp.MustCompile(`^(?:○(\d{8})○|●(\d{8})●)\s*$`)
	brokenMarker  = regexp.MustCompile(`^\s*[○●]\d{6}`)
	circleEscapes = strings.NewReplacer(`\n`, "\n", `\r`, "\r")
)

// A circleBlock is a marker and the lines up to the next one.
type circleBlock struct {
	place
	number int
	target bool
	lines  []string
}

func circleBlocks(path, text string, problems *faults) []circleBlock {
	var blocks []circleBlock
	for i, line := range splitLines(text) {
		at := place{path, i + 1}
		if m := circleMarker.FindStringSubmatch(line); m != nil {
			number, _ := strconv.Atoi(m[1] + m[2])
			blocks = append(blocks, circleBlock{place: at, number: number, target: m[2] != ""})
		} else if brokenMarker.MatchString(line) {
			problems.add(at, "a marker must be alone on its line, with eight digits between two equal circles")
		} else if len(blocks) > 0 {
			last := &blocks[len(blocks)-1]
			last.lines = append(last.lines, line)
		}
	}
	return blocks
}

func (b circleBlock) text() string {
	end := len(b.lines)
	for end > 1 && strings.TrimSpace(b.lines[end-1]) == "" {
		end--
	}
	return strings.Join(b.lines[:end], "\n")
}

// parseCircle returns records whose numbers are their places in the list.
func parseCircle(path, text string) ([]record, error) {
	var records []record
	var problems faults
	blocks := circleBlocks(path, text, &problems)
	if len(blocks) == 0 && strings.TrimSpace(text) != "" {
		problems.add(place{path, 1}, "there is no marker such as ○00000000○, so this is not a circle-marker file")
	}

	next := 0
	for i := 0; i < len(blocks); i++ {
		b := blocks[i]
		switch {
		case b.number < next:
			problems.add(b.place, "record %d is repeated or out of order: %d is due", b.number, next)
		case b.number > next:
			problems.add(b.place, "record %d is missing: this is record %d", next, b.number)
		}

		next = b.number + 1
		if b.target {
			problems.add(b.place, "the marker ○%08d○ and its source are missing before this", b.number)
			continue
		}
		if i+1 == len(blocks) || !blocks[i+1].target || blocks[i+1].number != b.number {
			problems.add(b.place, "the marker ●%08d● and its translation must follow this source", b.number)
			continue
		}

		i++
		r := record{place: place{path, blocks[i].line + 1}, source: b.text(), target: blocks[i].text(), erases: true}
		if strings.Contains(r.target, "\n") && !strings.Contains(r.source, "\n") {
			problems.add(r.place, "the translation of record %d runs over several lines; join them", b.number)
		}
		records = append(records, r)
	}
	return records, problems.err()
}

func (im *importer) readCircle(in input) error {
	records, s, err := im.readDump(in.path, scriptName(in.path), parseCircle)
	if s == nil {
		return err
	}

	if s.Charset == charset.UTF8 {
		for i, r := range records {
			records[i].source = circleEscapes.Replace(r.source)
			records[i].target = circleEscapes.Replace(r.target)
		}
	}

	pool := im.circlePool(s, records)
	if len(records) != len(pool) {
		return im.circleMiscount(in.path, s, records, pool)
	}

	for i, r := range records {
		// The first string may have been translated without its first byte.
		stored := pool[i]
		if i == 0 && stored.Raw != "" && r.source == s.Charset.Decode(stored.Raw[1:]) && im.translated(r) {
			r.source = stored.Text
			r.fuzzy = true
		}
		im.confirm(r, slotOf(stored))
	}
	return nil
}

// readDump parses a text file and opens its script, which is nil if there is none.
func (im *importer) readDump(path, name string, parse func(path, text string) ([]record, error)) ([]record, *game.Script, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, nil, err
	}

	records, err := parse(path, text)
	if err != nil {
		return nil, nil, err
	}

	found := im.scriptFor(name, records)
	if found == nil {
		return nil, nil, nil
	}

	s, err := found.open(path)
	return records, s, err
}

// circlePool returns the strings that the tools number.
func (im *importer) circlePool(s *game.Script, records []record) []game.Stored {
	pool := s.Pool()
	switch model := s.Text.Facts().Model.(type) {
	case *nexasdat.Table:
		return slices.DeleteFunc(pool, func(cell game.Stored) bool { return cell.Raw == "" })
	case *nexasbin.Script:
		pool = pool[:len(model.Main.Constants)]
		if len(pool) == 0 {
			return nil
		}

		// The tools skip string 0 as empty. Where it is not, Niflheim skips its
		// first byte, and drops the last string instead.
		usual, early := pool[1:], pool[:len(pool)-1]
		if pool[0].Raw != "" && im.agreements(records, early) >= im.agreements(records, usual) {
			return early
		}
		return usual
	}
	return pool
}

func (im *importer) agreements(records []record, pool []game.Stored) (n int) {
	for i := range min(len(records), len(pool)) {
		if im.key(records[i].source) == im.key(pool[i].Text) {
			n++
		}
	}
	return n
}

// circleMiscount points at the first record that departs from the game.
func (im *importer) circleMiscount(path string, s *game.Script, records []record, pool []game.Stored) error {
	at := place{path, 1}
	for i, r := range records {
		at = r.place
		mayBeCut := i == 0 && len(pool) > 0 && pool[0].Index == 0
		if i == len(pool) || !mayBeCut && im.key(r.source) != im.key(pool[i].Text) {
			break
		}
	}
	return at.errorf("the file has %s, and %s has text for %d; they part here. Mend the file, or dump this version of the game again",
		task.Count(len(records), "record"), s.File.EnginePath(), len(pool))
}
