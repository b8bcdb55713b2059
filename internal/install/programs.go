package install

import (
	"io"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
)

// programExtensions are those that a system, or a game's loader, runs or follows.
var programExtensions = strings.Fields(`.exe .dll .com .scr .sys .drv .ocx .ax .acm .cpl .asi .msi .manifest .local
	.bat .cmd .ps1 .psm1 .vbs .vbe .js .jse .wsf .hta .lnk .url .scf .pif .reg .inf .chm .jar .py .pyw .pyd
	.so .dylib .sh .bash .command .desktop .appimage .app`)

// programStarts are the first bytes of Windows, Linux and macOS programs, and of scripts.
var programStarts = []string{"MZ", "\x7fELF", "\xcf\xfa\xed\xfe", "\xce\xfa\xed\xfe", "\xca\xfe\xba\xbe", "#!"}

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

	head, _ := io.ReadAll(io.LimitReader(f, 4))
	return slices.ContainsFunc(programStarts, func(start string) bool { return strings.HasPrefix(string(head), start) })
}

// programsAmong lists the programs that can be told before any file is built.
func (in *installer) programsAmong(targets []target) (programs []string) {
	for _, t := range targets {
		if t.kept == nil && (namedAsProgram(t.path) || in.startsAsProgram(t.pristine)) {
			programs = append(programs, t.path)
		}
	}
	return programs
}

// A consent asks once about each program.
type consent struct {
	allow func(programs []string) bool
	given []string
}

func (c *consent) ask(programs []string) error {
	programs = slices.DeleteFunc(programs, func(path string) bool { return slices.Contains(c.given, path) })
	if len(programs) > 0 && (c.allow == nil || !c.allow(programs)) {
		return remedy.AllowPrograms.Errorf("the patch adds or changes programs, which can do anything on this computer: %s. Nothing was changed", strings.Join(programs, ", "))
	}

	c.given = append(c.given, programs...)
	return nil
}
