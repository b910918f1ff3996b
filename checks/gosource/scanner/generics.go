package main

import (
	"go/ast"
	"go/types"
)

// Generic code is read once, and not for each instance. So a type parameter is a carrier of the types
// that it is given, and whatever depends on its layout counts as code that is not read.

const (
	positionalLiteral = "a positional literal"
	genericCast       = "a cast"
)

// noteGenericLayout reports generic code that depends on the layout of its type arguments.
func (s *fileScan) noteGenericLayout(of types.Type, what string, at ast.Node) {
	if parameter, ok := unalias(of).(*types.TypeParam); ok {
		s.connect([]flowEnd{s.typeParameter(parameter)}, slotOf(what+" of a type parameter", "foreign", 0), at)
	} else if len(typeParametersIn(of)) > 0 {
		switch under := of.Underlying().(type) {
		case *types.Array:
			s.noteGenericLayout(under.Elem(), what, at)
		case *types.Struct:
			for i := 0; what != positionalLiteral && i < under.NumFields(); i++ {
				s.noteGenericLayout(under.Field(i).Type(), what, at)
			}
		}
	}
}

// noteGenericConversion covers an address that loses its type, and a conversion between two structs.
func (s *fileScan) noteGenericConversion(call *ast.CallExpr, from, to types.Type) {
	if elem := pointee(from); elem != nil && isBasic(to, types.UnsafePointer) && !isTypeParam(elem) {
		if slice, isSlice := elem.Underlying().(*types.Slice); isSlice {
			elem = slice.Elem()
		}
		s.noteGenericLayout(elem, genericCast, call)
	}
	for _, pair := range [][2]types.Type{{from, to}, {to, from}} {
		if one, other := withoutPointer(pair[0]), withoutPointer(pair[1]); isTypeParam(one) && structOf(other) != nil {
			s.noteGenericLayout(one, "a conversion", call)
			s.connect(s.boxed(other), slotOf("a conversion of a type parameter", "foreign", 0), call)
		}
	}
}

// typeParametersIn returns those that t is, holds or has among its type arguments.
func typeParametersIn(t types.Type) []*types.TypeParam {
	return appendTypeParameters(nil, t, 0)
}

// The limit on the depth ends the walk on a local type that refers to itself.
func appendTypeParameters(found []*types.TypeParam, t types.Type, depth int) []*types.TypeParam {
	const maxDepth = 8
	if depth++; depth > maxDepth {
		return found
	}
	switch t := unalias(t).(type) {
	case *types.TypeParam:
		return append(found, t)
	case *types.Named:
		for i := 0; i < t.TypeArgs().Len(); i++ {
			found = appendTypeParameters(found, t.TypeArgs().At(i), depth)
		}
		// A type that a generic function declares may use that function's parameters.
		if declared := t.Obj(); declared.Pkg() != nil && declared.Parent() != declared.Pkg().Scope() && t.TypeArgs().Len() == 0 {
			found = appendTypeParameters(found, t.Underlying(), depth+maxDepth/4)
		}
	case *types.Map:
		return appendTypeParameters(appendTypeParameters(found, t.Key(), depth), t.Elem(), depth)
	case interface{ Elem() types.Type }:
		return appendTypeParameters(found, t.Elem(), depth)
	case *types.Struct:
		for i := 0; i < t.NumFields(); i++ {
			found = appendTypeParameters(found, t.Field(i).Type(), depth)
		}
	}
	return found
}

// joinInstance lets the calls through function values in generic code reach the functions of one
// instance, whose signatures have other shapes.
func (s *fileScan) joinInstance(generic, instance types.Type, seen map[types.Type]bool, at ast.Node) {
	if seen[generic] || isTypeParam(generic) {
		return
	}
	seen[generic] = true
	switch declared := generic.Underlying().(type) {
	case *types.Signature:
		if given, ok := instance.Underlying().(*types.Signature); ok {
			s.joinSignatures(declared, given, at)
		}
	case *types.Struct:
		if given := structOf(instance); given != nil && given.NumFields() == declared.NumFields() && len(seen) < maxSpelling {
			for i, field := range fieldsOf(declared) {
				if len(typeParametersIn(field.Type())) > 0 || isFunction(innermost(field.Type())) {
					s.joinInstance(field.Type(), given.Field(i).Type(), seen, at)
				}
			}
		}
	case interface{ Elem() types.Type }:
		if given, ok := instance.Underlying().(interface{ Elem() types.Type }); ok {
			s.joinInstance(declared.Elem(), given.Elem(), seen, at)
		}
	}
}

func isFunction(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

// castsForItsCaller reports whether the cast is in a helper that noteGenericCast covers: one that
// returns a type parameter, and casts nothing but what it is given.
func (s *fileScan) castsForItsCaller(cast *ast.CallExpr, parents []ast.Node) bool {
	helper := s.enclosingSignature(parents)
	if !returnsTypeParameter(helper) {
		return false
	}
	sources := s.sources(s.withoutConversions(cast.Args[0]))
	return len(sources) > 0 && !anyOf(sources, func(source flowEnd) bool {
		return !anyOf(variablesOf(helper.Params()), func(parameter *types.Var) bool {
			return source.Name == s.variable(parameter).Name && (isBasic(parameter.Type(), types.UnsafePointer) || isTypeParam(innermost(parameter.Type())))
		})
	})
}

func returnsTypeParameter(function *types.Signature) bool {
	return function != nil && function.TypeParams().Len() > 0 && function.Results().Len() == 1 && isTypeParam(innermost(function.Results().At(0).Type()))
}

// noteGenericCast covers helpers such as `func as[T any](p unsafe.Pointer) *T`,
// whose cast names its type only where it is called.
func (s *fileScan) noteGenericCast(call *ast.CallExpr, declared *types.Signature) {
	if !returnsTypeParameter(declared) {
		return
	}
	made := innermost(declared.Results().At(0).Type())
	for _, parameter := range variablesOf(declared.Params()) {
		// As in `Map(values, convert)`, the caller's own function makes the result.
		if maker, ok := parameter.Type().Underlying().(*types.Signature); ok && maker.Results().Len() > 0 && innermost(maker.Results().At(0).Type()) == made {
			return
		}
	}
	result := flowEnd{Type: concrete(innermost(s.typeOf(call))), Stepped: true}
	for i, argument := range call.Args {
		if i >= declared.Params().Len() || result.Type == nil {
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
