//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/huffman"
	"github.com/vnkit/vnkit/internal/base/lzss"
	"github.com/vnkit/vnkit/internal/base/safefile"
)

// zbspacSize is that of zbspac's LZSS archive of the same files.
const zbspacSize = 978_794

// cZlib prints C zlib's seconds to deflate and inflate a folder's files at
// level 6, and their size. Python's module is that library.
const cZlib = `
import os, sys, time, zlib
files = [open(e.path, "rb").read() for e in os.scandir(sys.argv[1])]
start = time.perf_counter()
packed = [zlib.compress(f, 6) for f in files]
middle = time.perf_counter()
for p in packed: zlib.decompress(p)
print(middle - start, time.perf_counter() - middle, sum(map(len, packed)))`

func zlibOn(dir string) (deflate, inflate timing, size int64, err error) {
	out, err := exec.Command("python3", "-c", cZlib, dir).Output()
	if err == nil {
		_, err = fmt.Sscan(string(out), &deflate.seconds, &inflate.seconds, &size)
	}
	return deflate, inflate, size, err
}

func pack(dir, compression, out string) string {
	return "vnkit pack " + dir + " --layout tail --compression " + compression + " -o " + out
}

// copies writes the corpus's scripts and tables n times into a folder.
func (b *bench) copies(dir string, n int) (contents [][]byte, err error) {
	entries, err := os.ReadDir(filepath.Join(*corpus, "divex"))
	for _, entry := range entries {
		data, readErr := os.ReadFile(filepath.Join(*corpus, "divex", entry.Name()))
		for i := range n {
			name := entry.Name()
			if n > 1 {
				name = fmt.Sprint(i, name)
			}
			contents = append(contents, data)
			err = errors.Join(err, readErr, safefile.WriteBytes(b.path(dir+"/"+name), data))
		}
	}
	return contents, err
}

func (b *bench) pac() error {
	contents, err := b.copies("files", 10*b.scale)
	err = errors.Join(err, b.prepare(pack("files", "none", "none.pac"), pack("files", "zlib-mixed", "zlib.pac"), pack("files", "lzss", "lzss.pac")))
	if err != nil {
		return err
	}

	jobs := map[string]job{
		"1 deflate": {measure: func() (timing, error) { t, _, _, err := zlibOn(b.path("files")); return t, err }},
		"1 zlib":    {line: pack("files", "zlib-mixed", "out/a.pac")}, "1 lzss": {line: pack("files", "lzss", "out/a.pac")},
		"2 cp -r": {line: "cp -r files out/files"}, "2 none": {line: "vnkit extract none.pac -o out/files"},
		"2 zlib": {line: "vnkit extract zlib.pac -o out/files"}, "2 lzss": {line: "vnkit extract lzss.pac -o out/files"},
	}

	if b.scale == 1 {
		jobs["3 inflate"] = job{measure: func() (timing, error) { _, t, _, err := zlibOn(b.path("files")); return t, err }}
		jobs["3 lzss"] = decoding(contents, func(data []byte) []byte { return lzss.Encode(data, false) }, lzss.Decode)
		jobs["3 huffman"] = decoding(contents, huffman.Encode, huffman.Decode)
	}

	t, err := b.inTurn(jobs)
	b.report("PAC pack, `zlib-mixed`", t["1 zlib"], "C zlib 6", t["1 deflate"].seconds, 0.25)
	b.report("PAC pack, `lzss`", t["1 lzss"], "C zlib 6", t["1 deflate"].seconds, 0.33)
	b.report("PAC extract, stored", t["2 none"], "`cp -r`", t["2 cp -r"].seconds, 1)
	b.report("PAC extract, `zlib-mixed`", t["2 zlib"], "`cp -r`", t["2 cp -r"].seconds, 2)
	b.report("PAC extract, `lzss`", t["2 lzss"], "`cp -r`", t["2 cp -r"].seconds, 2)
	if b.scale > 1 || err != nil {
		return err
	}

	b.report("LZSS decoding, one thread", t["3 lzss"], "C inflate", t["3 inflate"].seconds, 1.0/3)
	b.report("Huffman decoding, one thread", t["3 huffman"], "C inflate", t["3 inflate"].seconds, 1/1.2)
	return b.sizes()
}

func decoding(contents [][]byte, encode func([]byte) []byte, decode func([]byte, int) ([]byte, error)) job {
	encoded := make([][]byte, len(contents))
	for i, data := range contents {
		encoded[i] = encode(data)
	}

	return job{measure: func() (timing, error) {
		start := time.Now()
		for i, data := range encoded {
			if _, err := decode(data, len(contents[i])); err != nil {
				return timing{}, err
			}
		}
		return timing{seconds: time.Since(start).Seconds()}, nil
	}}
}

// sizes compares whole archives, index included, of one copy of the files.
func (b *bench) sizes() error {
	_, err := b.copies("once", 1)
	_, _, zlibSize, zlibErr := zlibOn(b.path("once"))
	err = errors.Join(err, zlibErr)
	for _, c := range []struct {
		compression, baseline string
		base                  int64
		target                float64
	}{
		{"zlib-mixed", "C zlib 6", zlibSize, 1.08}, {"zlib-mixed --best", "C zlib 6", zlibSize, 1},
		{"lzss", "zbspac", zbspacSize, 1.02}, {"lzss --best", "zbspac", zbspacSize, 1},
		{"zstd-mixed", "C zlib 6", zlibSize, 0}, {"zstd-mixed --best", "C zlib 6", zlibSize, 0},
	} {
		err = errors.Join(err, b.prepare(pack("once", c.compression, "a.pac")))
		b.reportSize("`"+c.compression+"`", digest.StampOf(b.path("a.pac")).Size, c.baseline, c.base, c.target)
		os.Remove(b.path("a.pac"))
	}
	return err
}
