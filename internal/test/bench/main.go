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
)

var (
	runs   = flag.Int("runs", 5, "how often each job is timed; the median counts")
	only   = flag.String("only", "", "a regular expression for the groups to run: start, wad, pac, project, patch")
	large  = flag.Bool("large", true, "also run at ten times the entries and lines")
	shrink = flag.Int64("shrink", 1, "divide the size of the patch group's WAD by this, for a quick look")
	corpus = flag.String("corpus", "../shared/corpus", "the folder whose divex/ the codecs work on")
	parent = flag.String("dir", "", "where the workloads go, which take 10 GB (default: the temporary folder)")
)

// A bench is a folder to work in, and the program to time.
type bench struct {
	dir, vnkit string
	scale      int
	table      *table
}

func main() {
	flag.Parse()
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

	scales := []int{1}
	if *large {
		scales = append(scales, 10)
	}

	for _, group := range []struct {
		name string
		run  func() error
	}{{"start", b.start}, {"wad", b.wad}, {"pac", b.pac}, {"project", b.project}, {"patch", b.patch}} {
		if !wanted.MatchString(group.name) {
			continue
		}

		for _, b.scale = range scales {
			log.Printf("%s at %d times the usual size", group.name, b.scale)
			if err := b.fresh(group.run); err != nil {
				return err
			}
		}
	}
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
