package bench

import (
	"fmt"
	"strings"
)

const libraryHeaders = "#include <pthread.h>\n#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <sys/socket.h>\n"

// binding describes a generated module. Every struct has a mirror and a
// function, and the first of each package is padded, so that a fix is planned.
type binding struct{ packages, filesEach, structsPerFile int }

func (shape binding) writeTo(p *place) {
	p.write("go.mod", "module example.com/generated\n\ngo 1.19\n")
	for number := 0; number < shape.packages; number++ {
		folder := fmt.Sprintf("p%d/", number)
		var header strings.Builder
		header.WriteString("#pragma once\n" + libraryHeaders)
		for file := 0; file < shape.filesEach; file++ {
			var source strings.Builder
			source.WriteString("package p\n\n// #include \"lib.h\"\nimport \"C\"\n\nimport \"unsafe\"\n")
			for index := 0; index < shape.structsPerFile; index++ {
				writeStruct(file*shape.structsPerFile+index, &header, &source)
			}
			p.write(fmt.Sprintf("%sf%d.go", folder, file), source.String())
		}
		p.write(folder+"lib.h", header.String())
	}
}

func writeStruct(number int, header, source *strings.Builder) {
	members := []string{"const char *name;", "int64_t total;", "int32_t count;", "uint8_t kind;"}
	fields := []string{"Name  *byte", "Total int64", "Count int32", "Kind  uint8"}
	if number == 0 {
		members[1], members[2], fields[1], fields[2] = members[2], members[1], fields[2], fields[1]
	}
	fmt.Fprintf(header, "struct s%d {\n  %s\n};\nstatic inline void touch%[1]d(struct s%[1]d *s) { s->count++; }\n",
		number, strings.Join(members, "\n  "))
	fmt.Fprintf(source, `
type S%d struct {
	%s
}

func (s *S%[1]d) Touch() int32 {
	C.touch%[1]d((*C.struct_s%[1]d)(unsafe.Pointer(s)))
	return s.Count
}
`, number, strings.Join(fields, "\n\t"))
}
