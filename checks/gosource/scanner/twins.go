package main

import (
	"go/ast"
	"go/types"
)

// Go converts between two struct types only while their fields are in the same
// order, and converts to and from an unnamed one with no syntax at all.

type unnamedStruct struct {
	of     *types.Struct
	at     position
	active bool
}

func (s *fileScan) noteConversion(from, to types.Type, at ast.Node) {
	a, b := structOf(from), structOf(to)
	if a == b || a.NumFields() != b.NumFields() {
		return
	}
	s.notePair(useConverted, from, to, at)
	for i, field := range fieldsOf(a) {
		if inner, other := innermost(field.Type()), innermost(b.Field(i).Type()); structOf(inner) != nil && structOf(other) != nil {
			s.noteConversion(inner, other, at)
		}
	}
}

func (s *fileScan) noteUnnamed(syntax *ast.StructType, parents []ast.Node) {
	if spec, ok := parents[len(parents)-1].(*ast.TypeSpec); ok && !spec.Assign.IsValid() {
		return
	}
	if of := structOf(s.typeOf(syntax)); of != nil && of.NumFields() > 1 {
		s.unnamed = append(s.unnamed, unnamedStruct{of, s.position(syntax.Pos()), s.file.active})
	}
}

func (g *gathered) noteUnnamedTwins(table *typeTable) {
	byFirstField := map[string][]types.Type{}
	add := func(of types.Type) {
		if fields := structOf(of); fields.NumFields() > 0 {
			byFirstField[fields.Field(0).Name()] = append(byFirstField[fields.Field(0).Name()], of)
		}
	}
	for _, of := range g.declared {
		add(of)
	}
	for _, unnamed := range g.unnamed {
		for _, other := range byFirstField[unnamed.of.Field(0).Name()] {
			if structOf(other) != unnamed.of && types.IdenticalIgnoreTags(structOf(other), unnamed.of) {
				g.addUse(use{Kind: useConverted, Type: table.index(other), Other: table.index(unnamed.of)}, unnamed.at, unnamed.active)
			}
		}
		add(unnamed.of)
	}
}
