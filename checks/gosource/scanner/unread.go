package main

import (
	"go/ast"
	"go/types"
	"strings"
)

// This file follows values into code that is not read: other modules, the
// standard library, assembly, and whatever is behind an interface.

// qualifiedName is "import/path.Name", for a method or a field too.
func (s *fileScan) qualifiedName(object types.Object) string {
	if owner := s.byTypes[object.Pkg()]; owner != nil && owner.path != "" {
		return owner.path + "." + object.Name()
	}
	return object.Pkg().Path() + "." + object.Name()
}

func (s *fileScan) isForeign(object types.Object) bool {
	return object != nil && object.Pkg() != nil && !s.isChecked(object)
}

// unreadCallee names the unread code that a call may reach. It returns "" if there is none.
func (s *fileScan) unreadCallee(call *ast.CallExpr) string {
	callee, name := s.callee(call), s.calleeName(call)
	signature, direct := s.signatureOf(call)
	_, isBuiltIn := callee.(*types.Builtin)
	_, isFunction := callee.(*types.Func)
	switch {
	case isBuiltIn || strings.HasPrefix(name, "unsafe."):
		return ""
	case s.isForeign(callee):
		return s.qualifiedName(callee)
	// A function that only a later Go's library has gives a result without a type, which cannot be
	// followed. The parentheses keep its name from matching a harmless row in KnownFunctions.cpp.
	case callee == nil && name != "" && !strings.Contains(strings.Split(s.importPathOf(packageIn(call)), "/")[0], "."):
		return name + "()"
	case callee == nil && name != "":
		return name
	case signature == nil || (isFunction && !direct):
		return lastName(withoutTypeArguments(call.Fun)) + "()"
	}
	return ""
}

// packageIn returns `pkg` of a call that has the form `pkg.Name(...)`.
func packageIn(call *ast.CallExpr) ast.Expr {
	return withoutTypeArguments(call.Fun).(*ast.SelectorExpr).X
}

func (s *fileScan) noteUnreadCall(call *ast.CallExpr, name string) {
	signature, _ := s.signatureOf(call)
	handedBack := slotOf(name, "foreign", handedBackSlot)
	for i, argument := range s.argumentsOf(call) {
		sources := s.sources(argument)
		// Only a parameter that takes any type exposes a struct, since unread code cannot name the
		// type.
		if (signature == nil || takesAnything(s.callee(call), signature, i)) && !s.codesItself(call, name, i) {
			sources = s.valueSources(argument, anyType)
		}
		if name == "fmt.Errorf" && s.foreignSlot(call, name, i).Number != 0 {
			s.connect(sources, inErrors, argument)
		}
		if name == "errors.As" {
			s.connectBack(argument, anyError)
		}
		slot := s.foreignSlot(call, name, i)
		s.connect(sources, slot, argument)
		s.connectBack(argument, handedBack)
		s.connect(yielded(s.typeOf(argument)), slot, argument)
		for _, callback := range s.callbacksIn(call, argument, signature, i) {
			s.connect([]flowEnd{indirect(callback, resultSlot)}, slot, argument)
			for parameter := 0; parameter < callback.Params().Len(); parameter++ {
				s.connect([]flowEnd{handedBack}, indirect(callback, parameter), argument)
			}
		}
	}
	for _, value := range yielded(s.typeOf(call)) {
		s.connect([]flowEnd{handedBack}, value, call)
	}
	if instance, ok := call.Fun.(*ast.IndexExpr); ok && signature == nil {
		s.connect(s.boxed(s.typeOf(instance.Index)), slotOf(name, "foreign", typeArgumentSlot), call)
	}
	// A reflect.Value stands for the value inside it.
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && strings.HasPrefix(name, "reflect.") {
		s.connect(s.sources(method.X), slotOf(name, "foreign", 0), call)
	}
}

// callbacksIn returns the argument if it is a function, or the methods by which container/heap and its
// like hand values back.
func (s *fileScan) callbacksIn(call *ast.CallExpr, argument ast.Expr, callee *types.Signature, index int) (callbacks []*types.Signature) {
	if callback, isCallback := s.typeOf(argument).Underlying().(*types.Signature); isCallback {
		return append(callbacks, callback)
	}
	if function := s.callee(call); function == nil || callee == nil || index >= callee.Params().Len() || !isStandard(function.Pkg()) || !keepsValues(function) {
		return nil
	}
	methods, _ := callee.Params().At(index).Type().Underlying().(*types.Interface)
	for i := 0; methods != nil && i < methods.NumMethods(); i++ {
		callbacks = append(callbacks, methods.Method(i).Type().(*types.Signature))
	}
	return callbacks
}

// codesItself tells whether cilium/ebpf encodes or decodes an argument with the argument's own
// MarshalBinary or UnmarshalBinary method, and not by its layout.
func (s *fileScan) codesItself(call *ast.CallExpr, callee string, index int) bool {
	function := strings.TrimPrefix(callee, "github.com/cilium/ebpf.")
	method := "MarshalBinary"
	if function == "Next" || (index == len(call.Args)-1 && (strings.HasPrefix(function, "Lookup") || function == "NextKey" || function == "Get")) {
		method = "UnmarshalBinary"
	}
	return function != callee && index < len(call.Args) && types.NewMethodSet(s.typeOf(call.Args[index])).Lookup(nil, method) != nil
}

// yielded returns the carriers through which an iterator of this type gives its values.
func yielded(iterator types.Type) (ends []flowEnd) {
	for i, yield := 0, yieldOf(iterator); yield != nil && i < yield.Params().Len(); i++ {
		if isCarrier(yield.Params().At(i).Type()) {
			ends = append(ends, indirect(yield, i))
		}
	}
	return ends
}

func takesAnything(callee types.Object, signature *types.Signature, index int) bool {
	if last := signature.Params().Len() - 1; index > last {
		index = last
	}
	if index < 0 {
		return false
	}
	taken := innermost(signature.Params().At(index).Type())
	// Given an interface with methods, the standard library only calls those, and ignores the
	// layout.
	if methods, ok := taken.Underlying().(*types.Interface); ok && methods.NumMethods() > 0 && callee != nil && isStandard(callee.Pkg()) {
		return isNamed(taken, "reflect", "Type")
	}
	return isBox(taken)
}

// noteForeignFunction handles a function value that comes from unread code, or is an interface's
// method. Any call through a value of that signature may reach it.
func (s *fileScan) noteForeignFunction(value ast.Expr, origin types.Object, parents []ast.Node) {
	signature, isFunction := s.typeOf(value).Underlying().(*types.Signature)
	if !isFunction || !s.isForeign(origin) && !isMethodOfInterface(origin) {
		return
	}
	parent, _ := parentOf(parents)
	if call, isCall := parent.(*ast.CallExpr); s.info.Types[value].IsType() || (isCall && s.callee(call) == origin) {
		return
	}
	name := origin.Name() + "()"
	if s.isForeign(origin) {
		name = s.qualifiedName(origin)
	}
	for i := 0; i < signature.Params().Len(); i++ {
		s.connect([]flowEnd{indirect(signature, i)}, slotOf(name, "foreign", i), value)
	}
	if givesCarrier(signature) {
		s.connect([]flowEnd{keptBehind(origin)}, indirect(signature, resultSlot), value)
	}
}

func isMethodOfInterface(object types.Object) bool {
	method, isFunction := object.(*types.Func)
	if !isFunction {
		return false
	}
	receiver := method.Type().(*types.Signature).Recv()
	return receiver != nil && types.IsInterface(receiver.Type())
}

// noteTypeArguments makes type arguments flow into generic code, which can build and take apart a
// value of the type without being passed one.
func (s *fileScan) noteTypeArguments(name *ast.Ident) {
	arguments := s.info.Instances[name].TypeArgs
	if arguments == nil {
		return
	}
	if generic, isType := s.info.Uses[name].(*types.TypeName); isType && s.isChecked(generic) {
		s.joinInstance(generic.Type(), s.info.Instances[name].Type, map[types.Type]bool{}, name)
	}
	for i := 0; i < arguments.Len(); i++ {
		if generic := s.info.Uses[name]; s.isForeign(generic) {
			s.connect(s.boxed(arguments.At(i)), slotOf(s.qualifiedName(generic), "foreign", typeArgumentSlot), name)
		} else if parameters := typeParametersOf(generic); i < parameters.Len() {
			s.connect(s.boxed(arguments.At(i)), s.typeParameter(parameters.At(i)), name)
		}
	}
}

func typeParametersOf(generic types.Object) *types.TypeParamList {
	if generic == nil {
		return nil
	}
	if declared, ok := generic.Type().(interface{ TypeParams() *types.TypeParamList }); ok {
		return declared.TypeParams()
	}
	return nil
}

// uncalled marks a step that holds only if no other package names the function either.
type uncalled struct {
	ID   string `as:"id"`
	Name string `as:"name"`
}

// noteOutsideCallers covers a function whose body, or whose every caller, is out of sight.
func (s *fileScan) noteOutsideCallers(declaration *ast.FuncDecl, function *types.Func) {
	signature, outside := function.Type().(*types.Signature), slotOf(function.Name(), "foreign", 0)
	if declaration.Body == nil {
		s.connect(s.boxed(signature), outside, declaration.Name)
		for i := 0; i < signature.Params().Len(); i++ {
			s.connect([]flowEnd{s.variable(signature.Params().At(i))}, outside, declaration.Name)
		}
	}
	if isExported(declaration) {
		for _, taken := range structsIn(signature) {
			s.note(useExported, taken, function.Name(), declaration.Name)
		}
		return
	}
	// A result in one of the project's own interfaces is part of its API, like a result of the struct's
	// own type. One in `any` is meant for code that looks into it, as that of MarshalYAML is.
	for i := 0; function.Exported() && !s.isCalled(function) && i < signature.Results().Len(); i++ {
		if result := signature.Results().At(i); isCarrier(result.Type()) && s.ownInterface(innermost(result.Type())) == nil {
			callers := flowEnd{Kind: "foreign", Name: "the callers of " + function.Name(), Slot: callersSlot, Uncalled: uncalled{s.idOf(function.Pos()), function.Name()}}
			s.connect([]flowEnd{s.variable(result)}, callers, declaration.Name)
		}
	}
}
