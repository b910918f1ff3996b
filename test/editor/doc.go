// Package editor tests cgo-tidy-clangd with a real clangd behind it. CGO_TIDY
// names the cgo-tidy program that the relay stands beside.
package editor
