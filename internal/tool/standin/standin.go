// Package standin holds the rules for what may take the place of a game's file.
// Whatever replaces one goes through here, whether it is an asset of a project or
// a file that is put straight into an archive.
//
// The original says what is expected, by its content. Games keep odd files under
// familiar names, so one that vnkit cannot read sets no rule.
package standin

import (
	"errors"
	"fmt"
	"io"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Judge says why content, which messages call name, cannot replace original.
func Judge(original *vfs.File, name string, content *format.File, options game.ScriptOptions) error {
	other := vfs.OpenContent(name, content)
	defer other.Close()

	return judge(original, other.File, options)
}

func judge(original, other *vfs.File, options game.ScriptOptions) error {
	if same, _ := original.Same(other); same {
		return nil
	}

	if original.NamedAsArchive() {
		if archive, _ := original.Enter(); archive != nil {
			return judgeArchive(archive, other, options)
		}
	}
	if script, _ := game.OpenScript(original, options); script != nil {
		return other.Blame(judgeScript(script, other))
	}
	return other.Blame(judgeMedia(original, other))
}

// judgeArchive asks for a whole archive of the same format. Where the game finds
// members by number, each of them replaces one of the original's.
func judgeArchive(original *vfs.Container, other *vfs.File, options game.ScriptOptions) error {
	name := original.Self.Base()
	archive, err := other.Enter()
	switch {
	case isCutFrom(original.Self, other):
		return other.Blame(fmt.Errorf("it is only the first %d of the %d bytes of %s", other.Size, original.Self.Size, name))
	case archive == nil || archive.Archive.Info().Format != original.Archive.Info().Format:
		return other.Blame(fmt.Errorf("it is not a whole archive of the kind of %s; to change one file in that, replace that file", name))
	case err != nil:
		return err
	case !original.IsPAK():
		return nil
	case len(archive.Files) < len(original.Files):
		return other.Blame(fmt.Errorf("it has only %d of the %d members of %s, and the game finds them by number", len(archive.Files), len(original.Files), name))
	}

	var errs []error
	for i, member := range original.Files {
		errs = append(errs, judge(member, archive.Files[i], options))
	}

	// Each error must start with the file that the user gave, not with its member.
	if err := errors.Join(errs...); err != nil {
		return fault.In(other.Where()+": a member does not fit", err)
	}
	return nil
}

// isCutFrom reports whether part is the start of whole. A numbered archive does
// not store its length, so nothing else shows that its last member was cut.
func isCutFrom(whole, part *vfs.File) bool {
	if part.Size >= whole.Size {
		return false
	}

	content, err := whole.Open()
	if err != nil {
		return false
	}
	defer content.Close()

	return part.CopyTo(binio.Comparer{Want: io.LimitReader(content, part.Size)}, nil) == nil
}
