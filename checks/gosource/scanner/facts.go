package main

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"sort"
	"strings"
)

// summary is what one folder says by itself.
type summary struct {
	// Named holds the struct types that the folder declares.
	Named      []types.Type     `as:"named"`
	Flows      []*flowWithSites `as:"flows"`
	Values     valueGraph       `as:"values"`
	Uses       []*placedUse     `as:"uses"`
	Calls      []callOfC        `as:"calls"`
	CastSites  []castSite       `as:"cast_sites"`
	SizedUses  []sizedUse       `as:"sized_uses"`
	Bindings   []binding        `as:"bindings"`
	Constants  []constantBlock  `as:"constants"`
	Literals   []literal        `as:"literals"`
	Redeclared []redeclaration  `as:"redeclared"`
	// The link combines these four with those of the other packages. Called holds the ids of other
	// packages' functions that this one names, and the bare names of the methods that it calls on
	// interfaces or generic types.
	Called     map[string]bool       `as:"called"`
	Crossings  map[string][]crossing `as:"crossings"`
	Translated map[string]bool       `as:"translated"`
	Procedures map[string]string     `as:"procedures"`

	// FreedResults names the C functions whose results go to C.free.
	Allocations  []allocation    `as:"allocations"`
	FreedResults map[string]bool `as:"freed_results"`

	// Files lists the files that were read as code, and ImportPath is their package's.
	Files      []string `as:"files"`
	ImportPath string   `as:"import_path"`
	// CodeMinor is the minor version of Go that the folder's module asks for.
	CodeMinor      int       `as:"code_minor"`
	Problems       []problem `as:"problems"`
	MissingImports []problem `as:"missing_imports"`
	// Undeclared has at most one name: the first that this build uses and only other builds declare.
	Undeclared []problem `as:"undeclared"`
	// TypeErrors is good only for comparing two versions of the same code.
	TypeErrors int `as:"type_errors"`

	// Own and Seen identify the project's files that the summary was made from, for the cache.
	Own  folderView   `as:"own"`
	Seen []folderView `as:"seen"`

	// These two come last, since they grow while the rest is packed.
	Types        *[]typeFact     `as:"types"`
	Declarations *[]*declaration `as:"declarations"`
}

// fileScan gathers facts from one file.
type fileScan struct {
	*folderScan
	*gathered
	info        *types.Info
	pkg         *checkedPackage
	file        *sourceFile
	declaration ast.Node
	unused      bool
	// withoutCgo is set for a file that is built only when cgo is off.
	withoutCgo bool
	copies     fieldCopies
	// usesVariant is set once noteUseOfVariant has given up on the declaration.
	usesVariant bool
	// These are filled in when they are first needed in a declaration.
	onlyValues   map[types.Object]ast.Expr
	ownMentions  *mentionIndex
	changes      map[types.Object][]change
	keepsHeaders *bool
}

// folderScan is what has to be known of a whole folder before its declarations are scanned. Those
// scans run in parallel, and only read it.
type folderScan struct {
	*universe
	dir string
	// namedInBuild holds the functions that this build's files name. It is filled in only with headers.
	namedInBuild map[types.Object]bool
	// called holds the functions that the code names. calledByName holds the names of the methods
	// that it calls on an interface or a generic type, since any method of that name may be meant.
	called       map[types.Object]bool
	calledByName map[string]bool
	// procedures holds the name of the function that each variable stands for.
	procedures map[types.Object]procedure
	// For a variable, callbacks holds the type of the Go function behind the callback in it, and
	// requests holds the low half of the ioctl request in it.
	callbacks map[types.Object]types.Type
	requests  map[types.Object]uint32
	// numberFunctions holds the functions that return one integer, and so may build a request.
	numberFunctions map[types.Object]*ast.FuncDecl
	nameRelays      nameRelays
}

// summarize completes and packs a summary, in which the caller has set ImportPath, CodeMinor,
// Own and Seen. It changes nothing that other folders share, so that they can be summarized in
// parallel.
func (u *universe) summarize(dir string, packages []*checkedPackage, start summary) []byte {
	table, all := newTypeTable(u), newGathered(start)
	folder := &folderScan{
		universe: u, dir: dir, namedInBuild: map[types.Object]bool{}, called: map[types.Object]bool{}, calledByName: map[string]bool{},
		procedures: map[types.Object]procedure{}, callbacks: map[types.Object]types.Type{}, requests: map[types.Object]uint32{},
		numberFunctions: map[types.Object]*ast.FuncDecl{},
	}
	all.result.Called, all.result.Procedures = map[string]bool{}, map[string]string{}
	var scans []*fileScan
	for _, pkg := range packages {
		folder.noteCalled(pkg, all.result.Called)
		all.result.TypeErrors += pkg.typeErrors
		all.result.Redeclared = append(all.result.Redeclared, u.redeclaredTypes(pkg)...)
		for _, file := range pkg.files {
			file.number, all.result.Files = len(all.result.Files), append(all.result.Files, file.path)
			scans = append(scans, &fileScan{folderScan: folder, gathered: all, info: pkg.info, pkg: pkg, file: file})
		}
	}
	// This build's files come first, so that their sites come first in each fact.
	sort.SliceStable(scans, func(i, j int) bool { return scans[i].file.active && !scans[j].file.active })
	scans = filter(scans, (*fileScan).open)
	for _, find := range []func(*fileScan){(*fileScan).findNumberFunctions, (*fileScan).findProcedures, (*fileScan).findNameRelays, (*fileScan).findUndeclaredName, (*fileScan).noteSysLines} {
		for i := 0; u.Headers && i < len(scans); i++ {
			find(scans[i])
		}
	}
	parts := inParallel(splitIntoParts(scans, u.partBytes), scanPart)
	var values valueGraph
	together(func() { values = joinValues(parts).graph(u.loader) }, func() {
		for _, part := range parts {
			all.merge(part)
		}
		all.joinTwins()
		all.relayCrossings()
	})
	for _, scan := range scans {
		table.declarations.report(u.structsOf(scan.file)...)
	}
	all.result.Values = values
	all.result.Types, all.result.Declarations = &table.facts, &table.declarations.reported
	return packWithTypes(all.result, table)
}

// noteCalled adds to elsewhere what the link needs of the calls: see summary.Called.
func (f *folderScan) noteCalled(pkg *checkedPackage, elsewhere map[string]bool) {
	for _, object := range pkg.info.Uses {
		function, ok := object.(*types.Func)
		if !ok || f.called[function] {
			continue
		}
		f.called[function] = true
		signature := function.Type().(*types.Signature)
		isOpen := signature.Recv() != nil && isOpenReceiver(signature.Recv().Type())
		f.calledByName[function.Name()] = f.calledByName[function.Name()] || isOpen
		if owner := f.byTypes[function.Pkg()]; !givesCarrier(signature) {
			continue
		} else if isOpen {
			elsewhere[function.Name()] = true
		} else if owner != nil && owner != pkg && owner.isRead {
			elsewhere[f.idOf(function.Pos())] = true
		}
	}
}

func givesCarrier(signature *types.Signature) bool {
	for i := 0; i < signature.Results().Len(); i++ {
		if isCarrier(signature.Results().At(i).Type()) {
			return true
		}
	}
	return false
}

func isOpenReceiver(receiver types.Type) bool {
	named, isNamed := unalias(withoutPointer(receiver)).(*types.Named)
	return types.IsInterface(receiver) || (isNamed && named.TypeArgs().Len() > 0)
}

func (f *folderScan) isCalled(function types.Object) bool {
	return f.called[function] || f.calledByName[function.Name()]
}

func (s *fileScan) isUnused(declaration ast.Decl) bool {
	function, ok := declaration.(*ast.FuncDecl)
	if !ok || function.Name.IsExported() || isExported(function) || function.Name.Name == "main" || function.Name.Name == "init" {
		return false
	}
	return s.info.Defs[function.Name] != nil && !s.isCalled(s.info.Defs[function.Name])
}

// open reports what is wrong with the file as a whole, and tells whether it has syntax to scan.
func (s *fileScan) open() bool {
	if s.file.err != nil {
		s.result.Problems = append(s.result.Problems, syntaxProblems(s.file.path, s.file.err)...)
	}
	if s.file.syntax == nil {
		return false
	}
	s.declaration = s.file.syntax
	s.noteMissingImports()
	if !s.file.active && !strings.HasSuffix(s.file.path, "_test.go") {
		context := *s.context
		context.CgoEnabled = false
		s.withoutCgo, _ = context.MatchFile(filepath.Split(s.file.path))
	}
	return true
}

// scan gathers the facts of one of the file's declarations.
func (s *fileScan) scan(declaration ast.Decl, into *gathered) {
	s = &fileScan{
		folderScan: s.folderScan, gathered: into, info: s.info, pkg: s.pkg, file: s.file, withoutCgo: s.withoutCgo,
		declaration: declaration, unused: s.isUnused(declaration), copies: fieldCopies{},
	}
	s.noteTypeErrors()
	walk(declaration, func(node ast.Node, parents []ast.Node) {
		s.noteFlows(node, parents)
		s.noteValues(node, parents)
		s.noteUses(node, parents)
		s.noteWholeValues(node)
		s.noteHoldings(node, parents)
		s.noteConstants(node, parents)
		s.noteAllocations(node, parents)
		if composite, ok := node.(*ast.CompositeLit); ok {
			s.noteLiteral(composite, parents)
		}
	})
	s.noteFieldCopies(declaration)
}

// typeOf is never nil: it gives the invalid type where the checker gave up.
func (s *fileScan) typeOf(expr ast.Expr) types.Type {
	found := s.info.TypeOf(expr)
	// In `v, ok := m[k]`, and in a call of C that gives errno too, the first value is the expression's own.
	if both, isTuple := found.(*types.Tuple); isTuple && both.Len() == 2 {
		if call, isCall := unparen(expr).(*ast.CallExpr); !isCall || cCallee(call) != "" {
			return both.At(0).Type()
		}
	}
	if found != nil {
		return found
	}
	return types.Typ[types.Invalid]
}
