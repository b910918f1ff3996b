package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/build"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

// toolchain describes the go command on PATH, which may be newer or older than
// the one that built this program.
type toolchain struct {
	// Minor is 19 for Go 1.19, and 0 when there is no go command.
	Minor    int    `json:"minor"`
	Root     string `json:"root"`
	Path     string `json:"path"`
	ModCache string `json:"mod_cache"`
}

var minorVersion = regexp.MustCompile(`go1\.(\d+)`)

func (d *disk) findToolchain() toolchain {
	command := exec.Command("go", "env", "-json", "GOVERSION", "GOROOT", "GOPATH", "GOMODCACHE", "GOENV")
	// Inside a module, go may download and run the toolchain that go.mod asks for.
	command.Dir = string(filepath.Separator)
	command.Env = append(os.Environ(), "GOTOOLCHAIN=local", "GOWORK=off", "GOFLAGS=")
	var env map[string]string
	if output, err := command.Output(); err != nil || json.Unmarshal(output, &env) != nil {
		gopath := build.Default.GOPATH
		return toolchain{Root: build.Default.GOROOT, Path: gopath, ModCache: filepath.Join(gopath, "pkg", "mod")}
	}
	for _, path := range []string{env["GOENV"], filepath.Join(env["GOROOT"], "VERSION")} {
		_, err := os.Stat(path)
		d.note(&d.seen.Files, path, err)
	}
	return toolchain{minorOf(env["GOVERSION"]), env["GOROOT"], env["GOPATH"], env["GOMODCACHE"]}
}

// minorOf gives 19 for "go1.19.8", and 0 for what is no version.
func minorOf(version string) int {
	minor := 0
	if match := minorVersion.FindStringSubmatch(version); match != nil {
		minor, _ = strconv.Atoi(match[1])
	}
	return minor
}

// anyMinor stands for a release newer than any that a build constraint names.
const anyMinor = 99

func (r *request) buildContext() *build.Context {
	minor := r.Toolchain.Minor
	if minor == 0 {
		minor = anyMinor
	}
	context := &build.Context{
		GOOS: r.GOOS, GOARCH: r.GOARCH, Compiler: "gc", CgoEnabled: true, BuildTags: r.Tags,
		OpenFile: r.openForBuild,
	}
	for release := 1; release <= minor; release++ {
		context.ReleaseTags = append(context.ReleaseTags, fmt.Sprintf("go1.%d", release))
	}
	return context
}

// functionHint matches the #cgo lines of Go 1.24, which an older go/build rejects.
var functionHint = regexp.MustCompile(`#cgo[ \t]+(noescape|nocallback)[ \t]+\w+`)

// openForBuild blanks those lines out, since they set no flags.
func (d *disk) openForBuild(path string) (io.ReadCloser, error) {
	text, err := d.readFile(path)
	text = functionHint.ReplaceAllFunc(text, func(line []byte) []byte { return bytes.Repeat([]byte(" "), len(line)) })
	return io.NopCloser(bytes.NewReader(text)), err
}

// importDir notes the listing that go/build makes for itself.
func (d *disk) importDir(context *build.Context, dir string) (*build.Package, error) {
	d.readDir(dir)
	return context.ImportDir(dir, 0)
}
