package property

import (
	"fmt"
	"path/filepath"
	"testing"

	"cgo-tidy/test/property/generator"
)

// A trial takes one program through both ways of fixing it.
type trial struct {
	*testing.T
	seed    int64
	program *generator.Program
	tools   product

	want   [][]string // the lines that each build must print
	stages []stage    // for the report of a failure

	hadFindings, fixedByCommand, fixedByPlugin bool
}

type stage struct {
	name  string
	files tree
}

func (t *trial) run() {
	folder := t.freshCopy()
	t.record("original", t.program.Files)
	// A hazard's output is not predicted, and a stale cache has to be warm first.
	if *predict && !*originalsOnly && t.program.Hazard == "" && !t.program.OutsideHeader {
		for _, build := range t.program.Builds {
			t.want = append(t.want, build.Want)
		}
	} else {
		t.runOriginal(folder)
	}
	if !*originalsOnly {
		t.tryPlugin(t.tryCommand(folder))
	}
}

// runOriginal also proves that C's view and Go's agree, since the prediction
// has the same number for both.
func (t *trial) runOriginal(folder string) {
	for _, build := range t.program.Builds {
		lines, err := buildAndRun(folder, build)
		t.must("generator: the original", err)
		t.must("generator: the original", compareLines(build.Want, withoutHazardLines(lines)))
		t.want = append(t.want, lines)
	}
}

// tryCommand works where the original was built, so that the cache is warm.
func (t *trial) tryCommand(folder string) tree {
	const tool = "cgo-tidy"
	findingsLeft, err := t.tools.fixWithCommand(folder)
	fixed := t.record(tool, t.read(folder))
	t.must(tool, err)
	changed := !fixed.equal(t.program.Files)
	t.hadFindings = changed || findingsLeft

	if changed {
		t.must(tool, checkText(t.program, fixed))
		t.checkBehaviour(tool, folder)
		_, err = t.tools.fixWithCommand(folder)
		t.must(tool+", second run", err)
		t.checkSettled(tool, folder, fixed)
	}
	if t.program.Hazard == "" {
		left, err := t.tools.findings(folder)
		t.must(tool, err)
		t.hadFindings = t.hadFindings || len(left) > 0
		t.fixedByCommand = len(left) == 0 && !findingsLeft
		if !t.fixedByCommand {
			t.Errorf("%s: there is no hazard, but --fix exited with 1 or left findings:\n%s", tool, describe(left))
		}
	}
	return fixed
}

// tryPlugin allows a fix to be withheld: clang-tidy cannot apply them all safely.
func (t *trial) tryPlugin(verified tree) {
	const tool = "clang-tidy"
	folder := t.freshCopy()
	err := t.tools.fixWithPlugin(folder, t.program.Files)
	fixed := t.record(tool, t.read(folder))
	t.must(tool, err)
	if fixed.equal(t.program.Files) {
		return
	}
	t.must(tool+", second run", t.tools.fixWithPlugin(folder, fixed))
	t.checkSettled(tool, folder, fixed)
	if fixed.equal(verified) {
		t.fixedByPlugin = t.fixedByCommand
		return
	}

	t.must(tool, checkText(t.program, fixed))
	if t.program.OutsideHeader {
		// The cache is keyed by folder, and this one has not been built yet.
		t.must(tool, tree(t.program.Files).write(folder))
		_, err := buildAndRun(folder, t.program.Builds[0])
		t.must("generator: the original", err)
		t.must(tool, fixed.write(folder))
	}
	t.checkBehaviour(tool, folder)
	if t.program.Hazard == "" {
		left, err := t.tools.findings(folder)
		t.must("cgo-tidy after "+tool, err)
		t.fixedByPlugin = len(left) == 0
	}
}

func (t *trial) checkBehaviour(tool, folder string) {
	for i, build := range t.program.Builds {
		context := fmt.Sprintf("after %s, go %v", tool, build.Command)
		lines, err := buildAndRun(folder, build)
		t.must(context, err)
		t.must(context, compareLines(t.want[i], lines))
	}
}

func (t *trial) checkSettled(tool, folder string, fixed tree) {
	if again := t.read(folder); !again.equal(fixed) {
		t.record(tool+"-twice", again)
		t.Fatalf("%s: a second run changed the files again", tool)
	}
}

func (t *trial) freshCopy() string {
	folder := filepath.Join(t.TempDir(), "m")
	t.must("writing the program", tree(t.program.Files).write(folder))
	return folder
}

func (t *trial) read(folder string) tree {
	files, err := readTree(folder)
	t.must("reading the program", err)
	return files
}

func (t *trial) record(name string, files tree) tree {
	t.stages = append(t.stages, stage{name, files})
	return files
}

func (t *trial) must(context string, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%s: %v", context, err)
	}
}

func (t *trial) reportFailure() {
	if !t.Failed() {
		return
	}
	t.Logf("replay with -programs 1 -seed %d (hazard: %q)", t.seed, t.program.Hazard)
	if *keepFolder != "" {
		folder := filepath.Join(*keepFolder, fmt.Sprint(t.seed))
		for _, s := range t.stages {
			t.must("keeping the program", s.files.write(filepath.Join(folder, s.name)))
		}
		t.Logf("the files are in %s", folder)
		return
	}
	for i, s := range t.stages {
		for _, name := range s.files.names() {
			if i == 0 || s.files[name] != t.program.Files[name] {
				t.Logf("-- %s/%s --\n%s", s.name, name, s.files[name])
			}
		}
	}
}
