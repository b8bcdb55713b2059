//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
)

// A row is a job at the usual size and, once it is known, at ten times that.
type row struct {
	job, baseline       string
	usual, large        timing
	base                float64 // the baseline's seconds
	ratio, largeRatio   float64
	target, largeTarget float64 // 0 is none
}

type table struct {
	rows         []*row
	sizes, peaks []string
}

// report takes a job's time. Its target is a multiple of the baseline's.
func (b *bench) report(job string, t timing, baseline string, base, target float64) *row {
	if i := slices.IndexFunc(b.table.rows, func(r *row) bool { return r.job == job }); i >= 0 {
		r := b.table.rows[i]
		r.large, r.largeRatio = t, t.seconds/base
		return r
	}

	r := &row{job: job, baseline: baseline, usual: t, base: base, ratio: t.seconds / base, target: target}
	b.table.rows = append(b.table.rows, r)
	return r
}

func (b *bench) reportMemory(job string, t timing, mostMiB float64) {
	b.table.peaks = append(b.table.peaks, fmt.Sprintf("| %s | %d | %s |", job, t.peakMiB, verdict(float64(t.peakMiB), mostMiB)))
}

func (b *bench) reportSize(job string, size int64, baseline string, base int64, target float64) {
	ratio := float64(size) / float64(base)
	b.table.sizes = append(b.table.sizes, fmt.Sprintf("| %s | %d | %s, %d | %.3f | %s |", job, size, baseline, base, ratio, verdict(ratio, target)))
}

func verdict(ratio, target float64) string {
	switch {
	case target == 0:
		return ""
	case ratio > target:
		return fmt.Sprintf("%.3g, **missed**", target)
	}
	return fmt.Sprintf("%.3g", target)
}

func mebibytes(t timing) string {
	if t.peakMiB == 0 {
		return ""
	}
	return fmt.Sprint(t.peakMiB)
}

func (t *table) print() {
	const growthTarget = 12
	fmt.Println("| Job | Seconds | Baseline, seconds | Ratio | Target | MiB | At 10x: time | Ratio | MiB |\n|---|---|---|---|---|---|---|---|---|")
	for _, r := range t.rows {
		growth := "|"
		if times := r.large.seconds / r.usual.seconds; times > growthTarget {
			growth = fmt.Sprintf("%.1fx, **missed** | %.2f", times, r.largeRatio)
		} else if times > 0 {
			growth = fmt.Sprintf("%.1fx | %.2f", times, r.largeRatio)
		}
		if r.largeTarget > 0 && r.largeRatio > 0 {
			growth += ", target " + verdict(r.largeRatio, r.largeTarget)
		}

		fmt.Printf("| %s | %.3f | %s, %.3f | %.2f | %s | %s | %s | %s |\n",
			r.job, r.usual.seconds, r.baseline, r.base, r.ratio, verdict(r.ratio, r.target), mebibytes(r.usual), growth, mebibytes(r.large))
	}

	printTable("| Job | Peak MiB | Target |\n|---|---|---|", t.peaks)
	printTable("| Archive | Bytes | Baseline, bytes | Ratio | Target |\n|---|---|---|---|---|", t.sizes)
}

func printTable(head string, lines []string) {
	if len(lines) > 0 {
		fmt.Printf("\n%s\n%s\n", head, strings.Join(lines, "\n"))
	}
}
