package foreign

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
)

var (
	zbspacHeader  = regexp.MustCompile(`^ZBSPAC-TRANSLATION\s+ENCODING\s+\S+\s+COUNT\s+(\d{1,9})\s*$`)
	zbspacSegment = regexp.MustCompile(`^SEG\s+(\d{1,9})\s+NULL\s+\d+(\s+NOT-TEXT)?\s*$`)
)

func parseZbspac(path, text string) ([]record, error) {
	var records []record
	var problems faults
	var header place
	var count, next int
	lost := false // After a fault, the lines up to the next segment are passed over.

	lines := splitLines(text)
	for i := 0; i < len(lines); i++ {
		at := place{path, i + 1}
		line := lines[i]
		if strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#") {
			continue
		}

		if header.line == 0 {
			m := zbspacHeader.FindStringSubmatch(line)
			if m == nil {
				return nil, at.errorf("the line ZBSPAC-TRANSLATION ENCODING ... COUNT ... must come first")
			}
			header = at
			count, _ = strconv.Atoi(m[1])
			continue
		}

		m := zbspacSegment.FindStringSubmatch(line)
		if m == nil {
			if !lost {
				problems.add(at, "SEG %d is due here; a segment has one line each of source, dashes and translation", next)
			}
			lost = true
			continue
		}

		number, _ := strconv.Atoi(m[1])
		if number != next && !lost {
			problems.add(at, "this is SEG %d, and SEG %d is due", number, next)
		}
		next = number + 1

		lost = i+3 >= len(lines) || strings.Trim(lines[i+2], "- \t") != ""
		if lost {
			problems.add(at, "SEG %d needs three lines after it: source, dashes and translation", number)
			continue
		}

		records = append(records, record{place: place{path, i + 4}, source: lines[i+1], target: lines[i+3], erases: true})
		i += 3
	}

	if header.line == 0 {
		problems.add(place{path, 1}, "the file is empty")
	} else if len(problems) == 0 && len(records) != count {
		problems.add(header, "COUNT is %d, and the file has %s", count, task.Count(len(records), "segment"))
	}
	return records, problems.err()
}

// readZbspac goes by sources, since the tool starts and ends its segments by guess.
func (im *importer) readZbspac(in input) error {
	records, s, err := im.readDump(in.path, im.scripts.preferring(scriptName(in.path), ".bin"), parseZbspac)
	if s == nil {
		return err
	}

	var slots []slot
	for _, stored := range s.Pool() {
		slots = append(slots, slotOf(stored))
	}
	im.align(records, slots, s.File.EnginePath())
	return nil
}
