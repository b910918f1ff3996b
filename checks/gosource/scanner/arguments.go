package main

import (
	"fmt"
	"go/ast"
	"go/types"
)

// noteArguments follows addresses from a call into its callee.
func (s *fileScan) noteArguments(call *ast.CallExpr) {
	if name := cCallee(call); name != "" {
		s.noteCArguments(call, name)
		return
	}
	if name := s.unreadCallee(call); name != "" {
		s.noteUnreadCall(call, name)
	}
	signature, direct := s.signatureOf(call)
	if signature == nil || signature.Params().Len() == 0 {
		return
	}
	isRead := s.isChecked(s.callee(call))
	for i, argument := range call.Args {
		if last := signature.Params().Len() - 1; i > last {
			i = last
		}
		switch parameter := signature.Params().At(i); {
		case !isCarrier(parameter.Type()):
		case !direct:
			s.connect(s.valueSources(argument, parameter.Type()), indirect(signature, i), argument)
		case isRead:
			s.connect(s.valueSources(argument, parameter.Type()), s.variable(parameter), argument)
			s.connectBack(argument, s.variable(parameter))
		}
	}
	if isRead || !direct {
		s.noteGenericCast(call, signature)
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
	s.noteNumbers(call, name)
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

// noteNumbers ties the addresses in a call to the numbers beside them, which may be their sizes.
func (s *fileScan) noteNumbers(call *ast.CallExpr, name string) {
	for _, count := range call.Args {
		number := s.plainFactor(count)
		if number < 2 {
			continue
		}
		for _, address := range call.Args {
			s.connect(s.sources(address), flowEnd{Carrier: fmt.Sprint(name, " with ", number), Scope: "number", Function: name, Number: number}, count)
		}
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
