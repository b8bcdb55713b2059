package catalog

import (
	"fmt"
	"strings"
	"testing"
)

// rowsOf reads "id=source" pairs. Each row gets a target.
func rowsOf(pairs string) (rows []Row) {
	for pair := range strings.FieldsSeq(pairs) {
		id, source, _ := strings.Cut(pair, "=")
		rows = append(rows, Row{ID: id, Source: source, Target: "x", State: Translated})
	}
	return rows
}

func TestRowsFollowTheirLines(t *testing.T) {
	for name, c := range map[string]struct{ game, file, want string }{
		"a repeat that has taken its twin's id": {"a#9=A a#10=Yes a#11=Yes", "a#8=A a#9=Yes a#10=Yes", "a#9 a#10 a#11 (3)"},
		"sorted":                                {"a#9=A a#10=Yes a#11=Yes", "a#10=Yes a#8=A a#9=Yes", "a#11 a#9 a#10 (3)"},
		"one of several repeats":                {"a#2=A a#3=Yes a#4=Yes a#5=B", "a#1=A a#3=Yes a#4=B", "a#2 a#3? a#5 (2)"},
		"a new repeat":                          {"a#1=Yes a#2=A a#3=Yes a#4=B", "a#1=A a#2=Yes a#3=B", "a#2 a#3 a#4 (3)"},
		"another script":                        {"a#1=A b#1=B", "a#1=A a#2=B", "a#1 b#1 (1)"},
		"several in other scripts":              {"b#1=B c#1=B", "a#2=B", "a#2 (0)"},
		"a PAK's members":                       {"x.pak/0001#0=A x.pak/0002#0=A", "x.pak/0000#0=A x.pak/0001#0=A", "x.pak/0001#0 x.pak/0002#0 (2)"},
		"an overwritten source":                 {"a#1=A a#2=B", "a#1=A a#2=A", "a#1 a#2 (0)"},
	} {
		follower, rows := NewFollower(rowsOf(c.game)), rowsOf(c.file)
		follower.Follow(rows)

		got := ""
		for _, row := range rows {
			got += row.ID + map[State]string{Fuzzy: "?"}[row.State] + " "
		}
		got += fmt.Sprintf("(%d)", follower.Followed)
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
