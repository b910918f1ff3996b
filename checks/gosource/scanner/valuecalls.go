package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// This file has the forms of conversions and calls; see valueforms.go.

// resultOf is valueOf for one of an expression's several results.
func (s *fileScan) resultOf(expr ast.Expr, index int) []operand {
	call, isCall := unparen(expr).(*ast.CallExpr)
	if !isCall && index == 0 {
		return s.valueOf(expr)
	} else if !isCall {
		return nil
	}
	s.values.claim(expr, call)
	if target := s.conversionTarget(call); target != nil {
		return s.converted(call, target)
	}
	if len(call.Args) == 1 {
		for i := 1; i < len(s.argumentsOf(call)); i++ {
			s.values.use(s.resultOf(call.Args[0], i), formUnknown, call)
		}
	}
	if name := cCallee(call); name != "" {
		s.passToC(call, name)
		if index > 0 || !mayHoldTerm(s.typeOf(call)) {
			return nil
		}
		return held(s.values.pool(slotOf(name, "c", resultSlot)))
	}
	if _, isBuiltIn := s.callee(call).(*types.Builtin); isBuiltIn || s.calleeName(call) == "unsafe.SliceData" {
		return s.resultOfBuiltIn(call)
	}
	signature, direct := s.signatureOf(call)
	s.passToGo(call, signature, direct)
	function, isFunction := s.callee(call).(*types.Func)
	switch {
	case signature == nil || index >= signature.Results().Len() || !mayHoldTerm(signature.Results().At(index).Type()):
		return nil
	case !isFunction:
		return held(s.resultsOf(""))
	case !direct:
		return held(s.resultsOf(function.Name()))
	case s.isChecked(function):
		return held(s.placeOf(signature.Results().At(index), nil))
	}
	return nil
}

func (s *fileScan) converted(call *ast.CallExpr, target types.Type) []operand {
	from := s.typeOf(call.Args[0])
	switch {
	case isBasic(target, types.UnsafePointer) && isBasic(from, types.Uintptr):
		return s.addressIn(call.Args[0], call)
	case isBasic(target, types.UnsafePointer):
		return changed(s.valueOf(call.Args[0]), traitRetyped)
	case !mayHoldTerm(target):
		return changed(s.valueOf(call.Args[0]), traitDerived)
	}
	values := s.valueOf(call.Args[0])
	if elem := pointee(target); elem != nil && isBasic(from, types.UnsafePointer) && len(values) > 0 {
		s.values.add(values, valueStep{form: formViewed, to: s.values.term(termSize, elem, 0)}, call)
	}
	return values
}

func (s *fileScan) ignore(code ast.Node) {
	ast.Inspect(code, func(node ast.Node) bool {
		if expr, ok := node.(ast.Expr); ok {
			s.values.claim(expr)
		}
		return true
	})
}

func (s *fileScan) resultOfBuiltIn(call *ast.CallExpr) (values []operand) {
	if len(call.Args) == 0 {
		return nil
	}
	switch first, last := call.Args[0], call.Args[len(call.Args)-1]; s.calleeName(call) {
	case "unsafe.Sizeof":
		s.ignore(first)
		if of := heldStruct(s.typeOf(first)); of != nil {
			return held(s.values.term(termSize, of, 0))
		}
	case "unsafe.Offsetof":
		s.ignore(first)
		for _, step := range s.fieldSteps(first) {
			values = append(values, operand{node: s.values.term(termOffset, step.owner, step.index)})
		}
	case "unsafe.Alignof", "len", "cap", "delete", "clear", "close":
		s.valueOf(first)
	case "unsafe.Add":
		return s.stepped(s.valueOf(first), first, last, false, call)
	case "unsafe.Slice", "unsafe.String":
		if count, elem := s.constantIn(last), pointee(s.typeOf(first)); count > 0 && elem != nil {
			view := s.values.term(termSize, types.NewArray(elem, int64(count)), 0)
			s.values.add(s.valueOf(first), valueStep{form: formViewed, to: view}, call)
		} else {
			s.values.use(s.valueOf(first), formStepped, call)
		}
	case "append", "min", "max":
		for _, argument := range call.Args {
			values = append(values, s.valueOf(argument)...)
		}
	case "print", "println", "panic":
		for _, argument := range call.Args {
			s.values.use(s.valueOf(argument), formPrinted, argument)
		}
	}
	return values
}

func (s *fileScan) passToC(call *ast.CallExpr, name string) {
	s.values.claim(call.Fun)
	for i, argument := range call.Args {
		values := s.wholeValueOf(argument)
		if len(values) == 0 {
			continue
		}
		step := valueStep{form: formPassed, to: s.values.pool(slotOf(name, "c", i)), site: call.Pos()}
		if values[0].node == plainNumber {
			s.values.copy(values, step.to, call)
			continue
		}
		for next := 0; next < len(step.numbers) && i+1+next < len(call.Args); next++ {
			step.numbers[next] = s.constantIn(call.Args[i+1+next])
		}
		if pointee(s.typeOf(argument)) != nil && s.mayHaveStride(call.Args, i) {
			values = append([]operand(nil), values...)
			for i := range values {
				values[i].traits |= traitStrided
			}
		}
		s.values.add(values, step, call)
	}
}

// mayHaveStride is the counterpart of ValueReader::mayHaveStride, for a call of C.
func (s *fileScan) mayHaveStride(arguments []ast.Expr, slot int) (found bool) {
	const maxCount = 64
	isInteger := func(value ast.Expr) bool {
		if address, ok := unparen(value).(*ast.UnaryExpr); ok && address.Op == token.AND {
			if variable, isName := address.X.(*ast.Ident); isName {
				value = variable
			}
		}
		number, ok := s.typeOf(value).Underlying().(*types.Basic)
		return ok && number.Info()&types.IsInteger != 0
	}
	ast.Inspect(arguments[slot], func(node ast.Node) bool {
		_, isElement := node.(*ast.IndexExpr)
		found = found || isElement
		return !found
	})
	for next := slot + 1; next < len(arguments) && next <= slot+2; next++ {
		found = found || isInteger(arguments[next])
	}
	return found || slot > 0 && s.constantIn(arguments[slot-1]) > 1 && s.constantIn(arguments[slot-1]) <= maxCount
}

// passToGo records the arguments of a Go call. Those of a function value, and of an interface's
// method, stay unclaimed, and so take the form unknown.
func (s *fileScan) passToGo(call *ast.CallExpr, signature *types.Signature, direct bool) {
	callee := s.callee(call)
	if _, isFunction := callee.(*types.Func); isFunction {
		s.passReceiver(withoutTypeArguments(call.Fun), signature)
	}
	isRead := s.isChecked(callee)
	if signature == nil || signature.Params().Len() == 0 || (!direct && !s.isForeign(callee)) {
		return
	}
	// Outside two packages, the standard library uses what a pointer points to as its type says. A
	// 64-bit atomic needs more alignment than its type has.
	keepsTypes := isStandard(callee.Pkg()) && !isRead && callee.Pkg().Path() != "reflect" && callee.Pkg().Path() != "runtime" &&
		!(callee.Pkg().Path() == "sync/atomic" && strings.HasSuffix(callee.Name(), "64"))
	for i, argument := range call.Args {
		values, step := s.valueOf(argument), valueStep{form: formPassed}
		if isRead {
			values = s.wholeValueOf(argument)
		}
		// What a callback returns to code that is not read, such as a rank to a sort, is lost from sight.
		if callback, ok := s.typeOf(argument).(*types.Signature); ok && !isRead && callback.Results().Len() == 1 {
			s.values.use(held(s.placeOf(callback.Results().At(0), nil)), formUnknown, argument)
		}
		if len(values) == 0 || (keepsTypes && pointee(s.typeOf(argument)) != nil && !(keepsValues(callee) && takesAnything(callee, signature, i))) {
			continue
		}
		if !isRead {
			step.to = s.values.pool(s.foreignSlot(call, s.qualifiedName(callee), i))
		} else if last := signature.Params().Len() - 1; i > last {
			step.to = s.placeOf(signature.Params().At(last), nil)
		} else {
			step.to = s.placeOf(signature.Params().At(i), nil)
		}
		if step.to == 0 {
			step.form = formUnknown
		}
		s.values.add(values, step, argument)
		if isRead && (!signature.Variadic() || i < signature.Params().Len()-1 || call.Ellipsis.IsValid()) {
			s.shareTerms(argument, step.to)
		}
	}
}

// keepsValues is true in the packages of the standard library that give back what they are given.
func keepsValues(function types.Object) bool {
	first, _, _ := strings.Cut(function.Pkg().Path(), "/")
	return first == "runtime" || first == "sync" || first == "container" || first == "context"
}

func (s *fileScan) passReceiver(function ast.Expr, signature *types.Signature) {
	s.values.claim(function)
	method, isSelected := function.(*ast.SelectorExpr)
	if !isSelected {
		return
	}
	s.values.claim(method.Sel)
	values, selection := s.valueOf(method.X), s.info.Selections[method]
	if selection == nil || selection.Kind() != types.MethodVal || !s.isChecked(selection.Obj()) {
		return
	}
	if path := selection.Index(); pointee(signature.Recv().Type()) != nil {
		values = s.membersBehind(method.X, stepsAlong(selection.Recv(), path[:len(path)-1]))
	}
	if receiver := s.placeOf(signature.Recv(), nil); receiver != 0 {
		s.values.add(values, valueStep{form: formPassed, to: receiver}, method)
		s.shareTerms(method.X, receiver)
	}
}

// noteMeasured says which memory the count or the distance at one place is for.
func (s *fileScan) noteMeasured(memory []flowEnd, function string, site ast.Node) {
	s.connect(memory, flowEnd{Kind: "measured", Name: function, Number: uint32(s.position(site.Pos()).Offset)}, site)
}
