package main

import (
	"runtime"
	"sync"
)

// inParallel maps items in order, on every core.
func inParallel[T, R any](items []T, work func(T) R) []R {
	results := make([]R, len(items))
	workers := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for first := 0; first < workers && first < len(items); first++ {
		group.Add(1)
		go func(first int) {
			defer group.Done()
			for i := first; i < len(items); i += workers {
				results[i] = work(items[i])
			}
		}(first)
	}
	group.Wait()
	return results
}
