//go:build linux

package main

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/vnkit/vnkit/internal/test/workload"
)

// A timing is the median time of a job, and the most memory that it took.
type timing struct {
	seconds float64
	peakMiB int64
}

// command returns a command line that is ready to run in the bench's folder.
func (b *bench) command(line string) *exec.Cmd {
	args := strings.Fields(line)
	if args[0] == "vnkit" {
		args[0] = b.vnkit
	}

	command := exec.Command(args[0], args[1:]...)
	command.Dir = b.dir
	command.Env = append(os.Environ(), "GODEBUG=cpu.sha=off") // The targets hold without SHA instructions.
	return command
}

// once times a command line, on a machine that has finished with all earlier work.
func (b *bench) once(line string) (timing, error) {
	if err := b.settle(); err != nil {
		return timing{}, err
	}
	return b.now(line)
}

// settle keeps a job from paying for the one before. It waits for the disk, and then
// touches as much memory as a job will fill: a virtual machine hands memory that has
// been free for a moment back to its host, and is then several times slower to use it.
func (b *bench) settle() error {
	syscall.Sync()
	memory, err := unix.Mmap(-1, 0, b.fills, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return err
	}

	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // It only makes the touching quicker.
	for at := 0; at < len(memory); at += os.Getpagesize() {
		memory[at] = 1
	}
	return unix.Munmap(memory)
}

// now times a command line at once.
func (b *bench) now(line string) (timing, error) {
	var stderr bytes.Buffer
	command := b.command(line)
	command.Stderr = &stderr

	start := time.Now()
	if err := command.Start(); err != nil {
		return timing{}, err
	}

	peak := make(chan int64)
	go func() { peak <- workload.WatchPeak(command.Process.Pid) }()
	err := command.Wait()
	t := timing{time.Since(start).Seconds(), (<-peak + 1023) / 1024}
	if err != nil {
		return t, fmt.Errorf("%s: %w\n%s", line, err, &stderr)
	}
	return t, nil
}

// A job is timed by itself, or as a command line.
type job struct {
	line string
	// input is a file or folder that is read first, since a machine may drop it from its cache between rounds.
	input   string
	measure func() (timing, error)
}

// inTurn times the jobs one after another, round by round, so that a slow spell
// of the machine hits all alike. They run in the order of their names, which is
// why those start with a digit. What a job writes to "out" is removed after it.
func (b *bench) inTurn(jobs map[string]job) (map[string]timing, error) {
	seconds, timings := map[string][]float64{}, map[string]timing{}
	order := slices.Sorted(maps.Keys(jobs))
	for range b.rounds() {
		for _, name := range order {
			t, err := b.timeJob(jobs[name])
			if err != nil {
				return nil, err
			}
			seconds[name] = append(seconds[name], t.seconds)
			slices.Sort(seconds[name])
			timings[name] = timing{seconds[name][len(seconds[name])/2], max(t.peakMiB, timings[name].peakMiB)}
		}
		slices.Reverse(order) // so that none always follows the same other
	}
	return timings, nil
}

func (b *bench) timeJob(j job) (timing, error) {
	if err := os.MkdirAll(b.path("out"), 0o777); err != nil {
		return timing{}, err
	}
	defer os.RemoveAll(b.path("out"))

	if j.input != "" {
		if err := warm(b.path(j.input)); err != nil {
			return timing{}, err
		}
	}

	if j.measure != nil {
		return j.measure()
	}
	return b.once(j.line)
}

// warm reads a file, or all the files in a folder.
func warm(top string) error {
	return filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}

		f, err := os.Open(path)
		if err != nil {
			return err
		}
		defer f.Close()

		_, err = io.Copy(io.Discard, f)
		return err
	})
}

func (b *bench) prepare(lines ...string) error {
	for _, line := range lines {
		if _, err := b.now(line); err != nil {
			return err
		}
	}
	return nil
}
