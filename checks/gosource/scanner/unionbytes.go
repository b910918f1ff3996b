package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

// noteUnionBytes reports code that uses a C union as the array of bytes that Go sees, or the other
// way round, as a use by unread code. It is called for every value.
func (s *fileScan) noteUnionBytes(value ast.Expr, own types.Type, parents []ast.Node) {
	if results, isTuple := own.(*types.Tuple); isTuple {
		parent, _ := parentOf(parents)
		if targets, _ := sidesOf(parent); len(targets) == results.Len() {
			for i, target := range targets {
				if lastName(target) != "_" {
					s.noteAsOtherArray(value, results.At(i).Type(), s.typeOf(target))
				}
			}
		}
	} else if literal, ok := value.(*ast.CompositeLit); ok && len(literal.Elts) > 0 && s.isUnion(own) {
		s.noteAsOtherArray(value, own, nil)
	} else if _, isArray := withoutPointer(own).Underlying().(*types.Array); isArray {
		s.noteAsOtherArray(value, own, s.typeWantedOf(value, own, parents))
	}
}

func (s *fileScan) noteAsOtherArray(value ast.Expr, own, wanted types.Type) {
	if wanted != nil && types.Identical(withoutPointer(own), withoutPointer(wanted)) {
		return
	}
	for _, side := range []types.Type{own, wanted} {
		if side != nil && s.isUnion(withoutPointer(side)) {
			s.connect([]flowEnd{{Type: concrete(withoutPointer(side))}}, slotOf("the bytes of a union", "foreign", 0), value)
		}
	}
}

func (s *fileScan) isUnion(of types.Type) bool {
	_, isArray := of.Underlying().(*types.Array)
	return isArray && s.cRecords[of.Underlying()].Kind != ""
}

// typeWantedOf returns the type that an array, or a pointer to one, takes where it stands. That is
// its own type if the code only passes it on, and nil if the code may look at its elements.
func (s *fileScan) typeWantedOf(value ast.Expr, own types.Type, parents []ast.Node) types.Type {
	parent, above := parentOf(parents)
	isValue := func(other ast.Expr) bool { return unparen(other) == unparen(value) }
	switch parent := parent.(type) {
	case *ast.UnaryExpr, *ast.StarExpr, *ast.ExprStmt:
		return own
	case *ast.BinaryExpr:
		if other := s.typeOf(parent.X); isValue(parent.Y) && elementOf(other) != nil {
			return other
		} else if other := s.typeOf(parent.Y); elementOf(other) != nil {
			return other
		}
		return own
	case *ast.IndexExpr:
		// `unsafe.Pointer(&u[0])` is only the union's address.
		address, above := parentOf(above)
		taken, _ := address.(*ast.UnaryExpr)
		if cast, _ := parentOf(above); taken != nil && taken.Op == token.AND && s.isCastToAddress(cast) &&
			s.info.Types[parent.Index].Value != nil && s.constantIn(parent.Index) == 0 {
			return own
		}
	case *ast.AssignStmt, *ast.ValueSpec:
		targets, values := sidesOf(parent)
		for i := 0; i < len(values) && len(targets) == len(values); i++ {
			if name, _ := targets[i].(*ast.Ident); isValue(values[i]) && (name == nil || name.Name != "_") {
				return s.typeOf(targets[i])
			}
		}
		return own
	case *ast.ReturnStmt:
		signature := s.enclosingSignature(above)
		for i, result := range parent.Results {
			if isValue(result) && signature != nil && i < signature.Results().Len() {
				return signature.Results().At(i).Type()
			}
		}
	case *ast.KeyValueExpr:
		if key, isName := parent.Key.(*ast.Ident); isName && s.info.Uses[key] != nil {
			return s.info.Uses[key].Type()
		}
	case *ast.CompositeLit:
		for i, element := range parent.Elts {
			if field := s.fieldSetBy(parent, i); field != nil && isValue(element) {
				return field.Type()
			}
		}
		return elementOf(s.typeOf(parent))
	case *ast.CallExpr:
		return s.parameterTypeFor(parent, isValue, own)
	}
	return nil
}

func (s *fileScan) isCastToAddress(node ast.Node) bool {
	call, isCall := node.(*ast.CallExpr)
	return isCall && s.conversionTarget(call) != nil && isBasic(s.conversionTarget(call), types.UnsafePointer)
}

func (s *fileScan) parameterTypeFor(call *ast.CallExpr, isValue func(ast.Expr) bool, own types.Type) types.Type {
	switch s.calleeName(call) {
	case "len", "unsafe.Sizeof", "unsafe.Alignof", "unsafe.Offsetof", "runtime.KeepAlive":
		return own
	}
	if s.isCastToAddress(call) {
		return own
	} else if target := s.conversionTarget(call); target != nil {
		return target
	}
	signature, _ := s.typeOf(call.Fun).Underlying().(*types.Signature)
	for i, argument := range call.Args {
		// A generic function may be any function of an array.
		if isValue(argument) && signature != nil && i < signature.Params().Len() && !s.isGenericCall(call) {
			return signature.Params().At(i).Type()
		}
	}
	return nil
}

func (s *fileScan) isGenericCall(call *ast.CallExpr) bool {
	function, isFunction := s.callee(call).(*types.Func)
	return isFunction && function.Type().(*types.Signature).TypeParams().Len() > 0
}
