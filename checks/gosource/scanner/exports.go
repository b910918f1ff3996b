package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
)

// export is a function marked //export. Its types are spelled as in Go, with the package's own names resolved.
type export struct {
	Name string `as:"name"`
	// Params starts with the receiver, if there is one.
	Params  []string `as:"params"`
	Results []string `as:"results"`

	declaration *ast.FuncDecl
}

func isExported(function *ast.FuncDecl) bool {
	if function.Doc == nil {
		return false
	}
	for _, comment := range function.Doc.List {
		if strings.HasPrefix(comment.Text, "//export ") {
			return true
		}
	}
	return false
}

// namedTypes holds the types that cgo can see: those declared in the files that import "C".
type namedTypes map[string]ast.Expr

func (d *disk) namedTypesIn(files []cgoFile) namedTypes {
	named := namedTypes{}
	for _, syntax := range inParallel(files, func(file cgoFile) *ast.File {
		text, _ := d.readFile(file.Path)
		syntax, _ := parser.ParseFile(token.NewFileSet(), file.Path, text, parser.SkipObjectResolution)
		return syntax
	}) {
		ast.Inspect(syntax, func(node ast.Node) bool {
			if spec, ok := node.(*ast.TypeSpec); ok {
				named[spec.Name.Name] = spec.Type
			}
			_, isFunction := node.(*ast.FuncDecl)
			return !isFunction
		})
	}
	return named
}

// resolveExports spells the signatures. It reads the package's types only if one of them is named.
func (d *disk) resolveExports(files []cgoFile) {
	var named namedTypes
	lookUp := func(name string) ast.Expr {
		if named == nil && types.Universe.Lookup(name) == nil {
			named = d.namedTypesIn(files)
		}
		return named[name]
	}
	for _, file := range files {
		for i, function := range file.Exports {
			signature := function.declaration.Type
			file.Exports[i].Params = append(spellTypes(function.declaration.Recv, lookUp), spellTypes(signature.Params, lookUp)...)
			file.Exports[i].Results = spellTypes(signature.Results, lookUp)
		}
	}
}

func spellTypes(list *ast.FieldList, lookUp func(string) ast.Expr) []string {
	if list == nil {
		return nil
	}
	var spellings []string
	for _, field := range list.List {
		for i := 0; i == 0 || i < len(field.Names); i++ {
			spellings = append(spellings, spellType(field.Type, lookUp))
		}
	}
	return spellings
}

func spellType(written ast.Expr, lookUp func(string) ast.Expr) string {
	stars := ""
	for seen := map[ast.Expr]bool{}; !seen[written]; {
		seen[written] = true
		switch next := unparen(written).(type) {
		case *ast.StarExpr:
			stars, written = stars+"*", next.X
		case *ast.Ident:
			if meant := lookUp(next.Name); meant != nil {
				written = meant
			}
		}
	}
	return stars + types.ExprString(unparen(written))
}
