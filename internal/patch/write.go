package patch

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/vnkit/vnkit/internal/base/binio"
)

// Save writes a copy of the patch that has all but its presentation.
func (p *Patch) Save(w io.Writer) error {
	bare := *p
	bare.Presentation = Presentation{}
	return bare.write(w, false)
}

// write spends time on a small and readable manifest only if the patch is for players.
func (p *Patch) write(out io.Writer, forPlayers bool) error {
	z := zip.NewWriter(out)
	create := func(name string, method uint16) (io.Writer, error) {
		// The date is fixed, so that the same files give the same patch.
		return z.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)})
	}

	method, indent := zip.Store, ""
	if forPlayers {
		method, indent = zip.Deflate, "\t"
	}

	w, err := create(manifestMember, method)
	if err != nil {
		return err
	}

	encoder := json.NewEncoder(w)
	encoder.SetIndent("", indent)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(p.Manifest); err != nil {
		return err
	}

	w, err = create(deltasMember, zip.Store)
	if err != nil {
		return err
	}

	size := p.deltas.Size()
	return errors.Join(binio.Copy(w, io.NewSectionReader(p.deltas, 0, size), size, nil), z.Close())
}
