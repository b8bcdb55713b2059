//go:build linux

package main

import (
	"errors"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/test/workload"
)

// patch times a patch of one entry in a game that has another in the same WAD,
// so that removing it has to write the archive anew.
func (b *bench) patch() error {
	const wad = "game/dr1_data_us.wad"
	files := wadFiles(b.scale)
	if err := workload.WriteWAD(b.path(wad), files); err != nil {
		return err
	}

	for i, name := range []string{"first", "second"} {
		err := errors.Join(safefile.WriteBytes(b.path(name+"/"+files[i].Name), []byte(name)), b.prepare("mkdir -p changed",
			"vnkit update "+wad+" "+name+" -o changed/dr1_data_us.wad", "vnkit patch make --from game --to changed -o "+name+".vnpatch", "rm -r changed"))
		if err != nil {
			return err
		}
	}
	if err := b.prepare("vnkit patch install first.vnpatch game"); err != nil {
		return err
	}

	const install, remove = "vnkit patch install second.vnpatch game", "vnkit patch uninstall game --name second"
	t, err := b.inTurn(map[string]job{
		"1 cp": {measure: func() (timing, error) {
			copied, copyErr := b.once("cp " + wad + " out/a.wad")
			synced, err := b.now("sync out/a.wad")
			return timing{seconds: copied.seconds + synced.seconds}, errors.Join(copyErr, err)
		}},
		"2 install": {measure: func() (timing, error) {
			t, err := b.once(install)
			return t, errors.Join(err, b.prepare(remove))
		}},
		"3 remove": {measure: func() (timing, error) {
			if err := b.prepare(install); err != nil {
				return timing{}, err
			}
			return b.once(remove)
		}},
		"4 status": {line: "vnkit patch status game"},
	})

	b.report("`patch install`, beside another patch", t["2 install"], "`cp` + `sync`", t["1 cp"].seconds, 1.3)
	b.report("`patch uninstall` of one of two", t["3 remove"], "`cp` + `sync`", t["1 cp"].seconds, 1.3)
	b.report("`patch status`", t["4 status"], "`cp` + `sync`", t["1 cp"].seconds, 0.2)
	return err
}
