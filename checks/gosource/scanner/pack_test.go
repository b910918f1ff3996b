package main

import (
	"fmt"
	"reflect"
	"testing"
	"unsafe"
)

// unpacked reads a packed value as gosource/Answer.h does.
type unpacked struct {
	root  uint32
	texts []string
	words []uint32
}

func unpack(t *testing.T, packed []byte) (read unpacked) {
	next := func() (word uint32) {
		packed = packed[copy((*[4]byte)(unsafe.Pointer(&word))[:], packed):]
		return word
	}
	read.root = next()
	for count := next(); count > 0; count-- {
		size := next()
		read.texts, packed = append(read.texts, string(packed[:size])), packed[size:]
	}
	for count := next(); count > 0; count-- {
		read.words = append(read.words, next())
	}
	if len(packed) > 0 {
		t.Fatalf("%d bytes are left over", len(packed))
	}
	return read
}

func (u unpacked) list(word uint32) []uint32 { return u.words[word+1 : word+1+u.words[word]] }

func (u unpacked) fields(word uint32) map[string]uint32 {
	fields := map[string]uint32{}
	for pairs := u.list(word); len(pairs) > 0; pairs = pairs[2:] {
		fields[u.texts[pairs[0]]] = pairs[1]
	}
	return fields
}

func TestPackingKeepsBytesLargeNumbersAndEmptyItems(t *testing.T) {
	type sample struct {
		span
		Size     uint64     `as:"size"`
		Places   []position `as:"places"`
		Untagged string
	}
	const name = "caf\xe9\x00.go"
	read := unpack(t, pack(sample{span{0, 7}, 1 << 40, []position{{}, {name, 3}}, "hidden"}))
	root := read.fields(read.root)
	places := read.list(root["places"])
	second := read.fields(places[1])
	got := []any{len(root), root["end"], read.texts[root["size"]-largeNumber], len(places), places[0], read.texts[second["file"]], second["offset"]}
	if want := []any{3, uint32(7), fmt.Sprint(1 << 40), 2, uint32(0), name, uint32(3)}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
