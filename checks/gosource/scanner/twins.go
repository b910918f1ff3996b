package main

import (
	"go/ast"
	"go/types"
)

// Go converts between two struct types only while their fields are in the same
// order, and converts to and from an unnamed one with no syntax at all.

// twinSearch finds twins: a named and an unnamed struct type with the same fields. It holds the
// structs that a folder's expressions have, as only those can meet there.
type twinSearch struct {
	seen      map[types.Type]bool
	sightings []sighting
}

func newTwinSearch() twinSearch { return twinSearch{seen: map[types.Type]bool{}} }

type sighting struct {
	of types.Type
	at ast.Node
	in *fileScan
}

func (s *fileScan) noteConversion(from, to types.Type, at ast.Node) {
	a, b := structOf(from), structOf(to)
	if a == b || a.NumFields() != b.NumFields() {
		return
	}
	s.notePair(useConverted, from, to, at)
	s.joinFields(from, to, at)
	for i, field := range fieldsOf(a) {
		if inner, other := innermost(field.Type()), innermost(b.Field(i).Type()); structOf(inner) != nil && structOf(other) != nil {
			s.noteConversion(inner, other, at)
		}
	}
}

func (s *fileScan) noteTypeOf(expr ast.Expr, of types.Type, parents []ast.Node) {
	if spec, isDefined := parents[len(parents)-1].(*ast.TypeSpec); of != nil && (!isDefined || spec.Assign.IsValid()) {
		s.noteStructsIn(withoutPointer(of), expr, true)
	}
}

// noteStructsIn looks for twins among the structs in a type. With withFields it looks at their
// fields' types too, since a literal can fill a field with no expression of that type.
func (s *fileScan) noteStructsIn(of types.Type, at ast.Node, withFields bool) {
	if _, isBasic := of.(*types.Basic); isBasic {
		return
	}
	if hadFields, isSeen := s.twins.seen[of]; isSeen && (hadFields || !withFields) {
		return
	}
	s.twins.seen[of] = withFields
	for _, held := range structsIn(of) {
		s.twins.sightings = append(s.twins.sightings, sighting{held, at, s})
		for i := 0; withFields && i < structOf(held).NumFields(); i++ {
			s.noteStructsIn(structOf(held).Field(i).Type(), at, false)
		}
	}
}

// joinTwins reports the twins among the sightings. Call it once all parts are merged.
func (g *gathered) joinTwins() {
	isSeen, byFieldNames := map[types.Type]bool{}, map[string][]sighting{}
	for _, own := range g.twins.sightings {
		fields := structOf(own.of)
		if isSeen[own.of] || fields.NumFields() == 0 || fields.NumFields() == 1 && !isCarrier(fields.Field(0).Type()) {
			continue
		}
		isSeen[own.of], own.in.gathered = true, g
		key := fields.Field(0).Name() + " " + fields.Field(fields.NumFields()-1).Name()
		for _, other := range byFieldNames[key] {
			named, unnamed := other, own
			if _, isNamed := own.of.(*types.Named); isNamed {
				named, unnamed = own, other
			}
			if _, isNamed := unnamed.of.(*types.Named); !isNamed && structOf(other.of) != fields && types.IdenticalIgnoreTags(structOf(other.of), fields) {
				g.addUse(use{Kind: useConverted, Type: named.of, Other: unnamed.of}, own.in.position(unnamed.at.Pos()), own.in.file.active)
				own.in.joinFields(named.of, unnamed.of, own.at)
			}
		}
		byFieldNames[key] = append(byFieldNames[key], own)
	}
}
