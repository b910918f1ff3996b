package main

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"strings"
)

type facts struct {
	Types        []typeFact     `json:"types"`
	Declarations []*declaration `json:"declarations"`
	// Named holds the struct types that the checked packages declare.
	Named      []int           `json:"named"`
	Flows      []flow          `json:"flows"`
	Uses       []use           `json:"uses"`
	Literals   []literal       `json:"literals"`
	Redeclared []redeclaration `json:"redeclared"`
	// Generated lists the generated files that hold one of Literals.
	Generated []string  `json:"generated"`
	Problems  []problem `json:"problems"`
	// TypeErrors is good only for comparing two versions of the same code.
	TypeErrors int `json:"type_errors"`
}

// fileScan gathers the facts of one file.
type fileScan struct {
	*typeTable
	*gathered
	info *types.Info
	file *sourceFile
	// withoutCgo is set for a file that is built only when cgo is off.
	withoutCgo bool
	copies     fieldCopies
}

type gathered struct {
	result    facts
	seenUses  map[use]bool
	seenFlows map[flow]bool
	unnamed   []unnamedStruct
	declared  []types.Type
}

func gatherFacts(r *request) facts {
	l := newLoader(r)
	dirs := r.Packages
	if r.Wide {
		dirs = l.connectedTo(r.Packages, append(l.projectFolders(), dirs...))
	}
	l.loadAll(dirs)

	table := newTypeTable(l)
	all := &gathered{seenUses: map[use]bool{}, seenFlows: map[flow]bool{}}
	// Uses are kept once each, and those of this build must be the ones kept.
	for _, active := range []bool{true, false} {
		for _, pkg := range l.checked {
			for _, file := range pkg.files {
				if file.active == active {
					(&fileScan{typeTable: table, gathered: all, info: pkg.info, file: file}).run()
				}
			}
		}
	}
	for _, pkg := range l.checked {
		all.result.TypeErrors += pkg.typeErrors
		all.result.Redeclared = append(all.result.Redeclared, l.redeclaredTypes(pkg)...)
	}
	all.noteUnnamedTwins(table)
	all.result.Types, all.result.Declarations = table.facts, table.declarations.reported
	return all.result
}

func (s *fileScan) run() {
	if s.file.err != nil {
		s.result.Problems = append(s.result.Problems, syntaxProblems(s.file.path, s.file.err)...)
	}
	if s.file.syntax == nil {
		return
	}
	if !s.file.active && !strings.HasSuffix(s.file.path, "_test.go") {
		context := *s.context
		context.CgoEnabled = false
		s.withoutCgo, _ = context.MatchFile(filepath.Split(s.file.path))
	}
	for _, declaration := range s.file.syntax.Decls {
		s.copies = fieldCopies{}
		walk(declaration, func(node ast.Node, parents []ast.Node) {
			s.noteFlows(node, parents)
			s.noteUses(node, parents)
			if composite, ok := node.(*ast.CompositeLit); ok {
				s.noteLiteral(composite, parents)
			}
		})
		s.noteFieldCopies(declaration)
	}
}

// typeOf is never nil: it gives the invalid type where the checker gave up.
func (s *fileScan) typeOf(expr ast.Expr) types.Type {
	if found := s.info.TypeOf(expr); found != nil {
		return found
	}
	return types.Typ[types.Invalid]
}
