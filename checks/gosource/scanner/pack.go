package main

import (
	"go/types"
	"reflect"
	"sort"
	"strconv"
	"unsafe"
)

// packer lays a value out so that the caller can read it in place; see gosource/Answer.h.
// Answers are many small structs, and parsing them as JSON took longer than judging them.
type packer struct {
	texts   []string
	numbers map[string]uint32
	words   []uint32
	fields  map[reflect.Type][]packedField
	// pending holds the items of the lists that are not complete yet.
	pending []uint32
	// types gives the numbers that stand for types. Only a summary needs it.
	types *typeTable
}

type packedField struct {
	key   uint32
	index []int
}

// largeNumber is the bit that marks a word as the index of a text which spells the number.
const largeNumber = 1 << 31

func pack(value any) []byte { return packWithTypes(value, nil) }

func packWithTypes(value any, table *typeTable) []byte {
	p := packer{types: table, texts: []string{""}, numbers: map[string]uint32{"": 0}, words: []uint32{0}, fields: map[reflect.Type][]packedField{}}
	root := p.word(reflect.ValueOf(value))
	size := 4 * (3 + len(p.texts) + len(p.words))
	for _, text := range p.texts {
		size += len(text)
	}
	packed := appendWords(make([]byte, 0, size), root, uint32(len(p.texts)))
	for _, text := range p.texts {
		packed = append(appendWords(packed, uint32(len(text))), text...)
	}
	return appendWords(appendWords(packed, uint32(len(p.words))), p.words...)
}

// appendWords uses this machine's byte order, as the caller does.
func appendWords(to []byte, words ...uint32) []byte {
	return append(to, unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 4*len(words))...)
}

func (p *packer) text(text string) uint32 {
	number, known := p.numbers[text]
	if !known {
		number = uint32(len(p.texts))
		p.numbers[text], p.texts = number, append(p.texts, text)
	}
	return number
}

func (p *packer) number(number uint64) uint32 {
	if number < largeNumber {
		return uint32(number)
	}
	return largeNumber | p.text(strconv.FormatUint(number, 10))
}

// fieldsOf returns a struct's fields that have an "as" tag, including those of embedded structs.
func (p *packer) fieldsOf(of reflect.Type) []packedField {
	fields, known := p.fields[of]
	if !known {
		for _, field := range reflect.VisibleFields(of) {
			if key := field.Tag.Get("as"); key != "" {
				fields = append(fields, packedField{p.text(key), field.Index})
			}
		}
		p.fields[of] = fields
	}
	return fields
}

// word packs a value, and returns the word that stands for it. That is 0 for every zero value.
func (p *packer) word(value reflect.Value) uint32 {
	start := len(p.pending)
	switch kind := value.Kind(); {
	case kind == reflect.String:
		return p.text(value.String())
	case kind == reflect.Bool && value.Bool():
		return 1
	case value.CanInt() && value.Int() < 0:
		return largeNumber | p.text(strconv.FormatInt(value.Int(), 10))
	case value.CanInt():
		return p.number(uint64(value.Int()))
	case value.CanUint():
		return p.number(value.Uint())
	case kind == reflect.Pointer:
		return p.word(value.Elem())
	case kind == reflect.Interface && !value.IsNil():
		return p.number(uint64(p.types.index(value.Interface().(types.Type))))
	case kind == reflect.Slice && value.Type().Elem().Kind() == reflect.Uint64 && value.Len() > 0:
		// The value graph is most of a summary, and reflection on each of its numbers is slow.
		list := uint32(len(p.words))
		p.words = append(append(make([]uint32, 0, 2*len(p.words)+value.Len()+1), p.words...), uint32(value.Len()))
		for _, number := range value.Interface().([]uint64) {
			p.words = append(p.words, p.number(number))
		}
		return list
	case kind == reflect.Slice:
		for i := 0; i < value.Len(); i++ {
			p.add(p.word(value.Index(i)))
		}
	case kind == reflect.Struct:
		for _, field := range p.fieldsOf(value.Type()) {
			if word := p.word(value.FieldByIndex(field.index)); word != 0 {
				p.add(field.key, word)
			}
		}
	case kind == reflect.Map:
		keys := value.MapKeys()
		sort.Slice(keys, func(i, j int) bool { return keys[i].String() < keys[j].String() })
		for _, key := range keys {
			p.add(p.word(key), p.word(value.MapIndex(key)))
		}
	}
	if len(p.pending) == start {
		return 0
	}
	list := uint32(len(p.words))
	p.words = append(append(p.words, uint32(len(p.pending)-start)), p.pending[start:]...)
	p.pending = p.pending[:start]
	return list
}

func (p *packer) add(words ...uint32) { p.pending = append(p.pending, words...) }
