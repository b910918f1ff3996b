package main

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/ast"
	"hash"
	"path/filepath"
	"sort"
	"strings"
)

// digest is a hash of files. It takes in no folder's path, so it is the same in any checkout.
type digest struct{ hash.Hash }

func newDigest() digest { return digest{sha256.New()} }

func (d digest) add(name string, text []byte) {
	fmt.Fprintln(d, name, len(text))
	d.Write(text)
}

func (d digest) String() string { return hex.EncodeToString(d.Sum(nil)[:16]) }

// withModule adds the folder's import path and its version of Go to the digest of its files.
func (r *resolver) withModule(dir string, files digest) string {
	path, minor := r.moduleFacts(dir)
	return fmt.Sprint(files, path, " ", minor)
}

// contentsOf returns the same digest as the listing's folder.Contents, but of the texts that this
// request really read.
func (r *resolver) contentsOf(dir string) string {
	files := newDigest()
	for _, path := range r.goFilesIn(dir) {
		files.add(filepath.Base(path), r.textOf(path))
	}
	return r.withModule(dir, files)
}

// surfaceOf returns a digest of all that importers can see of a folder: its declarations, without
// the bodies of its functions.
func (l *loader) surfaceOf(dir string) string {
	pkg := l.dependencyIn(dir)
	if pkg.surface != "" {
		return pkg.surface
	}
	l.parseWhere(pkg, isCode)
	pkg.surface = l.surfaceIn(dir, pkg.files)
	return pkg.surface
}

func isCode(file *sourceFile) bool { return !strings.HasSuffix(file.path, "_test.go") }

// surfaceIn gives the same digest whether or not the files were parsed with their bodies.
func (l *loader) surfaceIn(dir string, files []*sourceFile) string {
	name := l.nameOf(l.dependencyIn(dir))
	files = filter(files, func(file *sourceFile) bool {
		return isCode(file) && file.syntax != nil && file.syntax.Name.Name == name
	})
	sort.Slice(files, func(i, j int) bool { return files[i].path < files[j].path })
	surface := newDigest()
	for _, file := range files {
		surface.add(filepath.Base(file.path), file.text[:l.endOffset(file.syntax.Name)])
		for _, declaration := range file.syntax.Decls {
			if _, isBad := declaration.(*ast.BadDecl); isBad || file.err != nil {
				surface.add("unsound", file.text)
				break
			}
			whole := l.span(declaration)
			if function, ok := declaration.(*ast.FuncDecl); ok {
				whole.End = l.endOffset(function.Type)
			}
			surface.add("", file.text[whole.Begin:whole.End])
		}
	}
	path, _ := l.moduleFacts(dir)
	return surface.String() + path
}

// folderView is the state of one of the project's folders that a summary depends on.
type folderView struct {
	Dir      string `as:"dir"`
	Contents string `as:"contents"`
	Surface  string `as:"surface"`
}

func (l *loader) viewOfParsed(dir string, files []*sourceFile) folderView {
	return folderView{dir, l.contentsOf(dir), l.surfaceIn(dir, files)}
}

func (l *loader) viewsOf(dirs []string) (views []folderView) {
	for _, dir := range dirs {
		pkg := l.dependencyIn(dir)
		if pkg.contents == "" {
			pkg.contents = l.contentsOf(dir)
		}
		views = append(views, folderView{dir, pkg.contents, l.surfaceOf(dir)})
	}
	return views
}
