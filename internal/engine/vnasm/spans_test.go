package vnasm

import (
	"strings"
	"testing"
)

func TestSpansGiveEachPartItsRole(t *testing.T) {
	for line, want := range map[string]string{
		`  } else if (旗 == -1) { @12`: `  } <keyword else> <keyword if> (旗 == -<number 1>) { <comment @12>`,
		`say("a # \"b\"", x) # why`:   `<call say>(<string "a # \"b\"">, x) <comment # why>`,
		`.game dr1`:                   `<directive .game> dr1`,
		`say("cut # short`:            `<call say>("cut # short`,
	} {
		got := ""
		for _, span := range Spans(line) {
			if span.Role == "" {
				got += span.Text
			} else {
				got += "<" + span.Role + " " + span.Text + ">"
			}
		}
		if got != want {
			t.Errorf("got %s; want %s", got, want)
		}
	}
}

func FuzzSpansAddUpToTheirLine(f *testing.F) {
	for _, line := range []string{"", "@", "\xff\"\xfe\" a", "a\t-(1),\u3000b ? 2", `L1: @3 x "é"@2 #`} {
		f.Add(line)
	}

	f.Fuzz(func(t *testing.T, line string) {
		var joined strings.Builder
		for _, span := range Spans(line) {
			joined.WriteString(span.Text)
		}
		if joined.String() != line {
			t.Errorf("got %q; want %q", joined.String(), line)
		}
	})
}
