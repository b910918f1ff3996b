package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

// literal is a composite literal that lists a struct's fields by position.
type literal struct {
	// Type is 0 when the checker could not tell. TypeName then holds the last
	// word of the type as written, or nothing if it was left out.
	Type     types.Type `as:"type"`
	TypeName string     `as:"type_name"`
	At       position   `as:"at"`
	Close    int        `as:"close"`
	Elements []element  `as:"elements"`
}

type element struct {
	span
	// Inert is set if dropping the element changes nothing.
	Inert bool `as:"inert"`
}

// redeclaration is a type that files for different builds declare in different ways.
type redeclaration struct {
	Name string   `as:"name"`
	At   position `as:"at"`
	// Mentions holds the names that its declarations use, outside struct, function and interface
	// types.
	Mentions []string `as:"mentions"`
}

func isPositional(composite *ast.CompositeLit) bool {
	if len(composite.Elts) == 0 {
		return false
	}
	_, keyed := composite.Elts[0].(*ast.KeyValueExpr)
	return !keyed
}

func (s *fileScan) noteLiteral(composite *ast.CompositeLit, parents []ast.Node) {
	if !isPositional(composite) || !composite.Rbrace.IsValid() {
		return
	}
	found := literal{At: s.position(composite.Lbrace), Close: s.position(composite.Rbrace).Offset}
	// With its type left out, `&T{...}` is written as `{...}`.
	switch of := withoutPointer(s.typeOf(composite)); {
	case structOf(of) != nil:
		found.Type = concrete(of)
	case !isBasic(of, types.Invalid) || !s.mayBeOwnStruct(composite, parents):
		return
	case composite.Type != nil:
		found.TypeName = lastName(composite.Type)
	}
	for _, value := range composite.Elts {
		found.Elements = append(found.Elements, element{s.span(value), s.isInert(value)})
	}
	s.result.Literals = append(s.result.Literals, found)
}

// mayBeOwnStruct rules out a literal of unknown type that is a list, or whose
// type is spelled wholly with names from a package outside the project.
func (s *fileScan) mayBeOwnStruct(composite *ast.CompositeLit, parents []ast.Node) bool {
	written := composite.Type
	switch written.(type) {
	case *ast.ArrayType, *ast.MapType:
		return false
	}
	for i := len(parents) - 1; written == nil && i >= 0; i-- {
		if outer, ok := parents[i].(*ast.CompositeLit); ok {
			written = outer.Type
		}
	}
	own := false
	ast.Inspect(written, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			own = own || s.inProject(s.resolved[[2]string{s.importPathOf(node.X), s.dir}])
			return false
		case *ast.Ident:
			own = own || types.Universe.Lookup(node.Name) == nil
		}
		return true
	})
	return own
}

func lastName(written ast.Expr) string {
	switch written := written.(type) {
	case *ast.Ident:
		return withCNames(written.Name)
	case *ast.SelectorExpr:
		return written.Sel.Name
	}
	return ""
}

func (s *fileScan) isInert(value ast.Expr) bool {
	if composite, ok := unparen(value).(*ast.CompositeLit); ok {
		for _, inner := range composite.Elts {
			if !s.isInert(inner) {
				return false
			}
		}
		// Dropping the last use of an import would break the build.
		_, qualified := composite.Type.(*ast.SelectorExpr)
		return !qualified
	}
	_, isLiteral := unparen(value).(*ast.BasicLit)
	name, isName := unparen(value).(*ast.Ident)
	return isLiteral || (isName && types.Universe.Lookup(name.Name) == s.info.Uses[name])
}

// redeclaredTypes lists the types that are declared more than once. They matter because the checker
// sees every build's files at once, and resolves a name to the first of its declarations.
func (l *loader) redeclaredTypes(pkg *checkedPackage) []redeclaration {
	first := map[string]*ast.TypeSpec{}
	var found []redeclaration
	for _, file := range pkg.files {
		for _, spec := range typeSpecs(file.syntax) {
			name := spec.Name.Name
			if earlier := first[name]; earlier == nil {
				first[name] = spec
			} else if name != "_" {
				found = append(found, redeclaration{name, l.position(spec.Name.Pos()), append(mentions(earlier), mentions(spec)...)})
			}
		}
	}
	return found
}

func typeSpecs(file *ast.File) []*ast.TypeSpec {
	if file == nil {
		return nil
	}
	var specs []*ast.TypeSpec
	for _, declaration := range file.Decls {
		if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.TYPE {
			for _, spec := range group.Specs {
				specs = append(specs, spec.(*ast.TypeSpec))
			}
		}
	}
	return specs
}

func mentions(spec *ast.TypeSpec) []string {
	var names []string
	ast.Inspect(spec.Type, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.StructType, *ast.FuncType, *ast.InterfaceType:
			return false
		case *ast.Ident:
			names = append(names, withCNames(node.Name))
		}
		return true
	})
	return names
}
