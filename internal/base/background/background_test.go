package background

import (
	"context"
	"slices"
	"testing"
)

func TestJobsRunInOrderAndWake(t *testing.T) {
	var ran []int
	woken := 0
	q := NewQueue(1, func() { woken++ })
	for i := range 3 {
		q.Go(func(context.Context) { ran = append(ran, i) })
	}
	q.WaitSince(0)
	if q.Version() == 0 {
		t.Error("WaitSince returned before a job had ended")
	}
	if q.Wait(); !slices.Equal(ran, []int{0, 1, 2}) || woken != 3 || q.Pending() != 0 {
		t.Errorf("ran %v, woke %d times, %d pending", ran, woken, q.Pending())
	}
}

func TestCloseStopsTheRunningJobAndDropsTheRest(t *testing.T) {
	q, started := NewQueue(1, nil), make(chan struct{})
	q.Go(func(ctx context.Context) {
		close(started)
		<-ctx.Done()
	})
	q.Go(func(context.Context) { t.Error("a waiting job ran") })
	<-started
	q.Close()
}
