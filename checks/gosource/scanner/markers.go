package main

import (
	"bytes"
	"go/ast"
	"regexp"
	"strings"
)

const markerPrefix = "cgo-tidy:"

var markerLine = regexp.MustCompile(`(?m)^[ \t]*//[ \t]*` + markerPrefix + `[ \t]*mirror[ \t]+(?:C\.)?((?:struct[ \t]+)?\w+)`)

// markedTypes returns the C types that markers in text name, as Go spells them after "C.".
func markedTypes(text []byte) []string {
	if !bytes.Contains(text, []byte(markerPrefix)) {
		return nil
	}
	var names []string
	for _, match := range markerLine.FindAllSubmatch(text, -1) {
		names = append(names, strings.Join(strings.Fields(string(match[1])), "_"))
	}
	return names
}

// markerIn reads the marker in the comments around a type.
func markerIn(groups ...*ast.CommentGroup) (marker string) {
	for _, group := range groups {
		if group == nil {
			continue
		}
		for _, comment := range group.List {
			if names := markedTypes([]byte(comment.Text)); len(names) > 0 {
				marker = names[0]
			}
		}
	}
	return marker
}
