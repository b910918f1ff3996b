package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// layoutTerms counts the sizes and offsets in an expression.
type layoutTerms struct {
	sizes, offsets int
}

func (s *fileScan) layoutTerms(expr ast.Expr) layoutTerms {
	var terms layoutTerms
	ast.Inspect(expr, func(node ast.Node) bool {
		if inner, ok := node.(ast.Expr); ok {
			if _, isOffset, found := s.measured(inner); found && isOffset {
				terms.offsets++
			} else if found {
				terms.sizes++
			}
		}
		return true
	})
	return terms
}

// measured returns the type whose size, or a field's offset in which, expr is.
func (s *fileScan) measured(expr ast.Expr) (of types.Type, isOffset, found bool) {
	switch expr := expr.(type) {
	case *ast.Ident:
		if name, _ := cName(expr.Name); strings.HasPrefix(name, "sizeof_") {
			of = types.Typ[types.Invalid]
			if constant := s.info.Uses[expr]; constant != nil {
				if measured := constant.Pkg().Scope().Lookup(cPrefix + strings.TrimPrefix(name, "sizeof_")); measured != nil {
					of = measured.Type()
				}
			}
			return of, false, true
		}
	case *ast.CallExpr:
		if len(expr.Args) != 1 {
			break
		}
		switch s.calleeName(expr) {
		case "unsafe.Sizeof":
			return s.typeOf(expr.Args[0]), false, true
		case "unsafe.Offsetof":
			if step, ok := s.lastFieldStep(expr.Args[0]); ok {
				return step.owner, true, true
			}
		}
	}
	return nil, false, false
}

// noteSizeAssumption looks for a size or offset that is compared with a
// number, or subtracted from one, as layout assertions do, and for an offset
// that a number is added to.
func (s *fileScan) noteSizeAssumption(expr ast.Expr, parents []ast.Node) {
	of, _, found := s.measured(expr)
	if !found {
		return
	}
	for node, above := parentOf(parents); ; node, above = parentOf(above) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if s.conversionTarget(node) != nil {
				continue
			}
		case *ast.BinaryExpr:
			other := node.X
			if expr.Pos() < node.OpPos {
				other = node.Y
			}
			compares := node.Op == token.SUB || node.Op == token.XOR || node.Op.Precedence() == token.EQL.Precedence()
			isConstant := s.info.Types[other].Value != nil
			if node.Op == token.ADD && isConstant && s.layoutTerms(other).offsets == 0 && s.isOffsetOfOneValue(expr) {
				s.note(useSizeAssumed, heldStruct(of), "", expr)
			}
			if !compares {
				continue
			}
			if isConstant && s.layoutTerms(other) == (layoutTerms{}) {
				s.note(useSizeAssumed, heldStruct(of), "", expr)
			}
		case *ast.ArrayType:
			s.noteArrayAssertion(of, expr, above)
		case *ast.AssignStmt:
			s.noteComparedLater(of, expr)
		}
		return
	}
}

// isOffsetOfOneValue reports an offset to which nothing can be added without
// leaving its field, as there can be within an array.
func (s *fileScan) isOffsetOfOneValue(expr ast.Expr) bool {
	call, ok := expr.(*ast.CallExpr)
	if !ok || s.calleeName(call) != "unsafe.Offsetof" {
		return false
	}
	_, isArray := s.typeOf(call.Args[0]).Underlying().(*types.Array)
	return !isArray
}

// noteArrayAssertion covers `var _ [24]byte = [unsafe.Sizeof(T{})]byte{}`.
func (s *fileScan) noteArrayAssertion(of types.Type, term ast.Expr, parents []ast.Node) {
	for _, parent := range parents {
		if spec, ok := parent.(*ast.ValueSpec); ok && spec.Type != nil && len(spec.Values) == 1 {
			if (s.layoutTerms(spec.Type) == layoutTerms{}) != (s.layoutTerms(spec.Values[0]) == layoutTerms{}) {
				s.note(useSizeAssumed, heldStruct(of), "", term)
			}
		}
	}
}

// noteComparedLater covers a test's `got := unsafe.Sizeof(T{})`, whose
// comparison comes in a later statement.
func (s *fileScan) noteComparedLater(of types.Type, term ast.Expr) {
	if strings.HasSuffix(s.file.path, "_test.go") {
		s.note(useSizeAssumed, heldStruct(of), "", term)
	}
}
