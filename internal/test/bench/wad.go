//go:build linux

package main

import (
	"errors"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/test/workload"
)

func (b *bench) start() error {
	t, err := b.inTurn(map[string]job{"start": {line: "vnkit --version"}})
	b.report("Start-up", t["start"], "a bound", 0.020, 1)
	return err
}

// wad keeps the 2 GB at ten times the entries, which shows the cost of each.
func (b *bench) wad() error {
	files := wadFiles(b.scale)
	one := files[len(files)/2].Name
	if err := errors.Join(workload.WriteWAD(b.path("a.wad"), files), safefile.WriteBytes(b.path("mod/"+one), []byte("changed")), b.prepare("vnkit extract a.wad -o tree")); err != nil {
		return err
	}

	t, err := b.inTurn(map[string]job{
		"1 cp -r":   {line: "cp -r tree out/tree", input: "tree"},
		"1 extract": {line: "vnkit extract a.wad -o out/tree", input: "a.wad"},
		"2 tar":     {line: "tar -cf out/a.tar tree", input: "tree"},
		"2 pack":    {line: "vnkit pack tree -o out/a.wad", input: "tree"},
		"3 cp":      {line: "cp a.wad out", input: "a.wad"},
		"3 update":  {line: "vnkit update a.wad mod -o out/a.wad", input: "a.wad"},
		"4 ls":      {line: "vnkit ls a.wad"},
		"4 cat":     {line: "vnkit cat a.wad " + one},
	})

	b.report("WAD extract", t["1 extract"], "`cp -r`", t["1 cp -r"].seconds, 0.7)
	b.report("WAD pack", t["2 pack"], "`tar -c`", t["2 tar"].seconds, 0.6).largeTarget = 0.9
	b.report("WAD update, one entry", t["3 update"], "`cp`", t["3 cp"].seconds, 1)
	b.report("WAD `ls`", t["4 ls"], "`tar -c`", t["2 tar"].seconds, 0.02)
	b.report("WAD `cat`, one entry", t["4 cat"], "`tar -c`", t["2 tar"].seconds, 0.02)
	if b.scale == 1 {
		b.reportMemory("WAD extract", t["1 extract"], 64)
		b.reportMemory("WAD pack", t["2 pack"], 64)
		b.reportMemory("WAD update, one entry", t["3 update"], 64)
	}
	return err
}
