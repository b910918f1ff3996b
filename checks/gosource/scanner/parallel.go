package main

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// inParallel maps items in order, on every core.
func inParallel[T, R any](items []T, work func(T) R) []R {
	results := make([]R, len(items))
	var taken atomic.Int64
	var group sync.WaitGroup
	for workers := 0; workers < runtime.GOMAXPROCS(0) && workers < len(items); workers++ {
		group.Add(1)
		go func() {
			defer group.Done()
			for i := int(taken.Add(1)) - 1; i < len(items); i = int(taken.Add(1)) - 1 {
				results[i] = work(items[i])
			}
		}()
	}
	group.Wait()
	return results
}
