package structure

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

// stepsOf reads "." for a plain step, "j3" for a jump, "b3" for a branch and "t3,1,2" for a table.
func stepsOf(text string) (steps []Step) {
	for word := range strings.FieldsSeq(text) {
		var targets []int
		for number := range strings.SplitSeq(word[1:], ",") {
			n, _ := strconv.Atoi(number)
			targets = append(targets, n)
		}
		steps = append(steps, Step{Flow(strings.IndexByte(".jbt", word[0])), targets[0], targets[1:]})
	}
	return steps
}

func describe(blocks []Block, labels []int32) string {
	var words []string
	for _, b := range blocks {
		word := []string{strconv.Itoa(b.From), "break", "continue", "if", "loop", "switch"}[b.Kind]
		if labels[b.From] != 0 {
			word = fmt.Sprintf("L%d:%s", labels[b.From], word)
		}
		for _, arm := range b.Arms {
			word += "{" + describe(arm.Body, labels) + "}"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestBuild(t *testing.T) {
	for steps, want := range map[string]string{
		"b3 . j3 .":            "if{1} 3",
		"b3 . j7 b6 . j7 . .":  "if{1}{4}{6} 7",
		"b3 . j6 b6 . j6 j3":   "if{1}{L1:if{4}} 6",
		"b2 . .":               "if{1} 2",
		"b6 b4 j6 j4 j0 j0 .":  "loop{if{break} continue} 6",
		"t5,1,3 . j6 . j6 . .": "switch{1 break}{3 break}{5} 6",
		"t3,1 . j3 .":          "switch{1 break} 3",
		"t3,2,1 . . .":         "0 L1:1 L2:2 L3:3",
		"j2 b4 . j1":           "0 loop{L1:2}",
		". b0":                 "L1:0 1",
	} {
		tree := Build(stepsOf(steps), While, IfElse, Skip, Cases)
		if got := describe(tree.Blocks, tree.Labels); got != want {
			t.Errorf("%s gave %s, want %s", steps, got, want)
		}
	}
}
