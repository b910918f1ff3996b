// Package generator writes random cgo programs whose output does not depend on
// the order of any struct's fields, unless a hazard was put in on purpose.
//
// Each line of output is "VALUE VIEW FIELD NUMBER": the value's serial number,
// the type that it was read through, the field's path in C, and its content.
package generator

import "math/rand"

// HazardPrefix starts the lines that a hazard prints. They are not predicted.
const HazardPrefix = "hazard "

// A Program is one Go module.
type Program struct {
	Files    map[string]string // by slash-separated path
	Builds   []Build
	Comments []Comment
	Names    []string // of every struct and member, in lower case
	Hazard   string   // empty if nothing stands in the way of a fix

	// OutsideHeader is set if packages compile a header that Go's build cache
	// does not watch.
	OutsideHeader bool
}

// A Build is one way to compile a program into something that can be run.
type Build struct {
	Command []string // the go subcommand and its flags
	Package string
	Want    []string // the lines on standard error, in no particular order
}

type placement int

const (
	headerInPackage placement = iota
	headerOutside
	linePreamble
	blockPreamble
)

type generator struct {
	dice
	placement placement
	hazard    *hazard
	records   []*record // inner ones first

	names    []string
	comments []Comment
	values   int // serial number of the latest value
	numbers  int // how many field contents have been drawn

	c, cxx, prototypes         text
	cgo, main, tagged, testing goCode
}

// Generate returns the same program whenever it is given the same seed.
func Generate(seed int64) *Program {
	g := &generator{dice: dice{rand.New(rand.NewSource(seed))}}
	g.main.foreign = true
	g.placement = pick(g.dice, headerInPackage, headerInPackage, headerInPackage,
		headerOutside, linePreamble, linePreamble, blockPreamble, blockPreamble)
	if g.percent(20) {
		g.hazard = &hazards[g.Intn(len(hazards))]
	}
	g.addRecords()
	for _, r := range g.records {
		g.addPrinters(r)
		g.addCValues(r)
		g.addGoValues(r)
	}
	g.addCxxValues()
	g.addOptionalGoFiles()

	p := &Program{OutsideHeader: g.placement == headerOutside}
	if g.hazard != nil {
		p.Hazard = g.hazard.name
		g.addHazard()
	}
	p.Files, p.Builds = g.assemble()
	p.Comments, p.Names = g.comments, g.names
	return p
}

func (g *generator) hasHeader() bool {
	return g.placement == headerInPackage || g.placement == headerOutside
}
