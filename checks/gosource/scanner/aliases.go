package main

import (
	"go/ast"
	"go/types"
)

// This file covers the cases where one place has two names, so that what is stored under either can
// be read under both: maps, slices, channels and pointers, views of them, and converted structs.

// viewedCells stands for memory of unknown origin that is viewed as holding carriers.
var viewedCells = flowEnd{Kind: "stored", Name: "cells"}

// boxedContainers stands for what is stored in a map or a slice that came out of an interface.
var boxedContainers = flowEnd{Kind: "stored", Name: "containers"}

// isContainer reports whether t holds carriers, as opposed to being one.
func isContainer(t types.Type) bool {
	if results, isTuple := t.(*types.Tuple); isTuple {
		return anyOf(variablesOf(results), func(result *types.Var) bool { return isContainer(result.Type()) })
	}
	return isCarrier(t) && innermost(t) != t
}

// bind follows a value into a carrier of type of, and back out if the two share their contents.
func (s *fileScan) bind(value ast.Expr, of types.Type, to flowEnd) {
	s.connect(s.valueSources(value, of), to, value)
	if isContainer(of) {
		s.connectBack(value, to)
	}
}

// connectBack lets an address come back through an out-parameter, a slice, a map or a channel.
func (s *fileScan) connectBack(container ast.Expr, from flowEnd) {
	if literal, isLiteral := unparen(container).(*ast.CompositeLit); isLiteral && isContainer(s.typeOf(literal)) {
		for _, element := range literal.Elts {
			if pair, isKeyed := element.(*ast.KeyValueExpr); isKeyed {
				element = pair.Value
			}
			s.connectBack(element, from)
		}
	}
	if container = s.sharedBy(container); container == nil || !isContainer(s.typeOf(container)) {
		return
	}
	for _, holder := range s.sources(container) {
		s.connect([]flowEnd{from}, holder, container)
	}
}

// sharedBy returns the expression whose memory a value shares, or nil if that memory is new.
func (s *fileScan) sharedBy(value ast.Expr) ast.Expr {
	switch bare := unparen(value).(type) {
	case *ast.CompositeLit:
		return nil
	case *ast.CallExpr:
		if name := s.calleeName(bare); name == "append" && len(bare.Args) > 0 {
			return s.sharedBy(bare.Args[0])
		} else if name == "make" || name == "new" {
			return nil
		}
	}
	return value
}

// shareTerms is connectBack for the value graph.
func (s *fileScan) shareTerms(container ast.Expr, place int) {
	switch s.typeOf(container).Underlying().(type) {
	case *types.Slice, *types.Map, *types.Chan:
		if container = s.sharedBy(container); container == nil {
			return
		}
		for _, holder := range s.valueOf(container) {
			if holder.node >= firstNode && s.values.nodes[holder.node].of == nil {
				s.values.copy(held(place), holder.node, container)
			}
		}
	}
}

// addressBehind returns the typed pointer p in `unsafe.Pointer(p)`, or nil.
func (s *fileScan) addressBehind(untyped ast.Expr) ast.Expr {
	call, isCall := unparen(untyped).(*ast.CallExpr)
	if !isCall || s.conversionTarget(call) == nil || pointee(s.typeOf(call.Args[0])) == nil {
		return nil
	}
	return call.Args[0]
}

// cellsOf returns what is seen through a cast such as `(*unsafe.Pointer)(unsafe.Pointer(&p))`.
func (s *fileScan) cellsOf(operand ast.Expr) []flowEnd {
	if isContainer(s.typeOf(operand)) {
		return s.sources(operand)
	}
	address := s.addressBehind(operand)
	if address == nil {
		return []flowEnd{viewedCells}
	}
	if isCarrier(s.typeOf(address)) {
		return s.sources(address)
	}
	if first := s.addressOf(address); len(first) == 1 && first[0].Type != nil && s.cRecords[first[0].Type.Underlying()].Kind != "" && structOf(pointee(s.typeOf(address))) == nil && pointee(pointee(s.typeOf(address))) == nil {
		return []flowEnd{{Kind: "union", Owner: first[0].Type}}
	}
	if target := pointee(pointee(s.typeOf(address))); target != nil && concrete(target) != nil {
		return []flowEnd{{Type: concrete(target)}}
	}
	return []flowEnd{viewedCells}
}

// noteTypedView covers `(**T)(unsafe.Pointer(&p))`, where p is a carrier. It is no evidence for a mirror.
func (s *fileScan) noteTypedView(call *ast.CallExpr, elem types.Type) {
	address, target := s.addressBehind(call.Args[0]), pointee(elem)
	if address == nil || target == nil || isCarrier(elem) || !isCarrier(s.typeOf(address)) || concrete(target) == nil {
		return
	}
	for _, cell := range s.sources(address) {
		s.addFlow(flow{From: cell, To: flowEnd{Type: concrete(target)}, Unused: s.unused}, call)
	}
}

// noteArrayForC covers `C.f(unsafe.Pointer(&addresses[0]))`. It is no evidence for a mirror.
func (s *fileScan) noteArrayForC(argument ast.Expr, slot flowEnd) {
	if address := s.addressBehind(argument); address != nil && isBasic(pointee(s.typeOf(address)), types.UnsafePointer) {
		for _, cell := range s.sources(address) {
			s.addFlow(flow{From: cell, To: slot, Unused: s.unused}, argument)
		}
	}
}

// joinFields connects the carriers in two structs that convert to each other.
func (s *fileScan) joinFields(one, other types.Type, at ast.Node) {
	for i, field := range fieldsOf(structOf(one)) {
		if isCarrier(field.Type()) {
			own, theirs := s.field(one, field), s.field(other, structOf(other).Field(i))
			s.connect([]flowEnd{own}, theirs, at)
			s.connect([]flowEnd{theirs}, own, at)
		}
	}
}

// storeKey follows an address into a map by way of a key.
func (s *fileScan) storeKey(target ast.Expr) {
	if element, ok := target.(*ast.IndexExpr); ok && hasCarrierKeys(s.typeOf(element.X)) {
		s.store(element.Index, element.X)
	}
}
