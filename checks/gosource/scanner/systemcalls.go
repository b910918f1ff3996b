package main

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"strings"
)

// This file follows addresses into the functions of a library that is loaded by name, and into ioctls.

// procedure is a function's name or, with folder, the id of another package's variable that may hold one.
type procedure struct{ name, folder string }

// findProcedures notes each variable or field that is given the result of a call such as
// NewProc("Name"): one whose last argument is a constant that could name a function. It notes those
// that hold a callback or an ioctl's request too, and the functions that this build names.
func (s *fileScan) findProcedures() {
	give := func(target, value ast.Expr) {
		given, holder := s.procedureNamedBy(value), s.variableIn(target)
		if callback := s.callbackMadeBy(value); callback != nil && holder != nil {
			s.callbacks[holder] = callback
		}
		if request := s.requestBuiltBy(value); request != 0 && holder != nil {
			s.requests[holder] = request
		}
		if given.name == "" || holder == nil {
			return
		}
		if known, isKnown := s.procedures[holder]; isKnown && known != given {
			given = procedure{}
		}
		if s.procedures[holder] = given; holder.Exported() && holder.Pos().IsValid() && given.folder == "" {
			s.result.Procedures[s.idOf(holder.Pos())] = given.name
		}
	}
	ast.Inspect(s.file.syntax, func(node ast.Node) bool {
		targets, values := sidesOf(node)
		for i := 0; i < len(targets) && i < len(values); i++ {
			give(targets[i], values[i])
		}
		if pair, ok := node.(*ast.KeyValueExpr); ok {
			give(pair.Key, pair.Value)
		}
		if name, ok := node.(*ast.Ident); ok && s.file.active {
			if function, ok := s.info.Uses[name].(*types.Func); ok {
				s.namedInBuild[function] = true
			}
		}
		return true
	})
}

func (s *fileScan) variableIn(expr ast.Expr) types.Object {
	switch expr := unparen(expr).(type) {
	case *ast.SelectorExpr:
		return s.variableIn(expr.Sel)
	case *ast.Ident:
		if variable, ok := s.info.ObjectOf(expr).(*types.Var); ok {
			return variable
		}
	}
	return nil
}

// procedureNamedBy returns the function, looked up by name, that the value is or is the address of.
// For any other value, the result's name is empty.
func (s *fileScan) procedureNamedBy(value ast.Expr) procedure {
	call, isCall := unparen(value).(*ast.CallExpr)
	if !isCall {
		holder := s.variableIn(value)
		if known, isKnown := s.procedures[holder]; isKnown || !s.isChecked(holder) || holder.Pkg() == s.pkg.types {
			return known
		}
		return procedure{s.idOf(holder.Pos()), s.folderOf(holder)}
	}
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Addr" {
		return s.procedureNamedBy(method.X)
	}
	if len(call.Args) == 0 {
		return procedure{}
	}
	last := call.Args[len(call.Args)-1]
	if s.conversionTarget(call) != nil {
		return s.procedureNamedBy(last)
	}
	return procedure{name: s.symbolNameIn(last)}
}

// symbolNameIn returns "" unless the expression is a constant string that could name a function.
func (s *fileScan) symbolNameIn(expr ast.Expr) string {
	// The checker gives no value to the arguments of a function that it could not load.
	text := s.info.Types[expr].Value
	if written, ok := expr.(*ast.BasicLit); ok {
		text = constant.MakeFromLiteral(written.Value, written.Kind, 0)
	}
	if text != nil && text.Kind() == constant.String && token.IsIdentifier(constant.StringVal(text)) {
		return constant.StringVal(text)
	}
	return ""
}

var countedSyscall = regexp.MustCompile(`^Syscall\d*$`)

// procedureCalled returns the looked-up function that a call such as proc.Call or SyscallN runs,
// and the arguments that go to that function. For any other call, the name is empty.
func (s *fileScan) procedureCalled(call *ast.CallExpr) (procedure, []ast.Expr) {
	name := lastName(call.Fun)
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && name == "Call" {
		return s.procedureNamedBy(method.X), call.Args
	}
	if name == "SyscallN" && len(call.Args) > 0 {
		return s.procedureNamedBy(call.Args[0]), call.Args[1:]
	}
	if countedSyscall.MatchString(name) && len(call.Args) > 1 {
		return s.procedureNamedBy(call.Args[0]), call.Args[2:]
	}
	return procedure{}, nil
}

func (s *fileScan) noteSystemCall(call *ast.CallExpr) {
	if called, arguments := s.procedureCalled(call); called.name != "" {
		for i, argument := range arguments {
			s.connect(s.sources(argument), flowEnd{Kind: "procedure", Name: called.name, Folder: called.folder, Slot: i}, argument)
		}
		s.noteWordCall(call, called, arguments)
		return
	}
	s.noteRegistration(call)
	s.noteIoctl(call)
	s.noteMeasuredRequest(call)
}

// noteIoctl finds an ioctl's request among a call's arguments, and takes the next one for its data.
func (s *fileScan) noteIoctl(call *ast.CallExpr) {
	isIoctl := strings.Contains(strings.ToLower(s.calleeName(call)+lastName(call.Fun)), "ioctl")
	for i := 0; i+1 < len(call.Args); i++ {
		name, number := s.requestIn(call.Args[i])
		built, argument := s.requestBuiltBy(call.Args[i]), call.Args[i+1]
		// A request that names a struct has that struct's size in its upper half.
		if built != 0 || number>>16 != 0 || (isIoctl && (name != "" || number != 0)) {
			request := flowEnd{Kind: "request", Name: name, Number: number}
			if built != 0 {
				request.Number, request.Slot = built, builtRequestSlot
			}
			s.connect(s.addressesIn(call, i+1), request, argument)
			if given := s.boundArgument(argument); given.Pointee != nil {
				s.addBinding(bindingRequest, procedure{name: name}, number, boundValue{Parameters: []boundValue{given}}, call)
			}
		}
		isIoctl = isIoctl || name == "SYS_IOCTL"
	}
}

// requestIn returns the name of a constant or of a package's variable, and the value if that is known.
func (s *fileScan) requestIn(argument ast.Expr) (name string, number uint32) {
	for call, ok := unparen(argument).(*ast.CallExpr); ok && s.conversionTarget(call) != nil; call, ok = unparen(argument).(*ast.CallExpr) {
		argument = call.Args[0]
	}
	if value := s.info.Types[argument].Value; value != nil && value.Kind() == constant.Int {
		whole, _ := constant.Int64Val(value)
		number = uint32(whole)
	}
	if variable := s.variableIn(argument); variable == nil || (variable.Pkg() != nil && variable.Parent() == variable.Pkg().Scope()) {
		name = lastName(argument)
	}
	return name, number
}

// addressesIn returns the addresses in an argument, including a typed pointer to a struct. It
// returns none if the parameter is an interface with methods, since those lay the value out.
func (s *fileScan) addressesIn(call *ast.CallExpr, index int) []flowEnd {
	argument := call.Args[index]
	if signature, _ := s.signatureOf(call); signature != nil && index < signature.Params().Len() {
		if wanted, ok := signature.Params().At(index).Type().Underlying().(*types.Interface); ok && wanted.NumMethods() > 0 {
			return nil
		}
	}
	if elem := pointee(s.typeOf(argument)); elem != nil && structOf(elem) != nil {
		return s.addressOf(argument)
	}
	return s.sources(argument)
}

// sysLine is the input of mkwinsyscall: //sys Name(parameters) (results) = library.Function
var sysLine = regexp.MustCompile(`^//sys\s+(\w+)(\(.*?\))[^=]*(?:\[.*\]\s*)?(?:=\s*(?:[\w.-]+\.)?(\w+)\??)?\s*$`)

// noteSysLines reads the //sys comments, whose calls may not have been generated yet.
func (s *fileScan) noteSysLines() {
	for _, group := range s.file.syntax.Comments {
		for _, comment := range group.List {
			parts := sysLine.FindStringSubmatch(comment.Text)
			if parts == nil {
				continue
			}
			name := parts[3]
			if name == "" {
				name = parts[1]
			}
			if parsed, err := parser.ParseExpr("func" + parts[2]); err == nil {
				s.noteSysParameters(name, parsed.(*ast.FuncType).Params, comment)
			}
		}
	}
}

func (s *fileScan) noteSysParameters(function string, parameters *ast.FieldList, at ast.Node) {
	var words []boundValue
	for _, parameter := range parameters.List {
		evaluated, err := types.Eval(s.fileSet, s.pkg.types, at.Pos(), types.ExprString(parameter.Type))
		for range parameter.Names {
			if err == nil && evaluated.Type != nil && pointee(evaluated.Type) != nil && structOf(pointee(evaluated.Type)) != nil {
				s.connect([]flowEnd{s.pointeeEnd(pointee(evaluated.Type))}, slotOf(function, "procedure", len(words)), at)
			}
			word := boundValue{Offset: s.position(at.Pos()).Offset}
			if err == nil && evaluated.Type != nil {
				word = s.boundType(evaluated.Type, at, maxCallbackDepth)
			}
			words = append(words, word)
			// A slice is passed as its address and its length.
			if slice, ok := parameter.Type.(*ast.ArrayType); ok && slice.Len == nil {
				words = append(words, boundValue{Offset: word.Offset})
			}
		}
	}
	s.addBinding(bindingSysLine, procedure{name: function}, 0, boundValue{Function: true, Parameters: words}, at)
}
