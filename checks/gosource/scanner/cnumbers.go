package main

import (
	"go/token"
	"go/types"
	"strings"
)

// The stand-ins take C's numbers from this package, as in "ĉ.Xint32_int". Each is a copy of a
// basic type. To the checker it is identical to the original, as byte is to uint8, and yet it
// can be told apart wherever a value goes.
const (
	numbersPath = "C.numbers"
	numbersName = "ĉ"
)

func (l *loader) declareCNumbers() {
	pkg := types.NewPackage(numbersPath, numbersName)
	for _, text := range l.StandIns {
		for _, rest := range strings.Split(text, numbersName+".")[1:] {
			name := rest[:strings.IndexAny(rest, ",)\n")]
			if pkg.Scope().Lookup(name) != nil {
				continue
			}
			inGo, inC, _ := strings.Cut(name[len("X"):], "_")
			number := *types.Universe.Lookup(inGo).Type().(*types.Basic)
			pkg.Scope().Insert(types.NewTypeName(token.NoPos, pkg, name, &number))
			l.cNumbers[&number] = "C." + inC
		}
	}
	cByte := *types.Typ[types.Uint8]
	l.cByte, l.cNumbers[&cByte] = &cByte, "C.uchar"
	pkg.MarkComplete()
	l.numbers = pkg
}

// cNumberOf gives "C.int" for that type and for those that are defined as it, and otherwise "".
func (l *loader) cNumberOf(of types.Type) string { return l.cNumbers[of.Underlying()] }
