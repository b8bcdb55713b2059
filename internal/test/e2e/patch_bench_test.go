//go:build linux

package e2e

import (
	"os"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/test/workload"
)

// BenchmarkInstall puts a patch of one line into a 2 GB WAD.
func BenchmarkInstall(b *testing.B) {
	game, _ := largeGame(b, workload.Bytes)
	tm := team{b, game, temp(b, "p")}
	run(b, "init", game, tm.dir, "--lang", "fr")
	rows := tm.rows("e00_500_000.lin")[:1]
	rows[0].Target = workload.Translate(rows[0].Source)
	tm.run("import", catalogOf(b, "one.json", rows))
	patch := tm.patch("fr.vnpatch")
	var peakKiB int64
	for b.Loop() {
		install := process(b, "patch", "install", patch, game)
		testkit.Must(b, install.Start())
		peakKiB = max(peakKiB, workload.WatchPeak(install.Process.Pid))
		testkit.Must(b, install.Wait())
		b.StopTimer()
		run(b, "patch", "uninstall", game)
		b.StartTimer()
	}

	info, err := os.Stat(patch)
	testkit.Must(b, err)
	b.ReportMetric(float64(info.Size()), "patch-bytes")
	b.ReportMetric(float64(peakKiB)/1024, "peak-MiB")
}
