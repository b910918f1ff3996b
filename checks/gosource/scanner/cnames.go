package main

import (
	"go/scanner"
	"go/token"
	"strings"
)

// cPrefix replaces "C." before type-checking, so that C.name becomes an
// ordinary identifier that the stand-ins declare. Both are two bytes long,
// which keeps every offset. C names cannot start with a digit, which leaves
// room for the two prefixes below.
const (
	cPrefix = "ç"
	// recordPrefix starts the names of C's structs and unions, by number.
	recordPrefix = cPrefix + "0_"
	// errnoPrefix starts the name of a C function's two-result form.
	errnoPrefix = cPrefix + "2_"
	// addressPrefix takes the place of cPrefix where a C function is named but not called.
	addressPrefix = "ƒ"
)

type cReference struct {
	Name string `as:"name"`
	// Offset is that of the "C".
	Offset     int `as:"offset"`
	nameOffset int
}

func cReferences(text []byte) []cReference {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var lexer scanner.Scanner
	lexer.Init(file, text, nil, 0)

	var found []cReference
	start, previous := -1, token.ILLEGAL
	for {
		pos, kind, literal := lexer.Scan()
		switch {
		case kind == token.EOF:
			return found
		case kind == token.IDENT && previous == token.PERIOD && start >= 0:
			found = append(found, cReference{literal, start, file.Offset(pos)})
			start = -1
		case kind == token.IDENT && literal == "C" && previous != token.PERIOD:
			start = file.Offset(pos)
		case kind != token.PERIOD:
			start = -1
		}
		previous = kind
	}
}

func renameCReferences(text []byte) []byte {
	renamed := append([]byte(nil), text...)
	for _, reference := range cReferences(text) {
		gap := strings.Repeat(" ", reference.nameOffset-reference.Offset-len(cPrefix))
		copy(renamed[reference.Offset:], gap+cPrefix)
	}
	return renamed
}

// cName undoes the renaming of one identifier.
func cName(identifier string) (string, bool) {
	if !strings.HasPrefix(identifier, cPrefix) {
		return "", false
	}
	return strings.TrimPrefix(strings.TrimPrefix(identifier, errnoPrefix), cPrefix), true
}

var withCNames = strings.NewReplacer(cPrefix, "C.", addressPrefix, "C.").Replace
