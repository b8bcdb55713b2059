package patch

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/test/workload"
)

// peakMemory returns the most that the runtime held from the system during run.
func peakMemory(run func()) (peak uint64) {
	debug.FreeOSMemory()
	done := make(chan struct{})
	go func() { defer close(done); run() }()
	for {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		peak = max(peak, stats.Sys-stats.HeapReleased)
		select {
		case <-done:
			return peak
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// BenchmarkBuild changes one line in a WAD of a real game's size.
func BenchmarkBuild(b *testing.B) {
	from, to, out := b.TempDir(), b.TempDir(), filepath.Join(b.TempDir(), "p")
	entries := append(workload.Scripts(workload.ScriptCount), workload.Files(workload.Entries, workload.Bytes)...)
	testkit.Must(b, workload.WriteWAD(filepath.Join(from, "a.wad"), entries))
	script, _ := binio.ReadFile(entries[0])
	entries[0] = binio.MemoryFile(entries[0].Name, edited(script))
	testkit.Must(b, workload.WriteWAD(filepath.Join(to, "a.wad"), entries))
	start := time.Now()
	made, err := Make(quiet(b), from, to, out, MakeOptions{Name: "n"})
	testkit.Must(b, err)
	making := time.Since(start)
	p, err := Open(out)
	testkit.Must(b, err)
	defer p.Close()

	var peak uint64
	for b.Loop() {
		built, err := os.Create(filepath.Join(to, "a.wad"))
		testkit.Must(b, err)
		peak = max(peak, peakMemory(func() {
			o := originalsIn(b, from)
			defer o.Close()
			_, err = o.Build(p.changes(p.Files[0]), built)
		}))
		built.Close()
		testkit.Must(b, err)
	}

	b.ReportMetric(making.Seconds(), "make-s")
	b.ReportMetric(float64(made.Size), "patch-bytes")
	b.ReportMetric(float64(peak)/(1<<20), "peak-MiB")
}

// BenchmarkLevels makes the deltas of a game's scripts at both levels.
func BenchmarkLevels(b *testing.B) {
	scripts := workload.Scripts(workload.ScriptCount + 1)
	for _, best := range []bool{false, true} {
		b.Run(fmt.Sprint("best=", best), func(b *testing.B) {
			for b.Loop() {
				encoders, size := compressor{}, 0
				for i, f := range scripts[1:] {
					old, _ := binio.ReadFile(f)
					changed, _ := binio.ReadFile(scripts[i]) // the same code, with other lines
					frame, err := encoders.encode(changed, old, best)
					testkit.Must(b, err)
					size += len(frame)
				}
				b.ReportMetric(float64(size), "delta-bytes")
			}
		})
	}
}
