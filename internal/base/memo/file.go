package memo

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"hash/crc32"
	"os"

	"github.com/vnkit/vnkit/internal/base/digest"
)

// prepare makes a folder for results, and returns a key of the salt and this program.
func prepare(dir string, salt []any) (key string, ok bool) {
	program, err := os.Executable()
	if err != nil || os.MkdirAll(dir, 0o777) != nil {
		return "", false
	}
	return Key(digest.StampOf(program), salt), true
}

// save writes a label, a value and a checksum. The checksum catches a file that was
// written only in part.
func save(path, label string, value any) {
	data := bytes.NewBufferString(label)
	if gob.NewEncoder(data).Encode(value) == nil {
		_ = os.WriteFile(path, binary.LittleEndian.AppendUint32(data.Bytes(), crc32.ChecksumIEEE(data.Bytes())), 0o666)
	}
}

// load reports whether it could fill value from a file that was saved with that label.
func load(path, label string, value any) bool {
	stored, _ := os.ReadFile(path)
	end := len(stored) - crc32.Size
	if end < 0 || binary.LittleEndian.Uint32(stored[end:]) != crc32.ChecksumIEEE(stored[:end]) {
		return false
	}

	data, labelled := bytes.CutPrefix(stored[:end], []byte(label))
	return labelled && gob.NewDecoder(bytes.NewReader(data)).Decode(value) == nil
}
