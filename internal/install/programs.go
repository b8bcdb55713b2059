package install

import (
	"io"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/patch"
)

// programExtensions are those that a system, or a game's loader, runs or follows.
var programExtensions = strings.Fields(`.exe .dll .com .scr .sys .drv .ocx .ax .acm .cpl .asi .msi .manifest .local
	.bat .cmd .ps1 .psm1 .vbs .vbe .js .jse .wsf .hta .lnk .url .scf .pif .reg .inf .chm .jar .py .pyw .pyd
	.so .dylib .sh .bash .command .desktop .appimage .app`)

// programStarts are the first bytes of Windows, Linux and macOS programs, and of scripts.
var programStarts = []string{"MZ", "\x7fELF", "\xcf\xfa\xed\xfe", "\xce\xfa\xed\xfe", "\xca\xfe\xba\xbe", "#!"}

// programHead is the length of the longest of them.
const programHead = 4

// namedAsProgram goes by the name alone. In a macOS bundle, all but the resources count.
func namedAsProgram(path string) bool {
	path = names.Fold(path)
	return slices.Contains(programExtensions, names.Extension(path)) || strings.Contains(path, ".so.") ||
		strings.Contains(path, ".app/contents/") && !strings.Contains(path, ".app/contents/resources/")
}

func (d *disk) startsAsProgram(name string) bool {
	f, err := d.root.Open(name)
	if err != nil {
		return false
	}
	defer f.Close()

	head, _ := io.ReadAll(io.LimitReader(f, programHead))
	return isProgramStart(head)
}

func isProgramStart(head []byte) bool {
	return slices.ContainsFunc(programStarts, func(start string) bool { return strings.HasPrefix(string(head), start) })
}

// askAboutPrograms gets consent for all the programs of a patch, as one that is
// left out now may go in later. Those that the game has already need none.
func (v *survey) askAboutPrograms(l *layer, allow func(programs []string) bool) error {
	var programs []string
	for _, f := range l.patch.Files {
		at, err := v.place(f.Path)
		if err != nil {
			return err
		}

		changes := l.parts[f.Path].Changes
		if len(changes) > 0 && at.ours && at.was.Recipe == patch.Digest(changes) {
			continue
		}

		var head []byte
		if len(changes) > 0 {
			head, err = v.originals.FirstBytes(changes[0], programHead)
		}
		if err != nil {
			return fault.In(f.Path, err)
		}
		if namedAsProgram(at.path) || v.startsAsProgram(at.pristine) || isProgramStart(head) {
			programs = append(programs, at.path)
		}
	}

	if len(programs) > 0 && (allow == nil || !allow(programs)) {
		return remedy.AllowPrograms.Errorf("the patch adds or changes programs, which can do anything on this computer: %s. Nothing was changed", strings.Join(programs, ", "))
	}
	return nil
}
