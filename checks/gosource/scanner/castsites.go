package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

// castSite is the text around one cast to a pointer, for what the flows do not say.
type castSite struct {
	At  position `as:"at"`
	End int      `as:"end"`
	// Room is an array type as large as the memory behind the pointer, where the code fixes that.
	Room types.Type `as:"room"`

	// The rest is set for `(*Type)(unsafe.Pointer(&Operand))`, or with Pointer for the same without the "&".
	Type    *span `as:"type"`
	Operand *span `as:"operand"`
	Pointer bool  `as:"pointer"`
	// FromSigned and ToSigned tell whether the value that is pointed to, and Type, are signed integers.
	FromSigned bool `as:"from_signed"`
	ToSigned   bool `as:"to_signed"`
	// Declaration is the offset of the function that the cast is in.
	Declaration int `as:"declaration"`
	// Variable is the offset at which the name that Operand starts with is declared.
	Variable int `as:"variable"`
	// Read is the expression that reads the value, if that is all that the cast is for.
	Read *span `as:"read"`
	// Statement is set if the cast is an argument of a statement's only call, that call is of C,
	// and nothing else there names the operand. OperandType then spells the operand's type.
	Statement   *span  `as:"statement"`
	OperandType string `as:"operand_type"`
}

func (s *fileScan) spanOf(node ast.Node) *span {
	found := s.span(node)
	return &found
}

// withoutConversions follows a value back through conversions, and through local variables that are
// given only one value.
func (s *fileScan) withoutConversions(value ast.Expr) ast.Expr {
	const maxSteps = 16
	for step := 0; step < maxSteps; step++ {
		value = unparen(value)
		name, _ := value.(*ast.Ident)
		if call, ok := value.(*ast.CallExpr); ok && s.conversionTarget(call) != nil {
			value = call.Args[0]
		} else if only := s.onlyValueOf(name); only != nil {
			value = only
		} else {
			break
		}
	}
	return value
}

// onlyValueOf returns the initial value of a local variable that never changes, or else nil.
func (s *fileScan) onlyValueOf(name *ast.Ident) (value ast.Expr) {
	variable, _ := s.info.Uses[name].(*types.Var)
	if variable == nil || variable.Pos() < s.declaration.Pos() || variable.Pos() > s.declaration.End() {
		return nil
	}
	if s.onlyValues == nil {
		s.onlyValues = s.findOnlyValues()
	}
	return s.onlyValues[variable]
}

func (s *fileScan) findOnlyValues() map[types.Object]ast.Expr {
	values := map[types.Object]ast.Expr{}
	give := func(target ast.Expr, given []ast.Expr, index, count int) {
		if name, ok := unparen(target).(*ast.Ident); ok && s.info.Defs[name] != nil && len(given) == count {
			values[s.info.Defs[name]] = given[index]
		} else if ok {
			delete(values, s.info.Uses[name])
		}
	}
	ast.Inspect(s.declaration, func(node ast.Node) bool {
		targets, given := sidesOf(node)
		for i, target := range targets {
			give(target, given, i, len(targets))
		}
		switch node := node.(type) {
		case *ast.IncDecStmt:
			give(node.X, nil, 0, 1)
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				give(node.X, nil, 0, 1)
			}
		}
		return true
	})
	return values
}

// number returns the value of a positive constant that fits in 31 bits, or else 0.
func (s *fileScan) number(value ast.Expr) int64 {
	known := s.info.Types[value].Value
	if known == nil {
		known = s.info.Types[s.withoutConversions(value)].Value
	}
	if known == nil || known.Kind() != constant.Int || constant.Sign(known) < 0 || constant.BitLen(known) > 31 {
		return 0
	}
	number, _ := constant.Int64Val(known)
	return number
}

// roomBehind returns an array type as large as the memory behind an address. It is nil unless that
// is an allocation, or an array, of a constant size.
func (s *fileScan) roomBehind(address ast.Expr) types.Type {
	var elem types.Type
	var length int64
	if array := s.arrayBehind(address); array != nil {
		return array
	}
	switch origin := s.withoutConversions(address).(type) {
	case *ast.CallExpr:
		elem = s.cByte
		if name := cCallee(origin); name == "malloc" && len(origin.Args) == 1 {
			length = s.number(origin.Args[0])
		} else if name == "calloc" && len(origin.Args) == 2 {
			length = s.number(origin.Args[0]) * s.number(origin.Args[1])
		}
	case *ast.UnaryExpr:
		whole := unparen(origin.X)
		if element, ok := whole.(*ast.IndexExpr); ok {
			whole = unparen(element.X)
		}
		if star, ok := whole.(*ast.StarExpr); ok && pointee(s.typeOf(star)) == nil && elementOf(s.typeOf(star)) != nil {
			return s.arrayBehind(star.X)
		}
		_, isVariable := whole.(*ast.Ident)
		made, isCall := s.withoutConversions(whole).(*ast.CallExpr)
		switch of := s.typeOf(whole).Underlying().(type) {
		case *types.Array:
			if isVariable && s.cRecords[of].Kind == "" {
				elem, length = of.Elem(), of.Len()
			}
		case *types.Pointer:
			if whole != unparen(origin.X) {
				return s.arrayBehind(whole)
			}
		case *types.Slice:
			if isCall && s.calleeName(made) == "make" && whole != unparen(origin.X) {
				elem, length = of.Elem(), s.number(made.Args[len(made.Args)-1])
			}
		}
	}
	if length <= 0 {
		return nil
	}
	return types.NewArray(elem, length)
}

// arrayBehind returns the Go array type that an address points to. It is nil for anything else, and
// for a pointer that a cast in this function may have made.
func (s *fileScan) arrayBehind(address ast.Expr) types.Type {
	origin := s.withoutConversions(address)
	call, isCall := origin.(*ast.CallExpr)
	name, isName := origin.(*ast.Ident)
	elem := pointee(s.typeOf(origin))
	if elem == nil || !(isCall && s.builtInOf(call) == "new" || isName && len(s.changesOf(name)) == 0) {
		return nil
	}
	// An array of one element may stand for any number of them.
	if array, ok := elem.Underlying().(*types.Array); ok && array.Len() > 1 && s.cRecords[array].Kind == "" {
		return array
	}
	return nil
}

func (s *fileScan) noteCastSite(cast *ast.CallExpr, elem types.Type, parents []ast.Node) {
	if !s.file.active {
		return
	}
	site := castSite{At: s.position(cast.Pos()), End: s.endOffset(cast), Declaration: s.position(s.declaration.Pos()).Offset}
	if room := s.roomBehind(cast.Args[0]); room != nil {
		site.Room = concrete(room)
	}
	inner, isCall := unparen(cast.Args[0]).(*ast.CallExpr)
	written, isStar := unparen(cast.Fun).(*ast.StarExpr)
	if isCall && isStar && s.conversionTarget(inner) != nil && pointee(s.typeOf(inner.Args[0])) != nil {
		operand := unparen(inner.Args[0])
		s.noteUnionView(operand, cast, elem, parents)
		address, isAddress := operand.(*ast.UnaryExpr)
		if site.Pointer = !isAddress || address.Op != token.AND; !site.Pointer {
			operand = address.X
		}
		if _, isNumber := elem.Underlying().(*types.Basic); isNumber {
			site.Type, site.Operand = s.spanOf(written.X), s.spanOf(operand)
			site.FromSigned, site.ToSigned = isSigned(pointee(s.typeOf(inner.Args[0]))), isSigned(elem)
			site.Variable = s.variableOf(operand)
			s.describeUse(&site, operand, parents)
		}
	}
	if site.Room != nil || site.Type != nil {
		s.result.CastSites = append(s.result.CastSites, site)
	}
}

func isSigned(of types.Type) bool {
	basic, isBasic := of.Underlying().(*types.Basic)
	return isBasic && basic.Info()&(types.IsInteger|types.IsUnsigned) == types.IsInteger
}

// isWritten tells whether the value of a dereference is changed, or has its address taken.
func isWritten(star ast.Node, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.AssignStmt:
		return star.Pos() < parent.TokPos
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.IncDecStmt, *ast.RangeStmt, *ast.SelectorExpr:
		return true
	}
	return false
}

func (s *fileScan) describeUse(site *castSite, operand ast.Expr, parents []ast.Node) {
	parent, above := parentOf(parents)
	if star, ok := parent.(*ast.StarExpr); ok {
		if outer, _ := parentOf(above); !isWritten(star, outer) {
			site.Read = s.spanOf(star)
		}
	}
	if call, ok := parent.(*ast.CallExpr); !ok || cCallee(call) == "" || site.Pointer {
		return
	}
	for i := len(parents) - 1; i > 0; i-- {
		switch parents[i].(type) {
		case *ast.ExprStmt, *ast.AssignStmt:
			if _, inBlock := parents[i-1].(*ast.BlockStmt); inBlock && s.standsAlone(operand, parents[i]) {
				site.Statement, site.OperandType = s.spanOf(parents[i]), s.spellHere(s.typeOf(operand))
			}
			return
		case *ast.CallExpr, *ast.ParenExpr:
		default:
			return
		}
	}
}

// variableOf returns the offset at which the first variable that the operand names is declared.
func (s *fileScan) variableOf(operand ast.Expr) (offset int) {
	ast.Inspect(operand, func(node ast.Node) bool {
		name, _ := node.(*ast.Ident)
		if variable, ok := s.info.Uses[name].(*types.Var); ok && offset == 0 && variable.Pos().IsValid() {
			offset = s.position(variable.Pos()).Offset
		}
		return offset == 0
	})
	return offset
}

// standsAlone reports whether a statement has exactly one call, and mentions the operand exactly
// once. The operand must be a variable or a field of one; its sibling fields do not count.
func (s *fileScan) standsAlone(operand ast.Expr, statement ast.Node) bool {
	root := operand
	for field, ok := root.(*ast.SelectorExpr); ok; field, ok = root.(*ast.SelectorExpr) {
		root = field.X
	}
	name, isName := root.(*ast.Ident)
	calls, mentions := 0, 0
	ast.Inspect(statement, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			if s.conversionTarget(node) == nil && s.calleeName(node) != "len" {
				calls++
			}
		case *ast.SelectorExpr:
			// Another field of the same variable is another place.
			if own, ok := operand.(*ast.SelectorExpr); ok && own.Sel.Name != node.Sel.Name && types.ExprString(own.X) == types.ExprString(node.X) {
				return false
			}
		case *ast.Ident:
			if isName && node.Name == name.Name {
				mentions++
			}
		}
		return true
	})
	return calls == 1 && mentions == 1
}

// spellHere spells a type for the current file, or returns "" if the file may have no name for it.
func (s *fileScan) spellHere(of types.Type) string {
	if named, ok := unalias(of).(*types.Named); ok {
		if named.Obj().Pkg() != s.pkg.types {
			return ""
		}
	} else if name := s.cNumberOf(of); name != "" {
		return name
	}
	return spell(of)
}
