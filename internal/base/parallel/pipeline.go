package parallel

import (
	"context"
	"runtime"

	"golang.org/x/sync/semaphore"
)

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

	// Each job goes both to the workers and, in order, to the loop that consumes.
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

	// After a failure the loop goes on, to release what was already prepared.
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
