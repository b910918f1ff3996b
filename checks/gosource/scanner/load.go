package main

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
)

type sourceFile struct {
	path   string
	text   []byte
	syntax *ast.File
	// active is false for tests and for files that this build leaves out.
	active bool
	err    error
}

type checkedPackage struct {
	dir        string
	types      *types.Package
	info       *types.Info
	files      []*sourceFile
	typeErrors int
	// errors leaves out those that cost no expression its type.
	errors      []types.Error
	definitions definitions
}

// loader type-checks packages from source, and puts up with every type error.
type loader struct {
	*resolver
	context *build.Context
	fileSet *token.FileSet
	// wanted holds the folders whose function bodies are needed.
	wanted   map[string]bool
	parsed   map[string][]*sourceFile
	excerpts *excerpts

	imported   map[string]*types.Package
	inProgress map[string]int
	checked    []*checkedPackage
	// importPaths maps a folder to the path by which it was imported.
	importPaths map[string]string
	sources     map[*token.File]*sourceFile
	// cRecords maps the underlying type of each stand-in record to its package and name.
	cRecords map[types.Type]typeFact
	cNumbers map[types.Type]string
	// cByte is what C's allocations are made of.
	cByte types.Type
}

func newLoader(r *request) *loader {
	l := &loader{
		resolver: newResolver(r), context: r.buildContext(), fileSet: token.NewFileSet(),
		wanted: map[string]bool{}, parsed: map[string][]*sourceFile{},
		imported: map[string]*types.Package{}, inProgress: map[string]int{}, importPaths: map[string]string{},
		sources: map[*token.File]*sourceFile{}, cRecords: map[types.Type]typeFact{}, cNumbers: map[types.Type]string{},
	}
	l.declareCNumbers()
	l.excerpts = newExcerpts(l)
	return l
}

func (l *loader) position(pos token.Pos) position {
	file := l.fileSet.File(pos)
	return position{file.Name(), file.Offset(pos)}
}

func (l *loader) span(node ast.Node) span {
	return span{l.position(node.Pos()).Offset, l.endOffset(node)}
}

func (l *loader) endOffset(node ast.Node) int {
	return int(node.End()) - l.fileSet.File(node.Pos()).Base()
}

func (l *loader) parseFile(file *sourceFile, text []byte) *sourceFile {
	file.syntax, file.err = parser.ParseFile(l.fileSet, file.path, text, parser.ParseComments|parser.SkipObjectResolution)
	if !file.syntax.Package.IsValid() {
		file.syntax = nil
	}
	return file
}

func (l *loader) register(files []*sourceFile) []*sourceFile {
	for _, file := range files {
		if file.syntax != nil {
			l.sources[l.fileSet.File(file.syntax.Package)] = file
		}
	}
	return files
}

func (l *loader) parse(paths []string, active bool) []*sourceFile {
	return l.register(inParallel(paths, func(path string) *sourceFile {
		file := &sourceFile{path: path, active: active}
		if file.text, file.err = l.readFile(path); file.err != nil {
			return file
		}
		if bytes.Contains(file.text, []byte(`"C"`)) && hasCImport(file.text) {
			return l.parseFile(file, renameCReferences(file.text))
		}
		return l.parseFile(file, file.text)
	}))
}

func (l *loader) parseExcerpts(pkg *dependency) []*sourceFile {
	return l.register(inParallel(pkg.files, func(from *dependencyFile) *sourceFile {
		file := &sourceFile{path: from.path, text: from.text, active: true}
		if text := from.neededText(); text != nil {
			l.parseFile(file, text)
		}
		return file
	}))
}

// loadAll checks the packages in these folders, with their function bodies.
func (l *loader) loadAll(dirs []string) {
	for _, dir := range dirs {
		l.wanted[dir] = true
	}
	for _, dir := range dirs {
		built, _ := l.importDir(l.context, dir)
		l.parsed[dir] = l.parse(inDir(dir, built.GoFiles, built.CgoFiles), true)
		if l.Wide {
			l.parsed[dir] = append(l.parsed[dir], l.parse(inDir(dir, built.IgnoredGoFiles, built.TestGoFiles, built.XTestGoFiles), false)...)
		}
		for _, file := range l.parsed[dir] {
			if file.syntax != nil {
				l.excerpts.needAllOf(file)
			}
		}
	}
	l.excerpts.settle()
	for _, dir := range dirs {
		l.load(dir)
	}
}

func hasCImport(text []byte) bool {
	header, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly)
	return importsC(header)
}

// load returns the package that importers of dir see.
func (l *loader) load(dir string) *types.Package {
	if pkg, done := l.imported[dir]; done {
		return pkg
	}
	// Tests and other builds' files can close an import cycle. Within one, a
	// second copy of the package is made from the files of this build alone.
	depth := l.inProgress[dir]
	if depth > 1 {
		return nil
	}
	l.inProgress[dir]++
	defer func() { l.inProgress[dir]-- }()

	if !l.wanted[dir] {
		if pkg := l.excerpts.packages[dir]; pkg != nil && depth == 0 {
			l.imported[dir] = l.check(dir, l.parseExcerpts(pkg), false)
		}
		return l.imported[dir]
	}
	if depth > 0 {
		built, _ := l.importDir(l.context, dir)
		return l.check(dir, l.parse(inDir(dir, built.GoFiles, built.CgoFiles), true), false)
	}
	files, others := l.parsed[dir], [][]*sourceFile(nil)
	if l.Wide {
		files, others = splitByPackage(files)
	}
	l.imported[dir] = l.check(dir, files, true)
	for _, group := range others {
		l.check(dir, group, true)
	}
	return l.imported[dir]
}

// splitByPackage sets apart external tests and programs that share the folder.
func splitByPackage(files []*sourceFile) (own []*sourceFile, others [][]*sourceFile) {
	ownName := ""
	groups := map[string]int{}
	for _, file := range files {
		if file.syntax == nil {
			own = append(own, file)
			continue
		}
		name := file.syntax.Name.Name
		if ownName == "" && !strings.HasSuffix(name, "_test") {
			ownName = name
		}
		if name == ownName {
			own = append(own, file)
		} else if index, ok := groups[name]; ok {
			others[index] = append(others[index], file)
		} else {
			groups[name] = len(others)
			others = append(others, []*sourceFile{file})
		}
	}
	return own, others
}

func (l *loader) check(dir string, files []*sourceFile, withBodies bool) *types.Package {
	pkg := &checkedPackage{dir: dir, files: files}
	var trees []*ast.File
	for _, file := range files {
		if file.syntax != nil {
			trees = append(trees, file.syntax)
		}
	}
	if standIn, ok := l.StandIns[dir]; ok && len(trees) > 0 {
		text := standInFile(trees[0].Name.Name, standIn)
		tree, _ := parser.ParseFile(l.fileSet, filepath.Join(dir, "C"), text, parser.SkipObjectResolution)
		declared := variablesIn(tree)
		for _, own := range trees {
			useErrnoForms(own)
			useAddressForms(own, declared)
		}
		trees = append(trees, tree)
	}
	l.refuseHugeTypes(trees)

	if withBodies {
		pkg.info = &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
			Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			Instances: map[*ast.Ident]types.Instance{}, Implicits: map[ast.Node]types.Object{},
		}
	}
	config := types.Config{
		Importer: importer{l, dir}, IgnoreFuncBodies: !withBodies, FakeImportC: true,
		Sizes: gcSizes{types.SizesFor("gc", l.GOARCH)},
		Error: func(err error) {
			pkg.typeErrors++
			if failure, ok := err.(types.Error); ok && !failure.Soft && !isRedeclaration(failure) {
				pkg.errors = append(pkg.errors, failure)
			}
		},
	}
	pkg.types, _ = config.Check(l.packagePath(dir), l.fileSet, trees, pkg.info)
	pkg.errors = withoutImportNames(pkg.errors)
	for _, name := range pkg.types.Scope().Names() {
		if strings.HasPrefix(name, recordPrefix) {
			l.cRecords[pkg.types.Scope().Lookup(name).Type().Underlying()] = typeFact{Kind: "c", Package: dir, C: name[len(cPrefix):]}
		}
	}
	if withBodies {
		l.checked = append(l.checked, pkg)
	}
	return pkg.types
}

// packagePath is the import path of a standard package, and the folder of any other.
func (l *loader) packagePath(dir string) string {
	root := l.realFolder(filepath.Join(l.Toolchain.Variables["GOROOT"], "src"))
	if root != "" && within(dir, root) {
		return strings.TrimPrefix(dir, root+"/")
	}
	return dir
}

func isStandard(pkg *types.Package) bool {
	return pkg != nil && !filepath.IsAbs(pkg.Path())
}
