package main

import (
	"bytes"
	"go/ast"
	"regexp"
	"strings"
)

const markerPrefix = "cgo-tidy:"

var (
	markerLine = regexp.MustCompile(`(?m)^[ \t]*//[ \t]*` + markerPrefix + `[ \t]*mirror[ \t]+(?:C\.)?((?:struct[ \t]+)?\w+)`)
	nolintLine = regexp.MustCompile(`^//[ \t]*nolint(?::([\w,\- ]+)|\s|$)`)
)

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

// directives reads the marker and the linters named by //nolint in the comments around a type.
func directives(groups ...*ast.CommentGroup) (marker string, nolint []string) {
	for _, group := range groups {
		if group == nil {
			continue
		}
		for _, comment := range group.List {
			if names := markedTypes([]byte(comment.Text)); len(names) > 0 {
				marker = names[0]
			}
			if match := nolintLine.FindStringSubmatch(comment.Text); match != nil && match[1] == "" {
				nolint = append(nolint, "all")
			} else if match != nil {
				nolint = append(nolint, strings.Fields(strings.ReplaceAll(match[1], ",", " "))...)
			}
		}
	}
	return marker, nolint
}
