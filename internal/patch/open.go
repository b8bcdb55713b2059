package patch

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"os"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/safefile"
)

// A Patch is an open patch file that has been found sound.
type Patch struct {
	Manifest
	// ID is the SHA-256 of the manifest, which has the hashes of all that the patch makes.
	ID       string
	deltas   *io.SectionReader
	checksum uint32          // of the deltas
	optional map[string]bool // the paths of the originals that a player may lack
	file     *os.File
}

// Open reads a patch, and checks all that can be checked without the game.
func Open(path string) (*Patch, error) { return open(path, read) }

// Reopen is Open for a patch that was found sound before. It does not read the
// deltas, whose damage would still show in what is built from them.
func Reopen(path string) (*Patch, error) { return open(path, readManifest) }

func open(path string, read func(io.ReaderAt, int64) (*Patch, error)) (*Patch, error) {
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

// DeltaSize is nearly that of the patch file.
func (p *Patch) DeltaSize() int64 { return p.deltas.Size() }

// Close closes the patch file.
func (p *Patch) Close() error { return p.file.Close() }

func damaged(cause error) error {
	return fault.Corrupt(fault.Nowhere, "the patch is damaged or cut short (%v); download it again", cause)
}

func read(source io.ReaderAt, size int64) (*Patch, error) {
	p, err := readManifest(source, size)
	if err != nil {
		return nil, err
	}

	sum := crc32.NewIEEE()
	if err := binio.Copy(sum, io.NewSectionReader(p.deltas, 0, p.deltas.Size()), p.deltas.Size(), nil); err != nil {
		return nil, damaged(err)
	}
	if sum.Sum32() != p.checksum {
		return nil, damaged(zip.ErrChecksum)
	}
	return p, nil
}

// readManifest checks all but the content of the deltas.
func readManifest(source io.ReaderAt, size int64) (*Patch, error) {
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
	if err := p.decodeManifest(members[manifestMember]); err != nil {
		return nil, err
	}

	deltas := members[deltasMember]
	if len(z.File) != 2 || deltas == nil || deltas.Method != zip.Store {
		return nil, damaged(errors.New("it must hold a manifest and uncompressed deltas, and nothing else"))
	}

	start, err := deltas.DataOffset()
	if err != nil {
		return nil, damaged(err)
	}

	if deltas.UncompressedSize64 > uint64(size) || deltas.CompressedSize64 != deltas.UncompressedSize64 {
		return nil, damaged(zip.ErrFormat)
	}

	p.checksum = deltas.CRC32
	p.deltas = io.NewSectionReader(source, start, int64(deltas.UncompressedSize64))
	if err := p.validate(int64(deltas.UncompressedSize64)); err != nil {
		return nil, err
	}

	p.optional = map[string]bool{}
	for _, need := range p.Originals() {
		p.optional[need.Path] = need.Optional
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

func (p *Patch) decodeManifest(f *zip.File) error {
	if f.UncompressedSize64 > limits.PatchManifest {
		return fault.Unsupported("the manifest is larger than the limit of %d MiB", limits.PatchManifest>>20)
	}

	var text bytes.Buffer
	if err := copyMember(&text, f); err != nil {
		return err
	}

	if bytes.Count(text.Bytes(), []byte(",")) > limits.PatchValues {
		return fault.Unsupported("the manifest has more than the limit of %d values", limits.PatchValues)
	}

	p.ID = digest.Bytes(text.Bytes())
	decoder := json.NewDecoder(&text)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&p.Manifest)
	if _, end := decoder.Token(); end != io.EOF {
		return damaged(cmp.Or(err, errors.New("something follows its manifest")))
	}

	// The format is judged first, since a newer one may have fields that are unknown here.
	switch {
	case p.Format > formatVersion:
		return fault.Unsupported("the patch is of format %d, and this vnkit reads up to %d; get a newer vnkit", p.Format, formatVersion)
	case p.Format < 1:
		return fault.Unrecognized("its manifest names no format, so it is not a vnkit patch")
	case err != nil:
		return damaged(err)
	}
	return nil
}
