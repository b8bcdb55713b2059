package install

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/patch"
)

// hashedWhole is the size of the largest file that is known by its hash. It is
// a variable so that tests can treat small files as large ones.
var hashedWhole int64 = 4 << 20

// A mark tells a file from others. That of a large file has only a sample, which
// can prove it to be another file, but not to be the same. Version 1 has no samples.
type mark struct {
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256,omitempty"`
	Sample string `json:"sample,omitempty"`
}

// A markedFile is a file as it was when it was read.
type markedFile struct {
	mark
	Stamp digest.Stamp `json:"stamp"`
}

// is reports whether f has that mark. Nil is an absent file on both sides.
func (f *markedFile) is(m *mark) bool {
	switch {
	case f == nil || m == nil:
		return f == nil && m == nil
	case m.Sample != "":
		return f.Size == m.Size && f.Sample == m.Sample
	}
	return f.Size == m.Size && f.SHA256 == m.SHA256 && m.SHA256 != ""
}

// isStill reports whether f is surely the file that was read earlier.
func (f *markedFile) isStill(earlier markedFile) bool {
	return f.is(&earlier.mark) && (earlier.Sample == "" || f.Stamp == earlier.Stamp)
}

// recorded returns the mark as a record has it, or nil for an absent file.
func (f *markedFile) recorded() *mark {
	switch {
	case f == nil:
		return nil
	case f.Sample != "":
		return &mark{Size: f.Size, Sample: f.Sample}
	}
	return new(f.mark)
}

// read marks a file. It returns nil if there is none.
func (d *disk) read(name string) (*markedFile, error) {
	info, err := d.root.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if !safefile.IsFile(info) {
		return nil, fmt.Errorf("%s is a folder or a link, where a file should be", d.where(name))
	}

	f := markedFile{mark{Size: info.Size()}, digest.StampOf(d.where(name))}
	if known, ok := d.marks[name]; ok && known.Stamp == f.Stamp {
		return &known, nil
	}

	if f.Size > hashedWhole {
		f.Sample, err = sampleOf(d.where(name), f.Size)
	}
	if err == nil && (f.Size <= hashedWhole || d.hashesAll) {
		d.task.Begin("checking "+path.Base(name), f.Size)
		f.SHA256, err = digest.File(d.task, d.where(name))
	}
	if err != nil {
		return nil, err
	}

	d.marks[name] = f
	return &f, nil
}

// sampleOf hashes both ends of a file, where archives keep their tables, and
// some blocks between. Records store the result, so the places must stay.
func sampleOf(path string, size int64) (string, error) {
	const (
		end    = 128 << 10
		block  = 4 << 10
		blocks = 32
	)

	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()

	parts := []io.Reader{io.NewSectionReader(f, 0, end), io.NewSectionReader(f, max(size-end, 0), end)}
	for i := range int64(blocks) {
		parts = append(parts, io.NewSectionReader(f, size/(blocks+1)*(i+1), block))
	}

	sum := sha256.New()
	_, err = io.Copy(sum, io.MultiReader(parts...))
	return hex.EncodeToString(sum.Sum(nil)), err
}

// sameBytes reports whether two files are there, and are equal.
func (d *disk) sameBytes(name, other string) (bool, error) {
	a, aErr := d.read(name)
	b, bErr := d.read(other)
	switch {
	case aErr != nil || bErr != nil || a == nil || !b.is(&a.mark):
		return false, errors.Join(aErr, bErr)
	case a.SHA256 != "" && b.SHA256 != "":
		return a.SHA256 == b.SHA256, nil
	}

	content := func(name string) *format.File {
		return &format.File{Size: a.Size, Open: func() (io.ReadCloser, error) { return d.root.Open(name) }}
	}
	d.task.Begin("comparing "+path.Base(name), 0)
	return binio.SameContent(content(name), content(other))
}

// owns reports whether the file at name, which is now, is the one that was made as f.
func (d *disk) owns(name string, now *markedFile, f *patchedFile) (bool, error) {
	if now == nil || !now.is(&f.After) {
		return false, nil
	}
	if now.isStill(markedFile{f.After, f.Stamp}) {
		return true, nil
	}

	// A large file that has another date was either copied, or edited where it lies.
	original := ""
	if f.Before != nil {
		original = d.where(backupOf(f.Path))
		if !d.exists(backupOf(f.Path)) {
			return true, nil // The caller refuses to go on without it.
		}
	}

	difference, err := patch.Difference(d.task, name, original, d.where(name))
	if errors.Is(err, format.ErrCorrupt) {
		return false, nil
	}
	return difference == f.Difference, err
}
