package main

import (
	"go/ast"
	"go/types"
	"strings"
)

// noteArguments follows addresses from a call into its callee.
func (s *fileScan) noteArguments(call *ast.CallExpr) {
	if name := cCallee(call); name != "" {
		s.noteCArguments(call, name)
		return
	}
	if s.isFieldByIndex(call) {
		s.connect(s.sources(call.Fun.(*ast.SelectorExpr).X), slotOf("reflect.Field", "foreign", 0), call)
	}
	s.noteKept(call)
	callee := s.callee(call)
	if name := s.calleeName(call); strings.Contains(name, ".") && (callee == nil || !s.isChecked(callee)) {
		for i, argument := range call.Args {
			s.connect(s.valueSources(argument, anyType), slotOf(name, "foreign", i), argument)
		}
		return
	}

	signature, direct := s.signatureOf(call)
	if signature == nil || signature.Params().Len() == 0 {
		return
	}
	for i, argument := range call.Args {
		if last := signature.Params().Len() - 1; i > last {
			i = last
		}
		parameter := signature.Params().At(i)
		switch sources := s.valueSources(argument, parameter.Type()); {
		case !isCarrier(parameter.Type()):
		case !direct:
			s.connect(sources, indirect(signature, i), argument)
		case s.isChecked(callee):
			s.connect(sources, s.variable(parameter), argument)
			s.connectBack(argument, s.variable(parameter))
		case callee.Pkg() != nil:
			s.connect(sources, slotOf(callee.Pkg().Path()+"."+callee.Name(), "foreign", i), argument)
		}
	}
	s.noteGenericCast(call, signature)
}

func (s *fileScan) noteKept(call *ast.CallExpr) {
	keeper, isKeeper := s.keeperOf(call)
	for _, argument := range call.Args {
		if isKeeper && isBasic(innermost(s.typeOf(argument)), types.UnsafePointer) {
			s.connect(s.sources(argument), keeper, argument)
			s.connectBack(argument, keeper)
		}
	}
}

// noteFunctionValue lets calls through function values reach a function from outside the project.
func (s *fileScan) noteFunctionValue(name *ast.SelectorExpr, parents []ast.Node) {
	function, ok := s.info.Uses[name.Sel].(*types.Func)
	parent, _ := parentOf(parents)
	if call, isCall := parent.(*ast.CallExpr); !ok || function.Pkg() == nil || s.isChecked(function) || (isCall && s.callee(call) == function) {
		return
	}
	signature := function.Type().(*types.Signature)
	for i := 0; i < signature.Params().Len(); i++ {
		s.connect([]flowEnd{indirect(signature, i)}, slotOf(function.Pkg().Path()+"."+function.Name(), "foreign", i), name)
	}
}

// connectBack lets an address come back through an out-parameter.
func (s *fileScan) connectBack(argument ast.Expr, parameter flowEnd) {
	if elem := pointee(s.typeOf(argument)); elem != nil && isCarrier(elem) {
		for _, variable := range s.sources(argument) {
			s.connect([]flowEnd{parameter}, variable, argument)
		}
	}
}

func (s *fileScan) noteCArguments(call *ast.CallExpr, name string) {
	if (name == "memcpy" || name == "memmove" || name == "memcmp") && len(call.Args) == 3 {
		for _, destination := range s.sources(call.Args[0]) {
			s.connect(s.sources(call.Args[1]), destination, call)
		}
		return
	}
	for i, argument := range call.Args {
		s.connect(s.sources(argument), slotOf(name, "c", i), argument)
		s.connectBack(argument, slotOf(name, "c", i))
	}
}

// noteGenericCast covers helpers such as `func as[T any](p unsafe.Pointer) *T`,
// whose cast names its type only where it is called.
func (s *fileScan) noteGenericCast(call *ast.CallExpr, declared *types.Signature) {
	if declared.TypeParams().Len() == 0 || declared.Results().Len() != 1 || !isTypeParam(innermost(declared.Results().At(0).Type())) {
		return
	}
	made := innermost(declared.Results().At(0).Type())
	result := flowEnd{Type: s.index(innermost(s.typeOf(call))), Stepped: true}
	for i, argument := range call.Args {
		if i >= declared.Params().Len() || result.Type == 0 {
			break
		}
		switch taken := declared.Params().At(i).Type(); {
		case isBasic(taken, types.UnsafePointer):
			s.connect(s.sources(argument), result, call)
		case isTypeParam(innermost(taken)) && innermost(taken) != made && s.isChecked(s.callee(call)):
			s.connect(s.valueSources(argument, anyType), result, call)
		}
	}
}

// isFieldByIndex spots reflection that counts on a field's position.
func (s *fileScan) isFieldByIndex(call *ast.CallExpr) bool {
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || len(call.Args) != 1 {
		return false
	}
	_, isSpelledOut := call.Args[0].(*ast.CompositeLit)
	return (method.Sel.Name == "Field" && s.info.Types[call.Args[0]].Value != nil) ||
		(strings.HasPrefix(method.Sel.Name, "FieldByIndex") && isSpelledOut)
}
