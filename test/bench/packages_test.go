package bench

import (
	"flag"
	"fmt"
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
			p.variables = []string{"GO111MODULE=off", "GOPATH=" + p.folder}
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

func measurePackage(p *place) {
	cgoFiles := p.listed(".CgoFiles")
	parse := parseIncludes(p, cgoFiles)
	gofmt := p.typical(nil, append(append([]string{"gofmt", "-l"}, cgoFiles...), p.listed(".GoFiles")...)...)
	cold := p.typical(p.emptyCache, cgoTidy, ".")
	compare(p.B, "cold", cold.seconds, "floor", parse.seconds+gofmt.seconds, "s")
	compare(p.B, "cold", cold.megabytes, "clang", parse.megabytes, "MB")

	edit := func() {
		name := cgoFiles[len(cgoFiles)/2]
		p.write(name, p.read(name)+fmt.Sprintf("\nvar edit%d int\n", time.Now().UnixNano()))
	}
	unchanged := p.typical(nil, cgoTidy, ".")
	edited := p.typical(edit, cgoTidy, ".")
	p.ReportMetric(unchanged.seconds, "unchanged-s")
	p.ReportMetric(edited.seconds, "edited-s")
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
