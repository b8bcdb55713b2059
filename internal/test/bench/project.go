//go:build linux

package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/test/workload"
)

func (b *bench) project() error {
	const wad = "game/dr1_data_us.wad"
	files := append(wadFiles(1), workload.Scripts(workload.ScriptCount*b.scale / *shrink)...)
	if err := errors.Join(workload.WriteWAD(b.path(wad), files), b.prepare("vnkit init game p --lang fr"), b.translate()); err != nil {
		return err
	}

	t, err := b.inTurn(map[string]job{
		"1 cp": {line: "cp " + wad + " out"}, "2 init": {line: "vnkit init game out/p --lang fr"},
		"3 sync": {line: "vnkit -C p sync"}, "4 first check": b.uncached("check"), "5 first build": b.uncached("build -o out"),
		"6 check": b.afterOneEdit("check"), "7 build": b.afterOneEdit("build -o out"), "8 override": b.afterOneEdit("build --override -o out"),
		"9 watch": {measure: b.watch}, "9a patch": {line: "vnkit -C p patch make -o out/p.vnpatch"},
	})

	for _, c := range []struct {
		title, job string
		target     float64
	}{
		{"`init`", "2 init", 1}, {"`sync`", "3 sync", 1},
		{"`build`, the first", "5 first build", 1.5}, {"`build` after a one-line edit", "7 build", 1.15}, {"The same with `--override`", "8 override", 0},
		{"The same with `--watch`, from the save to the installed game", "9 watch", 0.1},
		{"`check`, the first", "4 first check", 0.25}, {"`check` after a one-line edit", "6 check", 0.25},
		{"`patch make`", "9a patch", 0},
	} {
		b.report(c.title, t[c.job], "`cp`", t["1 cp"].seconds, c.target)
		if b.scale > 1 {
			lines := workload.ScriptCount * b.scale / *shrink * workload.LinesPerScript
			b.reportMemory(fmt.Sprintf("%s, at %d lines", c.title, lines), t[c.job], 400)
		}
	}
	return err
}

// translate fills in every PO file.
func (b *bench) translate() error {
	paths, _ := filepath.Glob(b.path("p/text/fr/Dr1/data/us/script/*.po"))
	for _, path := range paths {
		file, err := catalog.ReadPO(path)
		if err != nil {
			return err
		}

		for _, e := range file.Entries {
			e.Target = workload.Translate(e.Source)
		}

		if err := os.WriteFile(path, file.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// uncached times a command that finds nothing of an earlier one.
func (b *bench) uncached(command string) job {
	return job{measure: func() (timing, error) {
		if err := os.RemoveAll(b.path("p/.vnkit/steps")); err != nil {
			return timing{}, err
		}
		return b.once("vnkit -C p " + command)
	}}
}

func (b *bench) afterOneEdit(command string) job {
	line := "vnkit -C p " + command
	return job{measure: func() (timing, error) {
		if err := errors.Join(b.prepare(line), b.editOneLine()); err != nil {
			return timing{}, err
		}
		return b.once(line)
	}}
}

func (b *bench) editOneLine() error {
	path := b.path("p/text/fr/Dr1/data/us/script/e00_005_000.lin.po")
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}

	// A letter is swapped for another, so that the line never outgrows its box.
	edited := bytes.Replace(text, []byte("é"), []byte("è"), 1)
	return os.WriteFile(path, edited, 0o666)
}

// watch times the way from a saved line to the installed game.
func (b *bench) watch() (t timing, err error) {
	command := b.command("vnkit -C p build --watch --override")
	printed, err := command.StdoutPipe()
	if err != nil {
		return t, err
	}
	if err := command.Start(); err != nil {
		return t, err
	}

	peak := make(chan int64, 1)
	go func() { peak <- workload.WatchPeak(command.Process.Pid) }()
	defer func() {
		err = errors.Join(err, command.Process.Signal(os.Interrupt))
		_, _ = io.Copy(io.Discard, printed)
		_ = command.Wait() // Its exit code says that it was interrupted.

		t.peakMiB = (<-peak + 1023) / 1024
		err = errors.Join(err, b.prepare("vnkit patch uninstall game"))
	}()

	lines := bufio.NewScanner(printed)
	awaitInstall := func() error {
		if !lines.Scan() || !strings.Contains(lines.Text(), " installed in ") {
			return fmt.Errorf("the watch printed %q", lines.Text())
		}
		return nil
	}

	if err := errors.Join(awaitInstall(), b.settle(), b.editOneLine()); err != nil {
		return t, err
	}

	saved := time.Now()
	err = awaitInstall()
	return timing{seconds: time.Since(saved).Seconds()}, err
}
