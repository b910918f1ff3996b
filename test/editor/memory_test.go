package editor

import "testing"

// The unit with the pointer is never edited, so it is the one in memory that must follow the other.
func TestOneWorkerFollowsADefinitionInAnotherPreamble(t *testing.T) {
	t.Parallel()
	e := startAlone(t, t.TempDir())
	e.Write("go.mod", "module example.com/list\n\ngo 1.19\n")
	e.Write("list.go", `package list

// struct node;
// struct list { struct node *first; };
import "C"
import "unsafe"

type Node struct{ N int32 }
type List struct{ First *Node }

func (l *List) toC() *C.struct_list { return (*C.struct_list)(unsafe.Pointer(l)) }
`)
	e.Write("node.go", `package list

// struct node { char n; };
import "C"

var last C.struct_node
`)
	e.Open("list.go")
	e.Open("node.go")
	awaitChecks(e, "list.go", "cgo-layout-mismatch")
	worker := onlyWorker(t, e)

	for _, step := range []struct{ old, typed, checks string }{
		{"char n;", "int n;", ""},
		{"int n;", "short n;", "cgo-layout-mismatch"},
		{" { short n; };", ";", ""},
		{"node;", "node { char n; };", "cgo-layout-mismatch"},
	} {
		e.Type("node.go", step.old, step.typed)
		awaitChecks(e, "list.go", step.checks)
	}
	if now := onlyWorker(t, e); now != worker {
		t.Errorf("worker %d gave way to %d", worker, now)
	}
}
