package release

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // A patch's picture is one of these two.
	_ "image/png"
	"os"
	"strings"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/patch"
	"github.com/vnkit/vnkit/internal/project"
)

// presentation reads the picture and the notes.
func (o Options) presentation() (patch.Presentation, error) {
	picture, pictureErr := readPicture(o.Picture)
	notes, notesErr := readNotes(o.Notes)
	return patch.Presentation{Picture: picture, Notes: notes}, errors.Join(pictureErr, notesErr)
}

// presentationIn takes from a project what the options do not give, and the installer's words.
func (o Options) presentationIn(p *project.Project, tag string) (patch.Presentation, error) {
	picture, notes := p.PatchFiles(tag)
	o.Picture, o.Notes = cmp.Or(o.Picture, picture), cmp.Or(o.Notes, notes)
	shown, filesErr := o.presentation()

	var err error
	shown.Words, err = p.InstallerWords(tag)
	shown.Language = strings.NewReplacer("_", "-", "@", "-").Replace(tag)
	return shown, errors.Join(filesErr, err)
}

func readPicture(path string) ([]byte, error) {
	if path == "" {
		return nil, nil
	}

	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("the patch's picture: %w", err)
	}
	if !safefile.IsFile(info) || info.Size() > limits.PatchPicture {
		return nil, fmt.Errorf("%s cannot be the patch's picture, which is a file of at most %d MiB", path, limits.PatchPicture>>20)
	}

	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}

	_, _, err = image.DecodeConfig(bytes.NewReader(data))
	if err != nil || (patch.Presentation{Picture: data}).PictureType() == "" {
		return nil, fmt.Errorf("%s cannot be the patch's picture; save it as a PNG or JPEG file", path)
	}
	return data, nil
}

func readNotes(path string) (string, error) {
	if path == "" {
		return "", nil
	}

	text, err := textfile.Read(path)
	if err != nil {
		return "", fmt.Errorf("the patch's notes, which are a text file: %w", err)
	}

	text = strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text))
	if len(text) > limits.PatchProse {
		return "", fmt.Errorf("%s is longer than the limit of %d KiB for a patch's notes", path, limits.PatchProse>>10)
	}
	return text, nil
}
