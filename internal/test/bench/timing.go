//go:build linux

package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/vnkit/vnkit/internal/test/workload"
)

// A timing is the median time of a job, and the most memory that it took.
type timing struct {
	seconds float64
	peakMiB int64
}

// once runs a command line in the bench's folder.
func (b *bench) once(line string) (timing, error) {
	args := strings.Fields(line)
	if args[0] == "vnkit" {
		args[0] = b.vnkit
	}

	var stderr bytes.Buffer
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Stderr = b.dir, &stderr
	command.Env = append(os.Environ(), "GODEBUG=cpu.sha=off") // The targets hold without SHA instructions.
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
	line    string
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
			t, err := b.settled(jobs[name])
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

// settled keeps one job from paying for the writes of the one before.
func (b *bench) settled(j job) (timing, error) {
	if err := os.MkdirAll(b.path("out"), 0o777); err != nil {
		return timing{}, err
	}
	defer os.RemoveAll(b.path("out"))

	syscall.Sync()
	if j.measure != nil {
		return j.measure()
	}
	return b.once(j.line)
}

func (b *bench) prepare(lines ...string) error {
	for _, line := range lines {
		if _, err := b.once(line); err != nil {
			return err
		}
	}
	return nil
}
