package main

import (
	"bytes"
	"go/ast"
	"go/token"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// excerpts picks, from the packages that are only imported, the declarations
// that the checked packages can reach. That keeps nearly all of the standard
// library unparsed.
type excerpts struct {
	loader   *loader
	packages map[string]*dependency
	// selected holds every name that a method can be called or required by.
	selected map[string]bool
	// waiting holds the methods of needed types whose names are not selected yet.
	waiting map[string][]*excerpt
	queue   []*excerpt
}

type dependency struct {
	name    string
	files   []*dependencyFile
	byName  map[string][]*excerpt
	methods map[string][]*excerpt
}

type dependencyFile struct {
	in   *dependency
	path string
	text []byte
	// head is the package clause and the imports.
	head     []chunk
	excerpts []*excerpt
	imports  map[string][]string
}

type excerpt struct {
	chunk
	file     *dependencyFile
	names    []string
	receiver string
	needed   bool
}

func newExcerpts(l *loader) *excerpts {
	return &excerpts{loader: l, packages: map[string]*dependency{}, selected: map[string]bool{"Error": true}, waiting: map[string][]*excerpt{}}
}

func (e *excerpts) outlineFile(path string) *dependencyFile {
	if strings.HasSuffix(path, "_test.go") {
		return nil
	}
	if built, _ := e.loader.context.MatchFile(filepath.Split(path)); !built {
		return nil
	}
	file := &dependencyFile{path: path}
	file.text, _ = e.loader.readFile(path)
	for i, next := range outline(file.text) {
		if i == 0 || (i == len(file.head) && bytes.HasPrefix(file.text[next.code:], []byte("import"))) {
			file.head = append(file.head, next)
			continue
		}
		names, receiver := declaredBy(file.text, next)
		file.excerpts = append(file.excerpts, &excerpt{chunk: next, file: file, names: names, receiver: receiver})
	}
	return file
}

func (e *excerpts) dependencyIn(dir string) *dependency {
	if e.packages[dir] != nil {
		return e.packages[dir]
	}
	pkg := &dependency{byName: map[string][]*excerpt{}, methods: map[string][]*excerpt{}}
	e.packages[dir] = pkg
	for _, file := range inParallel(e.loader.goFilesIn(dir), e.outlineFile) {
		if file == nil || len(file.head) == 0 {
			continue
		}
		file.in, pkg.name, pkg.files = pkg, wordsOf(file.text, file.head[0], 2)[1].text, append(pkg.files, file)
		for _, next := range file.excerpts {
			if next.receiver != "" {
				pkg.methods[next.receiver] = append(pkg.methods[next.receiver], next)
				continue
			}
			for _, name := range next.names {
				pkg.byName[name] = append(pkg.byName[name], next)
			}
		}
	}
	return pkg
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

// addImport records the folder that a qualifier stands for; "." may stand for several.
func (e *excerpts) addImport(imports map[string][]string, qualifier, quotedPath, from string) {
	path, _ := strconv.Unquote(quotedPath)
	if path == "C" || path == "unsafe" {
		return
	}
	dir := e.loader.resolve(path, filepath.Dir(from))
	if dir == "" || e.loader.wanted[dir] {
		return
	}
	if qualifier == "" && e.loader.packagePath(dir) == path {
		qualifier = filepath.Base(majorVersion.ReplaceAllString(path, ""))
	} else if qualifier == "" {
		qualifier = e.dependencyIn(dir).name
	}
	imports[qualifier] = append(imports[qualifier], dir)
}

func (e *excerpts) need(all ...*excerpt) {
	for _, next := range all {
		if !next.needed {
			next.needed, e.queue = true, append(e.queue, next)
		}
	}
}

func (e *excerpts) needName(pkg *dependency, name string) {
	e.need(pkg.byName[name]...)
	for _, method := range pkg.methods[name] {
		if own := method.names[0]; e.selected[own] {
			e.need(method)
		} else {
			e.waiting[own] = append(e.waiting[own], method)
		}
	}
	delete(pkg.byName, name)
	delete(pkg.methods, name)
}

func (e *excerpts) needImported(dirs []string, name string) {
	for _, dir := range dirs {
		e.needName(e.dependencyIn(dir), name)
	}
}

func (e *excerpts) selectMethod(name string) {
	if !e.selected[name] {
		e.selected[name] = true
		e.need(e.waiting[name]...)
	}
}

// needAllOf takes in what a file of a checked package names.
func (e *excerpts) needAllOf(file *sourceFile) {
	imports := map[string][]string{}
	for _, spec := range file.syntax.Imports {
		qualifier := ""
		if spec.Name != nil {
			qualifier = spec.Name.Name
		}
		e.addImport(imports, qualifier, spec.Path.Value, file.path)
	}
	unqualified := imports["."]
	ast.Inspect(file.syntax, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			e.needImported(unqualified, node.Name)
		case *ast.SelectorExpr:
			e.selectMethod(node.Sel.Name)
			if qualifier, ok := node.X.(*ast.Ident); ok {
				e.needImported(imports[qualifier.Name], node.Sel.Name)
			}
		case *ast.InterfaceType:
			for _, method := range node.Methods.List {
				for _, name := range method.Names {
					e.selectMethod(name.Name)
				}
			}
		}
		return true
	})
}

func (e *excerpts) importsOf(file *dependencyFile) map[string][]string {
	if file.imports == nil {
		file.imports = map[string][]string{}
		for _, declaration := range file.head[1:] {
			qualifier := ""
			for _, next := range wordsOf(file.text, declaration, -1) {
				switch next.kind {
				case token.IDENT:
					qualifier = next.text
				case token.PERIOD:
					qualifier = "."
				case token.STRING:
					e.addImport(file.imports, qualifier, next.text, file.path)
					qualifier = ""
				}
			}
		}
	}
	return file.imports
}

// settle takes in all that the needed declarations name in turn. It takes any
// identifier for a reference, which errs on the side of more.
func (e *excerpts) settle() {
	for ; len(e.queue) > 0; e.queue = e.queue[1:] {
		file := e.queue[0].file
		imports, words := e.importsOf(file), wordsOf(file.text, e.queue[0].chunk, -1)
		for i := 1; i < len(words); i++ {
			if words[i].kind != token.IDENT {
				continue
			}
			name, isSelected := words[i].text, i > 1 && words[i-1].kind == token.PERIOD
			if isSelected || (words[i+1].kind == token.LPAREN && words[0].kind != token.FUNC) {
				e.selectMethod(name)
			}
			if isSelected {
				e.needImported(imports[words[i-2].text], name)
			} else {
				e.needName(file.in, name)
				e.needImported(imports["."], name)
			}
		}
	}
}

// neededText is a file with all else blanked out, which keeps its offsets. It
// is nil if nothing is needed.
func (f *dependencyFile) neededText() []byte {
	var text []byte
	keep := func(c chunk) {
		for _, part := range []span{{c.Begin, c.body.Begin}, {c.body.End, c.End}} {
			text = append(append(text, bytes.Repeat([]byte(" "), part.Begin-len(text))...), f.text[part.Begin:part.End]...)
		}
	}
	for _, next := range f.excerpts {
		if !next.needed {
			continue
		}
		if text == nil {
			for _, declaration := range f.head {
				keep(declaration)
			}
		}
		keep(next.chunk)
	}
	return text
}
