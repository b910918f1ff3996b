package main

import (
	"bytes"
	"errors"
	"go/build"
	"go/scanner"
	"os"
	"path/filepath"
	"sort"
	"strings"
)

type listing struct {
	Toolchain toolchain       `json:"toolchain"`
	Packages  []listedPackage `json:"packages"`
	Problems  []problem       `json:"problems"`
}

// listedPackage is a package that uses cgo or holds a marker.
type listedPackage struct {
	Dir string `json:"dir"`
	// Requested is false for a package that the patterns do not name.
	Requested bool      `json:"requested"`
	GoFiles   []string  `json:"go_files"`
	CgoFiles  []cgoFile `json:"cgo_files"`
	CFiles    []string  `json:"c_files"`
	CPPFlags  []string  `json:"cppflags"`
	CFlags    []string  `json:"cflags"`
	CXXFlags  []string  `json:"cxxflags"`
	PkgConfig []string  `json:"pkg_config"`
	// Markers holds the C types that markers name.
	Markers  []string  `json:"markers"`
	Problems []problem `json:"problems"`
}

type lister struct {
	*resolver
	context *build.Context
	visited map[string]bool
	imports []string
	result  listing
}

func list(r *request) listing {
	r.Toolchain = findToolchain()
	l := lister{resolver: newResolver(r), context: r.buildContext(), visited: map[string]bool{}}
	l.result.Toolchain = r.Toolchain
	for _, pattern := range r.Patterns {
		dirs, err := l.matchPattern(pattern)
		if err != nil {
			l.result.Problems = append(l.result.Problems, problem{Message: err.Error()})
		}
		for _, dir := range dirs {
			l.visit(dir, true)
		}
	}
	if r.Wide {
		l.imports = append(l.imports, r.projectFolders()...)
	}
	// The types of a package's imports may be made of C types too.
	for i := 0; i < len(l.imports); i++ {
		l.visit(l.imports[i], false)
	}
	sort.Slice(l.result.Packages, func(i, j int) bool { return l.result.Packages[i].Dir < l.result.Packages[j].Dir })
	return l.result
}

// mayConcernC rules out most folders without parsing anything.
func (l *lister) mayConcernC(dir string) bool {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".go") || entry.IsDir() {
			continue
		}
		text, err := l.readFile(filepath.Join(dir, entry.Name()))
		if errors.Is(err, os.ErrPermission) || bytes.Contains(text, []byte(`"C"`)) || bytes.Contains(text, []byte(markerPrefix)) {
			return true
		}
	}
	return false
}

func (l *lister) visit(dir string, requested bool) {
	if l.visited[dir] {
		return
	}
	l.visited[dir] = true
	if !l.mayConcernC(dir) {
		return
	}

	built, err := l.context.ImportDir(dir, 0)
	pkg := listedPackage{
		Dir: dir, Requested: requested,
		GoFiles:  inDir(dir, built.GoFiles, built.CgoFiles),
		CFiles:   inDir(dir, built.CFiles, built.CXXFiles, built.MFiles),
		CPPFlags: built.CgoCPPFLAGS, CFlags: built.CgoCFLAGS, CXXFlags: built.CgoCXXFLAGS, PkgConfig: built.CgoPkgConfig,
		Problems: l.importProblems(built, err),
	}
	for _, path := range pkg.GoFiles {
		l.readGoFile(&pkg, path, true)
	}
	if l.Wide {
		for _, path := range inDir(dir, built.IgnoredGoFiles) {
			l.readGoFile(&pkg, path, false)
		}
	}
	if len(pkg.CgoFiles)+len(pkg.Markers)+len(pkg.Problems) == 0 {
		return
	}
	l.result.Packages = append(l.result.Packages, pkg)
	for _, path := range built.Imports {
		if imported := l.resolve(path, dir); path != "C" && l.inProject(imported) {
			l.imports = append(l.imports, imported)
		}
	}
}

func (l *lister) readGoFile(pkg *listedPackage, path string, active bool) {
	text, err := l.readFile(path)
	if err != nil {
		return // importProblems has reported it.
	}
	if active {
		pkg.Markers = append(pkg.Markers, markedTypes(text)...)
	}
	if file := readCgoFile(path, text); file != nil {
		file.Active = active
		pkg.CgoFiles = append(pkg.CgoFiles, *file)
	}
}

// importProblems places go/build's complaint in the file that it is about.
func (l *lister) importProblems(built *build.Package, err error) []problem {
	var noGo *build.NoGoError
	var syntax scanner.ErrorList
	switch {
	case err == nil || errors.As(err, &noGo):
		return nil
	case errors.As(err, &syntax):
		return syntaxProblems(syntax[0].Pos.Filename, syntax)
	case len(built.InvalidGoFiles) == 0:
		return []problem{{Message: err.Error()}}
	}
	path := filepath.Join(built.Dir, built.InvalidGoFiles[0])
	message := strings.TrimPrefix(err.Error(), path+": ")
	text, _ := l.readFile(path)
	offset := 0
	// The message about a bad #cgo line ends with that line.
	if _, line, found := strings.Cut(message, ": "); found && bytes.Contains(text, []byte(line)) {
		offset = bytes.Index(text, []byte(line))
	}
	return []problem{{position{path, offset}, message}}
}

// syntaxProblems keeps the first error; the rest mostly follow from it.
func syntaxProblems(path string, err error) []problem {
	var syntax scanner.ErrorList
	if errors.As(err, &syntax) {
		return []problem{{position{path, syntax[0].Pos.Offset}, syntax[0].Msg}}
	}
	return []problem{{position{File: path}, err.Error()}}
}

func inDir(dir string, lists ...[]string) []string {
	var paths []string
	for _, names := range lists {
		for _, name := range names {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	sort.Strings(paths)
	return paths
}
