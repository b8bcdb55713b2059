//go:build linux

// Bench times vnkit in turn with cp, tar and C zlib, and prints the table of
// docs/reference/performance.md. Run it from the project's root.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/test/workload"
)

var (
	runs   = flag.Int("runs", 5, "how often each job is timed; the median counts")
	only   = flag.String("only", "", "a regular expression for the groups to run: start, wad, pac, project, patch, picture")
	large  = flag.Bool("large", true, "also run at ten times the entries and lines")
	shrink = flag.Int("shrink", 1, "divide the WAD, the project and the picture by this")
	quick  = flag.Bool("quick", false, "take under 3 minutes: -shrink 4 -runs 3, and one run of wad and project at ten times")
	corpus = flag.String("corpus", "../shared/corpus", "the folder whose divex/ the codecs work on")
	parent = flag.String("dir", "", "where the workloads go, which take 10 GB (default: the temporary folder)")
)

// A bench is a folder to work in, and the program to time.
type bench struct {
	dir, vnkit string
	scale      int
	fills      int // about the most bytes of memory that a job fills, with the files that it writes
	table      *table
}

func main() {
	flag.Parse()
	if *quick {
		*shrink, *runs = 4, 3
		flag.Parse() // A flag that is given still counts.
	}

	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}

	top, err := os.MkdirTemp(*parent, "vnkit-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(top)

	b := &bench{dir: filepath.Join(top, "work"), vnkit: filepath.Join(top, "vnkit"), table: &table{}}
	compile := exec.Command("go", "build", "-o", b.vnkit, "./cmd/vnkit")
	compile.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := compile.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}

	const little = 128 << 20
	much := workload.Bytes / *shrink * 5 / 4

	start := time.Now()
	for _, group := range []struct {
		name  string
		run   func() error
		grows bool // whether it also runs at ten times the size
		fills int
	}{
		{"start", b.start, false, little}, {"wad", b.wad, true, much}, {"pac", b.pac, !*quick, little},
		{"project", b.project, true, much}, {"patch", b.patch, !*quick, much}, {"picture", b.picture, false, little},
	} {
		if !wanted.MatchString(group.name) {
			continue
		}

		b.fills = group.fills
		scales := []int{1}
		if *large && group.grows {
			scales = append(scales, 10)
		}

		for _, b.scale = range scales {
			log.Printf("%s at %d times the usual size", group.name, b.scale)
			if err := b.fresh(group.run); err != nil {
				return err
			}
		}
	}
	log.Printf("that took %.0f seconds", time.Since(start).Seconds())

	fmt.Printf("These figures are for 1/%d of the usual WAD, project and picture, with %d runs, on %d cores, with %s.\n\n", *shrink, *runs, runtime.NumCPU(), runtime.Version())
	b.table.print()
	return nil
}

func (b *bench) fresh(job func() error) error {
	if err := os.Mkdir(b.dir, 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	return job()
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// rounds is how often each job is timed.
func (b *bench) rounds() int {
	if *quick && b.scale > 1 {
		return 1
	}
	return *runs
}

// wadFiles returns those of a WAD with so many times the usual entries, in the usual bytes.
func wadFiles(times int) []*format.File {
	return workload.Files(workload.Entries*times / *shrink, workload.Bytes/int64(*shrink))
}
