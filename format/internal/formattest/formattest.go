// Package formattest holds what the tests of the formats share.
package formattest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// Bytes builds a file without our writers. An int takes 4 bytes, an int64
// takes 8, and strings and bytes stand for themselves.
func Bytes(parts ...any) []byte {
	var out []byte
	for _, part := range parts {
		switch part := part.(type) {
		case int:
			out = binary.LittleEndian.AppendUint32(out, uint32(part))
		case int64:
			out = binary.LittleEndian.AppendUint64(out, uint64(part))
		default:
			out = fmt.Appendf(out, "%s", part)
		}
	}
	return out
}

// PAK builds a container without our writer. Its members start at multiples of
// alignment, and the last is padded too.
func PAK(alignment int, withEnd bool, members ...string) []byte {
	words := 1 + len(members)
	if withEnd {
		words++
	}

	pad := func(data []byte) []byte { return append(data, make([]byte, -len(data)&(alignment-1))...) }
	out, table := pad(make([]byte, 4*words)), Bytes(len(members))
	for _, member := range members {
		table, out = Bytes(table, len(out)), pad(append(out, member...))
	}
	copy(out, Bytes(table, len(out))[:4*words])
	return out
}

// File makes an entry.
func File(name, content string) *format.File { return binio.MemoryFile(name, []byte(content)) }

// Open opens a sound archive with a format's NewReader.
func Open[A any](t testing.TB, open func(io.ReaderAt, int64) (A, error), data []byte) A {
	t.Helper()
	a, err := open(bytes.NewReader(data), int64(len(data)))
	testkit.Must(t, err)
	return a
}

// Content returns an entry's decoded bytes.
func Content(t testing.TB, f *format.File) string {
	t.Helper()
	data, err := binio.ReadFile(f)
	testkit.Must(t, err)
	return string(data)
}

// WantFiles requires exactly these entries, each given as "name=content".
func WantFiles(t testing.TB, a format.Archive, want ...string) {
	t.Helper()
	var got []string
	for _, f := range a.Files() {
		got = append(got, f.Name+"="+Content(t, f))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("entries are\n%.60q, want\n%.60q", got, want)
	}
}

// Rewrite returns the edited archive.
func Rewrite(t testing.TB, a format.Archive, edit format.Edit) []byte {
	t.Helper()
	var out bytes.Buffer
	testkit.Must(t, a.Rewrite(&out, edit))
	return out.Bytes()
}

// Marshal returns a script's file.
func Marshal(t testing.TB, s format.Script) []byte {
	t.Helper()
	data, err := s.MarshalBinary()
	testkit.Must(t, err)
	return data
}

// WantBytes requires got to equal want.
func WantBytes(t testing.TB, got, want []byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		t.Fatalf("got %d bytes, want %d:\n%.200x\n%.200x", len(got), len(want), got, want)
	}
}

// WantKind requires an error of a kind, whose message holds every one of parts.
func WantKind(t testing.TB, err, kind error, parts ...string) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Fatalf("error is %v, want the kind %q", err, kind)
	}
	testkit.WantError(t, err, parts...)
}

func wantTyped(t testing.TB, err error) {
	t.Helper()
	if _, typed := errors.AsType[*format.Error](err); err != nil && !typed {
		t.Fatalf("error of no kind: %v", err)
	}
}

// ArchiveLaws holds any input to this: every error has a kind, and what opens
// without one rewrites identically. It returns the error of opening.
func ArchiveLaws[A format.Archive](t testing.TB, open func(io.ReaderAt, int64) (A, error), data []byte) error {
	t.Helper()
	a, err := open(bytes.NewReader(data), int64(len(data)))
	wantTyped(t, err)
	if err != nil {
		return err
	}

	for _, f := range a.Files() {
		if f.Size < 1<<20 { // keeps fuzzing quick
			wantTyped(t, binio.CopyFile(io.Discard, f, nil))
		}
	}
	WantBytes(t, Rewrite(t, a, format.Edit{}), data)
	return nil
}

// ScriptLaws is ArchiveLaws for a script or table.
func ScriptLaws[S format.Script](t testing.TB, parse func([]byte) (S, error), data []byte) error {
	t.Helper()
	s, err := parse(data)
	wantTyped(t, err)
	if err == nil {
		WantBytes(t, Marshal(t, s), data)
	}
	return err
}

// A Sparse is a file of any length: these bytes, and then zeros.
type Sparse []byte

func (s Sparse) ReadAt(p []byte, offset int64) (int, error) {
	clear(p[copy(p, s[min(offset, int64(len(s))):]):])
	return len(p), nil
}

// A Head is a writer that keeps up to 1 KiB, and then fails with io.ErrShortWrite.
type Head []byte

func (h *Head) Write(p []byte) (int, error) {
	if len(*h)+len(p) > 1<<10 {
		return 0, io.ErrShortWrite
	}
	*h = append(*h, p...)
	return len(p), nil
}
