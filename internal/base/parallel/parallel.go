// Package parallel spreads numbered jobs over all cores, with results that do
// not depend on how many there are.
package parallel

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// Each runs job for 0 to n-1, and stops at the first error.
func Each(n int, job func(i int) error) error {
	var (
		next    atomic.Int64
		failure atomic.Pointer[error]
		workers sync.WaitGroup
	)

	work := func() {
		for i := int(next.Add(1) - 1); i < n && failure.Load() == nil; i = int(next.Add(1) - 1) {
			if err := job(i); err != nil {
				failure.CompareAndSwap(nil, new(err))
			}
		}
	}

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
	if err := Each(n, func(i int) error {
		errs[i] = job(i)
		return ctx.Err()
	}); err != nil {
		return err
	}
	return errors.Join(errs...)
}

const (
	budget = 24 << 20 // bytes that may be prepared and not yet consumed
	window = 64       // jobs in that state
)

// A Pipeline prepares jobs on all cores and consumes them in order.
type Pipeline[T any] struct {
	// Weight is the memory that job i holds until it is consumed. A job that
	// is heavier than the budget runs alone.
	Weight  func(i int) int64
	Prepare func(i int) (T, error)
	Consume func(i int, prepared T) error
	// Release is called for all that was prepared, consumed or not.
	Release func(prepared T)
}

type slot[T any] struct {
	index    int
	weight   int64
	prepared T
	done     chan error
}

// Run does jobs 0 to n-1, and stops at the first error.
func (p Pipeline[T]) Run(n int) error {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	memory := semaphore.NewWeighted(budget)
	work, ordered := make(chan *slot[T], window), make(chan *slot[T], window)
	go func() {
		defer close(work)
		defer close(ordered)
		for i := range n {
			s := &slot[T]{index: i, weight: min(p.Weight(i), budget), done: make(chan error, 1)}
			if memory.Acquire(ctx, s.weight) != nil {
				return
			}
			ordered <- s
			work <- s
		}
	}()

	for range runtime.GOMAXPROCS(0) {
		go func() {
			for s := range work {
				err := ctx.Err()
				if err == nil {
					s.prepared, err = p.Prepare(s.index)
				}
				s.done <- err
			}
		}()
	}

	var failure error
	for s := range ordered {
		err := <-s.done
		if err == nil {
			if failure == nil {
				err = p.Consume(s.index, s.prepared)
			}
			p.Release(s.prepared)
		}

		if err != nil && failure == nil {
			failure = err
			stop()
		}
		memory.Release(s.weight)
	}
	return failure
}
