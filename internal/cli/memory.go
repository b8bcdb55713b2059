package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets a small heap grow by 16 MiB between collections. With Go's
// 4 MiB, a job that streams files through a codec collects all the time. A large
// heap may not double, as it would in Go: it grows to a ceiling, and past that by a sixth.
func paceCollector() {
	const slack, leastHeap, ceiling = 16 << 20, 4 << 20, 345 << 20
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}

	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	heap := max(live[0].Value.Uint64(), leastHeap)
	debug.SetGCPercent(int(max(100*slack/heap, 100)))
	debug.SetMemoryLimit(int64(max(heap+heap/6+2*slack, ceiling)))

	// Nothing keeps this object, so its cleanup runs after the next collection.
	runtime.AddCleanup(new([32]byte), func(struct{}) { paceCollector() }, struct{}{})
}
