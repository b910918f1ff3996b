package main

import (
	"bytes"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
)

// constantBlock is one top-level `const (...)`. If that has several named types, each run of
// constants with one type is a block of its own.
type constantBlock struct {
	File    string        `as:"file"`
	Members []*goConstant `as:"members"`
}

type goConstant struct {
	Name   string `as:"name"`
	Offset int    `as:"offset"`
	// End is the offset at which its type and value end, if it has a line to itself, and otherwise
	// 0.
	End int `as:"end"`
	// Value is in decimal. It is empty if the constant is not an integer.
	Value string `as:"value"`
	// Type is the type as it would have to be written; it is empty for an untyped constant.
	Type string `as:"type"`
	// CType is the C type that its own type is defined as, if any.
	CType string `as:"c_type"`
	// Implicit is set if the constant repeats the expression before it, and FromC if its expression
	// uses a C name.
	Implicit bool `as:"implicit"`
	FromC    bool `as:"from_c"`
	// ID and TypeID are the keys of the constant and its named type in Crossings and Translated.
	ID     string `as:"id"`
	TypeID string `as:"type_id"`
}

// constantID returns an id for a constant or a type, or "". One from a package that is not read
// gets a different id in each package that uses it.
func (s *fileScan) constantID(object types.Object) string {
	switch _, isVariable := object.(*types.Var); {
	case object == nil || isVariable || !object.Pos().IsValid():
		return ""
	case !s.isChecked(object):
		return s.dir + " " + s.qualifiedName(object)
	}
	return s.idOf(object.Pos())
}

// forEachConstant visits each name in a block, with its own line and the line whose expression it
// uses. fromC is set if that expression uses a C name.
func forEachConstant(block *ast.GenDecl, visit func(name *ast.Ident, own, meant *ast.ValueSpec, fromC bool)) {
	var meant *ast.ValueSpec
	fromC := false
	for _, spec := range block.Specs {
		own := spec.(*ast.ValueSpec)
		if len(own.Values) > 0 || meant == nil {
			meant, fromC = own, false
			for _, value := range own.Values {
				call, isCall := value.(*ast.CallExpr)
				if isCall && len(call.Args) == 1 {
					value = call.Args[0]
				}
				text := types.ExprString(value)
				fromC = fromC || strings.Contains(text, cPrefix) || strings.Contains(text, "C.")
			}
		}
		for _, name := range own.Names {
			visit(name, own, meant, fromC)
		}
	}
}

// constantNames lists the constants in a file's blocks that are neither strings nor taken from C.
// If headers is set, a constant outside a block counts too.
func constantNames(text []byte, headers bool) (names []string) {
	if !bytes.Contains(text, []byte("const (")) && !bytes.Contains(text, []byte("const(")) && !(headers && bytes.Contains(text, []byte("\nconst "))) {
		return nil
	}
	tree, _, _ := parseOutline(text, outlineOf(text, false), func(text []byte) (*ast.File, error) {
		return parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	})
	for _, declaration := range tree.Decls {
		if block, ok := declaration.(*ast.GenDecl); ok && block.Tok == token.CONST && (len(block.Specs) > 1 || headers) {
			forEachConstant(block, func(name *ast.Ident, _, meant *ast.ValueSpec, fromC bool) {
				if len(meant.Values) == 0 {
					return
				}
				if literal, _ := meant.Values[0].(*ast.BasicLit); !fromC && (literal == nil || literal.Kind != token.STRING) {
					names = append(names, name.Name)
				}
			})
		}
	}
	return names
}

func (s *fileScan) noteConstants(node ast.Node, parents []ast.Node) {
	if !s.file.active {
		return
	}
	if s.pkg.standIns != nil {
		s.noteCrossings(node, parents)
	}
	switch node := node.(type) {
	case *ast.GenDecl:
		if node.Tok == token.CONST && len(parents) == 0 && (len(node.Specs) > 1 || s.Headers) {
			s.noteBlock(node)
		}
	case *ast.CaseClause:
		for _, value := range node.List {
			s.noteTranslation(value, &ast.BlockStmt{List: node.Body})
		}
	case *ast.IfStmt:
		s.noteTranslation(node.Cond, node.Body)
	case *ast.KeyValueExpr:
		s.noteTranslation(node.Key, node.Value)
	}
}

func (s *fileScan) noteBlock(declaration *ast.GenDecl) {
	block := constantBlock{File: s.file.path}
	hasOwnValue, typeID := false, ""
	finish := func() {
		if hasOwnValue {
			s.result.Constants = append(s.result.Constants, block)
		}
		block.Members, hasOwnValue = nil, false
	}
	forEachConstant(declaration, func(name *ast.Ident, own, meant *ast.ValueSpec, fromC bool) {
		member := &goConstant{Name: name.Name, Offset: s.position(name.Pos()).Offset, Implicit: own != meant, FromC: fromC, ID: s.constantID(s.info.Defs[name])}
		if len(own.Names) == 1 {
			member.End = s.endOffset(own)
		}
		if known, ok := s.info.Defs[name].(*types.Const); ok && known.Val().Kind() == constant.Int {
			if named, ok := unalias(known.Type()).(*types.Named); ok {
				if member.TypeID = s.constantID(named.Obj()); typeID != "" && typeID != member.TypeID {
					finish()
				}
				typeID = member.TypeID
			}
			member.CType = strings.TrimPrefix(s.cNumberOf(known.Type()), "C.")
			member.Value, hasOwnValue = known.Val().ExactString(), hasOwnValue || !fromC
			if meant.Type != nil {
				member.Type = withCNames(types.ExprString(meant.Type))
			} else if !strings.HasPrefix(known.Type().String(), "untyped") {
				member.Type = s.spellHere(known.Type())
			}
		}
		block.Members = append(block.Members, member)
	})
	finish()
}

func isInteger(of types.Type) bool {
	basic, ok := of.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

// isCNumber reports whether a type is one of C's numbers itself, and not a Go type defined as one.
func (s *fileScan) isCNumber(of types.Type) bool { return s.cNumbers[unalias(of)] != "" }

// constantsIn gives Go's constants in a short piece of code, and whether it names one of C's.
func (s *fileScan) constantsIn(code ast.Node) (own []types.Object, namesC bool) {
	ast.Inspect(code, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.IfStmt, *ast.SwitchStmt, *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit:
			return false
		case *ast.Ident:
			if _, isC := cName(node.Name); isC {
				_, isType := s.info.Uses[node].(*types.TypeName)
				namesC = namesC || !isType && isInteger(s.typeOf(node))
			} else if known, ok := s.info.Uses[node].(*types.Const); ok {
				own = append(own, known)
			}
		}
		return true
	})
	return own, namesC
}

func (s *fileScan) noteTranslation(key, value ast.Node) {
	inKey, keyNamesC := s.constantsIn(key)
	if len(inKey) == 0 && !keyNamesC {
		return
	}
	inValue, valueNamesC := s.constantsIn(value)
	note := func(own []types.Object, facesC bool) {
		for i := 0; facesC && i < len(own); i++ {
			s.result.Translated[s.constantID(own[i])] = true
		}
	}
	note(inKey, valueNamesC)
	note(inValue, keyNamesC)
	// Without cgo, a namesake in another package stands for C's constant.
	for _, one := range inKey {
		for _, other := range inValue {
			if one.Name() == other.Name() && one.Pkg() != other.Pkg() {
				note([]types.Object{one}, one.Pkg() == s.pkg.types)
				note([]types.Object{other}, other.Pkg() == s.pkg.types)
			}
		}
	}
}
