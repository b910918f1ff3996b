package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

// This file follows addresses through the headers of slices and interfaces, which code takes apart by casts.

// ownHeaderData is the carrier for the Data of one function's slice headers. Unless the function
// keeps its headers to itself, they also use a carrier that the whole program shares.
func (s *fileScan) ownHeaderData() flowEnd {
	return flowEnd{Kind: "local", Name: "header in " + s.idOf(s.declaration.Pos())}
}

// noteSliceHeader follows the way slices were made before unsafe.Slice: by
// casting between a slice and a struct that starts with its address. It reports whether
// the steps that it has noted say all that the cast can do to the elements.
func (s *fileScan) noteSliceHeader(cast *ast.CallExpr) (isComplete bool) {
	slice, header := s.sidesOfHeaderCast(cast)
	if slice == nil {
		return false
	}
	data, elements := s.field(header, structOf(header).Field(0)), flowEnd{Type: concrete(slice.Elem()), Many: true}
	s.connect([]flowEnd{data}, elements, cast)
	if data.isHeaderData {
		s.connect([]flowEnd{s.ownHeaderData()}, elements, cast)
	}
	return data == s.ownHeaderData() && !isCarrier(slice.Elem())
}

// sidesOfHeaderCast returns the slice and the struct of a cast between pointers to the two, in
// either direction, or else nils.
func (s *fileScan) sidesOfHeaderCast(node ast.Node) (*types.Slice, types.Type) {
	cast, isCall := node.(*ast.CallExpr)
	if !isCall || s.conversionTarget(cast) == nil {
		return nil, nil
	}
	inner, isCall := unparen(cast.Args[0]).(*ast.CallExpr)
	if !isCall || s.conversionTarget(inner) == nil {
		return nil, nil
	}
	from, to := withoutPointer(s.typeOf(inner.Args[0])), withoutPointer(s.typeOf(cast))
	for _, sides := range [][2]types.Type{{from, to}, {to, from}} {
		slice, isSlice := sides[0].Underlying().(*types.Slice)
		if isBasic(sides[0], types.String) && isNamed(sides[1], "reflect", "StringHeader") {
			slice, isSlice = types.NewSlice(types.Typ[types.Byte]), true
		}
		if header := structOf(sides[1]); isSlice && header != nil && header.NumFields() > 0 {
			return slice, sides[1]
		}
	}
	return nil, nil
}

func isReflectHeader(t types.Type) bool {
	return isNamed(withoutPointer(t), "reflect", "SliceHeader")
}

// keepsHeadersToItself tells whether this function uses reflect.SliceHeader only to make slices of one type:
// each header is made there, and its address leaves in no other way.
func (s *fileScan) keepsHeadersToItself() bool {
	if s.keepsHeaders == nil {
		_, keeps := s.declaration.(*ast.FuncDecl)
		var made *types.Slice
		walk(s.declaration, func(node ast.Node, parents []ast.Node) {
			if slice, _ := s.sidesOfHeaderCast(node); slice != nil {
				keeps, made = keeps && (made == nil || types.Identical(made, slice)), slice
			}
			if value, ok := node.(ast.Expr); ok && !s.info.Types[value].IsType() && isReflectHeader(s.typeOf(value)) && !s.namesType(value) {
				keeps = keeps && s.isLocalHeader(value) && s.staysLocal(value, parents)
			}
		})
		s.keepsHeaders = &keeps
	}
	return *s.keepsHeaders
}

func (s *fileScan) namesType(value ast.Expr) bool {
	name, _ := value.(*ast.Ident)
	_, isType := s.info.Uses[name].(*types.TypeName)
	return isType
}

func (s *fileScan) isLocalHeader(value ast.Expr) bool {
	switch value := value.(type) {
	case *ast.Ident:
		at := s.info.ObjectOf(value).Pos()
		return at >= s.declaration.Pos() && at < s.declaration.End()
	case *ast.UnaryExpr:
		return value.Op == token.AND
	case *ast.CompositeLit, *ast.ParenExpr, *ast.StarExpr:
		return true
	}
	slice, _ := s.sidesOfHeaderCast(value)
	return slice != nil
}

// staysLocal reports whether one use of a header keeps its address within the function. A name in a
// declaration counts as a use, so this is false for a parameter.
func (s *fileScan) staysLocal(header ast.Expr, parents []ast.Node) bool {
	pairsHeaders := func(targets, values []ast.Expr) bool {
		for i := range values {
			if len(targets) != len(values) || isReflectHeader(s.typeOf(targets[i])) != isReflectHeader(s.typeOf(values[i])) {
				return false
			}
		}
		return true
	}
	parent, above := parentOf(parents)
	grandparent, _ := parentOf(above)
	switch parent := parent.(type) {
	case *ast.StarExpr, *ast.UnaryExpr:
		return true
	case *ast.SelectorExpr:
		if parent.Sel.Name == "Data" {
			return isOverwrittenBy(grandparent, parent)
		}
		address, isUnary := grandparent.(*ast.UnaryExpr)
		return parent.Sel != header && (!isUnary || address.Op != token.AND)
	case *ast.AssignStmt:
		return pairsHeaders(parent.Lhs, parent.Rhs)
	case *ast.ValueSpec:
		return pairsHeaders(namesOf(parent), parent.Values)
	case *ast.CallExpr:
		slice, _ := s.sidesOfHeaderCast(grandparent)
		return slice != nil
	}
	return false
}

func isOverwrittenBy(statement ast.Node, target ast.Expr) bool {
	assignment, ok := statement.(*ast.AssignStmt)
	return ok && assignment.Tok == token.ASSIGN && target.End() <= assignment.TokPos
}

// isSliceHeader tells whether a struct is a copy of reflect.SliceHeader.
func isSliceHeader(fields *types.Struct) bool {
	return fields.NumFields() == 3 && isBasic(fields.Field(1).Type(), types.Int) && isBasic(fields.Field(2).Type(), types.Int)
}

// behindHeader returns where a word that is read from a header leads: to a slice's elements for
// `(*reflect.SliceHeader)(unsafe.Pointer(&s)).Data`, and to an interface's value for
// `(*[2]unsafe.Pointer)(unsafe.Pointer(&v))[1]`.
func (s *fileScan) behindHeader(word ast.Expr) []flowEnd {
	if of := s.typeOf(word); !isBasic(of, types.Uintptr) && !isBasic(of, types.UnsafePointer) {
		return nil
	}
	var header ast.Expr
	var index int
	if step, isField := s.lastFieldStep(word); isField {
		header, index = unparen(word).(*ast.SelectorExpr).X, step.index
	} else if element, isElement := unparen(word).(*ast.IndexExpr); isElement && s.info.Types[element.Index].Value != nil {
		header, index = element.X, int(s.number(element.Index))
	} else {
		return nil
	}
	if copied, ok := s.withoutConversions(header).(*ast.StarExpr); ok {
		header = copied.X
	}
	address, isAddress := s.withoutConversions(header).(*ast.UnaryExpr)
	if !isAddress || address.Op != token.AND || types.Identical(s.typeOf(address), s.typeOf(header)) {
		return nil
	}
	switch of := s.typeOf(address.X).Underlying().(type) {
	case *types.Slice:
		if index == 0 && !isTypeParam(of.Elem()) {
			return []flowEnd{{Type: concrete(of.Elem()), Many: true}}
		}
	case *types.Interface:
		if index == 1 {
			return append(s.sources(address.X), s.implementers([]ast.Expr{address.X})...)
		}
	}
	return nil
}

// readSources is like sources, but for an expression that is read and not assigned to.
func (s *fileScan) readSources(expr ast.Expr) []flowEnd {
	return append(s.sources(expr), s.behindHeader(expr)...)
}
