package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"
)

// amount is a number of bytes, taken apart into its factors. `2 * n * unsafe.Sizeof(x)` has the
// Number 2, one variable, and the Size of x.
type amount struct {
	Number uint64 `as:"number"`
	// Size is 0 unless one factor is the size of the type Measured.
	Size      uint64     `as:"size"`
	Measured  types.Type `as:"measured"`
	Variables int        `as:"variables"`
	// These apply if there is exactly one variable. Named is set if it is a plain name, and Counter
	// if a loop counts it up by one. Counted is the element type, if it is a slice's or array's
	// length.
	Named   bool       `as:"named"`
	Counter bool       `as:"counter"`
	Counted types.Type `as:"counted"`

	measured types.Type
	// variable is the last factor that is no constant.
	variable ast.Expr
}

// maxFactor keeps products from overflowing. No element is that large.
const maxFactor = 1 << 24

// maxDepth ends a walk through names that are defined by one another.
const maxDepth = 16

func (a amount) times(b amount) amount {
	product := a
	if a.Variables == 0 {
		product, b = b, a
	}
	product.Number, product.Variables = product.Number*b.Number, product.Variables+b.Variables
	if product.Number > maxFactor || (product.Size != 0 && b.Size != 0) {
		return unknownAmount
	}
	if b.Size != 0 {
		product.Size, product.Measured, product.measured = b.Size, b.Measured, b.measured
	}
	return product
}

var unknownAmount = amount{Number: 1, Variables: 1}

// isSize reports whether the amount is one type's size and nothing else.
func (a amount) isSize() bool { return a.Size != 0 && a.Number == 1 && a.Variables == 0 }

// factorIn returns the value of a constant up to maxFactor, and 0 for anything else.
func (s *fileScan) factorIn(value ast.Expr) uint64 {
	known := s.info.Types[value].Value
	if known == nil {
		return 0
	}
	if number, isExact := constant.Uint64Val(constant.ToInt(known)); isExact && number <= maxFactor {
		return number
	}
	return 0
}

// builtInOf returns the name of the built-in that is called, such as "len" or "Sizeof", or "".
// Unlike calleeName, it works for a call in any of the package's files.
func (s *fileScan) builtInOf(call *ast.CallExpr) string {
	if builtIn, ok := s.callee(call).(*types.Builtin); ok && len(call.Args) > 0 {
		return builtIn.Name()
	}
	return ""
}

// measuredBy returns the type that `unsafe.Sizeof(x)` or `C.sizeof_T` measures, or else nil.
func (s *fileScan) measuredBy(expr ast.Node) types.Type {
	switch expr := expr.(type) {
	case *ast.CallExpr:
		if s.builtInOf(expr) == "Sizeof" {
			return s.typeOf(expr.Args[0])
		}
	case *ast.Ident:
		if name := strings.TrimPrefix(expr.Name, cPrefix+"sizeof_"); name != expr.Name {
			if named := s.pkg.types.Scope().Lookup(cPrefix + name); named != nil {
				return named.Type()
			}
		}
	}
	return nil
}

func (s *fileScan) amountOf(expr ast.Expr) amount { return s.amountWithin(expr, maxDepth) }

func (s *fileScan) amountWithin(expr ast.Expr, depth int) amount {
	if expr = unparen(expr); depth == 0 {
		return unknownAmount
	}
	if measured, size := s.measuredBy(expr), s.factorIn(expr); measured != nil && size != 0 {
		return amount{Number: 1, Size: size, Measured: concrete(measured), measured: measured}
	}
	variable := amount{Number: 1, Variables: 1, variable: expr}
	switch expr := expr.(type) {
	case *ast.CallExpr:
		if s.conversionTarget(expr) != nil {
			return s.amountWithin(expr.Args[0], depth-1)
		}
		if s.builtInOf(expr) == "len" {
			if elem := elementOf(s.typeOf(expr.Args[0])); elem != nil {
				variable.Counted = concrete(elem)
				return variable
			}
		}
	case *ast.BinaryExpr:
		if shift := s.factorIn(expr.Y); expr.Op == token.SHL && shift > 0 && shift < 16 {
			return s.amountWithin(expr.X, depth-1).times(amount{Number: 1 << shift})
		} else if expr.Op == token.MUL {
			return s.amountWithin(expr.X, depth-1).times(s.amountWithin(expr.Y, depth-1))
		}
	case *ast.Ident:
		if value := s.onlyValueOf(expr); value != nil {
			return s.amountWithin(value, depth-1)
		}
		if value := s.globalValueOf(expr); value != nil {
			if defined := s.amountWithin(value, depth-1); defined.Size != 0 {
				return defined
			}
		}
		_, step, isCounter := s.advanceOf(expr)
		if step != nil {
			return s.amountWithin(step, depth-1).times(amount{Number: 1, Variables: 1, Named: true})
		}
		variable.Named, variable.Counter = true, isCounter
	}
	if number := s.factorIn(expr); number != 0 {
		return amount{Number: number}
	}
	return variable
}

// elementOf returns the element type of a slice, an array or a pointer to either, or else nil.
func elementOf(of types.Type) types.Type {
	switch of := withoutPointer(of).Underlying().(type) {
	case *types.Slice:
		return of.Elem()
	case *types.Array:
		return of.Elem()
	}
	return nil
}

// globalValueOf returns the value of a package-level name that is given exactly one, or else nil.
func (s *fileScan) globalValueOf(name *ast.Ident) ast.Expr {
	object := s.info.Uses[name]
	if _, isC := cName(name.Name); isC || object == nil || object.Parent() != s.pkg.types.Scope() {
		return nil
	}
	if values := s.pkg.definitionsOf(object); len(values) == 1 {
		return values[0]
	}
	return nil
}

// change is one statement's effect on a variable.
type change struct {
	// operator is token.ASSIGN, token.ADD_ASSIGN, token.INC for a count, or else token.ILLEGAL.
	operator token.Token
	value    ast.Expr
	inLoop   bool
}

// changesOf lists what the current declaration does to one of its variables.
func (s *fileScan) changesOf(name *ast.Ident) []change {
	if s.changes == nil {
		s.changes = map[types.Object][]change{}
		walk(s.declaration, s.noteChanges)
	}
	if object := s.info.Uses[name]; object != nil && object.Pos() >= s.declaration.Pos() && object.Pos() < s.declaration.End() {
		return s.changes[object]
	}
	return nil
}

func (s *fileScan) noteChanges(node ast.Node, parents []ast.Node) {
	add := func(target ast.Expr, operator token.Token, value ast.Expr) {
		if name, ok := unparen(target).(*ast.Ident); ok {
			object := s.info.ObjectOf(name)
			s.changes[object] = append(s.changes[object], change{operator, value, anyOf(parents, isLoop)})
		}
	}
	operator := token.ASSIGN
	switch node := node.(type) {
	case *ast.AssignStmt:
		if node.Tok != token.DEFINE {
			operator = node.Tok
		}
	case *ast.IncDecStmt:
		add(node.X, token.INC, nil)
	case *ast.RangeStmt:
		if _, isMap := s.typeOf(node.X).Underlying().(*types.Map); !isMap && !isBasic(s.typeOf(node.X), types.String) {
			add(node.Key, token.INC, nil)
		}
	}
	targets, values := sidesOf(node)
	for i := 0; i < len(targets) && len(values) > 0; i++ {
		if len(values) == len(targets) && (operator == token.ASSIGN || operator == token.ADD_ASSIGN) {
			add(targets[i], operator, values[i])
		} else {
			add(targets[i], token.ILLEGAL, nil)
		}
	}
}

// advanceOf describes a variable that starts at one value, or is a parameter, and that a loop
// advances in one way only: by step, or by one if isCounter. It returns zero values for any other.
func (s *fileScan) advanceOf(name *ast.Ident) (start, step ast.Expr, isCounter bool) {
	starts, moves := 0, 0
	for _, next := range s.changesOf(name) {
		added := next.value
		if next.operator == token.ASSIGN {
			added = s.addedTo(name, next.value)
		}
		switch {
		case next.operator == token.ASSIGN && added == nil:
			start, starts = next.value, starts+1
		case next.operator == token.INC:
			isCounter, moves = true, moves+1
		case next.operator == token.ILLEGAL || !next.inLoop:
			return nil, nil, false
		default:
			step, moves = added, moves+1
		}
	}
	if starts > 1 || moves != 1 {
		return nil, nil, false
	}
	return start, step, isCounter
}

// addedTo returns x if the value is the variable plus x, or else nil.
func (s *fileScan) addedTo(variable *ast.Ident, value ast.Expr) ast.Expr {
	left, right := s.operandsOfSum(s.unconverted(value))
	if name, ok := s.unconverted(left).(*ast.Ident); ok && s.info.Uses[name] == s.info.Uses[variable] {
		return right
	}
	return nil
}

// operandsOfSum returns a and b for `a + b` or `unsafe.Add(a, b)`, or else nils.
func (s *fileScan) operandsOfSum(expr ast.Expr) (left, right ast.Expr) {
	switch expr := expr.(type) {
	case *ast.BinaryExpr:
		if expr.Op == token.ADD {
			return expr.X, expr.Y
		}
	case *ast.CallExpr:
		if s.builtInOf(expr) == "Add" && len(expr.Args) == 2 {
			return expr.Args[0], expr.Args[1]
		}
	}
	return nil, nil
}
