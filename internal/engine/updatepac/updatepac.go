// Package updatepac is the order of archives that Baldr Force and the later
// NeXAS games share: Update.pac wins over the rest, and UpdateN.pac over that.
package updatepac

import (
	"regexp"
	"strconv"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/vfs"
)

var updateName = regexp.MustCompile(`^update(\d{0,3})\.pac$`)

// Rank is 1 for Update.pac, and N+1 for UpdateN.pac.
func Rank(name string) int {
	match := updateName.FindStringSubmatch(name)
	if match == nil {
		return 0
	}
	number, _ := strconv.Atoi(match[1])
	return number + 1
}

// Override returns the next Update archive. The games go from Update.pac
// straight to Update2.pac.
func Override(p *engine.Profile, top *vfs.File, _ string) engine.Override {
	rank := Rank(names.Fold(top.Base()))
	if rank == 0 {
		return engine.Override{Name: "Update.pac"}
	}

	number := max(rank-1, 1)
	if number >= p.Override.Highest {
		return engine.Override{Name: top.Base()}
	}
	return engine.Override{Name: "Update" + strconv.Itoa(number+1) + ".pac"}
}

// Shape returns the kind of PAC that the profile describes.
func Shape(p *engine.Profile, _ *vfs.Container) (vfs.Shape, error) {
	header, err := p.PAC.Header()
	return vfs.Shape{PAC: header}, err
}

// CheckProfile refuses a profile that describes no kind of PAC.
func CheckProfile(p *engine.Profile) error {
	_, err := p.PAC.Header()
	return err
}
