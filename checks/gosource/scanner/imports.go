package main

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/types"
	"path/filepath"
	"strconv"
	"strings"
)

// importsOfDeclarations returns the imports that a dependency's types and
// exported names can mention. Leaving out the rest keeps most of the standard
// library unread.
func importsOfDeclarations(files []*ast.File) map[string]bool {
	needed := map[string]bool{}
	for _, file := range files {
		qualifiers := map[string]bool{".": true}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.BlockStmt:
				return false
			case *ast.FuncDecl:
				return node.Name.IsExported()
			case *ast.SelectorExpr:
				if qualifier, ok := node.X.(*ast.Ident); ok {
					qualifiers[qualifier.Name] = true
				}
			}
			return true
		})
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			name := filepath.Base(path)
			if spec.Name != nil {
				name = spec.Name.Name
			}
			// Outside the standard library, a package may not be named after its folder.
			if qualifiers[name] || (spec.Name == nil && strings.Contains(path, ".")) {
				needed[path] = true
			}
		}
	}
	return needed
}

type importer struct {
	*loader
	from string
	// needed is nil when every import is.
	needed map[string]bool
}

var errNotLoaded = errors.New("not loaded")

func (i importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if i.needed != nil && !i.needed[path] {
		return nil, errNotLoaded
	}
	if dir := i.resolve(path, i.from); dir != "" {
		if pkg := i.load(dir); pkg != nil && pkg.Name() != "" {
			return pkg, nil
		}
	}
	return i.standardStandIn(path)
}

// standardTypes declares the standard types that have a say in layouts, for
// code that is newer than the installed Go, or when none is installed.
var standardTypes = map[string]string{
	"structs": `package structs; type HostLayout struct{ _ struct{} }`,
	"sync/atomic": `package atomic; import "unsafe"; type align64 struct{}
		type (Bool struct{ v uint32 }; Int32 struct{ v int32 }; Uint32 struct{ v uint32 }; Uintptr struct{ v uintptr })
		type (Int64 struct{ _ align64; v int64 }; Uint64 struct{ _ align64; v uint64 })
		type (Pointer[T any] struct{ v unsafe.Pointer }; Value struct{ v any })`,
}

func (i importer) standardStandIn(path string) (*types.Package, error) {
	text, known := standardTypes[path]
	if !known {
		return nil, errNotLoaded
	}
	if i.imported[path] == nil {
		tree, err := parser.ParseFile(i.fileSet, path, text, 0)
		if err != nil {
			return nil, err
		}
		i.imported[path] = i.check(path, []*sourceFile{{syntax: tree}}, false)
	}
	return i.imported[path], nil
}
