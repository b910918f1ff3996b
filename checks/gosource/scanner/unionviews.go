package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

// noteUnionView records a cast whose operand is the address of a C union, which cgo shows as bytes.
func (s *fileScan) noteUnionView(address ast.Expr, cast *ast.CallExpr, member types.Type, parents []ast.Node) {
	union, of := address, withoutPointer(s.typeOf(address))
	if taken, ok := address.(*ast.UnaryExpr); ok {
		union = unparen(taken.X)
		if first, ok := union.(*ast.IndexExpr); ok && s.number(first.Index) == 0 {
			union, of = first.X, withoutPointer(s.typeOf(first.X))
		}
	}
	if s.cRecords[of.Underlying()].Kind == "" || structOf(of) != nil {
		return
	}
	found := use{Kind: useViewed, Type: concrete(of), Other: concrete(member)}
	if step, ok := s.lastFieldStep(union); ok && s.cRecords[step.owner.Underlying()].Kind != "" {
		found.Type, found.Field = concrete(step.owner), structOf(step.owner).Field(step.index).Name()
	} else if name, isName := union.(*ast.Ident); !isName || pointee(s.typeOf(name)) != nil {
		// Nothing shows that this union is in memory that Go holds.
		found.Kind = ""
	}
	if found.Kind != "" {
		s.addUse(found, s.position(cast.Pos()), s.file.active)
	}
	if found.Kind = useGivenPointer; s.storesGoPointer(parents) {
		s.addUse(found, s.position(cast.Pos()), s.file.active)
	}
}

// storesGoPointer tells whether a cast starts the left side of an assignment of an address in Go's
// memory, in a function that takes no care to keep that alive.
func (s *fileScan) storesGoPointer(parents []ast.Node) bool {
	target, above := parentOf(parents)
	statement, _ := parentOf(above)
	assignment, ok := statement.(*ast.AssignStmt)
	if !ok || len(assignment.Lhs) != 1 || unparen(assignment.Lhs[0]) != target {
		return false
	}
	value := assignment.Rhs[0]
	if pointee(s.typeOf(value)) == nil && !isBasic(s.typeOf(value), types.UnsafePointer) {
		return false
	}
	isKept := false
	ast.Inspect(s.declaration, func(node ast.Node) bool {
		name, _ := node.(*ast.Ident)
		isKept = isKept || name != nil && (name.Name == "KeepAlive" || name.Name == "Pin")
		return true
	})
	return !isKept && s.isNewInGo(s.withoutConversions(value))
}

// isNewInGo tells whether an address is that of memory which this function had Go allocate.
func (s *fileScan) isNewInGo(address ast.Expr) bool {
	if call, ok := address.(*ast.CallExpr); ok {
		return s.calleeName(call) == "new" || s.calleeName(call) == "make"
	}
	taken, ok := address.(*ast.UnaryExpr)
	if !ok || taken.Op != token.AND {
		return false
	}
	switch object := unparen(taken.X).(type) {
	case *ast.CompositeLit:
		return true
	case *ast.Ident:
		variable := s.info.Uses[object]
		return variable != nil && variable.Pos() > s.declaration.Pos() && variable.Pos() < s.declaration.End()
	case *ast.IndexExpr:
		if _, isArray := s.typeOf(object.X).Underlying().(*types.Array); isArray {
			return s.isNewInGo(&ast.UnaryExpr{Op: token.AND, X: object.X})
		}
		whole := s.withoutConversions(object.X)
		_, isLiteral := whole.(*ast.CompositeLit)
		return isLiteral || isBasic(s.typeOf(whole), types.String) || s.isNewInGo(whole)
	}
	return false
}
