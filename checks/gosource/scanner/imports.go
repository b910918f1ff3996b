package main

import (
	"errors"
	"go/parser"
	"go/types"
)

type importer struct {
	*loader
	from string
}

var errNotLoaded = errors.New("not loaded")

func (i importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if path == numbersPath {
		return i.imported[path], nil
	}
	if dir := i.resolve(path, i.from); dir != "" {
		i.importPaths[dir] = path
		if pkg := i.load(dir); pkg != nil && pkg.Name() != "" {
			return pkg, nil
		}
	}
	return i.standardStandIn(path)
}

// standardTypes declares the standard types that have a say in layouts, for
// code that is newer than the installed Go, or when none is installed.
var standardTypes = map[string]string{
	"structs": `package structs; type HostLayout struct{ _ struct{} }`,
	"sync/atomic": `package atomic; import "unsafe"; type align64 struct{}
		type (Bool struct{ v uint32 }; Int32 struct{ v int32 }; Uint32 struct{ v uint32 }; Uintptr struct{ v uintptr })
		type (Int64 struct{ _ align64; v int64 }; Uint64 struct{ _ align64; v uint64 })
		type (Pointer[T any] struct{ v unsafe.Pointer }; Value struct{ v any })`,
}

func (i importer) standardStandIn(path string) (*types.Package, error) {
	text, known := standardTypes[path]
	if !known {
		return nil, errNotLoaded
	}
	if i.imported[path] == nil {
		tree, err := parser.ParseFile(i.fileSet, path, text, 0)
		if err != nil {
			return nil, err
		}
		i.imported[path] = i.check(path, []*sourceFile{{syntax: tree}}, false)
	}
	return i.imported[path], nil
}
