//go:build linux

package main

import (
	"fmt"
	"slices"
)

// A row is a job at the usual size and, once it is known, at ten times that.
type row struct {
	job, baseline     string
	usual, large      timing
	base              float64 // the baseline's seconds
	ratio, largeRatio float64
	target            float64 // 0 is none
}

type table struct {
	rows  []*row
	sizes []string
}

// report takes a job's time. Its target is a multiple of the baseline's.
func (b *bench) report(job string, t timing, baseline string, base, target float64) {
	if i := slices.IndexFunc(b.table.rows, func(r *row) bool { return r.job == job }); i >= 0 {
		b.table.rows[i].large, b.table.rows[i].largeRatio = t, t.seconds/base
		return
	}
	b.table.rows = append(b.table.rows, &row{job: job, baseline: baseline, usual: t, base: base, ratio: t.seconds / base, target: target})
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
		fmt.Printf("| %s | %.3f | %s, %.3f | %.2f | %s | %s | %s | %s |\n",
			r.job, r.usual.seconds, r.baseline, r.base, r.ratio, verdict(r.ratio, r.target), mebibytes(r.usual), growth, mebibytes(r.large))
	}

	if len(t.sizes) > 0 {
		fmt.Println("\n| Archive | Bytes | Baseline, bytes | Ratio | Target |\n|---|---|---|---|---|")
	}

	for _, line := range t.sizes {
		fmt.Println(line)
	}
}
