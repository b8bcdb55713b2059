//go:build linux

package main

import (
	"errors"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/test/workload"
)

// patch times a patch of one entry. That is harder in a game that has another patch in
// the same WAD, where each job writes the archive anew and deletes the one before.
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

	alone, err := b.installAndRemove(wad, "first")
	if err := errors.Join(err, b.prepare("vnkit patch install first.vnpatch game")); err != nil {
		return err
	}
	beside, err := b.installAndRemove(wad, "second")

	const baseline = "`cp` + `sync`"
	b.report("`patch install`", alone["2 install"], baseline, alone["1 cp"].seconds, 1.3)
	b.report("`patch uninstall`", alone["3 remove"], baseline, alone["1 cp"].seconds, 1.3)
	b.report("`patch install`, beside another patch", beside["2 install"], baseline, beside["1 cp"].seconds, 1.3)
	b.report("`patch uninstall` of one of two", beside["3 remove"], baseline, beside["1 cp"].seconds, 1.3)
	b.report("`patch status`", beside["4 status"], baseline, beside["1 cp"].seconds, 0.2)
	return err
}

// installAndRemove times a patch in the game as it is, and leaves the game so.
func (b *bench) installAndRemove(wad, name string) (map[string]timing, error) {
	install, remove := "vnkit patch install "+name+".vnpatch game", "vnkit patch uninstall game --name "+name
	return b.inTurn(map[string]job{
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
}
