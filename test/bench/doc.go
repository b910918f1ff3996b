// Package bench measures cgo-tidy beside a baseline in the same run. Each
// benchmark reports seconds and ratios; `./run bench` runs them all.
package bench
