package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"cgo-tidy/test/lsp"
)

func timed(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds() * 1000
}

// BenchmarkEditor drives plain clangd and the relay in turns, on 1,000 structs
// in 7,000 lines of C and 12,000 of Go.
func BenchmarkEditor(b *testing.B) {
	p := newPlace(b)
	binding{1, 50, 20}.writeTo(p)
	p.write("p0/use.c", "#include \"lib.h\"\nint use(struct s1 *s) { return s->count; }\n")
	p.variables = []string{"CGO_TIDY_CLANGD=" + os.Getenv("CLANGD")}
	var editors [2]*lsp.Editor
	for i, program := range []string{os.Getenv("CLANGD"), cgoTidy + "-clangd"} {
		editors[i] = lsp.StartEditor(b, p.command(program, "--log=error", "--background-index=false"), "utf-16")
		editors[i].Open("p0/lib.h")
		editors[i].Open("p0/use.c")
	}
	plain, relayed := editors[0], editors[1]
	awaitFinding := func(text string) {
		relayed.AwaitPublished("p0/lib.h", "a finding", func(p lsp.Published) bool { return strings.Contains(fmt.Sprint(p), text) })
	}
	// A request about a finding is answered only once the analysis has come to rest.
	settle := func() { relayed.Actions("p0/lib.h", "s0 {") }
	awaitFinding("cgo-padding")
	settle()

	var completions [2][]float64
	for round := 0; round < 600; round++ {
		e := editors[round%2]
		at := e.At("p0/use.c", "count;")
		completions[round%2] = append(completions[round%2], timed(func() { e.Call("textDocument/completion", at, new(json.RawMessage)) }))
	}
	compare(b, "completion", median(completions[1]), "plain-completion", median(completions[0]), "ms")

	var own, ours []float64
	for round, old := 0, "total;"; round < 15; round++ {
		typed := fmt.Sprintf("total[%d];", round+2)
		own = append(own, timed(func() {
			version := plain.Type("p0/lib.h", old, typed)
			plain.AwaitPublished("p0/lib.h", "diagnostics", func(p lsp.Published) bool { return p.Version == version })
		}))
		ours = append(ours, timed(func() {
			relayed.Type("p0/lib.h", old, typed)
			awaitFinding(fmt.Sprintf("'struct s0' is %d bytes", 24+8*(round+2)))
		}))
		settle()
		old = typed
	}
	compare(b, "findings", median(ours), "plain-diagnostics", median(own), "ms")
}
