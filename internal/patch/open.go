package patch

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/safefile"
)

// A Patch is an open patch file that has been found sound.
type Patch struct {
	Manifest
	deltas io.ReaderAt
	file   *os.File
}

// Open reads a patch, and checks all that can be checked without the game.
func Open(path string) (*Patch, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !safefile.IsFile(info) {
		return nil, fault.In(path, fault.Unrecognized("it is no file; name the patch, which ends in %s", Extension))
	}

	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}

	p, err := read(file, info.Size())
	if err != nil {
		file.Close()
		return nil, fault.In(path, err)
	}
	p.file = file
	return p, nil
}

// Close closes the patch file.
func (p *Patch) Close() error { return p.file.Close() }

func damaged(cause error) error {
	return fault.Corrupt(fault.Nowhere, "the patch is damaged or cut short (%v); download it again", cause)
}

func read(source io.ReaderAt, size int64) (*Patch, error) {
	var magic [2]byte
	if n, _ := source.ReadAt(magic[:], 0); n == len(magic) && string(magic[:]) != "PK" {
		return nil, fault.Unrecognized("it is not a vnkit patch")
	}

	// The budget keeps a directory of millions of members out of memory.
	directory := &budget{source, 1 << 20}
	z, err := zip.NewReader(directory, size)
	if err != nil {
		return nil, damaged(err)
	}

	// The members are read through the same budget, and now need room.
	directory.left = 2*size + 1<<20

	members := map[string]*zip.File{}
	for _, f := range z.File {
		members[f.Name] = f
	}

	if members[manifestMember] == nil {
		return nil, fault.Unrecognized("it is a zip with no %s, so not a patch; if a %s file is inside, unzip it first", manifestMember, Extension)
	}

	p := &Patch{}
	if err := p.Manifest.read(members[manifestMember]); err != nil {
		return nil, err
	}

	deltas := members[deltasMember]
	if len(z.File) != 2 || deltas == nil || deltas.Method != zip.Store {
		return nil, damaged(errors.New("it must hold a manifest and uncompressed deltas, and nothing else"))
	}
	if err := copyMember(io.Discard, deltas); err != nil {
		return nil, err
	}

	start, err := deltas.DataOffset()
	if err != nil {
		return nil, damaged(err)
	}

	p.deltas = io.NewSectionReader(source, start, int64(deltas.UncompressedSize64))
	if err := p.validate(int64(deltas.UncompressedSize64)); err != nil {
		return nil, err
	}
	return p, nil
}

// A budget fails once more than a given number of bytes is read through it.
type budget struct {
	source io.ReaderAt
	left   int64
}

func (b *budget) ReadAt(data []byte, offset int64) (int, error) {
	b.left -= int64(len(data))
	if b.left < 0 {
		return 0, errors.New("it has too many members")
	}
	return b.source.ReadAt(data, offset)
}

// copyMember relies on package zip to check the stated size and the checksum.
func copyMember(w io.Writer, f *zip.File) error {
	r, err := f.Open()
	if err == nil {
		defer r.Close()
		_, err = io.Copy(w, r)
	}
	if err != nil {
		return damaged(err)
	}
	return nil
}

func (m *Manifest) read(f *zip.File) error {
	if f.UncompressedSize64 > limits.PatchManifest {
		return fault.Unsupported("the manifest is larger than the limit of %d MiB", limits.PatchManifest>>20)
	}

	var text bytes.Buffer
	if err := copyMember(&text, f); err != nil {
		return err
	}

	// The format is read first, since a newer one may have fields that are unknown here.
	var head struct{ Format int }
	err := json.Unmarshal(text.Bytes(), &head)
	switch {
	case err != nil:
		return damaged(err)
	case head.Format > formatVersion:
		return fault.Unsupported("the patch is of format %d, and this vnkit reads up to %d; get a newer vnkit", head.Format, formatVersion)
	case head.Format < 1:
		return fault.Unrecognized("its manifest names no format, so it is not a vnkit patch")
	case bytes.Count(text.Bytes(), []byte(",")) > limits.PatchValues:
		return fault.Unsupported("the manifest has more than the limit of %d values", limits.PatchValues)
	}

	decoder := json.NewDecoder(&text)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(m); err != nil {
		return damaged(err)
	}
	return nil
}
