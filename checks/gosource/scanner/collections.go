package main

import (
	"runtime"
	"sort"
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

// together does all the work at once, and waits for it.
func together(work ...func()) {
	inParallel(work, func(do func()) bool { do(); return true })
}

// Go 1.19 has no package slices or maps.

func anyOf[T any](items []T, holds func(T) bool) bool {
	for _, item := range items {
		if holds(item) {
			return true
		}
	}
	return false
}

func filter[T any](items []T, isKept func(T) bool) (kept []T) {
	for _, item := range items {
		if isKept(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func sortedKeys[T any](items map[string]T) []string {
	keys := make([]string, 0, len(items))
	for key := range items {
		keys = append(keys, key)
	}
	sort.Strings(keys)
	return keys
}

// memo keeps what was worked out for each key. Two goroutines may both do the work for one.
type memo[K comparable, V any] struct {
	guard sync.Mutex
	known map[K]V
}

func (m *memo[K, V]) get(key K, work func() V) V {
	m.guard.Lock()
	value, isKnown := m.known[key]
	m.guard.Unlock()
	if isKnown {
		return value
	}
	value = work()
	m.guard.Lock()
	defer m.guard.Unlock()
	if m.known == nil {
		m.known = map[K]V{}
	}
	m.known[key] = value
	return value
}

// lazy holds a value that is worked out once, by the first goroutine to need it.
type lazy[V any] struct {
	once  sync.Once
	value V
}

func (l *lazy[V]) get(work func() V) V {
	l.once.Do(func() { l.value = work() })
	return l.value
}
