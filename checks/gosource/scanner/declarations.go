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
	ID    string   `as:"id"`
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
	// MadeFrom is the struct's C name in the input of `cgo -godefs`, and MadeBy is that command.
	MadeFrom string `as:"made_from"`
	MadeBy   string `as:"made_by"`
	// Targets holds those of the caller's targets that the file builds for.
	Targets []string `as:"targets"`

	// key is the position of the first field, or of the name of a struct that has none.
	key        token.Pos
	fieldTypes []ast.Expr
}

type fieldDeclaration struct {
	Whole span `as:"whole"`
	// Names is empty for an embedded field.
	Names []span `as:"names"`
	Type  span   `as:"type"`
}

type declarationTable struct {
	*loader
	isReported map[*declaration]bool
	reported   []*declaration
}

func newDeclarationTable(l *loader) *declarationTable {
	return &declarationTable{loader: l, isReported: map[*declaration]bool{}}
}

func (d *declarationTable) report(all ...*declaration) {
	for _, next := range all {
		if !d.isReported[next] {
			d.isReported[next], d.reported = true, append(d.reported, next)
		}
	}
}

// structsOf returns a file's struct declarations, sorted by key.
func (l *loader) structsOf(file *sourceFile) []*declaration {
	return file.structs.get(func() []*declaration { return l.declarationsIn(file) })
}

// find returns a struct type's declaration, or nil. It goes by the position of the first field,
// which is shared by every type and every instantiation made from one declaration.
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
	all := d.structsOf(file)
	after := sort.Search(len(all), func(i int) bool { return all[i].key > pos })
	if after == 0 || (isEmpty && all[after-1].key != pos) {
		return nil
	}
	d.report(all[after-1])
	return all[after-1]
}

func (l *loader) declarationsIn(file *sourceFile) []*declaration {
	header := file.text[:l.position(file.syntax.Package).Offset]
	template := declaration{
		Active: file.active, Godefs: bytes.Contains(header, []byte("cgo -godefs")), Package: file.syntax.Name.Name,
	}
	var madeFrom map[string]string
	if template.Godefs && l.isRead(filepath.Dir(file.path)) {
		run := l.godefsRunOf(file.path, file.text)
		madeFrom, template.MadeBy = l.typesOf(run), run.command
	}
	lineComments := map[int]*ast.CommentGroup{}
	line := l.fileSet.File(file.syntax.Package).Line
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
		l.describeStruct(&next, syntax)
		next.Generic = anyOf(parents, declaresGenericType)
		if spec, ok := parents[len(parents)-1].(*ast.TypeSpec); ok {
			next.Name, next.NameOffset = spec.Name.Name, l.position(spec.Name.Pos()).Offset
			doc := spec.Doc
			if group := parents[len(parents)-2].(*ast.GenDecl); group.Lparen == token.NoPos {
				doc = group.Doc
			}
			next.Marker = markerIn(doc, lineComments[line(spec.Pos())])
			if configured, ok := l.Mirrors[next.Package+"."+next.Name]; ok {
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
	if len(found) > 0 && l.inProject(file.path) {
		targets := l.targetsOf(file)
		for _, next := range found {
			next.Targets = targets
		}
	}
	sort.Slice(found, func(i, j int) bool { return found[i].key < found[j].key })
	return found
}

func (l *loader) describeStruct(into *declaration, syntax *ast.StructType) {
	into.ID, into.Open = l.idOf(syntax.Fields.Opening), l.position(syntax.Fields.Opening)
	into.Close = l.position(syntax.Fields.Closing).Offset
	into.NameOffset, into.fieldTypes = l.position(syntax.Pos()).Offset, fieldTypes(syntax.Fields)

	for _, field := range syntax.Fields.List {
		written := fieldDeclaration{Whole: l.span(field), Type: l.span(field.Type)}
		for _, name := range field.Names {
			written.Names = append(written.Names, l.span(name))
		}
		into.Fields = append(into.Fields, written)
	}
}

func declaresGenericType(node ast.Node) bool {
	spec, ok := node.(*ast.TypeSpec)
	return ok && spec.TypeParams != nil
}

func (l *loader) targetsOf(file *sourceFile) []string {
	head := file.text[:l.endOffset(file.syntax.Name)]
	if !strings.Contains(filepath.Base(file.path), "_") && !bytes.Contains(head, []byte("build")) {
		return l.Targets
	}
	return filter(l.Targets, func(target string) bool {
		context := *l.context
		context.GOOS, context.GOARCH, _ = strings.Cut(target, "/")
		context.OpenFile = func(path string) (io.ReadCloser, error) { return l.showToBuild(path, head), nil }
		matches, _ := context.MatchFile(filepath.Split(file.path))
		return matches
	})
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
