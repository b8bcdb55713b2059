package parallel

import (
	"context"
	"runtime"
	"runtime/metrics"

	"golang.org/x/sync/semaphore"
)

const (
	heldAtOnce = 128 << 20
	negligible = 1 << 20
)

var held = semaphore.NewWeighted(heldAtOnce)

// Hold waits until a job may keep n bytes in memory, so that memory follows the
// largest file and not the number of cores. A job that is heavier than the bound
// runs with no other heavy one. A job must not call Hold again before release.
func Hold(n int64) (release func()) {
	if n <= negligible {
		return func() {}
	}

	n = min(n, heldAtOnce)
	_ = held.Acquire(context.Background(), n) // It fails only when cancelled.
	before := allocated()
	return func() {
		// Without a collection, the next heavy job would come on top of this
		// one's garbage. A size that a file only claims must not cost one.
		if n == heldAtOnce && allocated()-before >= heldAtOnce/2 {
			runtime.GC()
		}
		held.Release(n)
	}
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
