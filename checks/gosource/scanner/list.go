package main

import (
	"bytes"
	"errors"
	"go/build"
	"go/scanner"
	"path/filepath"
	"sort"
	"strings"
)

type listing struct {
	Packages []listedPackage `as:"packages"`
	Folders  []folder        `as:"folders"`
	Problems []problem       `as:"problems"`
	// LeftOut holds the modules with cgo that a wildcard did not enter.
	LeftOut []string `as:"left_out"`
	// CallsSystem is set if a requested package without cgo seems to hand structs to the system,
	// and CallsWindows if it does so in a file for Windows.
	CallsSystem  bool `as:"calls_system"`
	CallsWindows bool `as:"calls_windows"`
}

// listedPackage is a package that uses cgo, holds a marker, or is to be compared with headers.
type listedPackage struct {
	Dir string `as:"dir"`
	// Requested is false for a package that the patterns do not name.
	Requested bool      `as:"requested"`
	GoFiles   []string  `as:"go_files"`
	CgoFiles  []cgoFile `as:"cgo_files"`
	CFiles    []string  `as:"c_files"`
	CPPFlags  []string  `as:"cppflags"`
	CFlags    []string  `as:"cflags"`
	CXXFlags  []string  `as:"cxxflags"`
	LDFlags   []string  `as:"ldflags"`
	PkgConfig []string  `as:"pkg_config"`
	// Markers holds the C types that markers name.
	Markers []string `as:"markers"`
	// Constants holds the names of the package's constants that may be copies of C's.
	Constants []string `as:"constants"`
	// Structs holds the names of the structs, here and in the packages next to it, that may be mirrors.
	Structs []string `as:"structs"`
	// Godefs is set if the package holds output of `cgo -godefs`. The inputs are among CgoFiles.
	Godefs   bool      `as:"godefs"`
	Problems []problem `as:"problems"`
}

type lister struct {
	*resolver
	context   *build.Context
	signs     map[string]folderSigns
	requested map[string]bool
	imports   []string
	result    listing
	// listsPlain is set while packages without cgo or markers are listed too.
	listsPlain bool
}

func list(r *request) listing {
	l := lister{resolver: newResolver(r), context: r.buildContext(), signs: map[string]folderSigns{}, requested: map[string]bool{}, listsPlain: r.Headers}
	for _, pattern := range r.Patterns {
		dirs, err := l.matchPattern(pattern)
		if err != nil {
			l.result.Problems = append(l.result.Problems, problem{Message: err.Error()})
		}
		l.visitAll(dirs, true)
	}
	l.visitImports()
	l.imports, l.listsPlain, l.trustsModFiles = r.projectFolders(), false, true
	l.visitImports()
	sort.Slice(l.result.Packages, func(i, j int) bool { return l.result.Packages[i].Dir < l.result.Packages[j].Dir })
	l.result.Folders, l.result.LeftOut = l.graph(), l.cgoModulesLeftOut()
	l.addStructNames()
	return l.result
}

func (l *lister) cgoModulesLeftOut() []string {
	modules := map[string]bool{}
	for _, pkg := range l.result.Packages {
		if module := l.nearest(pkg.Dir, "go.mod"); module != nil && !pkg.Requested && len(pkg.CgoFiles) > 0 && pkg.CgoFiles[0].Active {
			if l.isOwnCode(pkg.Dir) && anyOf(l.passedModules, func(passed string) bool { return within(module.dir, passed) }) {
				modules[module.dir] = true
			}
		}
	}
	for dir, isRequested := range l.requested {
		if isRequested && len(modules) > 0 && l.nearest(dir, "go.mod") != nil {
			delete(modules, l.nearest(dir, "go.mod").dir)
		}
	}
	return sortedKeys(modules)
}

// visitImports lists the imported packages too, since their types may be made of C types.
func (l *lister) visitImports() {
	for len(l.imports) > 0 {
		next := l.imports
		l.imports = nil
		l.visitAll(next, false)
		// A mirror without cgo is looked for in the requested packages and their own imports.
		l.listsPlain = false
	}
}

func (l *lister) visitAll(dirs []string, requested bool) {
	for _, dir := range l.skimAll(dirs) {
		seen := l.signs[dir]
		l.requested[dir] = requested
		if requested && seen.hasStructs {
			l.result.CallsSystem = l.result.CallsSystem || seen.callsSystem
			l.result.CallsWindows = l.result.CallsWindows || seen.callsWindows
		}
		if seen.mayConcernC || (l.listsPlain && (requested || (seen.hasStructs && !strings.Contains(dir, "/vendor/")))) {
			l.visit(dir, requested)
		}
	}
}

func (l *lister) visit(dir string, requested bool) {
	built, err := l.importDir(l.context, dir)
	pkg := listedPackage{
		Dir: dir, Requested: requested,
		GoFiles:  inDir(dir, built.GoFiles, built.CgoFiles),
		CFiles:   inDir(dir, built.CFiles, built.CXXFiles, built.MFiles),
		CPPFlags: built.CgoCPPFLAGS, CFlags: built.CgoCFLAGS, CXXFlags: built.CgoCXXFLAGS, LDFlags: built.CgoLDFLAGS, PkgConfig: built.CgoPkgConfig,
		Problems: l.importProblems(built, err),
	}
	l.readGoFiles(&pkg, pkg.GoFiles, true)
	l.resolveExports(pkg.CgoFiles)
	for name, configured := range l.Mirrors {
		if strings.HasPrefix(name, built.Name+".") {
			pkg.Markers = append(pkg.Markers, configured)
		}
	}
	sort.Strings(pkg.Markers)
	l.readOtherBuilds(&pkg, inDir(dir, built.IgnoredGoFiles))
	if len(pkg.CgoFiles)+len(pkg.Markers)+len(pkg.Problems) == 0 && (!l.listsPlain || len(pkg.GoFiles) == 0) {
		return
	}
	l.result.Packages = append(l.result.Packages, pkg)
	for _, path := range built.Imports {
		if imported := l.resolve(path, dir); path != "C" && l.inProject(imported) && !l.isStandardFolder(imported) {
			l.imports = append(l.imports, imported)
		}
	}
}

// readOtherBuilds reads the files that this build ignores, among them the inputs of `cgo -godefs`.
func (l *lister) readOtherBuilds(pkg *listedPackage, ignored []string) {
	for _, path := range pkg.GoFiles {
		run := l.godefsRunOf(path, l.textOf(path))
		pkg.Godefs = pkg.Godefs || len(run.inputs) > 0
		if len(pkg.CgoFiles) == 0 {
			pkg.CFlags = append(pkg.CFlags, run.flags...)
		}
	}
	l.readGoFiles(pkg, ignored, false)
}

// readGoFiles adds what the files say to pkg. It skips an unreadable file, which importProblems has
// reported.
func (l *lister) readGoFiles(pkg *listedPackage, paths []string, active bool) {
	for _, read := range inParallel(paths, func(path string) listedPackage { return l.readGoFile(path, active) }) {
		pkg.Markers, pkg.Constants = append(pkg.Markers, read.Markers...), append(pkg.Constants, read.Constants...)
		pkg.CgoFiles = append(pkg.CgoFiles, read.CgoFiles...)
	}
}

func (l *lister) readGoFile(path string, active bool) (read listedPackage) {
	text := l.textOf(path)
	// A generated binding may be one huge file.
	together(func() {
		if active {
			read.Markers, read.Constants = markedTypes(text), constantNames(text, l.Headers)
		}
	}, func() {
		if file := readCgoFile(path, text); file != nil {
			file.Active = active
			read.CgoFiles = []cgoFile{*file}
		}
	})
	return read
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
	text, offset := l.textOf(path), 0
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
