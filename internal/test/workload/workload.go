// Package workload makes the large inputs of the benchmarks, the same each time.
package workload

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/vfs"
)

// The size of a real game.
const (
	Entries        = 23_871
	Bytes          = 2_000_000_000
	ScriptCount    = 2_000
	LinesPerScript = 30
)

// Files returns n files of random bytes in 40 folders, of about total bytes.
// Their sizes are log-normal, as a game's are.
func Files(n int, total int64) []*format.File {
	random := rand.New(rand.NewPCG(1, 1))
	weights, sum := make([]float64, n), 0.0
	for i := range weights {
		weights[i] = math.Exp(1.8 * random.NormFloat64())
		sum += weights[i]
	}

	files := make([]*format.File, n)
	for i := range files {
		size := int64(weights[i] / sum * float64(total))
		files[i] = &format.File{Name: fmt.Sprintf("Dr1/data/all/f%02d/%06d.raw", i*40/n, i), Size: size, Open: func() (io.ReadCloser, error) {
			return io.NopCloser(io.LimitReader(rand.NewChaCha8([32]byte{byte(i), byte(i >> 8), byte(i >> 16)}), size)), nil
		}}
	}
	return files
}

var words = strings.Fields(`the a we you it was is not never here there door key clock library morning night letter garden
window stairs lamp looked said found left knew opened behind under before after someone nobody why where quiet cold`)

// Scripts returns n scripts of Danganronpa, nearly every line its own.
func Scripts(n int) []*format.File {
	random := rand.New(rand.NewPCG(2, 2))
	phrase := func() string {
		picked := make([]string, 4+random.IntN(3))
		for i := range picked {
			picked[i] = words[random.IntN(len(words))]
		}
		return strings.Join(picked, " ")
	}

	files := make([]*format.File, n)
	for i := range files {
		scene := new(sample.Scene)
		for line := range LinesPerScript {
			text := phrase() + "\n" + phrase() + ".\n"
			if line%10 == 0 {
				text = "<CLT 4>" + text + "<CLT>"
			}
			scene.Say(byte(random.IntN(16)), text)
		}
		files[i] = binio.MemoryFile(fmt.Sprintf("Dr1/data/us/script/e%02d_%03d_000.lin", i/1000, i%1000), scene.Bytes())
	}
	return files
}

var accents = strings.NewReplacer("\n", " ", "e", "é")

// Translate returns a made-up translation of a line of Scripts, which must be wrapped.
func Translate(source string) string {
	const end = ".\n"
	text, tail, _ := strings.Cut(source, end)
	return accents.Replace(text) + end + tail
}

// WriteWAD writes an archive of files.
func WriteWAD(path string, files []*format.File) error {
	return safefile.Write(path, func(f *os.File) error { return vfs.Shape{}.Write(f, files, nil) })
}
