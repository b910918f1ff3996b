package main

import (
	"go/ast"
	"go/types"
	"runtime"
	"strconv"
	"strings"
)

type checkedPackage struct {
	dir   string
	path  string
	files []*sourceFile
	trees []*ast.File
	// imports holds nil for a path that could not be loaded.
	imports map[string]*checkedPackage

	// The rest may be read once done is closed.
	done  chan struct{}
	types *types.Package
	// info is nil for a package whose function bodies are not needed.
	info       *types.Info
	typeErrors int
	// errors leaves out those that cost no expression its type.
	errors      []types.Error
	definitions definitions
}

// plan settles what each import stands for, so that the order of the checks cannot matter.
func (l *loader) plan(dir string, files []*sourceFile, withBodies bool) *checkedPackage {
	pkg := &checkedPackage{dir: dir, path: l.packagePath(dir), files: files, imports: map[string]*checkedPackage{}, done: make(chan struct{})}
	size := 0
	for _, file := range files {
		if file.syntax == nil {
			continue
		}
		pkg.trees, size = append(pkg.trees, file.syntax), size+len(file.text)
		for _, spec := range file.syntax.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			if _, known := pkg.imports[path]; !known && path != "" && path != "C" && path != "unsafe" {
				pkg.imports[path] = l.loadImport(path, dir)
			}
		}
	}
	if withBodies {
		pkg.info = newInfo(size)
		l.checked = append(l.checked, pkg)
	}
	l.planned = append(l.planned, pkg)
	return pkg
}

// newInfo has room for what is usual in that many bytes of source, since growing the maps is slow.
func newInfo(size int) *types.Info {
	return &types.Info{
		Types: make(map[ast.Expr]types.TypeAndValue, size/16), Uses: make(map[*ast.Ident]types.Object, size/28),
		Defs: make(map[*ast.Ident]types.Object, size/100), Selections: map[*ast.SelectorExpr]*types.Selection{},
		Instances: map[*ast.Ident]types.Instance{}, Implicits: map[ast.Node]types.Object{},
	}
}

// checkPlanned checks side by side the packages that do not wait for one another.
func (l *loader) checkPlanned() {
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	onOneCore := func(work func()) {
		cores <- struct{}{}
		work()
		<-cores
	}
	for _, pkg := range l.planned {
		go func(pkg *checkedPackage) {
			pkg.types = types.NewPackage(pkg.path, "")
			// Go 1.26 crashes on a type that another checker declared in the same package.
			checker := l.newChecker(pkg)
			onOneCore(func() { l.declareStandIns(pkg, checker) })
			for _, imported := range pkg.imports {
				if imported != nil {
					<-imported.done
				}
			}
			if pkg.info != nil {
				checker.Info = pkg.info
			}
			onOneCore(func() { _ = checker.Files(pkg.trees) })
			pkg.errors = withoutImportNames(pkg.errors)
			close(pkg.done)
		}(pkg)
	}
	for _, pkg := range l.planned {
		<-pkg.done
		for _, name := range pkg.types.Scope().Names() {
			if strings.HasPrefix(name, recordPrefix) {
				l.cRecords[pkg.types.Scope().Lookup(name).Type().Underlying()] = typeFact{Kind: "c", Package: pkg.dir, C: name[len(cPrefix):]}
			}
		}
	}
}

// newChecker adds files to the package. It records nothing until it is given an Info.
func (l *loader) newChecker(pkg *checkedPackage) *types.Checker {
	config := types.Config{
		Importer: importer{l.numbers, pkg.imports}, IgnoreFuncBodies: pkg.info == nil, FakeImportC: true,
		Sizes: gcSizes{types.SizesFor("gc", l.GOARCH)},
		Error: func(err error) {
			pkg.typeErrors++
			if failure, ok := err.(types.Error); ok && !failure.Soft && !isRedeclaration(failure) {
				pkg.errors = append(pkg.errors, failure)
			}
		},
	}
	return types.NewChecker(&config, l.fileSet, pkg.types, nil)
}
