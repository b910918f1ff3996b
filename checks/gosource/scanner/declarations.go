package main

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"io"
	"path/filepath"
	"sort"
	"strings"
)

// declaration is the text of one hand-written `struct {...}`.
type declaration struct {
	Open  position `as:"open"`
	Close int      `as:"close"`
	// Name is empty, and NameOffset is that of the keyword, for an unnamed struct.
	Name       string             `as:"name"`
	NameOffset int                `as:"name_offset"`
	Fields     []fieldDeclaration `as:"fields"`

	Marker  string `as:"marker"`
	Generic bool   `as:"generic"`
	Godefs  bool   `as:"godefs"`
	Active  bool   `as:"active"`
	// Package is the name in the package clause.
	Package string `as:"package"`
	// Configured is set if the marker comes from the request.
	Configured bool `as:"configured"`
	// MadeFrom is the C name that the input of `cgo -godefs` gives for it, and MadeBy that command.
	MadeFrom string `as:"made_from"`
	MadeBy   string `as:"made_by"`
	// Targets holds those of the caller's targets that the file builds for.
	Targets []string `as:"targets"`

	// key is the position of the first field, or of the name of a struct that has none.
	key        token.Pos
	fieldTypes []ast.Expr
	reported   bool
}

type fieldDeclaration struct {
	Whole span `as:"whole"`
	// Names is empty for an embedded field.
	Names []span `as:"names"`
	Type  span   `as:"type"`
}

type declarationTable struct {
	*loader
	// byFile holds each file's structs in the order of their keys.
	byFile   map[*sourceFile][]*declaration
	targets  map[*sourceFile][]string
	reported []*declaration
}

func newDeclarationTable(l *loader) *declarationTable {
	return &declarationTable{loader: l, byFile: map[*sourceFile][]*declaration{}, targets: map[*sourceFile][]string{}}
}

// find goes by the position of the first field, which is shared by every type
// and every instantiation made from one declaration.
func (d *declarationTable) find(of types.Type) *declaration {
	pos, isEmpty := token.NoPos, structOf(of).NumFields() == 0
	if !isEmpty {
		pos = structOf(of).Field(0).Pos()
	} else if named, ok := of.(*types.Named); ok {
		pos = named.Obj().Pos()
	}

	file := d.sources[d.fileSet.File(pos)]
	if file == nil {
		return nil
	}
	if _, known := d.byFile[file]; !known {
		d.byFile[file] = d.declarationsIn(file)
	}
	all := d.byFile[file]
	after := sort.Search(len(all), func(i int) bool { return all[i].key > pos })
	if after == 0 || (isEmpty && all[after-1].key != pos) {
		return nil
	}
	found := all[after-1]
	if !found.reported {
		found.reported = true
		found.Targets = d.targetsOf(file)
		d.reported = append(d.reported, found)
	}
	return found
}

func (d *declarationTable) declarationsIn(file *sourceFile) []*declaration {
	header := file.text[:d.position(file.syntax.Package).Offset]
	template := declaration{
		Active: file.active, Godefs: bytes.Contains(header, []byte("cgo -godefs")), Package: file.syntax.Name.Name,
	}
	var madeFrom map[string]string
	if template.Godefs && d.wanted[filepath.Dir(file.path)] {
		run := d.godefsRunOf(file.path, file.text)
		madeFrom, template.MadeBy = d.typesOf(run), run.command
	}
	lineComments := map[int]*ast.CommentGroup{}
	line := d.fileSet.File(file.syntax.Package).Line
	for _, group := range file.syntax.Comments {
		lineComments[line(group.Pos())] = group
	}

	var found []*declaration
	walk(file.syntax, func(node ast.Node, parents []ast.Node) {
		syntax, ok := node.(*ast.StructType)
		if !ok || !syntax.Fields.Closing.IsValid() {
			return
		}
		next := template
		d.describe(&next, syntax)
		next.Generic = isInsideGeneric(parents)
		if spec, ok := parents[len(parents)-1].(*ast.TypeSpec); ok {
			next.Name, next.NameOffset = spec.Name.Name, d.position(spec.Name.Pos()).Offset
			doc := spec.Doc
			if group := parents[len(parents)-2].(*ast.GenDecl); group.Lparen == token.NoPos {
				doc = group.Doc
			}
			next.Marker = markerIn(doc, lineComments[line(spec.Pos())])
			if configured, ok := d.Mirrors[next.Package+"."+next.Name]; ok {
				next.Marker, next.Configured = configured, true
			}
			next.key, next.MadeFrom = spec.Name.Pos(), madeFrom[next.Name]
		}
		if len(syntax.Fields.List) > 0 {
			next.key = syntax.Fields.List[0].Pos()
		}
		if next.key.IsValid() {
			found = append(found, &next)
		}
	})
	sort.Slice(found, func(i, j int) bool { return found[i].key < found[j].key })
	return found
}

func (d *declarationTable) describe(into *declaration, syntax *ast.StructType) {
	into.Open = d.position(syntax.Fields.Opening)
	into.Close = d.position(syntax.Fields.Closing).Offset
	into.NameOffset = d.position(syntax.Pos()).Offset

	for _, field := range syntax.Fields.List {
		written := fieldDeclaration{Whole: d.span(field), Type: d.span(field.Type)}
		for _, name := range field.Names {
			written.Names = append(written.Names, d.span(name))
		}
		for i := 0; i == 0 || i < len(field.Names); i++ {
			into.fieldTypes = append(into.fieldTypes, field.Type)
		}
		into.Fields = append(into.Fields, written)
	}
}

func isInsideGeneric(parents []ast.Node) bool {
	for _, parent := range parents {
		if spec, ok := parent.(*ast.TypeSpec); ok && spec.TypeParams != nil {
			return true
		}
	}
	return false
}

func (d *declarationTable) targetsOf(file *sourceFile) []string {
	if _, known := d.targets[file]; !known && d.inProject(file.path) {
		matching, head := []string{}, file.text[:d.endOffset(file.syntax.Name)]
		for _, target := range d.Targets {
			context := *d.context
			context.GOOS, context.GOARCH, _ = strings.Cut(target, "/")
			context.OpenFile = func(path string) (io.ReadCloser, error) { return d.showToBuild(path, head), nil }
			if ok, _ := context.MatchFile(filepath.Split(file.path)); ok {
				matching = append(matching, target)
			}
		}
		d.targets[file] = matching
	}
	return d.targets[file]
}

// walk visits every node with its ancestors, outermost first.
func walk(root ast.Node, visit func(node ast.Node, parents []ast.Node)) {
	var parents []ast.Node
	ast.Inspect(root, func(node ast.Node) bool {
		if node == nil {
			parents = parents[:len(parents)-1]
			return true
		}
		visit(node, parents)
		parents = append(parents, node)
		return true
	})
}
