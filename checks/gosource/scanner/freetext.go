package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
)

// freeText is what a fix needs to know to defer the free of an allocation.
type freeText struct {
	// Obstacle says why there can be no such fix, and Doubt why it may change the program.
	Obstacle string `as:"obstacle"`
	Doubt    string `as:"doubt"`
	// Statement holds the allocation, and is directly in a block.
	Statement   span `as:"statement"`
	Declaration span `as:"declaration"`
	// Variable is the variable that the statement assigns the memory to, if any. Raw is set if that
	// variable, or else the allocation itself, is an unsafe.Pointer.
	Variable string `as:"variable"`
	Raw      bool   `as:"raw"`
	// Frees holds the statements that the deferred call takes the place of.
	Frees []span `as:"frees"`
	// Unsafe is the file's name for the package unsafe. If the file does not import it, Import goes
	// at the end of the line that has the offset ImportLine.
	Unsafe     string `as:"unsafe"`
	Import     string `as:"import"`
	ImportLine int    `as:"import_line"`
	// ImportOfC is the offset at which a preamble would have to end.
	ImportOfC int `as:"import_of_c"`
}

func (h *holding) freeTextOf(call *ast.CallExpr) freeText {
	text := freeText{Declaration: h.span(h.declaration), Raw: cCallee(call) != "CString"}
	statement := h.statementAround(call)
	if statement == nil {
		return freeText{Obstacle: "no statement can stand before this one"}
	}
	text.Statement = h.span(statement)
	if name := h.assignedBy(statement, call); name != nil {
		text.Variable, text.Raw = name.Name, types.Identical(h.typeOf(name), types.Typ[types.UnsafePointer])
	} else {
		text.Obstacle, text.Doubt = h.whyNotHoisted(call, statement)
	}
	if h.has(eventFreed, eventHandedOn, eventShared) {
		if text.Frees = h.movableFrees(call); text.Frees == nil || text.Variable == "" {
			text.Obstacle = "on other paths it is freed, or handed on"
		}
	}
	if anyOf(h.within(call), h.mayNotEnd) {
		text.Doubt = "deferred calls wait for the function to return, and this loop may never end"
	}
	if anyOf(h.events, func(event memoryEvent) bool { return event.loan != nil && event.loan.in.file != h.file }) {
		text.Doubt = "it goes to a function in another file, which other builds may replace"
	}
	h.describeImports(&text)
	if _, other := h.pkg.types.Scope().Innermost(call.Pos()).LookupParent(text.Unsafe, statement.End()); other != nil && !text.Raw {
		if _, isPackage := other.(*types.PkgName); !isPackage || text.Import != "" {
			text.Obstacle = "'" + text.Unsafe + "' means something else here"
		}
	}
	return text
}

// statementAround returns the statement of a block that holds the code. It is nil if new code
// cannot go just before that statement, as for a loop's condition or an `else if`.
func (h *holding) statementAround(code ast.Node) ast.Node {
	for _, parent := range h.within(code) {
		switch parent := parent.(type) {
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
			if anyOf(statementsOf(parent), func(next ast.Stmt) bool { return next == code }) {
				return code
			}
			return nil
		case *ast.IfStmt:
			if code == parent.Else || (code == parent.Cond && parent.Init != nil) {
				return nil
			}
		case *ast.SwitchStmt:
			if code == parent.Tag && parent.Init != nil {
				return nil
			}
		case *ast.TypeSwitchStmt:
			if code == parent.Assign && parent.Init != nil {
				return nil
			}
		case *ast.ForStmt:
			if code != parent.Init {
				return nil
			}
		case *ast.RangeStmt:
			if code != parent.X {
				return nil
			}
		case *ast.GenDecl:
			if len(parent.Specs) > 1 {
				return nil
			}
		case *ast.LabeledStmt:
			return nil
		}
		code = parent
	}
	return nil
}

// assignedBy gives the variable that has the allocation's own address once the statement is done.
func (h *holding) assignedBy(statement ast.Node, call *ast.CallExpr) *ast.Ident {
	if declared, ok := statement.(*ast.DeclStmt); ok {
		statement = declared.Decl.(*ast.GenDecl).Specs[0]
	}
	targets, values := sidesOf(statement)
	for i := 0; i < len(values) && len(values) == len(targets); i++ {
		name, _ := targets[i].(*ast.Ident)
		if h.given[name] && h.unconverted(values[i]) == call && (pointee(h.typeOf(name)) != nil || isBasic(h.typeOf(name), types.UnsafePointer)) {
			return name
		}
	}
	return nil
}

// whyNotHoisted says what prevents, and what casts doubt on, moving the allocation into a new
// variable before its statement.
func (h *holding) whyNotHoisted(call *ast.CallExpr, statement ast.Node) (obstacle, doubt string) {
	ast.Inspect(bodyOf(h.function), func(node ast.Node) bool {
		if branch, ok := node.(*ast.BranchStmt); ok && branch.Tok == token.GOTO {
			obstacle = "a goto might jump over a new variable"
		}
		return bodyOf(node) == nil
	})
	if h.isSameEarlier(call.Args[0]) {
		return obstacle, ""
	}
	hasEffect := h.hasCallBefore(call.Args[0], call.End(), true)
	if h.hasCallBefore(statement, call.Pos(), hasEffect) {
		doubt = "its argument would be evaluated before the calls that now come first"
	} else if hasEffect && (h.sharesVariableWithEarlier(call, statement) || h.mayChangeEarlier(call, statement)) {
		doubt = "its argument would be evaluated before a value that it may change"
	}
	for _, node := range h.within(call) {
		if test, ok := node.(*ast.BinaryExpr); ok && (test.Op == token.LAND || test.Op == token.LOR) && encloses(test.Y, call) {
			obstacle = "its argument is evaluated only on some condition"
		}
	}
	return obstacle, doubt
}

// sharesVariableWithEarlier reports whether the statement, before the call, reads a variable that
// the call's argument names too.
func (h *holding) sharesVariableWithEarlier(call *ast.CallExpr, statement ast.Node) (found bool) {
	ast.Inspect(call.Args[0], func(node ast.Node) bool {
		name, _ := node.(*ast.Ident)
		if variable, isVariable := h.info.Uses[name].(*types.Var); isVariable {
			found = found || anyOf(h.mentions[variable], func(other *ast.Ident) bool {
				return other.Pos() >= statement.Pos() && other.Pos() < call.Pos()
			})
		}
		return !found
	})
	return found
}

// mayChangeEarlier reports whether the call's argument runs some of the project's code, and the
// statement has read a variable before it that such code can reach.
func (h *holding) mayChangeEarlier(call *ast.CallExpr, statement ast.Node) bool {
	runsOwnCode, readsShared := false, false
	targets, _ := sidesOf(statement)
	ast.Inspect(statement, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			_, isBuiltIn := h.callee(node).(*types.Builtin)
			runsOwnCode = runsOwnCode || encloses(call.Args[0], node) && h.conversionTarget(node) == nil && !isBuiltIn && !h.isForeign(h.callee(node))
		case *ast.Ident:
			_, isVariable := h.info.Uses[node].(*types.Var)
			_, isOfC := cName(node.Name)
			readsShared = readsShared || isVariable && !isOfC && node.Pos() < call.Pos() && indexIn(targets, node) < 0 && !h.isSameEarlier(node)
		}
		return true
	})
	return runsOwnCode && readsShared
}

// isSameEarlier reports whether a value can be evaluated before its statement: nothing there can
// change it, and evaluating it cannot fail.
func (h *holding) isSameEarlier(value ast.Expr) bool {
	name, _ := h.unconverted(value).(*ast.Ident)
	variable := h.info.Uses[name]
	if h.info.Types[value].Value != nil {
		return true
	}
	if variable == nil || variable.Pos() < h.function.Pos() || variable.Pos() > h.function.End() {
		return false
	}
	_, isPlain := variable.Type().Underlying().(*types.Basic)
	return isPlain && !anyOf(h.mentions[variable], func(other *ast.Ident) bool {
		switch h.parents[other].(type) {
		case *ast.UnaryExpr, *ast.SelectorExpr, *ast.ParenExpr:
			return true
		}
		return h.functionAround(other) != h.function
	})
}

// hasCallBefore reports whether the code has a call or a receive that is complete by end. C.CString
// and C.CBytes change nothing, and count only if countsCopies is set.
func (h *holding) hasCallBefore(code ast.Node, end token.Pos, countsCopies bool) (found bool) {
	ast.Inspect(code, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.UnaryExpr:
			found = found || (node.Op == token.ARROW && node.End() <= end)
		case *ast.CallExpr:
			isCopy := cCallee(node) == "CString" || cCallee(node) == "CBytes"
			found = found || (node.End() <= end && h.conversionTarget(node) == nil && h.calleeName(node) != "len" && (countsCopies || !isCopy))
		}
		return !found && bodyOf(node) == nil
	})
	return found
}

// movableFrees returns the statements that free the memory, if a defer can replace them all. That
// needs one variable that holds this memory and no other; otherwise the result is nil.
func (h *holding) movableFrees(call *ast.CallExpr) (frees []span) {
	if len(h.holders) != 1 || len(h.given) != 1 || h.has(eventHandedOn, eventShared, eventOverwritten) || anyOf(h.within(call), isLoop) {
		return nil
	}
	for _, event := range h.events {
		if event.kind != eventFreed {
			continue
		}
		_, isName := h.unconverted(event.node.(*ast.CallExpr).Args[0]).(*ast.Ident)
		statement := h.parents[event.node]
		if !isName || statement != h.statementAround(event.node) || statement.End() != event.node.End() {
			return nil
		}
		frees = append(frees, h.span(statement))
	}
	return frees
}

func (h *holding) mayNotEnd(node ast.Node) bool {
	switch loop := node.(type) {
	case *ast.ForStmt:
		return loop.Cond == nil || h.info.Types[loop.Cond].Value != nil
	case *ast.RangeStmt:
		_, isChannel := h.typeOf(loop.X).Underlying().(*types.Chan)
		return isChannel
	}
	return false
}

// describeImports works out how the file names unsafe, or else where to add the import: where gofmt
// would have it, in the first run of lines of an import group.
func (s *fileScan) describeImports(text *freeText) {
	text.Unsafe = "unsafe"
	isImported, isGrouped := false, false
	lineOf := func(pos token.Pos) int { return s.fileSet.PositionFor(pos, false).Line }
	for _, declaration := range s.file.syntax.Decls {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.IMPORT {
			break
		}
		after, hasC := group.Lparen, false
		for _, next := range group.Specs {
			spec := next.(*ast.ImportSpec)
			switch path, _ := strconv.Unquote(spec.Path.Value); {
			case path == "C":
				hasC, text.ImportOfC = true, s.position(spec.Pos()).Offset
			case path == "unsafe" && spec.Name == nil:
				isImported = true
			case path == "unsafe" && spec.Name.Name != "_" && spec.Name.Name != ".":
				isImported, text.Unsafe = true, spec.Name.Name
			case path < "unsafe" && after.IsValid() && lineOf(spec.Pos()) == lineOf(after)+1:
				after = spec.Pos()
			}
		}
		if isGrouped {
			continue
		}
		if isGrouped = after.IsValid() && !hasC && lineOf(group.Rparen) > lineOf(after); isGrouped {
			text.Import, text.ImportLine = "\t\"unsafe\"", s.position(after).Offset
		} else {
			text.Import, text.ImportLine = `import "unsafe"`, s.endOffset(group)
		}
	}
	if isImported {
		text.Import = ""
	}
}
