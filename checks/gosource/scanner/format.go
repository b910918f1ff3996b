package main

import "go/format"

type formatted struct {
	// Texts has an empty entry for a text that does not parse.
	Texts [][]byte `json:"texts"`
}

func formatTexts(texts [][]byte) formatted {
	var result formatted
	for _, text := range texts {
		tidy, err := format.Source(text)
		if err != nil {
			tidy = []byte{}
		}
		result.Texts = append(result.Texts, tidy)
	}
	return result
}
