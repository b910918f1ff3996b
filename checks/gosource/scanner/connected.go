package main

import (
	"bytes"
	"go/parser"
	"go/token"
	"sort"
	"strconv"
)

// connectedTo picks the folders that can touch the seeds' types: those that
// import them, at any remove, and all that any of these import.
func (l *loader) connectedTo(seeds, dirs []string) []string {
	imports, importers := map[string][]string{}, map[string][]string{}
	written := inParallel(dirs, l.importsOfEveryFile)
	for i, dir := range dirs {
		if _, done := imports[dir]; done {
			continue
		}
		imports[dir] = nil
		for path := range written[i] {
			if imported := l.resolve(path, dir); l.inProject(imported) {
				imports[dir] = append(imports[dir], imported)
				importers[imported] = append(importers[imported], dir)
			}
		}
	}
	// A mirror may be declared in a package that a seed imports.
	var connected []string
	for _, dir := range reachable(reachable(reachable(seeds, imports), importers), imports) {
		if _, listed := imports[dir]; listed {
			connected = append(connected, dir)
		}
	}
	sort.Strings(connected)
	return connected
}

func reachable(start []string, edges map[string][]string) []string {
	var found []string
	seen := map[string]bool{}
	for queue := append([]string(nil), start...); len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; !seen[next] {
			seen[next] = true
			found = append(found, next)
			queue = append(queue, edges[next]...)
		}
	}
	return found
}

// importsOfEveryFile ignores build constraints, and counts tests.
func (l *loader) importsOfEveryFile(dir string) map[string]bool {
	paths := map[string]bool{}
	buffer := skimBuffers.Get().(*bytes.Buffer)
	defer skimBuffers.Put(buffer)
	for _, file := range l.goFilesIn(dir) {
		if l.skim(file, buffer) != nil {
			continue
		}
		header, _ := parser.ParseFile(token.NewFileSet(), "", buffer.Bytes(), parser.ImportsOnly|parser.SkipObjectResolution)
		for _, spec := range header.Imports {
			if path, err := strconv.Unquote(spec.Path.Value); err == nil && path != "C" {
				paths[path] = true
			}
		}
	}
	return paths
}
