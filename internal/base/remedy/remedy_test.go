package remedy_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"testing"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
)

func TestEachErrorKeepsItsOwnRemedy(t *testing.T) {
	err := fault.In("a.pac", errors.Join(
		fmt.Errorf("entry 1: %w", remedy.Sync.Errorf("it is gone")),
		errors.New("it is cut short"),
		task.Usagef("wrong: %w", remedy.Output.For(fs.ErrExist)),
	))
	wording := remedy.Wording{remedy.Sync: "sync it", remedy.Output: "move it"}

	var got []string
	for _, single := range fault.Split(err) {
		got = append(got, wording.Explain(single))
	}

	want := []string{"a.pac: entry 1: it is gone; sync it", "a.pac: it is cut short", "a.pac: wrong: file already exists; move it"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARemedyLeavesItsCauseAsItIs(t *testing.T) {
	err := remedy.Overwrite.For(fs.ErrExist)
	if err.Error() != fs.ErrExist.Error() || !errors.Is(err, fs.ErrExist) {
		t.Errorf("the cause became %q", err)
	}
}
