package main

import (
	"go/build"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// resolver finds the folder of an import as the go command would, from what is
// on disk. Asking the go command could reach the network or rewrite go.mod.
type resolver struct {
	*request
	modFiles map[string]*modFile
}

func newResolver(r *request) *resolver {
	return &resolver{request: r, modFiles: map[string]*modFile{}}
}

// nearest returns the closest go.mod or go.work at or above dir, or nil.
func (r *resolver) nearest(dir, name string) *modFile {
	path := filepath.Join(dir, name)
	file, known := r.modFiles[path]
	if !known {
		if file = r.readModFile(path); file == nil && filepath.Dir(dir) != dir {
			file = r.nearest(filepath.Dir(dir), name)
		}
		r.modFiles[path] = file
	}
	return file
}

// mainModules returns the workspace around dir, if any, and the modules built together there.
func (r *resolver) mainModules(dir string) []*modFile {
	var files []*modFile
	if work := r.nearest(dir, "go.work"); work != nil && os.Getenv("GOWORK") != "off" {
		files = append(files, work)
		for _, used := range work.uses {
			if module := r.nearest(used, "go.mod"); module != nil {
				files = append(files, module)
			}
		}
	}
	if module := r.nearest(dir, "go.mod"); module != nil {
		files = append(files, module)
	}
	return files
}

// resolve returns "" for an import that is not on disk.
func (r *resolver) resolve(path, from string) string {
	for _, dir := range r.candidates(path, from) {
		if real := r.realFolder(dir); real != "" {
			return real
		}
	}
	return ""
}

func (r *resolver) candidates(path, from string) []string {
	if build.IsLocalImport(path) {
		return []string{filepath.Join(from, path)}
	}
	var dirs []string
	if first, _, _ := strings.Cut(path, "/"); !strings.Contains(first, ".") && r.Toolchain.Root != "" {
		dirs = append(dirs, filepath.Join(r.Toolchain.Root, "src", path))
	}
	// A dependency's own imports are chosen by the project's go.mod.
	if !r.inProject(from) {
		from = r.Dir
	}
	modules := r.mainModules(from)
	for prefix := path; prefix != "." && prefix != "/"; prefix = filepath.Dir(prefix) {
		for _, root := range r.moduleRoots(prefix, modules) {
			dirs = append(dirs, filepath.Join(root, path[len(prefix):]))
		}
	}
	for dir := from; r.inProject(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		dirs = append(dirs, filepath.Join(dir, "vendor", path))
	}
	for _, root := range filepath.SplitList(r.Toolchain.Path) {
		dirs = append(dirs, filepath.Join(root, "src", path))
	}
	if len(modules) == 0 {
		dirs = append(dirs, r.bareCandidates(path)...)
	}
	return dirs
}

func (r *resolver) moduleRoots(module string, files []*modFile) []string {
	var own, replaced, cached []string
	for _, file := range files {
		if file.path == module {
			own = append(own, file.dir)
		}
		if to := file.replaces[module]; len(to) == 1 {
			replaced = append(replaced, absolute(file.dir, to[0]))
		} else if len(to) == 2 {
			replaced = append(replaced, r.cachedModule(to[0], to[1]))
		}
		if version, ok := file.requires[module]; ok {
			cached = append(cached, r.cachedModule(module, version))
		}
	}
	return append(append(own, replaced...), cached...)
}

func (r *resolver) cachedModule(module, version string) string {
	var escaped strings.Builder
	for _, letter := range module + "@" + version {
		if unicode.IsUpper(letter) {
			escaped.WriteByte('!')
		}
		escaped.WriteRune(unicode.ToLower(letter))
	}
	return filepath.Join(r.Toolchain.ModCache, escaped.String())
}

// bareCandidates serves a tree that was copied out of GOPATH: it knows its own
// packages only by the end of their import paths.
func (r *resolver) bareCandidates(path string) []string {
	var dirs []string
	for rest, more := path, true; more; _, rest, more = strings.Cut(rest, "/") {
		for _, root := range r.Roots {
			dirs = append(dirs, filepath.Join(root, rest))
		}
	}
	for _, root := range r.Roots {
		if filepath.Base(root) == filepath.Base(path) {
			dirs = append(dirs, root)
		}
	}
	return dirs
}

func within(path, dir string) bool {
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/")
}

func (r *request) inProject(path string) bool {
	for _, root := range r.Roots {
		if within(path, root) {
			return true
		}
	}
	return false
}
