package main

import (
	"errors"
	"go/types"
)

type importer struct {
	numbers *types.Package
	imports map[string]*checkedPackage
}

var errNotLoaded = errors.New("not loaded")

func (i importer) Import(path string) (*types.Package, error) {
	switch {
	case path == "unsafe":
		return types.Unsafe, nil
	case path == numbersPath:
		return i.numbers, nil
	case i.imports[path] == nil || i.imports[path].types.Name() == "":
		return nil, errNotLoaded
	}
	return i.imports[path].types, nil
}

// loadImport returns nil for a package that is nowhere to be found.
func (l *loader) loadImport(path, from string) *checkedPackage {
	if dir := l.resolve(path, from); dir != "" {
		l.importPaths[dir] = path
		if pkg := l.load(dir); pkg != nil && len(pkg.trees) > 0 {
			return pkg
		}
	}
	if text, known := standardTypes[path]; known && l.imported[path] == nil {
		l.imported[path] = l.plan(path, []*sourceFile{l.parseFile(&sourceFile{path: path}, []byte(text))}, false)
	}
	return l.imported[path]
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
