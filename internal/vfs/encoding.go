package vfs

import (
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
)

// WarnOfEncoding tells if the names of files below top seem to be UTF-8, and are
// read as something else.
func WarnOfEncoding(t task.Task, top *File, files []*File) {
	found := false
	for _, f := range files {
		if f.Disk != "" || f.Parent.Scheme.Charset == charset.UTF8 || charset.IsASCII(f.Name) {
			continue
		}
		if !utf8.ValidString(f.Name) {
			return
		}
		found = true
	}

	if found {
		t.Warn(remedy.NameEncoding.Errorf("%s: the names look like UTF-8, and may come out garbled", top.Where()))
	}
}
