package main

import (
	"path/filepath"
	"strings"
)

// turnBytes bounds memory: the syntax and the types of this much source are held at a time.
const turnBytes = 2 << 20

// summarizeAll gives each folder's summary, packed.
func (l *loader) summarizeAll() (packed [][]byte) {
	files := inParallel(l.Packages, l.filesOf)
	for start, end := 0, 0; start < len(files); start = end {
		for size := 0; end < len(files) && size < turnBytes; end++ {
			for _, file := range files[end] {
				size += len(l.textOf(file.path))
			}
		}
		packed = append(packed, l.summarizeTurn(l.Packages[start:end], files[start:end])...)
	}
	l.forgetOwnInputs()
	return packed
}

func (l *loader) summarizeTurn(dirs []string, files [][]*sourceFile) [][]byte {
	u := newUniverse(l)
	planned := u.planAll(files)
	work := make([]func() []byte, len(dirs))
	// One package is checked on one core, which leaves another for all that needs no types.
	together(u.checkPlanned, func() {
		for i, packages := range planned {
			dir, packages := dirs[i], packages
			start := summary{Own: l.viewOfParsed(dir, files[i]), Seen: l.viewsOf(u.seenFrom(dir))}
			start.ImportPath, start.CodeMinor = l.moduleFacts(dir)
			work[i] = func() []byte { return u.summarize(dir, packages, start) }
			for _, pkg := range packages {
				pkg.uncalledNames = namesNotCalledIn(pkg.trees)
			}
			for _, file := range filter(files[i], func(file *sourceFile) bool { return file.syntax != nil }) {
				l.structsOf(file)
			}
		}
	})
	packed := inParallel(work, func(do func() []byte) []byte { return do() })
	for i := range files {
		for _, file := range files[i] {
			if file.syntax != nil {
				delete(l.sources, l.fileSet.File(file.syntax.Package))
			}
		}
		files[i] = nil
	}
	return packed
}

// forgetOwnInputs drops the inputs that the listing's digests and its graph already cover. All
// summaries of a request share the remaining inputs, so an edit to one folder would spoil them all.
func (l *loader) forgetOwnInputs() {
	drop := func(paths *[]string, isCovered func(string) bool) {
		*paths = filter(*paths, func(path string) bool { return !isCovered(path) })
	}
	isAsked := map[string]bool{}
	for _, dir := range l.Packages {
		isAsked[dir] = true
	}
	isInGraph := func(dir string) bool { return isAsked[dir] || l.isRead(dir) }
	drop(&l.seen.Files, func(path string) bool { return strings.HasSuffix(path, ".go") && isInGraph(filepath.Dir(path)) })
	drop(&l.seen.Listings, isInGraph)
	drop(&l.seen.Folders, isInGraph)
	drop(&l.seen.Missing, l.isOwnCode)
}
