package main

import "strings"

// shape is a project, and a way to run the go command in it.
type shape struct {
	since             int
	env, dir, pattern string
	files             tree
}

type tree = map[string]string

func module(path string, lines ...string) string {
	return "module " + path + "\n\ngo 1.19\n\n" + strings.Join(lines, "\n") + "\n"
}

func cgo(imports ...string) string {
	text := "package p\n\nimport \"C\"\n"
	for _, path := range imports {
		text += "import _ \"" + path + "\"\n"
	}
	return text
}

func tagged(constraint string) string { return "//go:build " + constraint + "\n\n" + cgo() }

func with(base, more tree) tree {
	both := tree{}
	for _, files := range []tree{base, more} {
		for name, text := range files {
			both[name] = text
		}
	}
	return both
}

const plain = "package p\n"

var (
	constrained = tree{
		"go.mod": module("a.test/m"), "all.go": cgo(), "plain.go": plain, "a_test.go": plain, "_skipped.go": cgo(),
		"extra.go": tagged("extra"), "neither.go": tagged("!extra && !race"), "race.go": tagged("race"), "unix.go": tagged("unix"),
		"v1.go": tagged("amd64.v1"), "v3.go": tagged("amd64.v3"), "new.go": tagged("go1.22"), "nocgo.go": "//go:build !cgo\n\n" + plain,
		"regabi.go": tagged("goexperiment.regabiargs"), "track.go": tagged("goexperiment.fieldtrack"),
		"a_windows.go": cgo(), "a_386.go": cgo(), "a_wasip1.go": cgo(), "a_freebsd.go": cgo(), "a_ppc64le.go": cgo(),
		"a.c": "", "a_windows.c": "", "b.cpp": "", "c.m": "", "off.c": "//go:build ignore\n\n", "goenv": "GOFLAGS=-tags=extra\n",
		"flags.go": `package p
// #cgo CPPFLAGS: -I${SRCDIR}/include -Irelative "-DTEXT=a b"
// #cgo extra CFLAGS: -DEXTRA
// #cgo windows,amd64 linux,386 CXXFLAGS: -DEITHER
// #cgo !darwin LDFLAGS: -lm
// #cgo goexperiment.regabiargs pkg-config: --static x
import "C"`,
	}
	nested = tree{
		"go.mod": module("a.test/m"), "a/a.go": cgo(), "a/b/b.go": cgo(), "ab/a.go": cgo(), "testdata/a.go": cgo(), "_a/a.go": cgo(),
		"node_modules/a/a.go": cgo(), "cmd/vendor/a.go": cgo(), "cmd/vendor/v/a.go": cgo(), "inner/go.mod": module("a.test/inner"), "inner/a.go": cgo(),
	}
	replaced = tree{
		"m/go.mod": module("a.test/m", "require a.test/dep v1.1.0", "replace a.test/dep v1.1.0 => ../new", "replace a.test/dep v1.0.0 => ../old"),
		"m/a.go":   cgo("a.test/dep/sub"), "new/go.mod": module("a.test/dep"), "new/sub/a.go": cgo(), "new/unused/a.go": cgo(),
		"old/go.mod": module("a.test/dep"), "old/sub/a.go": plain,
	}
	vendored = with(replaced, tree{
		"m/vendor/a.test/dep/sub/a.go": cgo(),
		"m/vendor/modules.txt":         "# a.test/dep v1.1.0 => ../new\n## explicit; go 1.19\na.test/dep/sub\n# a.test/dep v1.0.0 => ../old\n",
	})
	// The second module raises the version that the first one gets.
	workspace = with(replaced, tree{
		"m/go.mod": module("a.test/m", "require a.test/dep v1.0.0", "replace a.test/dep v1.0.0 => ../old"),
		"n/go.mod": module("a.test/n", "require a.test/dep v1.1.0"), "n/a.go": cgo("a.test/m"),
		"go.work": "go 1.19\nuse (\n./m\nn\n)\nreplace a.test/dep v1.1.0 => ./new\n", "one.work": "go 1.19\nuse ./m\n",
	})
	gopath = tree{
		"src/a.test/m/go.mod": module("a.test/m"), "src/a.test/m/a.go": cgo("a.test/dep", "a.test/near"), "src/a.test/dep/a.go": cgo(),
		"src/a.test/m/vendor/a.test/near/a.go": plain, "src/a.test/near/a.go": plain,
		"src/a.test/m/inner/go.mod": module("a.test/inner"), "src/a.test/m/inner/a.go": cgo(),
	}
)

var shapes = map[string]shape{
	"defaults":         {files: constrained},
	"tags in GOFLAGS":  {files: constrained, env: "GOFLAGS=-tags=other,extra"},
	"race in GOFLAGS":  {files: constrained, env: "GOFLAGS=-race GOARCH=amd64"},
	"go env -w":        {files: constrained, env: "GOENV=$ROOT/goenv"},
	"GOARCH":           {files: constrained, env: "GOARCH=386 GOFLAGS=-tags=extra"},
	"windows":          {files: constrained, env: "GOOS=windows GOARCH=amd64"},
	"freebsd":          {files: constrained, env: "GOOS=freebsd GOARCH=amd64"},
	"ppc64le":          {files: constrained, env: "GOARCH=ppc64le"},
	"GOAMD64":          {files: constrained, env: "GOARCH=amd64 GOAMD64=v3"},
	"GOEXPERIMENT":     {files: constrained, env: "GOEXPERIMENT=fieldtrack"},
	"nested folders":   {files: nested},
	"partial name":     {files: nested, pattern: "./a..."},
	"own import paths": {files: nested, pattern: "a.test/m/a/..."},
	"whole host":       {files: nested, pattern: "a.test/..."},
	"ignore lines": {since: 25, files: with(nested, tree{
		"go.mod": module("a.test/m", "ignore (", "./ab", "b", "./vendor", ")"), "a/ab/a.go": cgo(),
	})},
	"one version replaced":     {files: replaced, dir: "m"},
	"host with a dependency":   {files: replaced, dir: "m", pattern: "a.test/..."},
	"all":                      {files: replaced, dir: "m", pattern: "all"},
	"vendor before replace":    {files: vendored, dir: "m"},
	"all with vendor":          {files: vendored, dir: "m", pattern: "all"},
	"vendor turned off":        {files: vendored, dir: "m", env: "GOFLAGS=-mod=mod"},
	"workspace":                {files: workspace, dir: "m"},
	"workspace by host":        {files: workspace, pattern: "a.test/..."},
	"work":                     {files: workspace, dir: "m", pattern: "work", since: 25},
	"workspace turned off":     {files: workspace, dir: "m", env: "GOWORK=off"},
	"workspace by name":        {files: workspace, dir: "m", env: "GOWORK=$ROOT/one.work"},
	"workspace ignores vendor": {files: with(vendored, workspace), dir: "m"},
	"GOPATH":                   {files: gopath, dir: "src/a.test/m", env: "GO111MODULE=off GOPATH=$ROOT"},
	"GOPATH by host":           {files: gopath, dir: "src/a.test/m", env: "GO111MODULE=off GOPATH=$ROOT", pattern: "a.test/..."},
}
