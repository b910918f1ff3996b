package main

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func listIn(t *testing.T, goos string, files map[string]string) (listing, inputs) {
	root, _ := filepath.EvalSymlinks(t.TempDir())
	files["go.mod"] = "module m\n"
	for name, text := range files {
		_ = os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755)
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	r := &request{GOOS: goos, GOARCH: "amd64", Dir: root, Patterns: []string{"./..."}, Roots: []string{root}}
	listed := list(r)
	return listed, r.seen
}

func TestFlagsFollowTheirConditions(t *testing.T) {
	for goos, wanted := range map[string][]string{"linux": {"-DALL", "-DLINUX"}, "windows": {"-DALL", "-DOTHER", "-DFILE"}} {
		listed, _ := listIn(t, goos, map[string]string{
			"a.go":         "package p\n// #cgo CFLAGS: -DALL\n// #cgo linux CFLAGS: -DLINUX\n// #cgo !linux,amd64 CFLAGS: -DOTHER\nimport \"C\"",
			"b_windows.go": "package p\n// #cgo CFLAGS: -DFILE\nimport \"C\"",
		})
		if flags := listed.Packages[0].CFlags; !reflect.DeepEqual(flags, wanted) {
			t.Errorf("%s has %v", goos, flags)
		}
	}
}

func TestWildcardSkipsWhatTheGoCommandSkips(t *testing.T) {
	const cgo = "package p\nimport \"C\""
	listed, seen := listIn(t, "linux", map[string]string{
		"used/a.go": cgo, "plain/a.go": "package p", "testdata/a.go": cgo, "_old/a.go": cgo, ".git/a.go": cgo,
		"vendor/v/a.go": cgo, "other/a.go": cgo, "other/go.mod": "module other",
	})
	if len(listed.Packages) != 1 || filepath.Base(listed.Packages[0].Dir) != "used" {
		t.Fatalf("the packages are %v", listed.Packages)
	}
	// A plain file is an input too, since an edit can make it use cgo.
	for _, path := range seen.Files {
		if path == filepath.Join(listed.Packages[0].Dir, "../plain/a.go") {
			return
		}
	}
	t.Errorf("the inputs are %v", seen.Files)
}
