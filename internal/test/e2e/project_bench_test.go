package e2e

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/test/workload"
)

// largeGame returns the folder of a game of 60,000 lines, in a WAD of that many bytes.
func largeGame(b *testing.B, bytes int64) (dir, wad string) {
	dir = b.TempDir()
	wad = filepath.Join(dir, "dr1_data_us.wad")
	testkit.Must(b, workload.WriteWAD(wad, append(workload.Files(workload.Entries, bytes), workload.Scripts(workload.ScriptCount)...)))
	return dir, wad
}

func (tm team) translateAll() {
	rows := tm.rows()
	for i := range rows {
		rows[i].Target = workload.Translate(rows[i].Source)
	}
	tm.run("import", catalogOf(tm, "all.json", rows))
}

// BenchmarkProject reports seconds, beside those of copying the archive.
func BenchmarkProject(b *testing.B) {
	game, wad := largeGame(b, workload.Bytes)
	seconds := map[string]float64{}
	timed := func(name string, command *exec.Cmd) {
		start := time.Now()
		testkit.Must(b, command.Run())
		seconds[name] += time.Since(start).Seconds()
	}

	for b.Loop() {
		tm, out := team{b, game, temp(b, "p")}, b.TempDir()
		timed("cp", exec.Command("cp", wad, out))
		remove(b, out)
		timed("init", process(b, "init", game, tm.dir, "--lang", "fr"))
		tm.translateAll()
		timed("check", process(b, tm.in("check")...))
		timed("status", process(b, tm.in("status")...))
		timed("sync", process(b, tm.in("sync")...))
		timed("build", process(b, tm.in("build", "-o", out)...))
		remove(b, out)
	}

	for name, total := range seconds {
		b.ReportMetric(total/float64(b.N), name+"-s")
	}
}
