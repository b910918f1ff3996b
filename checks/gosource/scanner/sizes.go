package main

import "go/types"

// gcSizes evaluates unsafe.Sizeof and its kin inside constants, such as array
// lengths. Before Go 1.22, go/types leaves a struct's tail padding out.
type gcSizes struct {
	basic types.Sizes
}

func isAlign64(t types.Type) bool {
	named, ok := unalias(t).(*types.Named)
	return ok && named.Obj().Name() == "align64" && named.Obj().Pkg().Name() == "atomic"
}

func roundUp(size, align int64) int64 {
	return (size + align - 1) / align * align
}

func fieldsOf(t *types.Struct) []*types.Var {
	fields := make([]*types.Var, t.NumFields())
	for i := range fields {
		fields[i] = t.Field(i)
	}
	return fields
}

func (s gcSizes) Alignof(t types.Type) int64 {
	if isAlign64(t) {
		return 8
	}
	switch t := t.Underlying().(type) {
	case *types.Array:
		return s.Alignof(t.Elem())
	case *types.Struct:
		largest := int64(1)
		for _, field := range fieldsOf(t) {
			if align := s.Alignof(field.Type()); align > largest {
				largest = align
			}
		}
		return largest
	}
	return s.basic.Alignof(t)
}

func (s gcSizes) place(fields []*types.Var) (offsets []int64, end int64) {
	for _, field := range fields {
		offset := roundUp(end, s.Alignof(field.Type()))
		offsets = append(offsets, offset)
		end = offset + s.Sizeof(field.Type())
	}
	return offsets, end
}

func (s gcSizes) Offsetsof(fields []*types.Var) []int64 {
	offsets, _ := s.place(fields)
	return offsets
}

func (s gcSizes) Sizeof(t types.Type) int64 {
	switch under := t.Underlying().(type) {
	case *types.Array:
		return under.Len() * s.Sizeof(under.Elem())
	case *types.Struct:
		offsets, end := s.place(fieldsOf(under))
		if end > 0 && offsets[len(offsets)-1] == end {
			end++
		}
		return roundUp(end, s.Alignof(t))
	}
	return s.basic.Sizeof(t)
}
