package main

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"strings"
)

// awaitStandIns must be called before any package is planned.
func (l *loader) awaitStandIns() {
	if l.numbers != nil {
		return
	}
	if l.readRest != nil {
		l.readRest()
	}
	l.declareCNumbers()
	for dir, text := range l.StandIns {
		l.cFunctions[dir] = functionsIn(text)
	}
}

// functionsIn lists the C functions among a package's stand-ins, each of which has a line.
func functionsIn(standIns string) map[string]bool {
	functions := map[string]bool{}
	for _, line := range strings.Split(standIns, "\n") {
		if head, _, found := strings.Cut(line, " func("); found && strings.HasPrefix(head, "var "+cPrefix) {
			functions[head[len("var "+cPrefix):]] = true
		}
	}
	return functions
}

// useOtherForms renames each C function that gives errno as a second result, and each that is
// not called, since cgo gives those other types. It returns the new names.
func useOtherForms(file *ast.File, functions map[string]bool) (forms []string) {
	rename := func(expr ast.Expr, prefix string) {
		if identifier, ok := expr.(*ast.Ident); ok && strings.HasPrefix(identifier.Name, cPrefix) && functions[identifier.Name[len(cPrefix):]] {
			identifier.Name = prefix + identifier.Name[len(cPrefix):]
			forms = append(forms, identifier.Name)
		}
	}
	// A callee is visited straight after its call.
	var callee ast.Expr
	ast.Inspect(file, func(node ast.Node) bool {
		if targets, values := sidesOf(node); len(targets) == 2 && len(values) == 1 {
			if call, ok := unparen(values[0]).(*ast.CallExpr); ok {
				rename(unparen(call.Fun), errnoPrefix)
			}
		}
		switch node := node.(type) {
		case *ast.CallExpr:
			callee = unparen(node.Fun)
		case *ast.Ident:
			if callee != node {
				rename(node, addressPrefix)
			}
		}
		return true
	})
	return forms
}

func standInFile(pkg, declarations string) string {
	head := "package " + pkg + "\nimport \"unsafe\"\n"
	if strings.Contains(declarations, numbersName+".") {
		head += "import " + numbersName + " \"" + numbersPath + "\"\n"
	}
	return head + "var _ unsafe.Pointer\n" + declarations
}

// askedStandIns returns an imported package's stand-ins, without the functions and variables that
// no excerpt names.
func (e *excerpts) askedStandIns(dir string) string {
	return strings.Join(filter(strings.SplitAfter(e.StandIns[dir], "\n"), func(line string) bool {
		if !strings.HasPrefix(line, "var ") {
			return true
		}
		name, _, _ := strings.Cut(line[len("var "+cPrefix):], " ")
		return anyOf([]string{cPrefix, errnoPrefix, addressPrefix}, func(prefix string) bool { return e.asked[[2]string{dir, prefix + name}] })
	}), "")
}

func (l *loader) planStandIns(pkg *checkedPackage, text string) {
	var work []func()
	if l.Listed[pkg.dir] && anyOf(pkg.trees, importsC) {
		name := filter(pkg.trees, importsC)[0].Name.Name
		work = append(work, func() { pkg.standIns = l.parseText(filepath.Join(pkg.dir, "C"), standInFile(name, text)) })
	}
	for _, file := range filter(pkg.files, func(file *sourceFile) bool { return file.awaitsForms }) {
		file := file
		work = append(work, func() { file.otherForms, file.awaitsForms = useOtherForms(file.syntax, l.cFunctions[pkg.dir]), false })
	}
	together(work...)
	trees := pkg.trees
	if pkg.standIns != nil {
		trees = append(trees[:len(trees):len(trees)], pkg.standIns)
	}
	l.refuseHugeTypes(trees)
}

// declareStandIns type-checks the stand-ins apart from the package's files: they need none of its
// imports, and nothing about their own expressions has to be recorded.
func (pkg *checkedPackage) declareStandIns(checker *types.Checker) {
	if pkg.standIns == nil {
		return
	}
	_ = checker.Files([]*ast.File{pkg.standIns})
	for _, file := range pkg.files {
		for _, form := range file.otherForms {
			declareForm(pkg.types, form)
		}
	}
}

func declareForm(pkg *types.Package, form string) {
	function := pkg.Scope().Lookup(cPrefix + strings.TrimPrefix(strings.TrimPrefix(form, errnoPrefix), addressPrefix))
	if function == nil {
		return
	}
	var of types.Type = types.Typ[types.UnsafePointer]
	if plain, ok := function.Type().(*types.Signature); ok && strings.HasPrefix(form, errnoPrefix) {
		errno := types.NewParam(function.Pos(), pkg, "", errorType)
		of = types.NewSignatureType(nil, nil, nil, plain.Params(), types.NewTuple(plain.Results().At(0), errno), false)
	}
	pkg.Scope().Insert(types.NewVar(function.Pos(), pkg, form, of))
}
