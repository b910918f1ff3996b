package main

import (
	"bytes"
	"go/ast"
	"sort"
)

// This file cuts an imported file down to what its importers can depend on, as most of a run would
// otherwise go to parsing and checking other people's code.

// outline is a file's text with some whole lines cut out.
type outline struct {
	text []byte
	cuts []cut
}

// cut says that the outline's text from an offset on stands that many bytes later in the file.
type cut struct{ at, shift int }

func (o *outline) offsetInFile(offset int) int {
	after := sort.Search(len(o.cuts), func(i int) bool { return o.cuts[i].at > offset })
	return offset + o.cuts[after-1].shift
}

// outlineOf cuts out the function bodies that are laid out as gofmt does it, and perhaps the comment
// lines. It leaves any line in which a raw string or a comment may start or end, and the body around
// it, since the lines of those can look like anything. Other layouts can give text that does not parse.
func outlineOf(text []byte, keepsComments bool) *outline {
	o := &outline{text: make([]byte, 0, len(text)/4), cuts: []cut{{}}}
	for rest := text; len(rest) > 0; {
		line := rest
		if end := bytes.IndexByte(rest, '\n'); end >= 0 {
			line = rest[:end+1]
		}
		rest = rest[len(line):]
		if !keepsComments && bytes.HasPrefix(bytes.TrimLeft(line, "\t"), []byte("//")) && isPlain(line) {
			continue
		}
		if shift := len(text) - len(rest) - len(line) - len(o.text); shift > o.cuts[len(o.cuts)-1].shift {
			o.cuts = append(o.cuts, cut{len(o.text), shift})
		}
		o.text = append(o.text, line...)
		if bytes.HasPrefix(line, []byte("func ")) && opensBody(bytes.TrimSpace(line)) {
			if body := rest[:indentedLength(rest)]; bytes.HasPrefix(rest[len(body):], []byte("}")) && isPlain(body) {
				rest = rest[len(body):]
			}
		}
	}
	return o
}

func isPlain(lines []byte) bool { return !containsAny(lines, "`", "/*", "*/") }

// opensBody reports whether a func line ends by opening its body. It is false where the last brace
// may be that of a type, or be in a comment.
func opensBody(head []byte) bool {
	return bytes.HasSuffix(head, []byte(" {")) && !containsAny(head, "struct {", "interface {", "/", "`")
}

func containsAny(text []byte, parts ...string) bool {
	return anyOf(parts, func(part string) bool { return bytes.Contains(text, []byte(part)) })
}

// parseOutline parses the outline, and returns it too. If there is none, or it does not parse, it
// parses the whole text.
func parseOutline(text []byte, short *outline, parse func([]byte) (*ast.File, error)) (*ast.File, *outline, error) {
	if short != nil {
		if tree, err := parse(short.text); err == nil {
			return tree, short, nil
		}
	}
	tree, err := parse(text)
	return tree, nil, err
}

// indentedLength measures the first lines that are empty or start with a tab.
func indentedLength(text []byte) (length int) {
	for length < len(text) && (text[length] == '\t' || text[length] == '\n' || text[length] == '\r') {
		end := bytes.IndexByte(text[length:], '\n')
		if end < 0 {
			break
		}
		length += end + 1
	}
	return length
}

// hidePrivateTargets makes each private field that only refers to other memory refer to bytes. Such a
// field of the standard library's keeps its layout, and no longer draws in the types behind it.
func hidePrivateTargets(declaration *ast.GenDecl) {
	for _, spec := range declaration.Specs {
		named, _ := spec.(*ast.TypeSpec)
		if named == nil || named.TypeParams != nil {
			continue
		}
		fields, _ := named.Type.(*ast.StructType)
		for i := 0; fields != nil && i < len(fields.Fields.List); i++ {
			field := fields.Fields.List[i]
			if len(field.Names) == 0 || anyOf(field.Names, (*ast.Ident).IsExported) {
				continue
			}
			plain := &ast.Ident{NamePos: field.Type.End() - 1, Name: "byte"}
			switch written := field.Type.(type) {
			case *ast.StarExpr:
				written.X = plain
			case *ast.ChanType:
				written.Value = plain
			case *ast.MapType:
				written.Key, written.Value = plain, plain
			case *ast.FuncType:
				written.Params.List, written.Results = nil, nil
			case *ast.ArrayType:
				if written.Len == nil {
					written.Elt = plain
				}
			}
		}
	}
}
