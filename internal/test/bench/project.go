//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/test/workload"
)

func (b *bench) project() error {
	const wad = "game/dr1_data_us.wad"
	files := append(wadFiles(1), workload.Scripts(workload.ScriptCount*b.scale / *shrink)...)
	if err := errors.Join(workload.WriteWAD(b.path(wad), files), b.prepare("vnkit init game p --lang fr"), b.translate()); err != nil {
		return err
	}

	t, err := b.inTurn(map[string]job{
		"1 cp": {line: "cp " + wad + " out"}, "2 init": {line: "vnkit init game out/p --lang fr"},
		"3 sync": {line: "vnkit -C p sync"}, "4 first check": b.uncached("check"), "5 first build": b.uncached("build -o out"),
		"6 check": b.afterOneEdit("check"), "7 build": b.afterOneEdit("build -o out"), "8 override": b.afterOneEdit("build --override -o out"),
	})

	for _, c := range []struct {
		title, job string
		target     float64
	}{
		{"`init`", "2 init", 1}, {"`sync`", "3 sync", 1},
		{"`build`, the first", "5 first build", 1.5}, {"`build` after a one-line edit", "7 build", 1.15}, {"The same with `--override`", "8 override", 0},
		{"`check`, the first", "4 first check", 0.25}, {"`check` after a one-line edit", "6 check", 0.25},
	} {
		b.report(c.title, t[c.job], "`cp`", t["1 cp"].seconds, c.target)
		if b.scale > 1 {
			lines := workload.ScriptCount * b.scale / *shrink * workload.LinesPerScript
			b.reportMemory(fmt.Sprintf("%s, at %d lines", c.title, lines), t[c.job], 400)
		}
	}
	return err
}

// translate fills in every PO file.
func (b *bench) translate() error {
	paths, _ := filepath.Glob(b.path("p/text/fr/Dr1/data/us/script/*.po"))
	for _, path := range paths {
		file, err := catalog.ReadPO(path)
		if err != nil {
			return err
		}

		for _, e := range file.Entries {
			e.Target = workload.Translate(e.Source)
		}

		if err := os.WriteFile(path, file.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// uncached times a command that finds nothing of an earlier one.
func (b *bench) uncached(command string) job {
	return job{measure: func() (timing, error) {
		if err := os.RemoveAll(b.path("p/.vnkit/steps")); err != nil {
			return timing{}, err
		}
		return b.once("vnkit -C p " + command)
	}}
}

func (b *bench) afterOneEdit(command string) job {
	build, path := "vnkit -C p "+command, b.path("p/text/fr/Dr1/data/us/script/e00_005_000.lin.po")
	return job{measure: func() (timing, error) {
		text, err := os.ReadFile(path)
		err = errors.Join(err, b.prepare(build, "sync"), os.WriteFile(path, bytes.Replace(text, []byte("é"), []byte("ée"), 1), 0o666))
		if err != nil {
			return timing{}, err
		}
		return b.once(build)
	}}
}
