//go:build linux

package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/test/workload"
)

func (b *bench) start() error {
	if b.scale > 1 {
		return nil
	}
	t, err := b.inTurn(map[string]job{"start": {line: "vnkit --version"}})
	b.report("Start-up", t["start"], "a bound", 0.020, 1)
	return err
}

// wad keeps the 2 GB at ten times the entries, which shows the cost of each.
func (b *bench) wad() error {
	files := workload.Files(workload.Entries*b.scale, workload.Bytes)
	one := files[len(files)/2].Name
	if err := errors.Join(workload.WriteWAD(b.path("a.wad"), files), safefile.WriteBytes(b.path("mod/"+one), []byte("changed")), b.prepare("vnkit extract a.wad -o tree")); err != nil {
		return err
	}

	t, err := b.inTurn(map[string]job{
		"1 cp -r": {line: "cp -r tree out/tree"}, "1 extract": {line: "vnkit extract a.wad -o out/tree"},
		"2 tar": {line: "tar -cf out/a.tar tree"}, "2 pack": {line: "vnkit pack tree -o out/a.wad"},
		"3 cp": {line: "cp a.wad out"}, "3 update": {line: "vnkit update a.wad mod -o out/a.wad"},
		"4 ls": {line: "vnkit ls a.wad"}, "4 cat": {line: "vnkit cat a.wad " + one},
	})

	b.report("WAD extract", t["1 extract"], "`cp -r`", t["1 cp -r"].seconds, 0.7)
	b.report("WAD pack", t["2 pack"], "`tar -c`", t["2 tar"].seconds, 0.9)
	b.report("WAD update, one entry", t["3 update"], "`cp`", t["3 cp"].seconds, 1.2)
	b.report("WAD `ls`", t["4 ls"], "`tar -c`", t["2 tar"].seconds, 0.05)
	b.report("WAD `cat`, one entry", t["4 cat"], "`tar -c`", t["2 tar"].seconds, 0.05)
	return err
}

func (b *bench) project() error {
	const wad = "game/dr1_data_us.wad"
	files := append(workload.Files(workload.Entries, workload.Bytes), workload.Scripts(workload.ScriptCount*b.scale)...)
	if err := errors.Join(workload.WriteWAD(b.path(wad), files), b.prepare("vnkit init game p --lang fr"), b.translate()); err != nil {
		return err
	}

	t, err := b.inTurn(map[string]job{
		"1 cp": {line: "cp " + wad + " out"}, "2 init": {line: "vnkit init game out/p --lang fr"},
		"3 check": {line: "vnkit -C p check"}, "4 build": {measure: b.firstBuild}, "5 again": b.afterOneEdit("build -o out"), "6 override": b.afterOneEdit("build --override -o out"),
	})

	lines := float64(b.scale)
	allowed := 2*t["1 cp"].seconds + 2*lines
	b.report("`init`", t["2 init"], "2 x `cp` + 2 s", allowed, 1)
	b.report("`build`", t["4 build"], "2 x `cp` + 2 s", allowed, 1)
	b.report("`build` after a one-line edit", t["5 again"], "`cp`", t["1 cp"].seconds, 0)
	b.report("The same with `--override`", t["6 override"], "`cp`", t["1 cp"].seconds, 0)
	b.report("`check`", t["3 check"], "a bound", lines, 1)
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

func (b *bench) firstBuild() (timing, error) {
	if err := os.RemoveAll(b.path("p/.vnkit/steps")); err != nil {
		return timing{}, err
	}
	return b.once("vnkit -C p build -o out")
}

func (b *bench) afterOneEdit(command string) job {
	build, path := "vnkit -C p "+command, b.path("p/text/fr/Dr1/data/us/script/e00_500_000.lin.po")
	return job{measure: func() (timing, error) {
		text, err := os.ReadFile(path)
		err = errors.Join(err, b.prepare(build, "sync"), os.WriteFile(path, bytes.Replace(text, []byte("é"), []byte("ée"), 1), 0o666))
		if err != nil {
			return timing{}, err
		}
		return b.once(build)
	}}
}
