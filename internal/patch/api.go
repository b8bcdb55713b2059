// Package patch makes and reads patch files, and builds a patched file from one.
package patch

import (
	"errors"
	"os"

	"github.com/vnkit/vnkit/internal/task"
)

const (
	Extension = ".vnpatch"
	StateDir  = ".vnkit-patches"
)

type Hash struct {
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}
type Manifest struct {
	Format  int    `json:"format"`
	Name    string `json:"name"`
	Version string `json:"version"`
	Game    string `json:"game"`
	Files   []File `json:"files"`
	Needs   []Need `json:"needs,omitempty"`
}
type File struct {
	Path   string `json:"path"`
	Before *Hash  `json:"before"`
	After  Hash   `json:"after"`
}
type Need struct {
	Path string `json:"path"`
	Hash
}
type MakeOptions struct {
	Name, Version, Game string
	Pristine            map[string]string
	Partial             bool
	Known               map[string]Hash
}
type Made struct {
	Files   int   `json:"files"`
	Entries int   `json:"entries"`
	Size    int64 `json:"size"`
}
type Patch struct{ Manifest }

var errUnwritten = errors.New("not written yet")

func Make(t task.Task, from, to, out string, o MakeOptions) (Made, error) {
	return Made{}, errUnwritten
}
func Open(path string) (*Patch, error) { return nil, errUnwritten }
func (p *Patch) Close() error          { return nil }
func (p *Patch) Build(t task.Task, f File, original func(path string) string, out *os.File) (Hash, error) {
	return Hash{}, errUnwritten
}

// Room returns the most bytes that Build writes for f.
func Room(f File) int64 { return f.After.Size }
