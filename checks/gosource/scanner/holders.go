package main

// This file follows a pointer through one function, whatever the order of its statements. The local
// variables that get it, or a pointer into the same memory, are its holders. Each use of a holder
// is harmless, or is an event. Any use that is not recognised counts as handing the memory on.

import (
	"go/ast"
	"go/token"
	"go/types"
)

type eventKind int

const (
	eventAllocated eventKind = iota
	// eventLent gives the memory to a C function, which may or may not keep it.
	eventLent
	eventFreed
	eventHandedOn
	// eventShared lets other code reach a holder itself, and so its later values too.
	eventShared
	eventOverwritten
	// eventDropped loses memory that was never stored in a variable.
	eventDropped
)

type memoryEvent struct {
	kind eventKind
	// The event takes place at the end of this node.
	node ast.Node
	loan *loan
}

// loan is an argument of a call of C. The call may be inside a Go helper that only passes the
// memory on.
type loan struct {
	in       *holding
	call     *ast.CallExpr
	argument int
}

type holding struct {
	*fileScan
	*mentionIndex
	function ast.Node
	holders  []*types.Var
	events   []memoryEvent
	// given holds the names that are assigned the memory.
	given map[*ast.Ident]bool
	// depth counts the Go functions through which the memory came. The last of them is caller, and
	// site is its call.
	depth  int
	caller *holding
	site   *ast.CallExpr
	// isReturned is set if the memory goes back to that caller.
	isReturned bool
}

// These limit how far the memory is followed through Go helpers, and through results of C.
const (
	maxHelperDepth = 3
	maxResultDepth = 2
)

func (s *fileScan) newHolding(index *mentionIndex, function ast.Node, depth int) *holding {
	return &holding{fileScan: s, mentionIndex: index, function: function, given: map[*ast.Ident]bool{}, depth: depth}
}

func (h *holding) add(kind eventKind, node ast.Node) {
	h.events = append(h.events, memoryEvent{kind: kind, node: node})
}

func (h *holding) has(kinds ...eventKind) bool {
	return anyOf(h.events, func(event memoryEvent) bool {
		return anyOf(kinds, func(kind eventKind) bool { return event.kind == kind })
	})
}

func (h *holding) isHolder(object types.Object) bool {
	return anyOf(h.holders, func(holder *types.Var) bool { return holder == object })
}

// follow records what happens to the value of an expression that points into the memory.
func (h *holding) follow(value ast.Expr) {
	switch parent := h.parents[value].(type) {
	case *ast.ParenExpr:
		h.follow(parent)
	case *ast.StarExpr:
		h.followPlace(parent)
	case *ast.SelectorExpr:
		h.followSelection(parent)
	case *ast.IndexExpr:
		if parent.X == value {
			h.followPlace(parent)
		} else {
			h.add(eventHandedOn, value)
		}
	case *ast.SliceExpr:
		h.follow(parent)
	case *ast.BinaryExpr:
		if !isComparison(parent.Op) {
			h.follow(parent)
		}
	case *ast.CallExpr:
		h.followArgument(value, parent)
	case *ast.AssignStmt, *ast.ValueSpec:
		h.followAssignment(value, parent)
	case *ast.UnaryExpr:
		h.add(eventShared, parent)
	case *ast.ReturnStmt:
		if h.caller != nil && len(parent.Results) == 1 {
			h.isReturned = true
		} else {
			h.add(eventHandedOn, value)
		}
	case *ast.ExprStmt, *ast.DeferStmt, *ast.RangeStmt, *ast.IncDecStmt:
	default:
		h.add(eventHandedOn, value)
	}
}

func isComparison(operator token.Token) bool { return operator.Precedence() == token.EQL.Precedence() }

// followPlace is follow for a part of the memory, such as `*p`. Only its address leads further.
func (h *holding) followPlace(place ast.Expr) {
	_, isArray := h.typeOf(place).Underlying().(*types.Array)
	switch parent := h.parents[place].(type) {
	case *ast.ParenExpr:
		h.followPlace(parent)
	case *ast.UnaryExpr:
		if parent.Op == token.AND {
			h.follow(parent)
		}
	case *ast.SelectorExpr:
		if pointee(h.typeOf(place)) == nil {
			h.followSelection(parent)
		}
	case *ast.IndexExpr:
		if isArray {
			h.followPlace(parent)
		}
	case *ast.SliceExpr:
		if isArray {
			h.follow(parent)
		}
	}
}

func (h *holding) followSelection(selector *ast.SelectorExpr) {
	if h.fieldSteps(selector) != nil {
		h.followPlace(selector)
	} else {
		h.add(eventHandedOn, selector)
	}
}

func (h *holding) followAssignment(value ast.Expr, assignment ast.Node) {
	targets, values := sidesOf(assignment)
	index := indexIn(values, value)
	if index < 0 || index >= len(targets) {
		return
	}
	name, _ := unparen(targets[index]).(*ast.Ident)
	if name != nil && name.Name == "_" {
		return
	}
	// A variable from outside the body, such as a named result, outlives the function.
	variable, _ := h.info.ObjectOf(name).(*types.Var)
	if variable == nil || !(h.isHolder(variable) || h.isLocal(variable)) {
		h.add(eventHandedOn, value)
		return
	}
	h.given[name] = true
	h.hold(variable)
}

func indexIn(list []ast.Expr, wanted ast.Expr) int {
	for index, next := range list {
		if next == wanted {
			return index
		}
	}
	return -1
}

func (h *holding) isLocal(variable types.Object) bool {
	body := bodyOf(h.function)
	return body.Pos() < variable.Pos() && variable.Pos() < body.End()
}

func (h *holding) hold(variable *types.Var) {
	if h.isHolder(variable) {
		return
	}
	h.holders = append(h.holders, variable)
	for _, name := range h.mentions[variable] {
		if h.functionAround(name) != h.function {
			h.add(eventShared, name)
		} else if h.info.Defs[name] == nil {
			h.follow(name)
		}
	}
}

// addOverwrites records where a holder gets another value. Call it once all holders are known.
func (h *holding) addOverwrites() {
	for _, holder := range h.holders {
		for _, name := range h.mentions[holder] {
			if loop, ok := h.parents[name].(*ast.RangeStmt); ok && loop.X != name {
				h.add(eventOverwritten, name)
			}
			if targets, values := sidesOf(h.parents[name]); len(values) > 0 && indexIn(targets, name) >= 0 && !h.given[name] {
				if step, ok := h.parents[name].(*ast.AssignStmt); !ok || step.Tok == token.ASSIGN || step.Tok == token.DEFINE {
					h.add(eventOverwritten, h.parents[name])
				}
			}
		}
	}
}

func (h *holding) followArgument(value ast.Expr, call *ast.CallExpr) {
	if target := h.conversionTarget(call); target != nil {
		if isCopy := isBasic(target, types.String) && !isBasic(h.typeOf(value), types.String); !isCopy {
			h.follow(call)
		}
		return
	}
	index := indexIn(call.Args, value)
	if _, isConcurrent := h.parents[call].(*ast.GoStmt); isConcurrent || index < 0 {
		h.add(eventHandedOn, call)
		return
	}
	switch name := cCallee(call); name {
	case "":
		h.followIntoGo(call, index)
	case "GoString", "GoStringN", "GoBytes", "CString", "CBytes":
	case "free":
		h.add(eventFreed, call)
	default:
		h.events = append(h.events, memoryEvent{eventLent, call, &loan{h, call, index}})
	}
}

func (h *holding) followIntoGo(call *ast.CallExpr, index int) {
	switch name := h.calleeName(call); name {
	case "len", "cap", "copy", "clear", "print", "println", "unsafe.Sizeof", "runtime.KeepAlive":
		return
	case "unsafe.Add", "unsafe.Slice", "unsafe.SliceData", "unsafe.String", "unsafe.StringData":
		h.follow(call)
		return
	case "append":
		if index == 1 && call.Ellipsis.IsValid() {
			return
		}
	}
	helper := h.holdingOfParameter(call, index)
	if helper == nil || helper.has(eventFreed, eventHandedOn, eventShared) {
		h.add(eventHandedOn, call)
		return
	}
	for _, event := range helper.events {
		h.events = append(h.events, memoryEvent{eventLent, call, event.loan})
	}
	if helper.isReturned {
		h.follow(call)
	}
}

// holdingOfParameter follows the memory into the callee. It returns nil unless the call is sure to
// reach a function of this package.
func (h *holding) holdingOfParameter(call *ast.CallExpr, index int) *holding {
	callee, _ := h.callee(call).(*types.Func)
	if callee == nil || callee.Pkg() != h.pkg.types || h.depth == maxHelperDepth {
		return nil
	}
	signature := callee.Type().(*types.Signature)
	if signature.Variadic() || signature.Params().Len() != len(call.Args) {
		return nil
	}
	function, file := h.declarationOf(callee)
	if function == nil {
		return nil
	}
	scan := *h.fileScan
	scan.file = file
	helper := scan.newHolding(scan.indexOf(function), function, h.depth+1)
	helper.caller, helper.site = h, call
	helper.hold(signature.Params().At(index))
	return helper
}

// declarationOf returns nil unless the object is a function of this package and build, with a body.
func (s *fileScan) declarationOf(object types.Object) (*ast.FuncDecl, *sourceFile) {
	file := s.loader.sources[s.fileSet.File(object.Pos())]
	if file == nil || !file.active || object.Pkg() != s.pkg.types {
		return nil, nil
	}
	for _, declaration := range file.syntax.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Body != nil && s.info.Defs[function.Name] == object {
			return function, file
		}
	}
	return nil, nil
}

// loanFact is a loan as it is reported. The fields after Argument matter only if the function's
// result points into the same memory, as that of strchr does.
type loanFact struct {
	At       position `as:"at"`
	Function string   `as:"function"`
	Argument int      `as:"argument"`
	// Further holds the loans of the result, and ResultEscapes is set if that is freed or handed on.
	Further       []*loanFact `as:"further"`
	ResultEscapes bool        `as:"result_escapes"`
}

func (l *loan) describe(depth int) *loanFact {
	fact := &loanFact{At: l.in.position(l.call.Pos()), Function: cCallee(l.call), Argument: l.argument}
	for in, call := l.in, l.call; ; in, call = in.caller, in.site {
		result := in.newHolding(in.mentionIndex, in.function, in.depth)
		result.caller, result.site = in.caller, in.site
		result.follow(call)
		for _, event := range result.events {
			if event.loan == nil || depth == maxResultDepth {
				fact.ResultEscapes, fact.Further = true, nil
				return fact
			}
			fact.Further = append(fact.Further, event.loan.describe(depth+1))
		}
		if !result.isReturned {
			return fact
		}
	}
}
