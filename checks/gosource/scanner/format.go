package main

import "go/format"

// formatTexts gives an empty text for one that does not parse.
func formatTexts(texts [][]byte) []string {
	return inParallel(texts, func(text []byte) string {
		tidy, _ := format.Source(text)
		return string(tidy)
	})
}
