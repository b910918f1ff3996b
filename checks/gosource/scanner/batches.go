package main

import (
	"bytes"
	"go/parser"
	"go/token"
	"hash/fnv"
	"path/filepath"
	"sort"
	"strconv"
	"strings"
)

// batch is a set of packages that no import connects with any other batch. Each is checked in a
// process of its own, and its facts are cached apart.
type batch struct {
	Dirs []string `as:"dirs"`
	// HasMore is set if there are tests, or files for other builds, for a wide request to read.
	HasMore bool `as:"has_more"`
}

// Every batch reads the standard library again, so small components share one.
const (
	componentsPerBatch = 8
	maxBatches         = 32
)

// importGraph has the imports within the project, whatever the build constraints, and those of tests.
type importGraph struct{ imports, importers map[string][]string }

func (l *lister) importsFrom(dirs []string, follows func(string) bool) importGraph {
	graph := importGraph{map[string][]string{}, map[string][]string{}}
	seen := map[string]bool{}
	for len(dirs) > 0 {
		var fresh []string
		for _, dir := range dirs {
			if !seen[dir] {
				seen[dir], fresh = true, append(fresh, dir)
			}
		}
		dirs = nil
		for i, paths := range inParallel(fresh, l.importsOfEveryFile) {
			for path := range paths {
				if imported := l.resolve(path, fresh[i]); l.inProject(imported) && follows(imported) {
					graph.imports[fresh[i]] = append(graph.imports[fresh[i]], imported)
					graph.importers[imported] = append(graph.importers[imported], fresh[i])
					dirs = append(dirs, imported)
				}
			}
		}
	}
	return graph
}

// batches covers the listed packages and, for a wide request, the folders that can touch their
// types: those that import them, at any remove, and all that any of these import.
func (l *lister) batches() []batch {
	var dirs []string
	hasVendored := false
	for _, pkg := range l.result.Packages {
		dirs, hasVendored = append(dirs, pkg.Dir), hasVendored || strings.Contains(pkg.Dir, "/vendor/")
	}
	if len(dirs) == 0 {
		return nil
	}
	if !l.Wide && len(dirs) < 2*componentsPerBatch {
		return []batch{l.batchOf(dirs)}
	}
	readable := dirs
	if l.Wide {
		readable = append(l.projectFolders(), dirs...)
	}
	isReadable := setOf(readable)
	graph := l.importsFrom(readable, func(dir string) bool { return hasVendored || isReadable[dir] || !strings.Contains(dir, "/vendor/") })
	if l.Wide {
		// A mirror may be declared in a package that a listed one imports.
		dirs = reachable(reachable(reachable(dirs, graph.imports), graph.importers), graph.imports)
	}
	sort.Strings(dirs)

	var components [][]string
	isWanted := setOf(dirs)
	for _, dir := range dirs {
		var component []string
		if isWanted[dir] {
			for _, member := range reachable([]string{dir}, graph.imports, graph.importers) {
				if isWanted[member] && isReadable[member] {
					component = append(component, member)
				}
				delete(isWanted, member)
			}
		}
		if len(component) > 0 {
			components = append(components, component)
		}
	}
	return l.spread(components)
}

// spread goes by a hash, so that a new package leaves the other batches as they were.
func (l *lister) spread(components [][]string) (found []batch) {
	count := 1
	for count < maxBatches && 2*count*componentsPerBatch <= len(components) {
		count *= 2
	}
	members := make([][]string, count)
	for _, component := range components {
		name, _ := filepath.Rel(l.Dir, component[0])
		hash := fnv.New32a()
		hash.Write([]byte(name))
		index := hash.Sum32() % uint32(count)
		members[index] = append(members[index], component...)
	}
	for _, dirs := range members {
		if len(dirs) > 0 {
			sort.Strings(dirs)
			found = append(found, l.batchOf(dirs))
		}
	}
	return found
}

func (l *lister) batchOf(dirs []string) batch {
	built := map[string]int{}
	for _, pkg := range l.result.Packages {
		built[pkg.Dir] = len(pkg.GoFiles)
	}
	found := batch{Dirs: dirs}
	for _, dir := range dirs {
		found.HasMore = found.HasMore || len(l.goFilesIn(dir)) > built[dir]
	}
	return found
}

func setOf(items []string) map[string]bool {
	set := map[string]bool{}
	for _, item := range items {
		set[item] = true
	}
	return set
}

func reachable(start []string, graphs ...map[string][]string) []string {
	var found []string
	seen := map[string]bool{}
	for queue := append([]string(nil), start...); len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; !seen[next] {
			seen[next] = true
			found = append(found, next)
			for _, edges := range graphs {
				queue = append(queue, edges[next]...)
			}
		}
	}
	return found
}

func (l *lister) importsOfEveryFile(dir string) map[string]bool {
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
