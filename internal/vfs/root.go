package vfs

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/safefile"
)

// Options say how a tree is read.
type Options struct {
	// Names is the encoding of entry names, or nil for each format's own.
	Names *charset.Charset
	// Skip is a file or folder that is left out of folders: the output.
	Skip string
	// Game passes over broken links, which launchers leave in a game's folder.
	Game bool
	// Substitute names, by slash path in the top folder, the files on disk that
	// stand in for those there. An empty name hides the file.
	Substitute map[string]string
}

// A Root is what a path on the command line leads to.
type Root struct {
	*File
	options Options

	mu   sync.Mutex // guards open
	open []io.Closer

	members, unpacked atomic.Int64 // of the nested archives entered so far
}

// Open follows a path, which may go on into archives.
func Open(path string, options Options) (*Root, error) {
	// The longest start of the path that exists is on disk, and the rest is nested.
	disk, inner := path, ""
	info, err := os.Stat(disk)
	for err != nil && !errors.Is(err, fs.ErrPermission) && disk != filepath.Dir(disk) {
		disk, inner = filepath.Dir(disk), filepath.Base(disk)+"/"+inner
		info, err = os.Stat(disk)
	}

	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, err
	case err != nil || inner != "" && info.IsDir():
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	case !info.IsDir() && !safefile.IsFile(info):
		return nil, fmt.Errorf("%s is neither a regular file nor a folder", path)
	}

	r := &Root{options: options}
	r.File = r.diskFile(disk, baseName(disk), info)
	r.Folder = info.IsDir()
	if inner != "" {
		r.File, err = r.Lookup(strings.TrimSuffix(inner, "/"))
		if err != nil {
			r.Close()
			return nil, err
		}
	}
	return r, nil
}

// OpenContent makes a tree of content that need not lie on disk. Messages call it name.
func OpenContent(name string, content *format.File) *Root {
	r := &Root{}
	stored := &format.File{Name: name, Size: content.Size, StoredSize: content.Size, Open: content.Open}
	r.File = &File{File: stored, Path: filepath.Base(name), Disk: name, root: r}
	return r
}

// Close closes the archives. Windows cannot replace a file that is open.
func (r *Root) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, f := range r.open {
		f.Close()
	}
	r.open = nil
}

func (r *Root) keepOpen(f io.Closer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.open = append(r.open, f)
}

func (r *Root) diskFile(disk, path string, info fs.FileInfo) *File {
	// O_NONBLOCK spares system calls, as in package safefile.
	open := func() (io.ReadCloser, error) { return os.OpenFile(disk, os.O_RDONLY|syscall.O_NONBLOCK, 0) }
	return &File{File: &format.File{Name: path, Size: info.Size(), StoredSize: info.Size(), Open: open}, Path: path, Disk: disk, root: r, found: info}
}
