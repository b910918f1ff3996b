package main

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"strings"
)

// cPrefix replaces "C." before type-checking, so that C.name becomes an
// ordinary identifier that the stand-ins declare. Both are two bytes long,
// which keeps every offset. C names cannot start with a digit, which leaves
// room for the two prefixes below.
const (
	cPrefix = "ç"
	// recordPrefix starts the names of C's structs and unions, by number.
	recordPrefix = cPrefix + "0_"
	// errnoPrefix starts the name of a C function's two-result form.
	errnoPrefix = cPrefix + "2_"
	// addressPrefix takes the place of cPrefix where a C function is named but not called.
	addressPrefix = "ƒ"
)

type cReference struct {
	Name string `json:"name"`
	// Offset is that of the "C".
	Offset     int `json:"offset"`
	nameOffset int
}

func cReferences(text []byte) []cReference {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var lexer scanner.Scanner
	lexer.Init(file, text, nil, 0)

	var found []cReference
	start, previous := -1, token.ILLEGAL
	for {
		pos, kind, literal := lexer.Scan()
		switch {
		case kind == token.EOF:
			return found
		case kind == token.IDENT && previous == token.PERIOD && start >= 0:
			found = append(found, cReference{literal, start, file.Offset(pos)})
			start = -1
		case kind == token.IDENT && literal == "C" && previous != token.PERIOD:
			start = file.Offset(pos)
		case kind != token.PERIOD:
			start = -1
		}
		previous = kind
	}
}

func renameCReferences(text []byte) []byte {
	renamed := append([]byte(nil), text...)
	for _, reference := range cReferences(text) {
		gap := strings.Repeat(" ", reference.nameOffset-reference.Offset-len(cPrefix))
		copy(renamed[reference.Offset:], gap+cPrefix)
	}
	return renamed
}

// cName undoes the renaming of one identifier.
func cName(identifier string) (string, bool) {
	if !strings.HasPrefix(identifier, cPrefix) {
		return "", false
	}
	return strings.TrimPrefix(strings.TrimPrefix(identifier, errnoPrefix), cPrefix), true
}

func withCNames(text string) string {
	return strings.NewReplacer(cPrefix, "C.", addressPrefix, "C.").Replace(text)
}

// useErrnoForms points each `value, err := C.f()` at a stand-in with two results.
func useErrnoForms(file *ast.File) {
	rename := func(targets int, values []ast.Expr) {
		if targets != 2 || len(values) != 1 {
			return
		}
		if call, ok := unparen(values[0]).(*ast.CallExpr); ok {
			if callee, ok := unparen(call.Fun).(*ast.Ident); ok {
				if name, isC := cName(callee.Name); isC {
					callee.Name = errnoPrefix + name
				}
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.AssignStmt:
			rename(len(node.Lhs), node.Rhs)
		case *ast.ValueSpec:
			rename(len(node.Names), node.Values)
		}
		return true
	})
}

func variablesIn(standIns *ast.File) map[string]bool {
	declared := map[string]bool{}
	for _, declaration := range standIns.Decls {
		if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.VAR {
			declared[group.Specs[0].(*ast.ValueSpec).Names[0].Name] = true
		}
	}
	return declared
}

// useAddressForms points each C function that is not called at a stand-in of the type that cgo gives it.
func useAddressForms(file *ast.File, declared map[string]bool) {
	walk(file, func(node ast.Node, parents []ast.Node) {
		identifier, ok := node.(*ast.Ident)
		if !ok || !strings.HasPrefix(identifier.Name, cPrefix) {
			return
		}
		parent, _ := parentOf(parents)
		if call, isCall := parent.(*ast.CallExpr); isCall && unparen(call.Fun) == node {
			return
		}
		if address := addressPrefix + strings.TrimPrefix(identifier.Name, cPrefix); declared[address] {
			identifier.Name = address
		}
	})
}
