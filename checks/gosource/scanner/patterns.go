package main

import (
	"fmt"
	"go/build"
	"path/filepath"
	"regexp"
	"strings"
)

// matchPattern returns the folders that a pattern of the go command names.
func (r *resolver) matchPattern(pattern string) ([]string, error) {
	if strings.HasSuffix(pattern, ".go") {
		pattern = filepath.Dir(absolute(r.Dir, pattern))
	}
	start, rest := pattern, ""
	if wildcard := strings.Index(pattern, "..."); wildcard >= 0 {
		cut := strings.LastIndex(pattern[:wildcard], "/") + 1
		start, rest = filepath.Clean(pattern[:cut]), pattern[cut:]
	}

	dir := ""
	if !build.IsLocalImport(start) && !filepath.IsAbs(start) {
		dir = r.resolve(start, r.Dir)
	}
	if dir == "" {
		dir = r.realFolder(absolute(r.Dir, start))
	}
	if dir == "" {
		return nil, fmt.Errorf("no folder or package matches '%s'", pattern)
	}
	if rest == "" {
		return []string{dir}, nil
	}

	expression := strings.ReplaceAll(regexp.QuoteMeta("/"+rest), `/\.\.\.`, `(/.*)?`)
	wanted, err := regexp.Compile("(?s)^" + strings.ReplaceAll(expression, `\.\.\.`, ".*") + "$")
	if err != nil {
		return nil, fmt.Errorf("bad pattern '%s': %w", pattern, err)
	}
	var dirs []string
	for _, found := range r.foldersBelow(dir, r.belongsWith(dir)) {
		if wanted.MatchString(strings.TrimPrefix(found, strings.TrimSuffix(dir, "/"))) {
			dirs = append(dirs, found)
		}
	}
	return dirs, nil
}

// belongsWith keeps a walk out of nested modules, unless they share start's workspace.
func (r *resolver) belongsWith(start string) func(string) bool {
	modules := r.mainModules(start)
	return func(dir string) bool {
		module := r.nearest(dir, "go.mod")
		for _, main := range modules {
			if main == module {
				return true
			}
		}
		return module == nil || len(modules) == 0
	}
}

// foldersBelow lists root and the folders under it that hold Go files, passing
// over those that the go command does. It follows no symbolic link.
func (d *disk) foldersBelow(root string, enter func(string) bool) []string {
	var dirs []string
	if len(d.goFilesIn(root)) > 0 {
		dirs = append(dirs, root)
	}
	for _, entry := range d.readDir(root) {
		name := entry.Name()
		ignored := name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || name == "node_modules" || name == "CMakeFiles"
		if entry.IsDir() && !ignored && enter(filepath.Join(root, name)) {
			dirs = append(dirs, d.foldersBelow(filepath.Join(root, name), enter)...)
		}
	}
	return dirs
}

func (r *request) projectFolders() []string {
	var dirs []string
	for _, root := range r.Roots {
		dirs = append(dirs, r.foldersBelow(root, func(string) bool { return true })...)
	}
	return dirs
}
