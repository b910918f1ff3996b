package main

import (
	"go/ast"
	"go/types"
)

// typeFact describes one type. It refers to others by their index in the
// table, where 0 is the unknown type.
type typeFact struct {
	Kind string `as:"kind"`
	Name string `as:"name"`
	// Size is set for numbers, except those as wide as a word.
	Size    int64       `as:"size"`
	Elem    int         `as:"elem"`
	Length  int64       `as:"length"`
	Fields  []fieldFact `as:"fields"`
	Align64 bool        `as:"align64"`
	// CNumber is "C.int" for that type and for those that are defined as it.
	CNumber string `as:"c_number"`
	// Declaration is the id of the declaration, for a hand-written struct.
	Declaration string `as:"declaration"`
	// For Kind "c": the type is the one that the package in the folder Package calls "C." + C.
	Package string `as:"package"`
	C       string `as:"c"`
}

type fieldFact struct {
	Name     string `as:"name"`
	Type     int    `as:"type"`
	Embedded bool   `as:"embedded"`
}

// typeTable numbers the types in a summary, as the packer meets them.
type typeTable struct {
	*universe
	facts []typeFact
	// indexes is keyed by type, or by spelling where equal types are made afresh.
	indexes      map[any]int
	declarations *declarationTable
}

// maxSpelling stops generic types that expand for ever.
const maxSpelling = 2000

func newTypeTable(u *universe) *typeTable {
	return &typeTable{universe: u, facts: []typeFact{{Kind: "unknown"}}, indexes: map[any]int{}, declarations: newDeclarationTable(u.loader)}
}

func (t *typeTable) intern(key any, describe func() typeFact) int {
	index, known := t.indexes[key]
	if !known {
		index = len(t.facts)
		t.indexes[key] = index
		t.facts = append(t.facts, typeFact{})
		fact := describe()
		t.facts[index] = fact
	}
	return index
}

func (t *typeTable) index(of types.Type) int {
	of = unalias(of)
	var key any = of
	switch of := of.(type) {
	case nil, *types.TypeParam:
		return 0
	case *types.Pointer:
		if elem := t.pointeeIndex(of.Elem()); elem != 0 {
			key = [2]any{"pointer", elem}
		} else {
			key = spell(of)
		}
	case *types.Named:
		if of.TypeArgs().Len() > 0 {
			spelling := types.TypeString(of, nil)
			if len(spelling) > maxSpelling {
				return 0
			}
			key = spelling
		}
	}
	return t.intern(key, func() typeFact { return t.describe(of) })
}

func (t *typeTable) pointeeIndex(elem types.Type) int { return t.index(reportedPointee(elem)) }

// concrete returns a type as a fact holds it, or nil for a type parameter.
func concrete(of types.Type) types.Type {
	if of = unalias(of); isTypeParam(of) {
		return nil
	}
	return of
}

// reportedPointee is concrete, but gives nil for the standard library's structs, which would flood
// the table.
func reportedPointee(elem types.Type) types.Type {
	if named, ok := unalias(elem).(*types.Named); ok && structOf(named) != nil && isStandard(named.Obj().Pkg()) {
		return nil
	}
	return concrete(elem)
}

func (t *typeTable) describe(of types.Type) typeFact {
	if record, ok := t.cRecords[of.Underlying()]; ok {
		return record
	}
	fact := typeFact{Kind: "unknown", Name: spell(of)}
	switch under := of.Underlying().(type) {
	case *types.Basic:
		fact.Kind, fact.Size = t.describeBasic(under)
		fact.CNumber = t.cNumberOf(under)
	case *types.Pointer:
		fact.Kind, fact.Elem = "pointer", t.pointeeIndex(under.Elem())
	case *types.Slice:
		fact.Kind, fact.Elem = "slice", t.pointeeIndex(under.Elem())
	case *types.Array:
		if under.Len() >= 0 {
			fact.Kind, fact.Elem, fact.Length = "array", t.index(under.Elem()), under.Len()
		}
	case *types.Map:
		fact.Kind, fact.Elem = "map", t.pointeeIndex(under.Elem())
	case *types.Chan:
		fact.Kind, fact.Elem = "channel", t.pointeeIndex(under.Elem())
	case *types.Signature:
		fact.Kind = "function"
	case *types.Interface:
		fact.Kind = "interface"
	case *types.Struct:
		fact.Kind, fact.Align64 = "struct", isAlign64(of)
		t.describeFields(&fact, of)
	}
	return fact
}

func spell(of types.Type) string {
	switch of := unalias(of).(type) {
	case *types.Struct:
		if of.NumFields() > 0 {
			return "struct{...}"
		}
	case *types.Named:
		if of.TypeArgs().Len() == 0 && !isStandard(of.Obj().Pkg()) {
			return of.Obj().Name()
		}
	}
	return withCNames(types.TypeString(of, func(pkg *types.Package) string {
		if isStandard(pkg) {
			return pkg.Name()
		}
		return ""
	}))
}

func (t *typeTable) describeBasic(basic *types.Basic) (kind string, size int64) {
	sizes := types.SizesFor("gc", t.GOARCH)
	switch info := basic.Info(); {
	case info&types.IsUntyped != 0:
	case basic.Kind() == types.Int || basic.Kind() == types.Uint:
		return "integer", 0
	case basic.Kind() == types.Uintptr:
		return "uintptr", 0
	case basic.Kind() == types.UnsafePointer:
		return "unsafe_pointer", 0
	case info&types.IsString != 0:
		return "string", 0
	case info&types.IsBoolean != 0:
		return "bool", 1
	case info&types.IsInteger != 0:
		return "integer", sizes.Sizeof(basic)
	case info&types.IsFloat != 0:
		return "float", sizes.Sizeof(basic)
	case info&types.IsComplex != 0:
		return "complex", sizes.Sizeof(basic)
	}
	return "unknown", 0
}

func (t *typeTable) describeFields(fact *typeFact, owner types.Type) {
	of := structOf(owner)
	var written []ast.Expr
	if declaration := t.declarations.find(owner); declaration != nil {
		fact.Declaration = declaration.ID
		written = declaration.fieldTypes
		// The checker drops a field whose name is a duplicate.
		if len(written) != of.NumFields() {
			fact.Kind = "unknown"
			return
		}
	}
	for i, field := range fieldsOf(of) {
		index := 0
		if written != nil {
			index = t.writtenCType(written[i], field.Type(), t.byTypes[field.Pkg()].dir)
		}
		if index == 0 {
			index = t.index(field.Type())
		}
		fact.Fields = append(fact.Fields, fieldFact{withCNames(field.Name()), index, field.Embedded()})
	}
}

// writtenCType returns the index of C's own type for a field that is written as a C type, such as
// C.long, or as an array of one. It returns 0 for any other field.
func (t *typeTable) writtenCType(written ast.Expr, checked types.Type, dir string) int {
	switch written := unparen(written).(type) {
	case *ast.Ident:
		if name, ok := cName(written.Name); ok && !isBasic(checked, types.Invalid) {
			return t.intern([2]any{dir, name}, func() typeFact { return typeFact{Kind: "c", Package: dir, C: name} })
		}
	case *ast.ArrayType:
		if array, ok := checked.Underlying().(*types.Array); ok && array.Len() >= 0 {
			if elem := t.writtenCType(written.Elt, array.Elem(), dir); elem != 0 {
				return t.intern(written, func() typeFact {
					return typeFact{Kind: "array", Name: spell(array), Elem: elem, Length: array.Len()}
				})
			}
		}
	}
	return 0
}
