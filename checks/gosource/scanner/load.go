package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"sort"
	"strconv"
	"strings"
	"sync"
)

type sourceFile struct {
	path   string
	text   []byte
	syntax *ast.File
	// active is false for tests and for files that this build leaves out.
	active bool
	err    error
	// outline is what is parsed of an imported file. It is nil for a file that is parsed whole.
	outline *outline
	// awaitsForms is set for a file with C names, until useOtherForms has seen it.
	awaitsForms bool
	// otherForms holds the names that useOtherForms gave to C functions in this file.
	otherForms []string
	imports    map[string][]string
	structs    lazy[[]*declaration]
	// number is the file's index in its summary's Files.
	number int
}

// loader parses files, and keeps what serves many packages.
type loader struct {
	*resolver
	context *build.Context
	fileSet *token.FileSet
	// sourcesGuard is needed only while files are parsed. After that, sources is only read.
	sourcesGuard  sync.Mutex
	sources       map[*token.File]*sourceFile
	dependencies  map[string]*dependency
	suffixesBuild memo[string, bool]
	// cFunctions holds the stand-ins' functions, by folder.
	cFunctions map[string]map[string]bool
	cNumbers   map[types.Type]string
	numbers    *types.Package
	// cByte is the element type that memory from C's allocator is taken to have.
	cByte     types.Type
	partBytes int
}

func newLoader(r *request) *loader {
	return &loader{
		resolver: newResolver(r), context: r.buildContext(), fileSet: token.NewFileSet(),
		sources: map[*token.File]*sourceFile{}, dependencies: map[string]*dependency{},
		cFunctions: map[string]map[string]bool{}, cNumbers: map[types.Type]string{}, partBytes: defaultPartBytes,
	}
}

// isRead tells whether a folder has a summary of its own, which its importers' steps can join.
func (l *loader) isRead(dir string) bool {
	return l.isOwnCode(dir) || l.Listed[dir] && !l.isStandardFolder(dir)
}

func (l *loader) position(pos token.Pos) position {
	file := l.fileSet.File(pos)
	return position{file.Name(), l.offsetIn(file, pos)}
}

func (l *loader) offsetIn(file *token.File, pos token.Pos) int {
	offset := int(pos) - file.Base()
	if source := l.sources[file]; source != nil && source.outline != nil {
		return source.outline.offsetInFile(offset)
	}
	return offset
}

// siteOf is a short form of position, for a place in a file that is being summarized.
func (l *loader) siteOf(pos token.Pos) (number, offset int) {
	file := l.fileSet.File(pos)
	return l.sources[file].number, file.Offset(pos)
}

func (l *loader) span(node ast.Node) span {
	return span{l.position(node.Pos()).Offset, l.endOffset(node)}
}

func (l *loader) endOffset(node ast.Node) int {
	return l.offsetIn(l.fileSet.File(node.Pos()), node.End())
}

// idOf returns an id for a place. It stays the same after any edit that importers cannot see.
func (l *loader) idOf(pos token.Pos) string {
	file := l.sources[l.fileSet.File(pos)]
	if file == nil {
		return fmt.Sprint(l.position(pos))
	}
	all := file.syntax.Decls
	number := sort.Search(len(all), func(i int) bool { return all[i].Pos() > pos })
	if number == 0 {
		return file.path
	}
	return file.path + ":" + strconv.Itoa(number) + "+" + strconv.Itoa(int(pos-all[number-1].Pos()))
}

func (l *loader) parseText(name, text string) *ast.File {
	tree, _ := parser.ParseFile(l.fileSet, name, text, parser.SkipObjectResolution)
	return tree
}

func (l *loader) parseFile(file *sourceFile) *sourceFile {
	if file.text, file.err = l.readFile(file.path); file.err != nil {
		return file
	}
	mode := parser.ParseComments | parser.SkipObjectResolution
	if !l.hasCommentsThatMatter(file) {
		mode = parser.SkipObjectResolution
	}
	usesC := l.Listed[filepath.Dir(file.path)] && bytes.Contains(file.text, []byte(`"C"`)) && hasCImport(file.text)
	parse := func(text []byte) (*ast.File, error) {
		if usesC {
			text = renameCReferences(text)
		}
		return parser.ParseFile(l.fileSet, file.path, text, mode)
	}
	file.syntax, file.outline, file.err = parseOutline(file.text, file.outline, parse)
	if !file.syntax.Package.IsValid() {
		file.syntax = nil
	}
	file.awaitsForms = usesC && file.syntax != nil
	return file
}

// hasCommentsThatMatter is false for the standard library, which has no markers.
func (l *loader) hasCommentsThatMatter(file *sourceFile) bool {
	return !l.isStandardFolder(file.path) || l.inProject(file.path)
}

func (l *loader) parse(files []*sourceFile) []*sourceFile {
	inParallel(files, l.parseFile)
	l.sourcesGuard.Lock()
	defer l.sourcesGuard.Unlock()
	for _, file := range files {
		if file.syntax != nil {
			l.sources[l.fileSet.File(file.syntax.Package)] = file
		}
	}
	return files
}

// filesOf lists a folder's files for this build, and then the others.
func (l *loader) filesOf(dir string) (files []*sourceFile) {
	built, _ := l.importDir(l.context, dir)
	for _, path := range inDir(dir, built.GoFiles, built.CgoFiles) {
		files = append(files, &sourceFile{path: path, active: true})
	}
	for _, path := range inDir(dir, built.IgnoredGoFiles, built.TestGoFiles, built.XTestGoFiles) {
		files = append(files, &sourceFile{path: path})
	}
	return files
}

// splitByPackage sets apart external tests and programs that share the folder.
func splitByPackage(files []*sourceFile) (own []*sourceFile, others [][]*sourceFile) {
	ownName := ""
	groups := map[string]int{}
	for _, file := range files {
		if file.syntax == nil {
			own = append(own, file)
			continue
		}
		name := file.syntax.Name.Name
		if ownName == "" && !strings.HasSuffix(name, "_test") {
			ownName = name
		}
		if name == ownName {
			own = append(own, file)
		} else if index, ok := groups[name]; ok {
			others[index] = append(others[index], file)
		} else {
			groups[name] = len(others)
			others = append(others, []*sourceFile{file})
		}
	}
	return own, others
}

func isStandard(pkg *types.Package) bool {
	return pkg != nil && !filepath.IsAbs(pkg.Path())
}
