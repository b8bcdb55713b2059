// Package parallel spreads numbered jobs over all cores, with results that do
// not depend on how many there are.
package parallel

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each runs job for 0 to n-1, and stops at the first error.
func Each(n int, job func(i int) error) error {
	var (
		next    atomic.Int64
		failure atomic.Pointer[error]
		workers sync.WaitGroup
	)

	work := func() {
		for failure.Load() == nil {
			i := int(next.Add(1) - 1)
			if i >= n {
				return
			}
			if err := job(i); err != nil {
				failure.CompareAndSwap(nil, new(err))
			}
		}
	}

	// The caller's own goroutine is one of the workers.
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()

	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}

// Apart is Each with the workers far from one another in the list. Files that
// are neighbours there share a folder, in which only one can be made at a time.
func Apart(n int, job func(i int) error) error {
	stripes := runtime.GOMAXPROCS(0)
	length := (n + stripes - 1) / stripes
	return Each(length*stripes, func(k int) error {
		if i := k%stripes*length + k/stripes; i < n {
			return job(i)
		}
		return nil
	})
}

// All runs job for 0 to n-1 whatever fails, and joins the errors in order.
func All(ctx context.Context, n int, job func(i int) error) error {
	errs := make([]error, n)
	stopped := Each(n, func(i int) error {
		errs[i] = job(i)
		return ctx.Err()
	})
	return cmp.Or(stopped, errors.Join(errs...))
}
