package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func namesByParser(t *testing.T, text []byte) (all [][]string) {
	tree, err := parser.ParseFile(token.NewFileSet(), "", text, 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, declaration := range tree.Decls {
		var names []string
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			names = []string{declaration.Name.Name}
		case *ast.GenDecl:
			for _, spec := range declaration.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name.Name)
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						names = append(names, name.Name)
					}
				}
			}
		}
		all = append(all, names)
	}
	return all
}

// The outline may take other words for names too, which only loads more.
func checkOutline(t *testing.T, text []byte) {
	wanted, chunks := namesByParser(t, text), outline(text)[1:]
	if len(chunks) != len(wanted) {
		t.Fatalf("%d chunks for %d declarations", len(chunks), len(wanted))
	}
	for i, next := range chunks {
		found := map[string]bool{}
		names, _ := declaredBy(text, next)
		for _, name := range names {
			found[name] = true
		}
		for _, name := range wanted[i] {
			if !found[name] {
				t.Errorf("%s is missed in %s", name, text[next.Begin:next.End])
			}
		}
	}
}

func TestOutlineFindsWhatTheParserFinds(t *testing.T) {
	root := requestIn(t, t.TempDir(), "").Toolchain.Variables["GOROOT"]
	for _, pkg := range []string{"go/types", "net", "os", "reflect", "sync/atomic", "syscall", "time"} {
		paths, _ := filepath.Glob(filepath.Join(root, "src", pkg, "*.go"))
		if len(paths) == 0 {
			t.Fatalf("there is no source for %s", pkg)
		}
		for _, path := range paths {
			text, _ := os.ReadFile(path)
			t.Run(filepath.Base(path), func(t *testing.T) { checkOutline(t, text) })
		}
	}
}

func TestOutlineIsNotMisledByText(t *testing.T) {
	checkOutline(t, []byte("package p; var a = `}\n`; const b = '}' // {\r\nvar c,\nd = \"\\\"{\", /* ( */ 1\n"+
		"func e() struct{ f int } { return struct{ f int }{} }\nfunc g() interface{ h() }\ntype I[T any] = []T"))
}

func TestAMethodNamesItsReceiver(t *testing.T) {
	text := []byte("func (l *List[K, V]) Get(k K) V { panic(k) }")
	if names, receiver := declaredBy(text, outline(text)[0]); !reflect.DeepEqual(names, []string{"Get"}) || receiver != "List" {
		t.Errorf("got %v of %q", names, receiver)
	}
}
