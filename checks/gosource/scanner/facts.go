package main

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"runtime"
	"strings"
)

type facts struct {
	Types        []typeFact     `as:"types"`
	Declarations []*declaration `as:"declarations"`
	// Named holds the struct types that the checked packages declare.
	Named      []int            `as:"named"`
	Flows      []*flowWithSites `as:"flows"`
	Uses       []*useWithSites  `as:"uses"`
	Calls      []callOfC        `as:"calls"`
	CastSites  []castSite       `as:"cast_sites"`
	Constants  []constantBlock  `as:"constants"`
	Literals   []literal        `as:"literals"`
	Redeclared []redeclaration  `as:"redeclared"`
	// Files lists the files that were read as code, and ImportPaths their packages.
	Files       []string `as:"files"`
	ImportPaths []string `as:"import_paths"`
	// ScannerMinor is the release of Go that built this program. CodeMinor is
	// the newest that the checked packages' modules ask for.
	ScannerMinor int       `as:"scanner_minor"`
	CodeMinor    int       `as:"code_minor"`
	Problems     []problem `as:"problems"`
	// TypeErrors is good only for comparing two versions of the same code.
	TypeErrors int `as:"type_errors"`
}

// fileScan gathers the facts of one file.
type fileScan struct {
	*typeTable
	*gathered
	info        *types.Info
	pkg         *checkedPackage
	file        *sourceFile
	declaration ast.Node
	unused      bool
	// withoutCgo is set for a file that is built only when cgo is off.
	withoutCgo bool
	copies     fieldCopies
	// onlyValues is filled in when it is first needed in a declaration.
	onlyValues map[types.Object]ast.Expr
}

type gathered struct {
	result      facts
	uses        map[use]*useWithSites
	flows       map[flow]*flowWithSites
	fileNumbers map[string]int
	unnamed     []unnamedStruct
	declared    []types.Type
	// called holds the functions that are named, and calledByName the names of
	// the methods that are, where that may be another's or a generic one.
	called       map[types.Object]bool
	calledByName map[string]bool
	// These two are keyed by constants, and the first by named types too.
	crossings  map[types.Object]position
	translated map[types.Object]bool
	// procedures holds the name of the function that each variable stands for.
	procedures map[types.Object]string
}

// sites lists every place of a fact, each as an index into Files and an offset.
type sites []int

func (g *gathered) addSite(list *sites, at position) {
	if last := len(*list) - 2; last < 0 || (*list)[last+1] != at.Offset || (*list)[last] != g.fileNumbers[at.File] {
		*list = append(*list, g.fileNumbers[at.File], at.Offset)
	}
}

func gatherFacts(r *request) facts {
	l := newLoader(r)
	l.loadAll(r.Packages)

	table := newTypeTable(l)
	all := &gathered{
		uses: map[use]*useWithSites{}, flows: map[flow]*flowWithSites{}, fileNumbers: map[string]int{},
		called: map[types.Object]bool{}, calledByName: map[string]bool{},
		crossings: map[types.Object]position{}, translated: map[types.Object]bool{}, procedures: map[types.Object]string{},
	}
	all.result.ScannerMinor = minorOf(runtime.Version())
	for _, pkg := range l.checked {
		all.describePackage(l, pkg)
		for _, file := range pkg.files {
			if l.Headers && file.syntax != nil {
				(&fileScan{typeTable: table, gathered: all, info: pkg.info, pkg: pkg, file: file}).findProcedures()
			}
		}
	}
	// This build's sites come first.
	for _, active := range []bool{true, false} {
		for _, pkg := range l.checked {
			for _, file := range pkg.files {
				if file.active == active {
					(&fileScan{typeTable: table, gathered: all, info: pkg.info, pkg: pkg, file: file}).run()
				}
			}
		}
	}
	for _, pkg := range l.checked {
		all.result.TypeErrors += pkg.typeErrors
		all.result.Redeclared = append(all.result.Redeclared, l.redeclaredTypes(pkg)...)
	}
	all.noteUnnamedTwins(table)
	all.finishConstants()
	all.result.Types, all.result.Declarations = table.facts, table.declarations.reported
	return all.result
}

func (g *gathered) describePackage(l *loader, pkg *checkedPackage) {
	for _, object := range pkg.info.Uses {
		if function, ok := object.(*types.Func); ok {
			g.called[function] = true
			if receiver := function.Type().(*types.Signature).Recv(); receiver != nil && isOpenReceiver(receiver.Type()) {
				g.calledByName[function.Name()] = true
			}
		}
	}
	for _, file := range pkg.files {
		g.fileNumbers[file.path] = len(g.result.Files)
		g.result.Files = append(g.result.Files, file.path)
	}
	// Without a module, the folder's name is all that an importer is sure to spell.
	path, minor := "/"+filepath.Base(pkg.dir), l.Toolchain.Minor
	if module := l.nearest(pkg.dir, "go.mod"); module != nil {
		path, minor = module.path+strings.TrimPrefix(pkg.dir, module.dir), module.minor()
	}
	g.result.ImportPaths = append(g.result.ImportPaths, path)
	if minor > g.result.CodeMinor {
		g.result.CodeMinor = minor
	}
}

func isOpenReceiver(receiver types.Type) bool {
	named, isNamed := unalias(withoutPointer(receiver)).(*types.Named)
	return types.IsInterface(receiver) || (isNamed && named.TypeArgs().Len() > 0)
}

func (g *gathered) isCalled(function types.Object) bool {
	return g.called[function] || g.calledByName[function.Name()]
}

func (s *fileScan) isUnused(declaration ast.Decl) bool {
	function, ok := declaration.(*ast.FuncDecl)
	if !ok || function.Name.IsExported() || isExported(function) || function.Name.Name == "main" || function.Name.Name == "init" {
		return false
	}
	return s.info.Defs[function.Name] != nil && !s.isCalled(s.info.Defs[function.Name])
}

func (s *fileScan) run() {
	if s.file.err != nil {
		s.result.Problems = append(s.result.Problems, syntaxProblems(s.file.path, s.file.err)...)
	}
	if s.file.syntax == nil {
		return
	}
	if !s.file.active && !strings.HasSuffix(s.file.path, "_test.go") {
		context := *s.context
		context.CgoEnabled = false
		s.withoutCgo, _ = context.MatchFile(filepath.Split(s.file.path))
	}
	for _, declaration := range s.file.syntax.Decls {
		s.declaration, s.unused, s.copies, s.onlyValues = declaration, s.isUnused(declaration), fieldCopies{}, nil
		s.noteTypeErrors()
		walk(declaration, func(node ast.Node, parents []ast.Node) {
			s.noteFlows(node, parents)
			s.noteUses(node, parents)
			s.noteConstants(node, parents)
			if composite, ok := node.(*ast.CompositeLit); ok {
				s.noteLiteral(composite, parents)
			}
		})
		s.noteFieldCopies(declaration)
	}
	if s.Headers {
		s.declaration, s.unused = s.file.syntax, false
		s.noteSysLines()
	}
}

// typeOf is never nil: it gives the invalid type where the checker gave up.
func (s *fileScan) typeOf(expr ast.Expr) types.Type {
	if found := s.info.TypeOf(expr); found != nil {
		return found
	}
	return types.Typ[types.Invalid]
}
