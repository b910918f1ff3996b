package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// defineOtherBuilds gives an object to each name that another build's file declares again. The
// checker records none, so nothing would lead into that function, or out of that variable's value.
func (pkg *checkedPackage) defineOtherBuilds() {
	for i := 0; pkg.info != nil && i < len(pkg.trees); i++ {
		for _, declaration := range pkg.trees[i].Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv == nil && pkg.info.Defs[function.Name] == nil {
				signature := types.NewSignatureType(nil, nil, nil, pkg.tupleOf(function.Type.Params), pkg.tupleOf(function.Type.Results), false)
				pkg.info.Defs[function.Name] = types.NewFunc(function.Name.Pos(), pkg.types, function.Name.Name, signature)
			} else if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.VAR {
				pkg.defineAsFirst(group)
			}
		}
	}
}

func (pkg *checkedPackage) defineAsFirst(variables *ast.GenDecl) {
	for _, spec := range variables.Specs {
		for _, name := range spec.(*ast.ValueSpec).Names {
			if first, ok := pkg.types.Scope().Lookup(name.Name).(*types.Var); ok && pkg.info.Defs[name] == nil {
				pkg.info.Defs[name] = first
			}
		}
	}
}

// tupleOf gives the variables that the checker made for a list of parameters or results, which may be nil.
func (pkg *checkedPackage) tupleOf(list *ast.FieldList) *types.Tuple {
	var variables []*types.Var
	add := func(object types.Object) {
		variable, isKnown := object.(*types.Var)
		if !isKnown {
			variable = types.NewParam(token.NoPos, pkg.types, "", types.Typ[types.Invalid])
		}
		variables = append(variables, variable)
	}
	for i := 0; list != nil && i < len(list.List); i++ {
		if len(list.List[i].Names) == 0 {
			add(pkg.info.Implicits[list.List[i]])
		}
		for _, name := range list.List[i].Names {
			add(pkg.info.Defs[name])
		}
	}
	return types.NewTuple(variables...)
}

// noteOtherType reports a result or a variable to which another build gives another type. The
// checker takes the first declaration's for every use, so that a struct would travel unseen.
func (s *fileScan) noteOtherType(at ast.Node, name string, own, first types.Type) {
	if types.Identical(own, first) {
		return
	}
	for _, involved := range structsIn(own) {
		s.note(useUntyped, involved, "another build declares '"+name+"' with another type", at)
	}
}

func (s *fileScan) noteVariablesOfOtherBuilds(spec *ast.ValueSpec) {
	for i, name := range spec.Names {
		first, isVariable := s.info.Defs[name].(*types.Var)
		if !isVariable || first.Pos() == name.Pos() {
			continue
		} else if spec.Type != nil {
			s.noteOtherType(name, name.Name, s.typeOf(spec.Type), first.Type())
		} else if len(spec.Values) == len(spec.Names) {
			s.noteOtherType(name, name.Name, s.typeOf(spec.Values[i]), first.Type())
		}
	}
}

// noteOtherBuilds connects another build's declaration of a function to the first declaration,
// since the checker resolves the calls of every build to the first.
func (s *fileScan) noteOtherBuilds(at ast.Node, function *types.Func) {
	other, isFunction := firstDeclarationOf(function).(*types.Func)
	if !isFunction || other == function {
		return
	}
	own, called := function.Type().(*types.Signature), other.Type().(*types.Signature)
	for i := 0; i < own.Params().Len() && i < called.Params().Len(); i++ {
		s.connect([]flowEnd{s.variable(called.Params().At(i))}, s.variable(own.Params().At(i)), at)
		s.copyOrLose(held(s.placeOf(called.Params().At(i), nil)), s.placeOf(own.Params().At(i), nil), at)
	}
	for i := 0; i < own.Results().Len() && i < called.Results().Len(); i++ {
		s.noteOtherType(at, function.Name(), own.Results().At(i).Type(), called.Results().At(i).Type())
		s.connect([]flowEnd{s.variable(own.Results().At(i))}, s.variable(called.Results().At(i)), at)
		s.copyOrLose(held(s.placeOf(own.Results().At(i), nil)), s.placeOf(called.Results().At(i), nil), at)
	}
}

func firstDeclarationOf(function *types.Func) types.Object {
	if receiver := function.Type().(*types.Signature).Recv(); receiver != nil {
		first, _, _ := types.LookupFieldOrMethod(receiver.Type(), true, function.Pkg(), function.Name())
		return first
	}
	return function.Pkg().Scope().Lookup(function.Name())
}

// noteFieldsOfOtherBuilds reports the structs that only another build's declaration of a type holds.
func (s *fileScan) noteFieldsOfOtherBuilds(spec *ast.TypeSpec, parents []ast.Node) {
	first := s.pkg.types.Scope().Lookup(spec.Name.Name)
	if len(parents) > 1 || first == nil || first.Pos() == spec.Name.Pos() || structOf(s.typeOf(spec.Type)) == nil {
		return
	}
	for _, field := range fieldsOf(structOf(s.typeOf(spec.Type))) {
		isKnown := func(known *types.Var) bool { return types.Identical(known.Type(), field.Type()) }
		if fields := structOf(first.Type()); fields == nil || !anyOf(fieldsOf(fields), isKnown) {
			s.noteOtherType(spec.Name, spec.Name.Name, field.Type(), first.Type())
		}
	}
}

// findVariants returns the names that another build declares as another kind of thing, with another
// signature, or as another format for text.
func (pkg *checkedPackage) findVariants() map[types.Object]bool {
	variants := map[types.Object]bool{}
	for _, tree := range pkg.trees {
		for _, declaration := range tree.Decls {
			switch declaration := declaration.(type) {
			case *ast.FuncDecl:
				function, _ := pkg.info.Defs[declaration.Name].(*types.Func)
				if function == nil || function.Name() == "init" || declaration.Type.TypeParams != nil {
					continue
				}
				if first := firstDeclarationOf(function); first != nil && first != function && !isLike(first.Type(), function.Type().(*types.Signature)) {
					variants[first] = true
				}
			case *ast.GenDecl:
				for _, spec := range declaration.Specs {
					pkg.addVariantsIn(spec, variants)
				}
			}
		}
	}
	return variants
}

func (pkg *checkedPackage) addVariantsIn(spec ast.Spec, variants map[types.Object]bool) {
	targets, values := sidesOf(spec)
	for i, target := range targets {
		first := pkg.types.Scope().Lookup(target.(*ast.Ident).Name)
		if first == nil || first.Pos() == target.Pos() {
			continue
		}
		switch first := first.(type) {
		case *types.Func:
			variants[first] = true
		case *types.Const:
			variants[first] = strings.Contains(first.Val().String(), "%")
		case *types.Var:
			given := pkg.info.TypeOf(spec.(*ast.ValueSpec).Type)
			if given == nil && len(values) == len(targets) {
				given = pkg.info.TypeOf(values[i])
			}
			variants[first] = variants[first] || given != nil && differsInMethods(first.Type(), given)
		}
	}
}

// isLike reports whether a caller can tell no difference that bears on where its values go.
func isLike(first types.Type, other *types.Signature) bool {
	called, isFunction := first.(*types.Signature)
	if !isFunction || called.Params().Len() != other.Params().Len() || called.Results().Len() != other.Results().Len() {
		return false
	}
	for i := 0; i < called.Params().Len(); i++ {
		if isCarrier(called.Params().At(i).Type()) != isCarrier(other.Params().At(i).Type()) {
			return false
		}
	}
	for i := 0; i < called.Results().Len(); i++ {
		if differsInMethods(called.Results().At(i).Type(), other.Results().At(i).Type()) {
			return false
		}
	}
	return true
}

func differsInMethods(one, other types.Type) bool {
	return !types.Identical(one, other) && types.NewMethodSet(one).Len()+types.NewMethodSet(other).Len() > 0
}

// noteUseOfVariant gives up on a declaration that uses such a name, since it was checked with only one
// of the name's meanings.
func (s *fileScan) noteUseOfVariant(name *ast.Ident) {
	variants := s.pkg.variants.get(s.pkg.findVariants)
	if len(variants) == 0 || s.usesVariant || !variants[s.info.Uses[name]] {
		return
	}
	s.usesVariant = true
	ast.Inspect(s.declaration, func(node ast.Node) bool {
		if value, ok := node.(ast.Expr); ok && s.info.Types[value].IsValue() && !isFunction(s.typeOf(value)) {
			s.connect(s.valueSources(value, anyType), slotOf("another build's "+name.Name, "foreign", 0), name)
		}
		return true
	})
}
