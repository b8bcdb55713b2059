package install

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/patch"
)

// version is that of the record and of the journal. Version 2 only adds fields,
// so the same types read both.
const version = 2

// A header starts the record and the journal.
type header struct {
	Version int `json:"version"`
	// Checksum is empty in the files of the first release.
	Checksum string `json:"checksum,omitempty"`
}

func (h *header) head() *header { return h }

// A stateFile is a record or a journal.
type stateFile interface {
	head() *header
	wellFormed() bool
}

// checksumOf hashes all members of a JSON object but its checksum. Their order
// and the white space between them do not count.
func checksumOf(data []byte) string {
	var members map[string]any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if decoder.Decode(&members) != nil {
		return ""
	}

	delete(members, "checksum")
	canonical, _ := json.Marshal(members) // What was decoded can be encoded.
	return fmt.Sprintf("%x", sha256.Sum256(canonical))
}

// writeState writes a new record or journal, with its version and checksum.
func (d *disk) writeState(name string, state stateFile) error {
	state.head().Version = version
	data, err := json.Marshal(state)
	if err != nil {
		return err
	}
	state.head().Checksum = checksumOf(data)

	data, err = json.MarshalIndent(state, "", "  ")
	if err != nil {
		return err
	}
	if len(data) >= limits.InstallRecord {
		return fmt.Errorf("the list of patched files would pass the limit of %d MiB; uninstall a patch", limits.InstallRecord>>20)
	}

	return d.create(name, func(f *os.File) error {
		_, err := f.Write(append(data, '\n'))
		return err
	})
}

// readState reads a record or a journal. A file that is not there is no error.
func (d *disk) readState(name string, into stateFile) (found bool, err error) {
	if d.sizeOf(name) > limits.InstallRecord {
		return false, d.damaged(name, fmt.Sprintf("it is larger than the limit of %d MiB", limits.InstallRecord>>20))
	}

	data, err := d.root.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}

	var head header
	if json.Unmarshal(data, &head) != nil || head.Version < 1 {
		return false, d.damaged(name, "it cannot be read")
	}
	if head.Version > version {
		return false, fmt.Errorf("%s has version %d, and this vnkit reads up to %d; use a newer vnkit", d.where(name), head.Version, version)
	}
	if (head.Checksum != "" || head.Version > 1) && head.Checksum != checksumOf(data) {
		return false, d.damaged(name, "its checksum is wrong")
	}

	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if decoder.Decode(into) != nil || !into.wellFormed() {
		return false, d.damaged(name, "it holds something that vnkit never writes")
	}

	if r, ok := into.(*record); ok && r.hashesLargeFiles() {
		d.hashesAll = true
	}
	return true, nil
}

func (d *disk) damaged(name, reason string) error {
	return fmt.Errorf("%s is damaged (%s), so nothing is changed; the game's own files are in %s: move them back, or let the store verify the game, and then delete %s",
		d.where(name), reason, d.where(originalsDir), d.where(patch.StateDir))
}
