package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Everything here is looked at by many checkers at once: generic and embedded types, method sets,
// constants and a C record.
const sharedPackage = `package base

// struct rec { int n; };
import "C"

import (
	"sync"
	"unsafe"
)

type Rec struct {
	N int32
}

const Size = unsafe.Sizeof(Rec{})

type Raw = C.struct_rec

type Holder interface{ Address() unsafe.Pointer }

type Box[T any] struct {
	sync.Mutex
	Value T
}

func (b *Box[T]) Address() unsafe.Pointer { return unsafe.Pointer(&b.Value) }

func Cast[T any](h Holder) *T { return (*T)(h.Address()) }
`

const importingPackage = `package p

// struct own { int n; };
// void fill(void *p);
import "C"

import (
	"encoding/binary"
	"fmt"
	"io"
	"unsafe"

	"m/base"
	earlier "m/EARLIER"
)

type Rec struct {
	base.Rec
	Inner earlier.Rec
	Bytes [base.Size]byte
}

func Use(w io.Writer, box *base.Box[base.Rec]) (*C.struct_own, error) {
	box.Lock()
	own := &base.Box[Rec]{Value: Rec{Rec: base.Rec{1}}}
	C.fill(own.Address())
	fmt.Fprint(w, base.Cast[base.Raw](box), own.Value)
	return (*C.struct_own)(unsafe.Pointer(&box.Value)), binary.Write(w, binary.LittleEndian, own.Value)
}
`

// The race detector sees here whether the packages of one turn share anything that they change.
func TestPackagesSideBySideAreSummarizedAsEachIsAlone(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	files := tree{"go.mod": module("m"), "base/base.go": sharedPackage}
	names := []string{"base"}
	for i := 0; i < 12; i++ {
		// Each imports one that is halfway back, so that some wait for others and most do not.
		name := fmt.Sprint("p", i)
		files[name+"/p.go"] = strings.Replace(importingPackage, "EARLIER", names[i/2], 1)
		files[name+"/p_test.go"] = "package p_test\n\nimport \"m/" + name + "\"\n\nvar _ = p.Rec{}\n"
		names = append(names, name)
	}
	root := writeTree(t, files)
	toolchain := requestIn(t, root, "linux").Toolchain
	standIns, listed := map[string]string{}, map[string]bool{}
	var dirs []string
	for _, name := range names {
		dir := filepath.Join(root, name)
		dirs, listed[dir] = append(dirs, dir), true
		standIns[dir] = "type çstruct_rec = ç0_0\ntype çstruct_own = ç0_0\nvar çfill func(unsafe.Pointer) [0]byte\n" +
			"type ç0_0 struct {\n\tn ĉ.Xint32_int\n}\n"
	}
	asking := func(dirs ...string) *request {
		return &request{GOOS: "linux", GOARCH: "amd64", Dir: root, Roots: []string{root}, Toolchain: toolchain, Listed: listed, StandIns: standIns, Packages: dirs}
	}

	l := newLoader(asking(dirs...))
	u := newUniverse(l)
	planned := u.planAll(inParallel(dirs, l.filesOf))
	u.checkPlanned()
	for i, packages := range planned {
		if pkg := packages[0]; pkg.typeErrors > 0 {
			t.Fatalf("%s does not type-check: %v", names[i], pkg.errors)
		}
	}
	amongOthers := newLoader(asking(dirs...)).summarizeAll()
	for i, dir := range dirs {
		if alone := newLoader(asking(dir)).summarizeAll()[0]; !bytes.Equal(amongOthers[i], alone) {
			t.Errorf("%s has another summary among others than alone:\n%q\n%q", names[i], amongOthers[i], alone)
		}
	}
}

// These packages of the standard library have casts, sizes, unnamed structs and files for other builds.
func TestAPackageInPartsIsSummarizedAsItIsWhole(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	toolchain := requestIn(t, t.TempDir(), "linux").Toolchain
	for _, name := range []string{"os/user", "encoding/binary", "sync/atomic"} {
		dir, err := filepath.EvalSymlinks(filepath.Join(toolchain.Variables["GOROOT"], "src", name))
		if err != nil {
			t.Fatal(err)
		}
		summaryIn := func(partBytes int) []byte {
			l := newLoader(&request{GOOS: "linux", GOARCH: "amd64", Dir: dir, Roots: []string{dir}, Toolchain: toolchain, Packages: []string{dir}})
			l.partBytes = partBytes
			return l.summarizeAll()[0]
		}
		if whole, inParts := summaryIn(1<<30), summaryIn(1); len(whole) < 1000 || !bytes.Equal(whole, inParts) {
			t.Errorf("%s has a summary of %d bytes, and another of %d in parts", name, len(whole), len(inParts))
		}
	}
}

func TestASummaryGivesTheSurfaceThatItsImportersSee(t *testing.T) {
	root := writeTree(t, tree{"go.mod": module("m"), "base.go": sharedPackage, "base_test.go": "package base\n\nvar n int\n"})
	asking := &request{GOOS: "linux", GOARCH: "amd64", Dir: root, Roots: []string{root}, Toolchain: requestIn(t, root, "linux").Toolchain, Packages: []string{root}}
	read := unpack(t, newLoader(asking).summarizeAll()[0])
	if own, seen := read.texts[read.fields(read.fields(read.root)["own"])["surface"]], newLoader(asking).surfaceOf(root); own != seen {
		t.Errorf("the summary has %q, and importers see %q", own, seen)
	}
}
