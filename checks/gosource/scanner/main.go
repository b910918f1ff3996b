// Command cgo-tidy-scanner reads Go source for cgo-tidy. It takes one JSON
// request on standard input and writes two packed values: the answer, and what
// it was made from. It reports facts and formats text; every decision is left
// to the caller.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
)

type request struct {
	// Command is "environment", "list", "facts" or "format".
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
	// Headers asks for the packages without cgo too, and for their calls of the system.
	Headers bool `json:"headers"`
	// WithoutCgo asks for the build that has cgo off.
	WithoutCgo bool `json:"without_cgo"`
	// Wide asks for the whole project, with tests and files for other builds.
	Wide bool `json:"wide"`
	disk

	// Toolchain repeats what "environment" answered, and Packages one of the batches that "list" did.
	Toolchain toolchain `json:"toolchain"`
	Packages  []string  `json:"packages"`
	// StandIns declares, for each package folder, the C names that it uses.
	StandIns map[string]string `json:"stand_ins"`

	Texts [][]byte `json:"texts"`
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
	case "facts":
		return gatherFacts(r), nil
	case "format":
		return formatTexts(r.Texts), nil
	}
	return nil, fmt.Errorf("unknown command %q", r.Command)
}

func run() error {
	var r request
	if err := json.NewDecoder(os.Stdin).Decode(&r); err != nil {
		return fmt.Errorf("reading the request: %w", err)
	}
	result, err := answer(&r)
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(append(pack(result), pack(r.seen)...))
	return err
}

func main() {
	// Nearly all that is allocated stays in use until the process ends.
	debug.SetGCPercent(200)
	// The collector waits until the heap is a multiple of this, which is never touched.
	ballast := make([]byte, 24<<20)
	defer runtime.KeepAlive(ballast)
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
