package main

import (
	"go/ast"
	"go/types"
	"strings"
)

// This file reports what the type checker gave up on, as it does on code that
// is newer than itself and on modules that are not downloaded.

const importFailure = "could not import "

// isRedeclaration spots the errors that come of checking every build's files at once.
func isRedeclaration(failure types.Error) bool {
	return strings.Contains(failure.Msg, "redeclared") || strings.Contains(failure.Msg, "already declared") || strings.HasPrefix(failure.Msg, "\t")
}

// withoutImportNames drops the errors that come of guessing a missing package's name from its path.
func withoutImportNames(errors []types.Error) []types.Error {
	guesses := map[string]bool{}
	for _, failure := range errors {
		if path := importThatFailed(failure); path != "" {
			for _, word := range strings.FieldsFunc(path, func(letter rune) bool { return strings.ContainsRune("/.-", letter) }) {
				guesses["undeclared name: "+word], guesses["undefined: "+word] = true, true
			}
		}
	}
	return filter(errors, func(failure types.Error) bool { return !guesses[failure.Msg] })
}

func (s *fileScan) errorsIn(node ast.Node) []types.Error {
	return filter(s.pkg.errors, func(failure types.Error) bool { return node.Pos() <= failure.Pos && failure.Pos < node.End() })
}

// typeError is what left a type unknown.
type typeError struct {
	Message string `as:"message"`
	// Import is the path of the package that could not be found, if that is the error.
	Import string `as:"import"`
}

func importThatFailed(failure types.Error) string {
	if !strings.HasPrefix(failure.Msg, importFailure) {
		return ""
	}
	return strings.Fields(strings.TrimPrefix(failure.Msg, importFailure))[0]
}

// noteMissingImports reports each import that failed, with its path as the problem's message.
func (s *fileScan) noteMissingImports() {
	for _, failure := range s.errorsIn(s.file.syntax) {
		if path := importThatFailed(failure); path != "" && s.file.active {
			s.result.MissingImports = append(s.result.MissingImports, problem{s.position(failure.Pos), path})
		}
	}
}

// findUndeclaredName finds a name that this build uses and only another build declares. The checker
// accepts it, because it is given the files of every build. Methods and fields are left out, since
// another build's may hide one that this build gets by embedding.
func (s *fileScan) findUndeclaredName() {
	isSought := func() bool { return s.file.active && len(s.result.Undeclared) == 0 }
	ast.Inspect(s.file.syntax, func(node ast.Node) bool {
		name, _ := node.(*ast.Ident)
		if object := s.info.Uses[name]; isSought() && s.isChecked(object) && object.Parent() == object.Pkg().Scope() {
			if file := s.loader.sources[s.fileSet.File(object.Pos())]; file != nil && !file.active {
				s.result.Undeclared = []problem{{s.position(name.Pos()), name.Name}}
			}
		}
		return isSought()
	})
}

// untypedCause is the error that most likely left a value in the current declaration without a type.
func (s *fileScan) untypedCause() typeError {
	imports := filter(s.pkg.errors, func(failure types.Error) bool { return importThatFailed(failure) != "" })
	for _, candidates := range [][]types.Error{s.errorsIn(s.declaration), s.errorsIn(s.file.syntax), imports, s.pkg.errors} {
		if len(candidates) > 0 {
			return typeError{firstLine(candidates[0]), importThatFailed(candidates[0])}
		}
	}
	return typeError{Message: "a type that it is made of is not known"}
}

func firstLine(failure types.Error) string {
	line, _, _ := strings.Cut(failure.Msg, "\n")
	return withCNames(strings.TrimSuffix(line, " ("+errNotLoaded.Error()+")"))
}

// holdsInvalid tells whether the layout of t is unknown.
func holdsInvalid(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch under := t.Underlying().(type) {
	case *types.Array:
		return under.Len() < 0 || holdsInvalid(under.Elem(), seen)
	case *types.Struct:
		return anyOf(fieldsOf(under), func(field *types.Var) bool { return holdsInvalid(field.Type(), seen) })
	}
	return isBasic(t, types.Invalid)
}

// pointeeEnd describes the type that an address points to.
func (s *fileScan) pointeeEnd(elem types.Type) flowEnd {
	end := flowEnd{Type: concrete(elem)}
	if len(s.pkg.errors) > 0 && holdsInvalid(elem, map[types.Type]bool{}) {
		end.Untyped, end.Held = s.untypedCause(), structOf(elem) != nil
	}
	return end
}

// noteTypeErrors reports the structs that go into each statement that did not
// type-check, since what comes out of it cannot be followed.
func (s *fileScan) noteTypeErrors() {
	for _, failure := range s.errorsIn(s.declaration) {
		var smallest ast.Node
		ast.Inspect(s.declaration, func(node ast.Node) bool {
			if node == nil || failure.Pos < node.Pos() || node.End() <= failure.Pos {
				return false
			}
			switch node.(type) {
			case ast.Stmt, ast.Spec, *ast.Field:
				smallest = node
			}
			return true
		})
		if smallest == nil {
			continue
		}
		for _, operand := range s.typedOperands(smallest) {
			for _, involved := range structsIn(operand) {
				s.addUse(use{Kind: useUntyped, Type: concrete(involved), Field: firstLine(failure)}, s.position(failure.Pos), s.file.active)
			}
		}
	}
}

// typedOperands gives the types of the outermost expressions that have one, outside nested blocks.
func (s *fileScan) typedOperands(statement ast.Node) []types.Type {
	var found []types.Type
	ast.Inspect(statement, func(node ast.Node) bool {
		expr, isExpr := node.(ast.Expr)
		if _, isBlock := node.(*ast.BlockStmt); !isExpr {
			return !isBlock
		}
		if call, ok := expr.(*ast.CallExpr); ok && s.calleeName(call) == "unsafe.Pointer" && len(call.Args) == 1 && s.sliceOfData(call.Args[0]) != nil {
			return false
		}
		of := s.typeOf(expr)
		if selector, ok := expr.(*ast.SelectorExpr); ok && s.info.Selections[selector] != nil {
			of = s.info.Selections[selector].Type()
		}
		// The checker does not look at every name in an expression that it rejects.
		if name, ok := expr.(*ast.Ident); ok && s.info.ObjectOf(name) == nil {
			if _, object := s.pkg.types.Scope().Innermost(name.Pos()).LookupParent(name.Name, name.Pos()); object != nil {
				of = object.Type()
			}
		}
		found = append(found, of)
		return isBasic(of, types.Invalid)
	})
	return found
}
