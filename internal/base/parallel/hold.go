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
	_ = held.Acquire(context.Background(), n) // which cannot be cancelled
	before := allocated()
	return func() {
		// A file's claim alone must not cost a collection.
		if n == heldAtOnce && allocated()-before >= heldAtOnce/2 {
			runtime.GC() // or the next such job would come on top of this one's garbage
		}
		held.Release(n)
	}
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
