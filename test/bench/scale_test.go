package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

func BenchmarkManyUnits(b *testing.B) {
	p := newPlace(b)
	binding{1, 10, 10}.writeTo(p)
	var commands []map[string]any
	for unit := 0; unit < 200; unit++ {
		name := fmt.Sprintf("src/u%d.c", unit)
		p.write(name, fmt.Sprintf("#include \"lib.h\"\nint f%d(struct s1 *s) { return s->count; }\n", unit))
		commands = append(commands, map[string]any{"directory": p.folder, "file": name, "arguments": []string{"cc", "-Ip0", "-c", name}})
	}
	database, _ := json.Marshal(commands)
	p.write("compile_commands.json", string(database))

	tidy := []string{os.Getenv("RUN_CLANG_TIDY"), "-quiet", "-header-filter=.*"}
	trivial := p.typical(nil, append(tidy, "-checks=-*,bugprone-bool-pointer-implicit-conversion")...)
	ours := p.typical(nil, append(tidy, "-checks=-*,cgo-*", "-load="+os.Getenv("CGO_TIDY_PLUGIN"))...)
	if strings.Count(ours.output, "[cgo-padding]") != len(commands) {
		b.Fatal(ours.output)
	}
	compare(b, "ours", ours.seconds, "trivial", trivial.seconds, "s")
}

func BenchmarkManyPackages(b *testing.B) {
	p := newPlace(b)
	binding{400, 2, 5}.writeTo(p)
	cold := p.run(cgoTidy)
	unchanged := p.typical(nil, cgoTidy)
	compare(b, "edited", p.typical(p.editor("p7/f0.go"), cgoTidy).seconds, "unchanged", unchanged.seconds, "s")
	p.emptyCache()
	compare(b, "fix", p.run(cgoTidy, "--fix").seconds, "cold", cold.seconds, "s")
}

func BenchmarkAmongPlainFiles(b *testing.B) {
	p := newPlace(b)
	binding{5, 10, 10}.writeTo(p)
	alone := p.typical(p.emptyCache, cgoTidy)
	for file := 0; file < 20000; file++ {
		body := strings.Repeat("\t_ = strings.Repeat(\"plain Go\", n)\n", 50)
		p.write(fmt.Sprintf("plain/d%d/f%d.go", file/20, file),
			fmt.Sprintf("package plain\n\nimport \"strings\"\n\nfunc F%d(n int) {\n%s}\n", file, body))
	}
	grep := p.typical(nil, "grep", "-rl", `import "C"`, ".")
	compare(b, "among", p.typical(p.emptyCache, cgoTidy).seconds, "alone+grep", alone.seconds+grep.seconds, "s")
}

func BenchmarkTenTimes(b *testing.B) {
	for _, step := range []struct {
		name         string
		small, large binding
	}{
		{"structs", binding{1, 10, 100}, binding{1, 10, 1000}},
		{"files", binding{1, 100, 10}, binding{1, 1000, 10}},
		{"packages", binding{10, 10, 10}, binding{100, 10, 10}},
	} {
		b.Run(step.name, func(b *testing.B) {
			measure := func(shape binding) cost {
				p := newPlace(b)
				shape.writeTo(p)
				return p.typical(p.emptyCache, cgoTidy)
			}
			compareGrowth(b, measure(step.small), measure(step.large))
		})
	}
}
