package main

import (
	"go/ast"
	"go/types"
	"strings"
)

// sizedUse is a place where numbers of bytes meet memory whose type is known: a cast of an address
// that was moved or allocated, or a call of C.
type sizedUse struct {
	At  position `as:"at"`
	End int      `as:"end"`
	// Declaration is the offset of the function that it is in.
	Declaration int `as:"declaration"`
	// Function is set for a call. For a cast, Result is the type that it leads to.
	Function string  `as:"function"`
	Result   flowEnd `as:"result"`
	// Operands holds a call's arguments; or the address that is cast, and then each distance.
	Operands []sizedOperand `as:"operands"`
}

// sizedOperand is an address or a number.
type sizedOperand struct {
	Amount amount `as:"amount"`
	// LengthOf is 1 more than the index of the operand whose elements Amount's variable counts.
	LengthOf int `as:"length_of"`

	// Void is set for an unsafe.Pointer, and Memory says what it was last known to point to.
	Void   bool    `as:"void"`
	Memory flowEnd `as:"memory"`
	// Room is as large as all that the address leads to, where the code fixes that.
	Room types.Type `as:"room"`
	// Unset is set for the address of a variable that Go never gives a value.
	Unset bool `as:"unset"`
	// Allocator names the function that the memory comes from. Amount is then the size asked of it.
	Allocator string `as:"allocator"`

	// first is the slice or the array, if the address is that of its first element.
	first ast.Expr
}

// takeApart follows an address back to its base, where it last had a type or came from. It also
// returns all that is added to it on the way.
func (s *fileScan) takeApart(address ast.Expr) (base ast.Expr, distances []amount) {
	advanced := map[types.Object]bool{}
	for depth := 0; depth < maxDepth && pointee(s.typeOf(address)) == nil; depth++ {
		address = unparen(address)
		call, _ := address.(*ast.CallExpr)
		name, _ := address.(*ast.Ident)
		if left, right := s.operandsOfSum(address); left != nil {
			if s.isAddress(right) {
				left, right = right, left
			}
			address, distances = left, append(distances, s.termsOf(right)...)
		} else if call != nil && s.conversionTarget(call) != nil {
			address = call.Args[0]
		} else if name == nil || advanced[s.info.Uses[name]] {
			break
		} else if value := s.onlyValueOf(name); value != nil {
			address = value
		} else if start, step, _ := s.advanceOf(name); step != nil {
			advanced[s.info.Uses[name]], distances = true, append(distances, s.amountOf(name))
			if start != nil {
				address = start
			}
		} else {
			break
		}
	}
	return unparen(address), distances
}

func (s *fileScan) isAddress(value ast.Expr) bool {
	of := s.typeOf(s.withoutConversions(value))
	return pointee(of) != nil || isBasic(of, types.UnsafePointer)
}

func (s *fileScan) termsOf(sum ast.Expr) []amount {
	if left, right := s.operandsOfSum(s.unconverted(sum)); left != nil {
		return append(s.termsOf(left), s.termsOf(right)...)
	}
	return []amount{s.amountOf(sum)}
}

// memoryAt describes the base of an address.
func (s *fileScan) memoryAt(base ast.Expr) (memory sizedOperand) {
	ends := s.addressOf(base)
	if ends == nil {
		ends = s.behindHeader(base)
	}
	if len(ends) == 1 && ends[0].Kind == "" && !ends[0].Boxed {
		memory.Memory = ends[0]
	}
	if room := s.roomBehind(base); room != nil {
		memory.Room = concrete(room)
	}
	memory.first = s.sliceOfData(base)
	switch origin := s.withoutConversions(base).(type) {
	case *ast.CallExpr:
		memory.Allocator, memory.Amount = s.allocationBy(origin)
	case *ast.UnaryExpr:
		switch object := unparen(origin.X).(type) {
		case *ast.Ident:
			memory.Unset = s.isLocal(object) && len(s.changesOf(object)) == 0
		case *ast.IndexExpr:
			if s.info.Types[object.Index].Value != nil && s.number(object.Index) == 0 && types.Identical(s.typeOf(origin), s.typeOf(base)) {
				memory.first = object.X
			}
		}
	}
	return memory
}

// isLocal tells whether the name is declared in the body of the current function.
func (s *fileScan) isLocal(name *ast.Ident) bool {
	function, _ := s.declaration.(*ast.FuncDecl)
	object := s.info.Uses[name]
	return function != nil && function.Body != nil && object != nil && function.Body.Pos() < object.Pos() && object.Pos() < function.End()
}

// allocationBy returns the allocator that is called, if any, and the size asked of it. It goes by
// "alloc" in the name, since each library has its own allocator, and each binding a helper.
func (s *fileScan) allocationBy(call *ast.CallExpr) (allocator string, asked amount) {
	if allocator = cCallee(call); allocator == "" && s.callee(call) != nil {
		allocator = s.callee(call).Name()
	}
	if !isBasic(s.typeOf(call), types.UnsafePointer) || !strings.Contains(strings.ToLower(allocator), "alloc") {
		return "", amount{}
	}
	asked.Number = 1
	for _, argument := range call.Args {
		if isInteger(s.typeOf(argument)) {
			asked = asked.times(s.amountOf(argument))
		}
	}
	return allocator, asked
}

func (s *fileScan) addSizedUse(at *ast.CallExpr, found sizedUse) {
	found.At, found.End, found.Declaration = s.position(at.Pos()), s.endOffset(at), s.position(s.declaration.Pos()).Offset
	s.result.SizedUses = append(s.result.SizedUses, found)
}

// hasSizedUses is false for the files whose casts are not judged.
func (s *fileScan) hasSizedUses() bool { return s.file.active && s.pkg.standIns != nil }

func (s *fileScan) noteSizedCast(cast *ast.CallExpr, result flowEnd) {
	if !s.hasSizedUses() {
		return
	}
	base, distances := s.takeApart(cast.Args[0])
	if _, isCall := s.withoutConversions(base).(*ast.CallExpr); len(distances) == 0 && !isCall {
		return
	}
	operands := []sizedOperand{s.memoryAt(base)}
	for _, distance := range distances {
		operands = append(operands, sizedOperand{Amount: distance})
	}
	if len(distances) > 0 || operands[0].Allocator != "" {
		s.addSizedUse(cast, sizedUse{Result: result, Operands: operands})
	}
}

// noteViewAsBytes covers `unsafe.Slice((*byte)(p), n)`, which is to Go what C.GoBytes is to C.
func (s *fileScan) noteViewAsBytes(call *ast.CallExpr) {
	if s.builtInOf(call) != "Slice" || len(call.Args) != 2 {
		return
	}
	cast, isCall := unparen(call.Args[0]).(*ast.CallExpr)
	if elem := pointee(s.typeOf(call.Args[0])); isCall && elem != nil && isBasic(elem, types.Uint8) && s.conversionTarget(cast) != nil {
		s.noteSizedCall(call, "unsafe.Slice", []ast.Expr{cast.Args[0], call.Args[1]})
	}
}

func (s *fileScan) noteSizedCall(call *ast.CallExpr, function string, arguments []ast.Expr) {
	isVoid := func(argument ast.Expr) bool { return isBasic(s.typeOf(argument), types.UnsafePointer) }
	if !s.hasSizedUses() || !anyOf(arguments, isVoid) {
		return
	}
	operands := make([]sizedOperand, len(arguments))
	for i, argument := range arguments {
		if isInteger(s.typeOf(argument)) {
			operands[i].Amount = s.amountOf(argument)
		} else if base, distances := s.takeApart(argument); len(distances) == 0 {
			operands[i] = s.memoryAt(base)
		}
		operands[i].Void = isVoid(argument)
	}
	if !anyOf(operands, func(given sizedOperand) bool { return given.Void && (given.Memory.Type != nil || given.first != nil) }) {
		return
	}
	for i := range operands {
		// One buffer may be made with another's length, so a `len` is preferred to a `make`.
		for _, isLength := range []func(variable, sequence ast.Expr) bool{s.isLengthOf, s.isMadeWith} {
			for j, memory := range operands {
				if count := &operands[i]; count.LengthOf == 0 && count.Amount.Variables == 1 && count.Amount.variable != nil &&
					memory.first != nil && isLength(count.Amount.variable, memory.first) {
					count.LengthOf = j + 1
				}
			}
		}
	}
	s.addSizedUse(call, sizedUse{Function: function, Operands: operands})
}

func (s *fileScan) isLengthOf(variable, sequence ast.Expr) bool {
	call, isCall := variable.(*ast.CallExpr)
	return isCall && s.builtInOf(call) == "len" && types.ExprString(unparen(call.Args[0])) == types.ExprString(unparen(sequence))
}

func (s *fileScan) isMadeWith(variable, slice ast.Expr) bool {
	made, isCall := s.withoutConversions(slice).(*ast.CallExpr)
	return isCall && s.builtInOf(made) == "make" && len(made.Args) == 2 &&
		types.ExprString(s.withoutConversions(made.Args[1])) == types.ExprString(variable)
}
