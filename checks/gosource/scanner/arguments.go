package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

// noteArguments follows addresses from a call into its callee.
func (s *fileScan) noteArguments(call *ast.CallExpr, parents []ast.Node) {
	if name := cCallee(call); name != "" {
		s.noteCArguments(call, name, parents)
		s.noteSizedCall(call, name, call.Args)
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
	for i, argument := range s.argumentsOf(call) {
		isSpread := signature.Variadic() && i >= signature.Params().Len()-1 && !call.Ellipsis.IsValid()
		if last := signature.Params().Len() - 1; i > last {
			i = last
		}
		parameter := signature.Params().At(i)
		s.joinCallbacks(argument, parameter.Origin().Type())
		if !isCarrier(parameter.Type()) || direct && !isRead {
			continue
		}
		slot := indirect(signature, i)
		if direct {
			slot = s.variable(parameter)
		}
		filled := slot
		filled.Argument = direct && slot.Kind != ""
		s.connect(s.valueSources(argument, parameter.Type()), filled, argument)
		if !isSpread && (direct || isContainer(parameter.Type())) {
			s.connectBack(argument, slot)
		}
	}
	if isRead || !direct {
		s.noteGenericCast(call, signature)
	}
}

// argumentsOf repeats the argument of `f(g())` for each of its results, since which goes where is not tracked.
func (s *fileScan) argumentsOf(call *ast.CallExpr) []ast.Expr {
	arguments := call.Args
	if len(arguments) == 1 {
		results, _ := s.typeOf(arguments[0]).(*types.Tuple)
		for len(arguments) < results.Len() {
			arguments = append(arguments[:len(arguments):len(arguments)], arguments[0])
		}
	}
	return arguments
}

// joinCallbacks lets a generic function's calls of a func(T) reach the function that it is given.
func (s *fileScan) joinCallbacks(argument ast.Expr, parameter types.Type) {
	declared, _ := parameter.Underlying().(*types.Signature)
	given, _ := s.typeOf(argument).Underlying().(*types.Signature)
	if declared != nil && given != nil {
		s.joinSignatures(declared, given, argument)
	}
}

func (s *fileScan) joinSignatures(declared, given *types.Signature, at ast.Node) {
	if declared.Params().Len() != given.Params().Len() {
		return
	}
	for i, taken := range variablesOf(given.Params()) {
		if isCarrier(taken.Type()) {
			s.connect([]flowEnd{indirect(declared, i)}, indirect(given, i), at)
		}
	}
	if givesCarrier(given) {
		s.connect([]flowEnd{indirect(given, resultSlot)}, indirect(declared, resultSlot), at)
	}
}

// receiverOf stands for the receiver of every method of one name that an interface may lead to.
func receiverOf(method string) flowEnd { return slotOf("receiver of "+method, "ambient", 0) }

// noteReceiver follows an address into the receiver of a method, for types like `type Handle
// uintptr`.
func (s *fileScan) noteReceiver(selector *ast.SelectorExpr) {
	method, isMethod := s.info.Uses[selector.Sel].(*types.Func)
	if !isMethod || !s.isChecked(method) || method.Type().(*types.Signature).Recv() == nil {
		return
	}
	receiver := method.Type().(*types.Signature).Recv()
	slot := receiverOf(method.Name())
	if !types.IsInterface(receiver.Type()) {
		if !isCarrier(receiver.Type()) {
			return
		}
		slot = s.variable(receiver)
		s.connectBack(selector.X, slot)
	}
	if isCarrier(s.typeOf(selector.X)) {
		s.connect(s.sources(selector.X), slot, selector)
	} else if selection := s.info.Selections[selector]; selection != nil {
		// A promoted method's receiver is the last embedded field on its way.
		if steps := stepsAlong(selection.Recv(), selection.Index()[:len(selection.Index())-1]); len(steps) > 0 {
			last := steps[len(steps)-1]
			if field := structOf(last.owner).Field(last.index); isCarrier(field.Type()) {
				s.connect([]flowEnd{s.field(last.owner, field)}, slot, selector)
			}
		}
	}
}

// callOfC is one call of a C function that is given an address.
type callOfC struct {
	Function  string        `as:"function"`
	At        position      `as:"at"`
	Active    bool          `as:"active"`
	Unused    bool          `as:"unused"`
	Arguments []argumentOfC `as:"arguments"`
	Result    string        `as:"result"`
	// Ranks is set unless the result is only tested with == or !=.
	Ranks bool `as:"ranks"`
}

type argumentOfC struct {
	Offset  int       `as:"offset"`
	Sources []flowEnd `as:"sources"`
	// Out is set for a pointer to a carrier.
	Out bool `as:"out"`
	// Number is the constant that the argument is, or is a multiple of, unless that follows from a
	// layout.
	Number uint64 `as:"number"`
}

// ownResultOf names a carrier for the result of one call of C, which may be one of its arguments.
func (s *fileScan) ownResultOf(call *ast.CallExpr) string {
	for _, argument := range call.Args {
		if cCallee(call) != "" && isBasic(s.typeOf(call), types.UnsafePointer) && isBasic(s.typeOf(argument), types.UnsafePointer) {
			return "result at " + s.idOf(call.Pos())
		}
	}
	return ""
}

func (s *fileScan) noteCArguments(call *ast.CallExpr, name string, parents []ast.Node) {
	parent, _ := parentOf(parents)
	test, isTested := parent.(*ast.BinaryExpr)
	found := callOfC{
		Function: name, At: s.position(call.Pos()), Active: s.file.active, Unused: s.unused,
		Result: s.ownResultOf(call), Ranks: !isTested || (test.Op != token.EQL && test.Op != token.NEQ),
	}
	hasAddress := found.Result != ""
	for i, argument := range s.argumentsOf(call) {
		s.noteArrayForC(argument, slotOf(name, "c", i))
		if address := s.withoutConversions(argument); name != "free" && isTypeParam(innermost(s.typeOf(address))) && pointee(s.typeOf(address)) != nil {
			s.noteGenericLayout(pointee(s.typeOf(address)), genericCast, argument)
		}
		sources := s.readSources(argument)
		hasAddress = hasAddress || len(sources) > 0
		found.Arguments = append(found.Arguments, argumentOfC{s.position(argument.Pos()).Offset, sources, s.pointsToCarrier(argument), s.plainFactor(argument)})
	}
	if hasAddress {
		s.result.Calls = append(s.result.Calls, found)
	}
}

func (s *fileScan) pointsToCarrier(argument ast.Expr) bool {
	elem := pointee(s.typeOf(argument))
	return elem != nil && isCarrier(elem)
}
