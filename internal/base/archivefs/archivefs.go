// Package archivefs shows a list of archive entries as an fs.FS.
package archivefs

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/names"
)

// A View builds its tree on first use, as most users of an archive need none.
type View struct {
	once  sync.Once
	nodes map[string]*node
}

type node struct {
	name     string
	file     *format.File // nil for a folder
	children []*node
}

// Open opens a file or folder. files and scheme must be the same at every call.
func (v *View) Open(files []*format.File, scheme names.Scheme, name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}

	v.once.Do(func() { v.build(files, scheme.Assign(files)) })
	n, ok := v.nodes[name]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	if n.file == nil {
		return &openFolder{node: n, unread: n.children}, nil
	}

	content, err := n.file.Open()
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return openFile{n, content}, nil
}

func (v *View) build(files []*format.File, paths []string) {
	v.nodes = map[string]*node{".": {name: "."}}
	for i, f := range files {
		v.add(paths[i]).file = f
	}
	for _, n := range v.nodes {
		slices.SortFunc(n.children, func(a, b *node) int { return strings.Compare(a.name, b.name) })
	}
}

func (v *View) add(name string) *node {
	n, ok := v.nodes[name]
	if !ok {
		n = &node{name: path.Base(name)}
		v.nodes[name] = n
		parent := v.add(path.Dir(name))
		parent.children = append(parent.children, n)
	}
	return n
}

func (n *node) Stat() (fs.FileInfo, error) { return n, nil }
func (n *node) Name() string               { return n.name }
func (n *node) IsDir() bool                { return n.file == nil }
func (n *node) ModTime() time.Time         { return time.Time{} }
func (n *node) Sys() any                   { return n.file }

func (n *node) Size() int64 {
	if n.IsDir() {
		return 0
	}
	return n.file.Size
}

func (n *node) Mode() fs.FileMode {
	if n.IsDir() {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

type openFile struct {
	*node
	io.ReadCloser
}

type openFolder struct {
	*node
	unread []*node
}

func (*openFolder) Close() error { return nil }

func (f *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.name, Err: errors.New("is a directory")}
}

func (f *openFolder) ReadDir(count int) ([]fs.DirEntry, error) {
	if count > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if count <= 0 || count > len(f.unread) {
		count = len(f.unread)
	}

	entries := make([]fs.DirEntry, count)
	for i := range entries {
		entries[i] = fs.FileInfoToDirEntry(f.unread[i])
	}
	f.unread = f.unread[count:]
	return entries, nil
}
