package parallel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"testing"
)

func TestAllJoinsErrorsInOrder(t *testing.T) {
	job := func(i int) error { return fmt.Errorf("%d", i) }
	if err := All(t.Context(), 4, job); err.Error() != "0\n1\n2\n3" {
		t.Errorf("got %q", err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := All(ctx, 4, job); !errors.Is(err, context.Canceled) {
		t.Errorf("got %q", err)
	}
}

func TestPipelineKeepsOrderAndBudgetAndReleasesAll(t *testing.T) {
	const jobs = 500
	for _, c := range []struct{ badPrepare, badConsume, consumed int }{{-1, -1, jobs}, {200, -1, 200}, {-1, 200, 201}} {
		var held atomic.Int64
		consumed := 0
		err := Pipeline[int]{
			Weight: func(int) int64 { return budget / 4 },
			Prepare: func(i int) (int, error) {
				if i == c.badPrepare {
					return 0, io.EOF
				}
				if held.Add(1) > 4 {
					t.Error("past the budget")
				}
				return i, nil
			},
			Consume: func(i, prepared int) error {
				if i != consumed || prepared != i {
					t.Errorf("job %d, with %d, came as number %d", i, prepared, consumed)
				}
				consumed++
				if i == c.badConsume {
					return io.EOF
				}
				return nil
			},
			Release: func(int) { held.Add(-1) },
		}.Run(jobs)

		if consumed != c.consumed || held.Load() != 0 || (err == io.EOF) != (consumed < jobs) {
			t.Errorf("%+v: consumed %d, still holds %d, error %v", c, consumed, held.Load(), err)
		}
	}
}
