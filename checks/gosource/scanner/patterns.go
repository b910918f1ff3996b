package main

import (
	"fmt"
	"go/build"
	"io/fs"
	"os"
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
		dir, _ = filepath.EvalSymlinks(absolute(r.Dir, start))
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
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
	for _, found := range foldersBelow(dir, r.belongsWith(dir)) {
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
func foldersBelow(root string, enter func(string) bool) []string {
	var dirs []string
	seen := map[string]bool{}
	// An unreadable folder holds nothing that the go command could build.
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil
		}
		name := entry.Name()
		if entry.IsDir() {
			ignored := name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || name == "node_modules"
			if path != root && (ignored || !enter(path)) {
				return filepath.SkipDir
			}
		} else if dir := filepath.Dir(path); strings.HasSuffix(name, ".go") && !seen[dir] {
			seen[dir] = true
			dirs = append(dirs, dir)
		}
		return nil
	})
	return dirs
}

func (r *request) projectFolders() []string {
	var dirs []string
	for _, root := range r.Roots {
		dirs = append(dirs, foldersBelow(root, func(string) bool { return true })...)
	}
	return dirs
}
