package main

import (
	"go/token"
	"go/types"
	"regexp"
	"strings"
)

// The stand-ins take C's numbers from this package, as in "ĉ.Xint32_int". Each is a copy of a
// basic type. To the checker it is identical to the original, as byte is to uint8, and yet it
// can be told apart wherever a value goes.
const (
	numbersPath = "C.numbers"
	numbersName = "ĉ"
)

var numberName = regexp.MustCompile(numbersName + `\.(X([a-z0-9]+)_(\w+))`)

func (l *loader) declareCNumbers() {
	pkg := types.NewPackage(numbersPath, numbersName)
	for _, text := range l.StandIns {
		for _, match := range numberName.FindAllStringSubmatch(text, -1) {
			number := *types.Universe.Lookup(match[2]).Type().(*types.Basic)
			if pkg.Scope().Insert(types.NewTypeName(token.NoPos, pkg, match[1], &number)) == nil {
				l.cNumbers[&number] = "C." + match[3]
			}
		}
	}
	cByte := *types.Typ[types.Uint8]
	l.cByte, l.cNumbers[&cByte] = &cByte, "C.uchar"
	pkg.MarkComplete()
	l.imported[numbersPath] = pkg
}

// cNumberOf gives "C.int" for that type and for those that are defined as it, and otherwise "".
func (l *loader) cNumberOf(of types.Type) string { return l.cNumbers[of.Underlying()] }

func standInFile(pkg, declarations string) string {
	head := "package " + pkg + "\nimport \"unsafe\"\n"
	if strings.Contains(declarations, numbersName+".") {
		head += "import " + numbersName + " \"" + numbersPath + "\"\n"
	}
	return head + "var _ unsafe.Pointer\n" + declarations
}
