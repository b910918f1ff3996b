package main

import (
	"bytes"
	"go/scanner"
	"go/token"
)

// A chunk is one top-level declaration, with the comments before it. Finding
// chunks takes a small part of the time that parsing them would.
type chunk struct {
	span
	// code is the offset of the keyword.
	code int
	// body is the inside of a function's braces.
	body span
}

func isWordByte(b byte) bool {
	return b >= 0x80 || b == '_' || ('0' <= b && b <= '9') || ('a' <= b|0x20 && b|0x20 <= 'z')
}

// endsStatement is the rule by which Go puts a semicolon at the end of a line.
func endsStatement(last byte) bool {
	return isWordByte(last) || bytes.IndexByte([]byte(")]}\"'`"), last) >= 0
}

// lastOf returns the offset of the last byte of the first end at or after from.
func lastOf(text []byte, from int, end string) int {
	if found := bytes.Index(text[from:], []byte(end)); found >= 0 {
		return from + found + len(end) - 1
	}
	return len(text) - 1
}

func closingQuote(text []byte, open int) int {
	if text[open] == '`' {
		return lastOf(text, open+1, "`")
	}
	for at := open + 1; at < len(text); at++ {
		if text[at] == '\\' {
			at++
		} else if text[at] == text[open] || text[at] == '\n' {
			return at
		}
	}
	return len(text) - 1
}

var isStructural = func() (table [256]bool) {
	for _, b := range "/\"'`()[]{}" {
		table[b] = true
	}
	return table
}()

func outline(text []byte) []chunk {
	var chunks []chunk
	next, depth, last := chunk{code: -1}, 0, byte(0)
	finish := func(end int) {
		if next.code >= 0 {
			next.End = end
			if !hasBody(text, next, last) {
				next.body = span{end, end}
			}
			chunks = append(chunks, next)
			next, last = chunk{span: span{Begin: end}, code: -1}, 0
		}
	}
	for at := 0; at < len(text); at++ {
		b := text[at]
		switch {
		case depth > 0 && !isStructural[b]:
			continue
		case b == '/' && bytes.HasPrefix(text[at:], []byte("//")):
			if at = lastOf(text, at, "\n"); depth == 0 && endsStatement(last) {
				finish(at + 1)
			}
			continue
		case b == '/' && bytes.HasPrefix(text[at:], []byte("/*")):
			at = lastOf(text, at+2, "*/")
			continue
		case b == ';' || (b == '\n' && endsStatement(last)):
			finish(at + 1)
			continue
		case b <= ' ':
			continue
		case b == '"' || b == '\'' || b == '`':
			at = closingQuote(text, at)
		case b == '(' || b == '[' || b == '{':
			if depth++; depth == 1 {
				next.body.Begin = at + 1
			}
		case b == ')' || b == ']' || b == '}':
			depth, next.body.End = depth-1, at
		}
		if last = b; next.code < 0 {
			next.code = at
		}
	}
	finish(len(text))
	return chunks
}

func hasBody(text []byte, c chunk, last byte) bool {
	if last != '}' || c.body.Begin <= c.code || c.body.End < c.body.Begin || !bytes.HasPrefix(text[c.code:], []byte("func")) {
		return false
	}
	signature := bytes.TrimSpace(text[c.code : c.body.Begin-1])
	return !bytes.HasSuffix(signature, []byte(" struct")) && !bytes.HasSuffix(signature, []byte(" interface"))
}

type word struct {
	kind token.Token
	text string
}

// wordsOf returns the tokens of a chunk outside its body, or only the first few.
func wordsOf(text []byte, c chunk, limit int) []word {
	code := text[c.code:c.body.Begin]
	var lexer scanner.Scanner
	lexer.Init(token.NewFileSet().AddFile("", -1, len(code)), code, nil, 0)
	var words []word
	for len(words) != limit {
		_, kind, literal := lexer.Scan()
		if kind == token.EOF {
			break
		}
		words = append(words, word{kind, literal})
	}
	return append(words, word{kind: token.EOF}, word{kind: token.EOF})
}

// declaredBy returns the names that a chunk declares. For a method, those are
// its own name and that of its receiver's type.
func declaredBy(text []byte, c chunk) (names []string, receiver string) {
	words := wordsOf(text, c, 3)
	if words[1].kind == token.IDENT && words[2].kind != token.COMMA {
		return []string{words[1].text}, ""
	}
	words = wordsOf(text, c, -1)
	isMethod := words[0].kind == token.FUNC
	depth, expectsName := 0, true
	for i, next := range words[1:] {
		switch {
		case next.kind == token.IDENT && isMethod && depth == 0:
			return []string{next.text}, receiver
		case next.kind == token.IDENT && isMethod && depth == 1:
			receiver = next.text
		case next.kind == token.IDENT && expectsName:
			names = append(names, next.text)
		case next.kind == token.LPAREN || next.kind == token.LBRACK || next.kind == token.LBRACE:
			depth++
		case next.kind == token.RPAREN || next.kind == token.RBRACK || next.kind == token.RBRACE:
			depth--
		}
		expectsName = depth <= 1 && (i == 0 && next.kind == token.LPAREN || next.kind == token.COMMA || next.kind == token.SEMICOLON)
	}
	return names, ""
}
