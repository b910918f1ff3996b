package main

// This file finds the paths on which a function still owns the memory that it has allocated. They
// form a small graph, from the allocation through the calls of C to the places where the last
// pointer is lost. A path that frees the memory, or hands it on, is left out.
//
//	p := C.CString(s)       start
//	if C.open(p) != 0 {     loan
//		return errOpen      loss
//	}
//	C.free(unsafe.Pointer(p))
//
// Only the link knows whether C.open keeps its argument, and so ends the path.

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

type pathStep struct {
	Kind string    `as:"kind"`
	At   position  `as:"at"`
	Next []int     `as:"next"`
	Loan *loanFact `as:"loan"`
}

const (
	stepStart = "start"
	stepLoan  = "loan"
	// stepGuess takes a branch that the program may rule out, as by testing a flag twice.
	stepGuess = "guess"
	// The rest are losses. A failure is a return with an error.
	stepReturn    = "return"
	stepFailure   = "failure"
	stepOverwrite = "overwrite"
	stepDrop      = "drop"
)

// frontier lists the steps that can be the last one before some point. It is empty where the
// function owns no such memory.
type frontier []int

func (f frontier) with(more frontier) frontier {
	for _, step := range more {
		if !anyOf(f, func(known int) bool { return known == step }) {
			f = append(f[:len(f):len(f)], step)
		}
	}
	return f
}

// jump is where a branch statement leads: out of a statement, to its next round, or to its start.
type jump struct {
	token token.Token
	to    ast.Node
}

type stepKey struct {
	kind string
	at   token.Pos
	loan *loan
}

type pathSearch struct {
	*holding
	allocation *ast.CallExpr
	steps      []*pathStep
	numbers    map[stepKey]int
	// jumps holds the frontier at each jump's target. It only grows, and the body is walked again
	// until it stays the same.
	jumps    map[jump]frontier
	hasGrown bool
	hasLoss  bool
	// splits holds the statements after which the memory may be owned on some paths only.
	splits []ast.Node
}

// pathsOf returns the graph of paths from an allocation, or nil if none loses the memory. The
// events must be sorted by where they end.
func (h *holding) pathsOf(allocation *ast.CallExpr) []*pathStep {
	p := &pathSearch{holding: h, allocation: allocation, numbers: map[stepKey]int{}, jumps: map[jump]frontier{}, hasGrown: true}
	p.step(nil, stepKey{kind: stepStart, at: allocation.Pos()})
	p.findSplits()
	for body := bodyOf(h.function); p.hasGrown; {
		p.hasGrown = false
		p.lose(p.statement(body, nil), stepReturn, body.Rbrace)
	}
	if !p.hasLoss {
		return nil
	}
	// A fix must suit the loans that come after a free, too.
	for _, event := range h.events {
		if event.loan != nil {
			p.steps[p.step(nil, stepKey{stepLoan, event.node.Pos(), event.loan})[0]].Loan = event.loan.describe(0)
		}
	}
	return p.steps
}

func (p *pathSearch) step(from frontier, key stepKey) frontier {
	number, known := p.numbers[key]
	if !known {
		number = len(p.steps)
		p.numbers[key], p.steps = number, append(p.steps, &pathStep{Kind: key.kind, At: p.position(key.at)})
	}
	for _, last := range from {
		p.steps[last].Next = frontier(p.steps[last].Next).with(frontier{number})
	}
	return frontier{number}
}

func (p *pathSearch) lose(from frontier, kind string, at token.Pos) {
	if len(from) > 0 {
		p.step(from, stepKey{kind: kind, at: at})
		p.hasLoss = true
	}
}

func (p *pathSearch) guess(from frontier, at token.Pos) frontier {
	if len(from) == 0 {
		return nil
	}
	return p.step(from, stepKey{kind: stepGuess, at: at})
}

// evaluate passes through the events of an expression, or of a statement without branches.
func (p *pathSearch) evaluate(code ast.Node, owned frontier) frontier {
	for _, event := range p.events {
		if code == nil || !encloses(code, event.node) || (len(owned) == 0 && event.kind != eventAllocated) {
			continue
		}
		switch at := event.node.Pos(); event.kind {
		case eventAllocated:
			p.allocateAgain(owned)
			owned = frontier{0}
		case eventLent:
			owned = p.step(owned, stepKey{stepLoan, at, event.loan})
		case eventOverwritten:
			if len(p.holders) == 1 {
				p.lose(owned, stepOverwrite, at)
				owned = nil
			}
		case eventDropped:
			p.lose(owned, stepDrop, at)
			owned = nil
		default:
			owned = nil
		}
	}
	return owned
}

// allocateAgain records that a loop loses its previous round's memory, unless a second holder may
// have saved it.
func (p *pathSearch) allocateAgain(owned frontier) {
	for _, node := range p.within(p.allocation) {
		if isLoop(node) {
			if len(p.holders) == 1 || !anyOf(p.holders, func(holder *types.Var) bool { return holder.Pos() < node.Pos() }) {
				p.lose(owned, stepOverwrite, p.allocation.Pos())
			}
			return
		}
		if branchesOf(node) != nil && len(p.holders) > 0 && p.holders[0].Pos() < node.Pos() {
			owned = p.guess(owned, p.allocation.Pos())
		}
	}
}

// branchesOf gives the part of a statement that runs on some condition, or nil.
func branchesOf(node ast.Node) *ast.BlockStmt {
	switch node := node.(type) {
	case *ast.IfStmt:
		return &ast.BlockStmt{Lbrace: node.Body.Lbrace, Rbrace: node.End() - 1}
	case *ast.ForStmt:
		return node.Body
	case *ast.RangeStmt:
		return node.Body
	case *ast.SwitchStmt:
		return node.Body
	case *ast.TypeSwitchStmt:
		return node.Body
	case *ast.SelectStmt:
		return node.Body
	}
	return nil
}

func (p *pathSearch) findSplits() {
	for _, event := range p.events {
		for _, node := range p.within(event.node) {
			if list := statementsOf(node); len(list) > 0 {
				if _, returns := list[len(list)-1].(*ast.ReturnStmt); returns {
					break
				}
			}
			if branches := branchesOf(node); branches != nil && encloses(branches, event.node) {
				p.splits = append(p.splits, node)
			}
		}
	}
}

func (p *pathSearch) hasEventIn(code ast.Node) bool {
	return anyOf(p.events, func(event memoryEvent) bool { return encloses(code, event.node) })
}

// mayFollowSplit tells whether the choice of a statement's branch may go with an earlier one's,
// as in `if named { p = C.CString(s) }` and then `if named { C.free(p) }`.
func (p *pathSearch) mayFollowSplit(statement ast.Node, branches *ast.BlockStmt) bool {
	return anyOf(p.splits, func(split ast.Node) bool {
		if split.End() > statement.Pos() {
			return false
		}
		for variable, names := range p.mentions {
			decides := func(node ast.Node, name *ast.Ident) bool {
				return node.Pos() <= name.Pos() && name.Pos() < branchesOf(node).Pos()
			}
			isInSplit := func(name *ast.Ident) bool {
				targets, _ := sidesOf(p.parents[name])
				return decides(split, name) || (encloses(split, name) && indexIn(targets, name) >= 0)
			}
			if !p.isHolder(variable) && anyOf(names, isInSplit) && anyOf(names, func(name *ast.Ident) bool { return decides(statement, name) }) {
				return true
			}
		}
		return p.hasEventIn(branches)
	})
}

// condition gives the frontiers where it is true and where it is false.
func (p *pathSearch) condition(test ast.Expr, owned frontier) (yes, no frontier) {
	switch test := unparen(test).(type) {
	case *ast.UnaryExpr:
		if test.Op == token.NOT {
			no, yes = p.condition(test.X, owned)
			return yes, no
		}
	case *ast.BinaryExpr:
		switch {
		case test.Op == token.LAND:
			first, early := p.condition(test.X, owned)
			yes, no = p.condition(test.Y, first)
			return yes, no.with(early)
		case test.Op == token.LOR:
			early, first := p.condition(test.X, owned)
			yes, no = p.condition(test.Y, first)
			return yes.with(early), no
		case !p.isNilTest(test.X, test.Y) && !p.isNilTest(test.Y, test.X):
		case test.Op == token.EQL:
			return nil, owned
		default:
			return owned, nil
		}
	}
	owned = p.evaluate(test, owned)
	return owned, owned
}

func (p *pathSearch) isNilTest(value, other ast.Expr) bool {
	name, _ := p.unconverted(value).(*ast.Ident)
	return p.isHolder(p.info.Uses[name]) && (p.info.Types[other].IsNil() || p.info.Types[other].Value != nil)
}

func (p *pathSearch) send(to jump, owned frontier) {
	if joined := p.jumps[to].with(owned); len(joined) > len(p.jumps[to]) {
		p.jumps[to], p.hasGrown = joined, true
	}
}

func (p *pathSearch) statements(list []ast.Stmt, owned frontier) frontier {
	for _, next := range list {
		owned = p.statement(next, owned)
	}
	return owned
}

func (p *pathSearch) statement(code ast.Stmt, owned frontier) frontier {
	if branches := branchesOf(code); branches != nil && len(owned) > 0 && p.mayFollowSplit(code, branches) {
		owned = p.guess(owned, code.Pos())
	}
	switch code := code.(type) {
	case nil:
		return owned
	case *ast.BlockStmt:
		return p.statements(code.List, owned)
	case *ast.LabeledStmt:
		return p.statement(code.Stmt, owned.with(p.jumps[jump{token.GOTO, code}]))
	case *ast.IfStmt:
		yes, no := p.condition(code.Cond, p.statement(code.Init, owned))
		return p.statement(code.Body, yes).with(p.statement(code.Else, no))
	case *ast.ForStmt:
		return p.loop(code, code.Body, code.Cond, code.Post, p.statement(code.Init, owned))
	case *ast.RangeStmt:
		return p.loop(code, code.Body, &ast.BadExpr{}, nil, p.evaluate(code.X, owned))
	case *ast.SwitchStmt:
		return p.clauses(code, code.Body, p.evaluate(code.Tag, p.statement(code.Init, owned)))
	case *ast.TypeSwitchStmt:
		return p.clauses(code, code.Body, p.statement(code.Assign, p.statement(code.Init, owned)))
	case *ast.SelectStmt:
		return p.clauses(code, code.Body, owned)
	case *ast.BranchStmt:
		p.send(p.targetOf(code), owned)
		return nil
	case *ast.ReturnStmt:
		p.lose(p.evaluate(code, owned), p.kindOfReturn(code), code.Pos())
		return nil
	case *ast.ExprStmt:
		return p.afterCall(code.X, p.evaluate(code, owned))
	}
	return p.evaluate(code, owned)
}

// loop passes through a for statement. test is nil if only a jump can end the loop.
func (p *pathSearch) loop(code ast.Stmt, body *ast.BlockStmt, test ast.Expr, post ast.Stmt, owned frontier) frontier {
	again := p.statement(post, p.jumps[jump{token.CONTINUE, code}])
	var after frontier
	if test != nil {
		var skipped frontier
		owned, skipped = p.condition(test, owned)
		again, after = p.condition(test, again)
		if p.hasEventIn(body) {
			skipped = p.guess(skipped, body.Pos())
		}
		after = after.with(skipped)
	}
	p.send(jump{token.CONTINUE, code}, p.statement(body, owned.with(again)))
	return after.with(p.jumps[jump{token.BREAK, code}])
}

func (p *pathSearch) clauses(code ast.Stmt, body *ast.BlockStmt, owned frontier) (after frontier) {
	_, isComplete := code.(*ast.SelectStmt)
	switched, _ := code.(*ast.SwitchStmt)
	// The default comes after every test, wherever it is written.
	entries := make([]frontier, len(body.List))
	for i, clause := range body.List {
		switch clause := clause.(type) {
		case *ast.CommClause:
			entries[i] = p.statement(clause.Comm, owned)
		case *ast.CaseClause:
			for _, test := range clause.List {
				yes, no := p.condition(test, owned)
				if switched == nil || switched.Tag != nil {
					yes = yes.with(no)
					no = yes
				}
				entries[i], owned = entries[i].with(yes), no
			}
		}
	}
	for i, clause := range body.List {
		if labels, ok := clause.(*ast.CaseClause); ok && labels.List == nil {
			entries[i], isComplete = owned, true
		}
		if i > 0 {
			entries[i] = entries[i].with(p.jumps[jump{token.FALLTHROUGH, body.List[i-1]}])
		}
		after = after.with(p.statements(statementsOf(clause), entries[i]))
	}
	if !isComplete {
		// The cases may cover every value that can come.
		after = after.with(p.guess(owned, body.Pos()))
	}
	return after.with(p.jumps[jump{token.BREAK, code}])
}

func (p *pathSearch) targetOf(branch *ast.BranchStmt) jump {
	if branch.Label != nil {
		var labeled ast.Node
		ast.Inspect(bodyOf(p.function), func(node ast.Node) bool {
			if next, ok := node.(*ast.LabeledStmt); ok && next.Label.Name == branch.Label.Name {
				if labeled = next.Stmt; branch.Tok == token.GOTO {
					labeled = next
				}
			}
			return bodyOf(node) == nil
		})
		return jump{branch.Tok, labeled}
	}
	for _, node := range p.within(branch) {
		_, isIf := node.(*ast.IfStmt)
		_, isCase := node.(*ast.CaseClause)
		if isLoop(node) || (branch.Tok == token.BREAK && !isIf && branchesOf(node) != nil) || (branch.Tok == token.FALLTHROUGH && isCase) {
			return jump{branch.Tok, node}
		}
	}
	return jump{}
}

func (p *pathSearch) kindOfReturn(code *ast.ReturnStmt) string {
	if last := len(code.Results) - 1; last >= 0 {
		if types.Implements(p.typeOf(code.Results[last]), types.Universe.Lookup("error").Type().Underlying().(*types.Interface)) {
			return stepFailure
		}
	}
	return stepReturn
}

// afterCall ends the path at a call that does not return: the program's end frees everything.
func (p *pathSearch) afterCall(expr ast.Expr, owned frontier) frontier {
	if len(owned) > 0 && p.neverReturns(expr, true) {
		return nil
	}
	return owned
}

// neverReturns reports whether the expression is a call that ends the program or panics. With
// looksInside, so does a call of one of the package's functions that can only end in such a call.
func (p *pathSearch) neverReturns(expr ast.Expr, looksInside bool) bool {
	call, isCall := unparen(expr).(*ast.CallExpr)
	if !isCall {
		return false
	}
	switch cCallee(call) {
	case "exit", "_exit", "_Exit", "quick_exit", "abort":
		return true
	}
	callee := p.callee(call)
	if callee == nil {
		return false
	}
	isExit := callee.Name() == "Exit" && isStandard(callee.Pkg())
	if isExit || p.calleeName(call) == "panic" || strings.HasPrefix(callee.Name(), "Fatal") || strings.HasPrefix(callee.Name(), "Panic") {
		return true
	}
	function, _ := p.declarationOf(callee)
	if !looksInside || function == nil || len(function.Body.List) == 0 {
		return false
	}
	last, isExpression := function.Body.List[len(function.Body.List)-1].(*ast.ExprStmt)
	returns := false
	ast.Inspect(function.Body, func(node ast.Node) bool {
		_, isReturn := node.(*ast.ReturnStmt)
		returns = returns || isReturn
		return !returns
	})
	return isExpression && !returns && p.neverReturns(last.X, false)
}
