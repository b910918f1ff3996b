package bench

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

var withPeer = flag.Bool("fieldalignment", true, "time fieldalignment too, which takes many minutes")

func BenchmarkPackage(b *testing.B) {
	for _, path := range []string{"gotk3/gotk3/gtk", "libgit2/git2go/v34", "linuxdeepin/go-gir/gio-2.0"} {
		b.Run(strings.ReplaceAll(path, "/", "_"), func(b *testing.B) {
			p := newPlace(b)
			p.run("cp", "-rL", "/usr/share/gocode/src", ".")
			p.usesGopath = true
			p.folder += "/src/github.com/" + path
			measurePackage(p)
		})
	}
	b.Run("generated", func(b *testing.B) {
		p := newPlace(b)
		binding{1, 50, 20}.writeTo(p)
		p.folder += "/p0"
		measurePackage(p)
	})
}

func (p *place) listed(template string) []string {
	return strings.Fields(p.run("go", "list", "-f", `{{join `+template+` " "}}`).output)
}

// parseIncludes compiles one file with every #include line of the package's preambles.
// Headers that no preamble includes together may clash, which does not stop the parse.
func parseIncludes(p *place, cgoFiles []string) cost {
	includes := ""
	for _, name := range cgoFiles {
		for _, line := range regexp.MustCompile(`# *include *[<"].*[>"]`).FindAllString(p.read(name), -1) {
			if !strings.Contains(includes, line) {
				includes += line + "\n"
			}
		}
	}
	source := filepath.Join(p.TempDir(), "all.c")
	if err := os.WriteFile(source, []byte(includes), 0o644); err != nil {
		p.Fatal(err)
	}
	command := append([]string{clang, "-fsyntax-only", "-w", "-ferror-limit=0", "-fno-caret-diagnostics", "-I.", source}, p.listed(".CgoCFLAGS")...)
	if libraries := p.listed(".CgoPkgConfig"); len(libraries) > 0 {
		command = append(command, strings.Fields(p.run(append([]string{"pkg-config", "--cflags"}, libraries...)...).output)...)
	}
	parsed := p.typical(nil, command...)
	if strings.Contains(parsed.output, "fatal error") {
		p.Fatal(parsed.output)
	}
	return parsed
}

// floorOf is one parse of the headers and one of the Go files, for the package and for each cgo package
// that it imports. Its memory is the largest of Clang's.
func floorOf(p *place) (floor cost) {
	const withCgo = "{{if and .CgoFiles (not .Standard)}}{{.Dir}}{{end}}"
	for _, folder := range strings.Fields(p.run("go", "list", "-deps", "-f", withCgo).output) {
		one := *p
		one.folder = folder
		cgoFiles := one.listed(".CgoFiles")
		parse := parseIncludes(&one, cgoFiles)
		gofmt := one.typical(nil, append(append([]string{"gofmt", "-l"}, cgoFiles...), one.listed(".GoFiles")...)...)
		floor.seconds += parse.seconds + gofmt.seconds
		floor.megabytes = math.Max(floor.megabytes, parse.megabytes)
	}
	return floor
}

// editor returns a function that makes another change to one function of the file each time.
func (p *place) editor(name string) func() {
	original := p.read(name)
	return func() {
		p.write(name, original+fmt.Sprintf("\nfunc edited() int64 { return %d }\n", time.Now().UnixNano()))
	}
}

func measurePackage(p *place) {
	floor := floorOf(p)
	cold := p.typical(p.emptyCache, cgoTidy, ".")
	compare(p.B, "cold", cold.seconds, "floor", floor.seconds, "s")
	compare(p.B, "cold", cold.megabytes, "clang", floor.megabytes, "MB")
	p.ReportMetric(p.typical(nil, cgoTidy, "--version").seconds, "start-up-s")
	compare(p.B, "clone", p.typical(p.moveToClone, cgoTidy, ".").seconds, "floor", floor.seconds, "s")

	cgoFiles := p.listed(".CgoFiles")
	edit := p.editor(cgoFiles[len(cgoFiles)/2])
	unchanged := p.typical(nil, cgoTidy, ".")
	edited := p.typical(edit, cgoTidy, ".")
	p.ReportMetric(unchanged.seconds, "unchanged-s")
	compare(p.B, "edited", edited.seconds, "floor", floor.seconds, "s")
	if !*withPeer {
		return
	}
	// Go caches whole packages, so with its imports built, a first run is one after an edit.
	var imports []string
	for _, path := range p.listed(".Imports") {
		if path != "C" {
			imports = append(imports, path)
		}
	}
	p.run(append([]string{"golang-fieldalignment", "runtime/cgo", "syscall"}, imports...)...)
	compare(p.B, "peer-edited", p.run("golang-fieldalignment", ".").seconds, "edited", edited.seconds, "s")
	compare(p.B, "peer-unchanged", p.typical(nil, "golang-fieldalignment", ".").seconds, "unchanged", unchanged.seconds, "s")
}
