// Command cgo-tidy-scanner reads Go source for cgo-tidy. It takes one JSON
// request on standard input and writes packed values: the answer, what it was
// made from, and any summaries. It reports facts and formats text; every decision is left
// to the caller.
package main

import (
	"encoding/json"
	"fmt"
	"go/format"
	"os"
	"runtime"
	"runtime/debug"
)

type request struct {
	// Command is "environment", "list", "summarize", "views", "format", "version" or "rebuild".
	Command string `json:"command"`

	GOOS   string   `json:"goos"`
	GOARCH string   `json:"goarch"`
	Tags   []string `json:"tags"`
	// Targets holds every GOOS/GOARCH that the caller knows.
	Targets []string `json:"targets"`

	// Dir is what relative patterns start from.
	Dir      string   `json:"dir"`
	Patterns []string `json:"patterns"`
	// Roots are the folders that make up the user's project.
	Roots []string `json:"roots"`
	// Mirrors stands in for markers. It gives the C name, as Go spells it after "C.", for each "package.Type".
	Mirrors map[string]string `json:"mirrors"`
	// Headers asks for the packages without cgo too, and for their system calls.
	Headers bool `json:"headers"`
	// WithoutCgo asks for the build that has cgo off.
	WithoutCgo bool `json:"without_cgo"`
	disk

	// Toolchain repeats what "environment" answered. Packages holds the folders to read, out of
	// those that "list" gave.
	Toolchain toolchain `json:"toolchain"`
	Packages  []string  `json:"packages"`
	// Listed holds the folders that get stand-ins, which declare the C names that a package uses.
	// Those come in a second JSON value, so that parsing need not wait for the C to be compiled.
	Listed   map[string]bool   `json:"listed"`
	StandIns map[string]string `json:"stand_ins"`

	Texts [][]byte `json:"texts"`
	// Output is where to put the rebuilt program.
	Output string `json:"output"`

	// readRest waits for the second value. It is nil for a request that is complete.
	readRest  func()
	summaries [][]byte
}

type position struct {
	File   string `as:"file"`
	Offset int    `as:"offset"`
}

type span struct {
	Begin int `as:"begin"`
	End   int `as:"end"`
}

type problem struct {
	At      position `as:"at"`
	Message string   `as:"message"`
}

func answer(r *request) (any, error) {
	switch r.Command {
	case "environment":
		return describeEnvironment(r)
	case "list":
		return list(r), nil
	case "summarize":
		r.summaries = newLoader(r).summarizeAll()
		return nil, nil
	case "views":
		return newLoader(r).viewsOf(r.Packages), nil
	case "version":
		return minorOf(runtime.Version()), nil
	case "rebuild":
		return nil, rebuild(r)
	case "format":
		return inParallel(r.Texts, formatText), nil
	}
	return nil, fmt.Errorf("unknown command %q", r.Command)
}

// formatText gives an empty text for one that does not parse.
func formatText(text []byte) string {
	tidy, _ := format.Source(text)
	return string(tidy)
}

func run() error {
	var r request
	input := json.NewDecoder(os.Stdin)
	if err := input.Decode(&r); err != nil {
		return fmt.Errorf("reading the request: %w", err)
	}
	r.readRest = func() {
		if err := input.Decode(&r); err != nil {
			fail(fmt.Errorf("reading the stand-ins: %w", err))
		}
	}
	result, err := answer(&r)
	if err != nil {
		return err
	}
	head := appendWords(append(pack(result), pack(r.seen)...), uint32(len(r.summaries)))
	for _, part := range append([][]byte{head}, r.summaries...) {
		if _, err := os.Stdout.Write(part); err != nil {
			return err
		}
	}
	return nil
}

func main() {
	// Nearly all that is allocated stays in use until the process ends.
	debug.SetGCPercent(200)
	// This ballast is never touched, but delays collections until the heap is a multiple of it.
	ballast := make([]byte, 64<<20)
	defer runtime.KeepAlive(ballast)
	if err := run(); err != nil {
		fail(err)
	}
}

func fail(err error) {
	fmt.Fprintln(os.Stderr, err)
	os.Exit(1)
}
