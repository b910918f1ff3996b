package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

// This file describes the calls that no C compiler sees, so that each can be compared with a
// prototype.

const (
	bindingWords   = "words"    // A call that passes every argument as a uintptr.
	bindingSysLine = "sys_line" // The line from which such a call is generated.
	bindingTyped   = "typed"    // A Go function type that purego calls C with.
	bindingRequest = "request"  // An ioctl, with its one argument.
)

type binding struct {
	Kind string   `as:"kind"`
	At   position `as:"at"`
	// Function and Folder are as in procedure. A request may have a Number in place of a name.
	Function  string     `as:"function"`
	Folder    string     `as:"folder"`
	Number    uint32     `as:"number"`
	Signature boundValue `as:"signature"`
}

// boundValue is an argument, a parameter or a result.
type boundValue struct {
	Offset int `as:"offset"`
	// Type is the value's type before its conversion to uintptr.
	Type types.Type `as:"type"`
	// These describe an address, as they do in flowEnd.
	Pointee types.Type `as:"pointee"`
	Exact   bool       `as:"exact"`
	Many    bool       `as:"many"`
	Zero    bool       `as:"zero"`
	// FloatBits is 4 or 8 for the result of math.Float32bits or math.Float64bits, and otherwise 0.
	FloatBits int `as:"float_bits"`
	// The rest is for a function. Open is set if it takes any number of further arguments.
	Function   bool         `as:"function"`
	Open       bool         `as:"open"`
	Parameters []boundValue `as:"parameters"`
	Results    []boundValue `as:"results"`
}

func (s *fileScan) addBinding(kind string, called procedure, number uint32, signature boundValue, at ast.Node) {
	if s.file.active && s.mayRun() {
		s.result.Bindings = append(s.result.Bindings, binding{kind, s.position(at.Pos()), called.name, called.folder, number, signature})
	}
}

// mayRun is false in a private function that this build never names. A package may have one wrapper
// for 32-bit targets and one for 64-bit ones side by side, and pick between them in other files.
func (s *fileScan) mayRun() bool {
	function, ok := s.declaration.(*ast.FuncDecl)
	return !ok || function.Recv != nil || function.Name.IsExported() || isExported(function) ||
		function.Name.Name == "main" || function.Name.Name == "init" || s.namedInBuild[s.info.Defs[function.Name]]
}

// maxCallbackDepth limits the nesting of function types, since one may take itself as a parameter.
const maxCallbackDepth = 2

func (s *fileScan) boundType(of types.Type, at ast.Node, depth int) boundValue {
	value := boundValue{Offset: s.position(at.Pos()).Offset, Type: concrete(of)}
	switch under := of.Underlying().(type) {
	case *types.Pointer:
		value.Pointee = reportedPointee(under.Elem())
	case *types.Slice:
		value.Pointee, value.Many = reportedPointee(under.Elem()), true
	case *types.Signature:
		value.Function, value.Open = true, under.Variadic() || depth == maxCallbackDepth
		for i := 0; i < under.Params().Len() && depth < maxCallbackDepth; i++ {
			// purego spreads a last slice of interfaces, as it does `...any`.
			if taken := under.Params().At(i).Type(); i == under.Params().Len()-1 && isBox(innermost(taken)) {
				value.Open = true
			} else {
				value.Parameters = append(value.Parameters, s.boundType(taken, at, depth+1))
			}
		}
		for i := 0; i < under.Results().Len() && depth < maxCallbackDepth; i++ {
			value.Results = append(value.Results, s.boundType(under.Results().At(i).Type(), at, depth+1))
		}
	}
	return value
}

// callbackMadeBy returns the type of the function in `NewCallback(function)`, or in a variable that is given that.
func (s *fileScan) callbackMadeBy(value ast.Expr) types.Type {
	if call, ok := unparen(value).(*ast.CallExpr); ok && lastName(call.Fun) == "NewCallback" && len(call.Args) == 1 {
		return s.typeOf(call.Args[0])
	}
	return s.callbacks[s.variableIn(value)]
}

func (s *fileScan) boundArgument(argument ast.Expr) boundValue {
	inner := unparen(argument)
	for call, ok := inner.(*ast.CallExpr); ok && s.conversionTarget(call) != nil && !isFloat(s.typeOf(inner)); call, ok = inner.(*ast.CallExpr) {
		if inner = unparen(call.Args[0]); pointee(s.typeOf(inner)) != nil {
			break
		}
	}
	of := s.typeOf(inner)
	if callback := s.callbackMadeBy(inner); callback != nil {
		of = callback
	}
	value := s.boundType(of, argument, 1)
	if known := s.info.Types[inner].Value; known != nil {
		value.Type, value.Zero = nil, known.Kind() == constant.Int && constant.Sign(known) == 0
	}
	if address, ok := inner.(*ast.UnaryExpr); ok && address.Op == token.AND {
		ends := s.addressOf(inner)
		value.Exact, value.Many = len(ends) == 1 && ends[0].Exact, len(ends) == 1 && ends[0].Many
	}
	if call, ok := inner.(*ast.CallExpr); ok {
		value.FloatBits = map[string]int{"math.Float32bits": 4, "math.Float64bits": 8}[s.calleeName(call)]
	}
	return value
}

func isFloat(of types.Type) bool { return isBasic(of, types.Float32) || isBasic(of, types.Float64) }

// noteWordCall records a call that passes every argument as a uintptr. The arguments are those that
// go to the C function, without its address or their count.
func (s *fileScan) noteWordCall(call *ast.CallExpr, called procedure, arguments []ast.Expr) {
	signature := boundValue{Function: true, Open: call.Ellipsis.IsValid()}
	if countedSyscall.MatchString(lastName(call.Fun)) {
		// Syscall and Syscall6 pass only as many arguments as their second one says.
		count, isKnown := s.smallConstant(call.Args[1])
		if signature.Open = !isKnown; isKnown && count < len(arguments) {
			arguments = arguments[:count]
		}
	}
	if call.Ellipsis.IsValid() {
		arguments = arguments[:len(arguments)-1]
	}
	for _, argument := range arguments {
		signature.Parameters = append(signature.Parameters, s.boundArgument(argument))
	}
	s.addBinding(bindingWords, called, 0, signature, call)
}

// smallConstant returns a constant that fits into a byte.
func (s *fileScan) smallConstant(expr ast.Expr) (int, bool) {
	known := s.info.Types[expr].Value
	// The checker gives no value to the arguments of a function that it could not load.
	if written, ok := expr.(*ast.BasicLit); ok {
		known = constant.MakeFromLiteral(written.Value, written.Kind, 0)
	}
	if known == nil || known.Kind() != constant.Int {
		return 0, false
	}
	value, exact := constant.Uint64Val(known)
	return int(value), exact && value < 256
}
