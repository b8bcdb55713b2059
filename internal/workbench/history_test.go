package workbench

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestVersionsAreBoundedAndAReplacementIsUndone(t *testing.T) {
	f := newFixture(t, sample.NeXAS())
	var line Line
	for n := range limits.Versions + 3 {
		line = f.translate("", fmt.Sprint("essai ", n), "")
	}

	plan, err := f.snapshot().Plan(Replacement{Find: "essai", With: "jet"})
	testkit.Must(t, err)
	_, err = f.live.Apply(f.task, "", plan.Edits())
	testkit.Must(t, err)

	versions, err := f.snapshot().Versions(line.Script, line.ID)
	testkit.Must(t, err)
	if len(versions) != limits.Versions || versions[0].Target != line.Target {
		t.Errorf("the versions are %v", versions)
	}

	undone, err := f.live.Undo(f.task, "")
	testkit.Must(t, err)
	if got := f.line("").Target; undone.Lines != 1 || got != line.Target {
		t.Errorf("undone in %d lines, to %q", undone.Lines, got)
	}
}

func TestASheetsConflictIsSettled(t *testing.T) {
	f := newFixture(t, sample.NeXAS())
	f.translate("", "premier", "")
	sheet, err := f.live.Export(f.task, "", "a.csv", project.ExportOptions{})
	testkit.Must(t, err)
	sheet = bytes.Replace(sheet, []byte("premier"), []byte("leur"), 1)
	f.translate("", "notre", "")

	trial, err := f.live.Import(f.task, "", "a.csv", bytes.NewReader(sheet), project.ImportOptions{DryRun: true})
	testkit.Must(t, err)
	if len(trial.Conflicts) != 1 || trial.Conflicts[0].File != "a.csv" || len(f.line("").Comments) > 0 {
		t.Fatalf("the dry run gave %+v", trial)
	}

	c := trial.Conflicts[0]
	settled := map[string]project.Settlement{c.ID: {Ours: c.Ours, Theirs: c.Theirs, TakeTheirs: true}}
	_, err = f.live.Import(f.task, "", "a.csv", bytes.NewReader(sheet), project.ImportOptions{Settled: settled})
	testkit.Must(t, err)
	if got := f.line("").Target; got != c.Theirs {
		t.Errorf("the line reads %q", got)
	}
}
