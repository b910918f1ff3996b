package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// declarationsOf describes what an importer sees: each declaration's place, and each top-level literal.
func declarationsOf(t *testing.T, text []byte, short *outline) (seen []string, statements int) {
	t.Helper()
	var files *token.FileSet
	tree, short, err := parseOutline(text, short, func(text []byte) (*ast.File, error) {
		files = token.NewFileSet()
		return parser.ParseFile(files, "", text, parser.SkipObjectResolution)
	})
	if err != nil {
		t.Fatal(err)
	}
	placeOf := func(node ast.Node) span {
		place := span{int(node.Pos()) - 1, int(node.End()) - 1}
		if short != nil {
			return span{short.offsetInFile(place.Begin), short.offsetInFile(place.End)}
		}
		return place
	}
	ast.Inspect(tree, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt:
			statements += len(node.List)
			return false
		case *ast.Ident:
			seen = append(seen, fmt.Sprint(node.Name, placeOf(node)))
		case *ast.FuncType:
			seen = append(seen, types.ExprString(node))
		case *ast.BasicLit:
			seen = append(seen, fmt.Sprint(placeOf(node)))
		case *ast.FuncDecl, *ast.StructType:
			seen = append(seen, fmt.Sprint(placeOf(node)))
		}
		return true
	})
	return seen, statements
}

func expectSameDeclarations(t *testing.T, name string, text []byte) (statementsLeft int) {
	t.Helper()
	whole, _ := declarationsOf(t, text, nil)
	outlined, statementsLeft := declarationsOf(t, text, outlineOf(text, false))
	if !reflect.DeepEqual(whole, outlined) {
		t.Errorf("%s: the outline declares\n%v\nand the file\n%v", name, outlined, whole)
	}
	return statementsLeft
}

func TestAnOutlineHasNoBodies(t *testing.T) {
	const text = "package p\n\nfunc f(n int) int {\n\tif n > 0 {\n\t\tn--\n\t}\n\n\treturn n\n}\n\ntype T struct{ A int }\n"
	for name, saved := range map[string]string{"LF": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n")} {
		if left := expectSameDeclarations(t, name, []byte(saved)); left != 0 {
			t.Errorf("%s: %d statements are left", name, left)
		}
	}
}

func TestAnOutlineKeepsWhatOnlyLooksLikeABody(t *testing.T) {
	for name, text := range map[string]string{
		"struct as a parameter":   "func f(a struct {\n\tX int\n}) {\n}\n",
		"brace in a comment":      "func f() // {\n\tvar _ int\n\ntype T struct {\n}\n",
		"raw string in a body":    "func f() {\n\t_ = `\n}\ntype U int\n`\n}\ntype T int\n",
		"code in a raw string":    "const s = `\nfunc f() {\n\t`; type T int; const r = `\n}`\n",
		"comment that ends":       "/*\nfunc f() {\n\t*/ type T struct {\n}\n",
		"slashes in a comment":    "/*\n// */ type T int\n",
		"slashes in a raw string": "const s = `\n// `; type T int\n",
		"not indented":            "func f() {\n\tif true {\n\tf()\n}\n}\ntype T int\n",
		"no last line end":        "func f() {\n\tf()\n\t}",
	} {
		expectSameDeclarations(t, name, []byte("package p\n"+text))
	}
}

func TestOutlinesOfTheStandardLibrary(t *testing.T) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(root)), "src", "go", "[adp]*", "*.go"))
	if len(paths) == 0 {
		t.Fatal("the standard library has no sources")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		expectSameDeclarations(t, path, text)
	}
}
