package pac

import (
	"bytes"
	"errors"
	"io"
	"io/fs"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/archivefs"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/huffman"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/splice"
)

const (
	headerSize = 12
	// shortHeaderSize is that of a tail layout which leaves out the type.
	shortHeaderSize = 8
)

// A Reader gives access to a PAC. It is a format.Archive.
type Reader struct {
	header Header
	files  []*format.File
	index  []byte // the decoded records, with whatever follows each name's NUL
	size   int64
	area   splice.Area
	damage error
	view   archivefs.View
}

// NewReader reads the index of a PAC.
//
// When only a part of the archive is damaged, it returns both a Reader and an
// error that matches format.ErrCorrupt. That Reader opens the intact entries.
func NewReader(source io.ReaderAt, size int64) (*Reader, error) {
	start, err := binio.ReadAt(source, 0, min(size, headerSize))
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(start, []byte(magic)) {
		return nil, fault.Unrecognized("not a PAC")
	}

	in := binio.FromBytes(start[len(magic):])
	p := prober{source: source, size: size, mark: in.Uint8(), count: int64(in.Uint32()), compression: Compression(in.Uint32())}
	r, err := p.find()
	if err != nil {
		return nil, err
	}
	if r.header.Compression > ZstdMixed {
		return nil, fault.Unsupported("compression type %d is not known; types 0 to 7 are", uint32(r.header.Compression))
	}

	for _, f := range r.files {
		f.Open = func() (io.ReadCloser, error) { return r.open(f) }
	}

	if err := r.area.CheckSharing(); err != nil {
		return nil, err
	}
	return r, r.damage
}

// A prober tries the layouts, as nothing in the header tells them apart.
type prober struct {
	source      io.ReaderAt
	size, count int64
	mark        byte
	compression Compression
	err         error // of the source, not of its content
}

// find returns the first layout that reads cleanly, or else the first that reads at all.
func (p *prober) find() (*Reader, error) {
	var damaged *Reader
	for _, try := range []func() *Reader{
		func() *Reader { return p.front(Front, true) },
		func() *Reader { return p.front(Front32, true) },
		p.tail,
		func() *Reader { return p.front(Front, false) },
		func() *Reader { return p.front(Front32, false) },
		p.inverted,
	} {
		switch r := try(); {
		case p.err != nil:
			return nil, p.err
		case r != nil && r.damage == nil:
			return r, nil
		case damaged == nil:
			damaged = r
		}
	}

	if damaged != nil {
		return damaged, nil
	}
	return nil, p.whyNone()
}

func (p *prober) whyNone() error {
	switch {
	case p.size < headerSize:
		return fault.Corrupt(p.size, "the file ends within the PAC header; was the download cut short?")
	case p.compression > ZstdMixed && (p.mark == 'K' || p.mark == '1'):
		return fault.Unrecognized("a PAC%c file, which is not a NeXAS PAC", p.mark)
	case p.count > limits.Entries:
		return fault.Corrupt(4, "the header claims %d entries in a file of %d bytes; the limit is %d", p.count, p.size, limits.Entries)
	}
	return fault.Corrupt(fault.Nowhere, "no index of %d entries is at the start or the end of these %d bytes, so no entry can be found; was the download cut short?", p.count, p.size)
}

func (p *prober) read(offset, n int64) []byte {
	if offset < 0 || offset+n > p.size || p.err != nil {
		return nil
	}
	data, err := binio.ReadAt(p.source, offset, n)
	p.err = err
	return data
}

func (p *prober) word(offset int64) int64 { return int64(binio.FromBytes(p.read(offset, 4)).Uint32()) }

// front reads an index before the data. If adjacent, the first entry must start
// right after it, which is proof enough to report damage rather than try on.
func (p *prober) front(layout Layout, adjacent bool) *Reader {
	dataStart := headerSize + p.count*int64(layout.recordSize())
	if p.count > limits.Entries || dataStart > p.size || adjacent && p.word(headerSize+int64(layout.nameSize())) != dataStart {
		return nil
	}

	r := p.reader(layout, p.read(headerSize, dataStart-headerSize), dataStart, p.size)
	if r != nil && !adjacent && (r.damage != nil || !hasOffsets(r)) {
		return nil
	}
	return r
}

// hasOffsets rules out the zeros that the wrong record size would read.
func hasOffsets(r *Reader) bool {
	for _, f := range r.files {
		if f.Offset >= r.area.Start && f.Offset <= r.area.End {
			return true
		}
	}
	return len(r.files) == 0 && r.size == headerSize
}

// tail reads an index after the data, whose coded size is the file's last word.
func (p *prober) tail() *Reader {
	codedSize := p.word(p.size - 4)
	indexSize := p.count * int64(Tail.recordSize())
	dataEnd := p.size - 4 - codedSize

	// A real index costs between 1 bit and a few bytes for each of its bytes.
	if p.count > limits.Entries || dataEnd < shortHeaderSize || indexSize > 8*codedSize || codedSize > 4*indexSize+1024 {
		return nil
	}

	index, err := huffman.Decode(invert(p.read(dataEnd, codedSize)), int(indexSize))
	r := p.reader(Tail, index, headerSize, dataEnd)
	if r == nil || err != nil && len(index) < Tail.nameSize() || dataEnd < r.area.Start {
		return nil
	}
	if err != nil {
		r.damage = errors.Join(r.damage, r.lostRecords(p.count, dataEnd))
	}
	return r
}

func (r *Reader) lostRecords(count, at int64) error {
	lost := "entry"
	if name, _, whole := bytes.Cut(r.index[len(r.files)*Tail.recordSize():], []byte{0}); whole {
		lost = `"` + scheme.Escape(string(name)) + `", entry`
	}
	return fault.Corrupt(at, "the index at byte %d ends %d bytes early, within the record of %s %d of %d; the tool that packed it is at fault",
		at, count*int64(Tail.recordSize())-int64(len(r.index)), lost, len(r.files)+1, count)
}

func (p *prober) reader(layout Layout, index []byte, dataStart, dataEnd int64) *Reader {
	r := &Reader{header: Header{layout, p.compression, p.mark}, index: index, size: p.size}
	files := make([]format.File, len(index)/layout.recordSize())
	in := binio.FromBytes(index)
	for i := range files {
		files[i] = readRecord(in, layout)
		if files[i].Name == "" {
			return nil
		}

		// An entry where the type would be shows that the header has none.
		if layout == Tail && files[i].Offset == shortHeaderSize {
			dataStart, r.header.Compression = shortHeaderSize, ZlibMixed
		}
		r.files = append(r.files, &files[i])
	}

	r.area = splice.Area{Source: p.source, Start: dataStart, End: dataEnd, Files: r.files}
	r.damage = r.area.Check(scheme)
	return r
}

// readRecord reads one line of the index. The unpacked size comes first,
// although some descriptions of the format swap the two.
func readRecord(in *binio.Reader, layout Layout) format.File {
	name, _, _ := bytes.Cut(in.Bytes(layout.nameSize()), []byte{0})
	return format.File{
		Name:       string(name),
		Offset:     int64(in.Uint32()),
		Size:       int64(in.Uint32()),
		StoredSize: int64(in.Uint32()),
	}
}

func invert(data []byte) []byte {
	for i := range data {
		data[i] ^= 0xFF
	}
	return data
}

// Header returns the choices that the archive was made with.
func (r *Reader) Header() Header { return r.header }

// Files lists the entries in the archive's order. Do not modify them.
func (r *Reader) Files() []*format.File { return r.files }

// Open opens an entry, as fs.FS does. Names are read as Shift-JIS.
func (r *Reader) Open(name string) (fs.File, error) { return r.view.Open(r.files, scheme, name) }

// Info names the layout and the compression.
func (r *Reader) Info() format.Info {
	return format.Info{Format: "pac", Variant: string(r.header.Layout), Compression: r.header.Compression.String()}
}
