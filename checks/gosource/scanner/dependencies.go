package main

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/types"
	"io"
	"path/filepath"
	"regexp"
	"sort"
	"strings"
)

// dependency is a package as its importers see it. A file is parsed when a name that is in its text
// is first looked for, which leaves nearly all of the standard library unparsed.
type dependency struct {
	dir string
	// files holds the files that were parsed so far, those of this build first.
	files     []*sourceFile
	unparsed  []*sourceFile
	byName    map[string][]*excerpt
	methodsOf map[string][]*excerpt
	lookedFor map[string]bool

	name, contents, surface string
}

// excerpt is one top-level declaration, with no function body.
type excerpt struct {
	ast.Decl
	file *sourceFile
	in   *dependency
}

func (l *loader) dependencyIn(dir string) *dependency {
	pkg := l.dependencies[dir]
	if pkg != nil {
		return pkg
	}
	pkg = &dependency{dir: dir, byName: map[string][]*excerpt{}, methodsOf: map[string][]*excerpt{}, lookedFor: map[string]bool{}}
	l.dependencies[dir] = pkg
	for _, path := range l.goFilesIn(dir) {
		// In the project's own code, files for every build count, since importers may name any.
		if l.isRead(dir) || !strings.HasSuffix(path, "_test.go") && l.mayBuild(filepath.Base(path)) {
			pkg.unparsed = append(pkg.unparsed, &sourceFile{path: path})
		}
	}
	return pkg
}

// mayBuild reports whether a file's name allows it in this build. Only what follows the first
// underscore counts.
func (l *loader) mayBuild(name string) bool {
	_, suffixes, _ := strings.Cut(name, "_")
	return l.suffixesBuild.get(suffixes, func() bool {
		byName := *l.context
		byName.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }
		matches, _ := byName.MatchFile("", "file_"+strings.TrimSuffix(suffixes, ".go")+".go")
		return matches
	})
}

func (l *loader) isBuilt(path string) bool {
	isBuilt, _ := l.context.MatchFile(filepath.Split(path))
	return isBuilt && !strings.HasSuffix(path, "_test.go")
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

func standardName(path string) string { return filepath.Base(majorVersion.ReplaceAllString(path, "")) }

// nameOf returns the package's name, or "" for a folder that has no package.
func (l *loader) nameOf(pkg *dependency) string {
	if pkg.name == "" && l.isStandardFolder(pkg.dir) {
		pkg.name = standardName(pkg.dir)
	}
	for _, mustBuild := range []bool{true, false} {
		if pkg.name != "" {
			break
		}
		for _, path := range l.goFilesIn(pkg.dir) {
			if pkg.name != "" {
				break
			}
			if l.isBuilt(path) || !mustBuild && l.isRead(pkg.dir) {
				head := parseAlone(l.textOf(path), parser.PackageClauseOnly)
				if head.Package.IsValid() && !strings.HasSuffix(head.Name.Name, "_test") {
					pkg.name = head.Name.Name
				}
			}
		}
	}
	return pkg.name
}

// mayDeclare reports whether the text has the word as a name of its own: not after a dot, and not
// on a comment line.
func mayDeclare(text, word []byte) bool {
	isLetter := func(at int) bool {
		return at >= 0 && at < len(text) && (text[at] == '_' || 'a' <= text[at]|0x20 && text[at]|0x20 <= 'z')
	}
	for at := 0; ; at += len(word) {
		found := bytes.Index(text[at:], word)
		if at += found; found < 0 {
			return false
		}
		if isLetter(at-1) || isLetter(at+len(word)) || at > 0 && text[at-1] == '.' {
			continue
		}
		line := bytes.TrimLeft(text[bytes.LastIndexByte(text[:at], '\n')+1:at], "\t")
		if !bytes.HasPrefix(line, []byte("//")) || bytes.Contains(line, []byte("*/")) {
			return true
		}
	}
}

// lookFor parses the files that may declare any of the names, or methods of a type of such a name.
// It may run for several packages at once.
func (l *loader) lookFor(pkg *dependency, names []string) *dependency {
	var words [][]byte
	for _, name := range filter(names, func(name string) bool { return !pkg.lookedFor[name] }) {
		if pkg.lookedFor[name] = true; types.Universe.Lookup(name) != nil && !l.isRead(pkg.dir) {
			name = "type " + name
		}
		words = append(words, []byte(name))
	}
	l.parseWhere(pkg, func(file *sourceFile) bool {
		return anyOf(words, func(word []byte) bool {
			return (file.outline != nil || mayDeclare(l.textOf(file.path), word)) && mayDeclare(l.outlineOf(file), word)
		})
	})
	return pkg
}

func (l *loader) outlineOf(file *sourceFile) []byte {
	if file.outline == nil {
		file.outline = outlineOf(l.textOf(file.path), l.hasCommentsThatMatter(file))
	}
	return file.outline.text
}

func (l *loader) parseWhere(pkg *dependency, isWanted func(*sourceFile) bool) {
	var wanted, rest []*sourceFile
	for _, file := range pkg.unparsed {
		if !isWanted(file) {
			rest = append(rest, file)
		} else if file.active = l.isBuilt(file.path); file.active || l.isRead(pkg.dir) {
			l.outlineOf(file)
			wanted = append(wanted, file)
		}
	}
	pkg.unparsed = rest
	if len(wanted) == 0 {
		return
	}
	for _, file := range l.parse(wanted) {
		if file.syntax == nil || file.syntax.Name.Name != l.nameOf(pkg) {
			continue
		}
		pkg.files = append(pkg.files, file)
		for _, declaration := range file.syntax.Decls {
			if group, ok := declaration.(*ast.GenDecl); ok && l.isStandardFolder(pkg.dir) {
				hidePrivateTargets(group)
			}
			pkg.add(&excerpt{declaration, file, pkg})
		}
	}
	sort.Slice(pkg.files, func(i, j int) bool {
		a, b := pkg.files[i], pkg.files[j]
		return a.active && !b.active || a.active == b.active && a.path < b.path
	})
}

func (pkg *dependency) add(next *excerpt) {
	declare := func(name *ast.Ident) { pkg.byName[name.Name] = append(pkg.byName[name.Name], next) }
	switch declaration := next.Decl.(type) {
	case *ast.FuncDecl:
		if declaration.Body = nil; declaration.Recv.NumFields() == 0 {
			declare(declaration.Name)
			return
		}
		receiver := unparen(declaration.Recv.List[0].Type)
		if pointer, ok := receiver.(*ast.StarExpr); ok {
			receiver = pointer.X
		}
		owner := lastName(withoutTypeArguments(receiver))
		pkg.methodsOf[owner] = append(pkg.methodsOf[owner], next)
	case *ast.GenDecl:
		for _, spec := range declaration.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				declare(spec.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					declare(name)
				}
			}
		}
	}
}
