package main

import (
	"go/ast"
	"go/types"
)

// A large package is scanned in parts, on every core. A part is a run of declarations. Merging the
// parts in order gives the facts that one scan of them all would.

// defaultPartBytes is enough source to be worth the merge.
const defaultPartBytes = 64 << 10

// gathered holds the facts of one part, or of several that are merged.
type gathered struct {
	result  summary
	uses    map[use]*placedUse
	flows   map[flow]*flowWithSites
	crossed map[crossingOf]bool
	values  valueFacts
	twins   twinSearch
	relays  relays
}

func newGathered(start summary) *gathered {
	start.Crossings, start.Translated, start.FreedResults = map[string][]crossing{}, map[string]bool{}, map[string]bool{}
	return &gathered{
		result: start, uses: map[use]*placedUse{}, flows: map[flow]*flowWithSites{}, crossed: map[crossingOf]bool{},
		values: newValueFacts(), twins: newTwinSearch(), relays: relays{crossings: map[*types.Var][]relayedCrossing{}},
	}
}

type declarationInFile struct {
	ast.Decl
	file *fileScan
}

func splitIntoParts(files []*fileScan, partBytes int) (parts [][]declarationInFile) {
	room := 0
	for _, file := range files {
		for _, declaration := range file.file.syntax.Decls {
			if room <= 0 {
				parts, room = append(parts, nil), partBytes
			}
			room -= int(declaration.End() - declaration.Pos())
			parts[len(parts)-1] = append(parts[len(parts)-1], declarationInFile{declaration, file})
		}
	}
	return parts
}

func scanPart(part []declarationInFile) *gathered {
	found := newGathered(summary{})
	for _, next := range part {
		next.file.scan(next.Decl, found)
	}
	return found
}

// merge takes in all but the value graph, which joinValues can take meanwhile.
func (g *gathered) merge(part *gathered) {
	own, added := &g.result, &part.result
	own.Named = append(own.Named, added.Named...)
	own.Calls = append(own.Calls, added.Calls...)
	own.CastSites = append(own.CastSites, added.CastSites...)
	own.SizedUses = append(own.SizedUses, added.SizedUses...)
	own.Bindings = append(own.Bindings, added.Bindings...)
	own.Constants = append(own.Constants, added.Constants...)
	own.Literals = append(own.Literals, added.Literals...)
	own.Allocations = append(own.Allocations, added.Allocations...)
	for _, found := range added.Uses {
		if g.uses[found.use] == nil {
			g.uses[found.use], own.Uses = found, append(own.Uses, found)
		}
	}
	for _, found := range added.Flows {
		if known := g.flows[found.flow]; known != nil {
			known.Sites = append(known.Sites, found.Sites...)
		} else {
			g.flows[found.flow], own.Flows = found, append(own.Flows, found)
		}
	}
	for id, all := range added.Crossings {
		for _, found := range all {
			g.addCrossing([]string{id}, found)
		}
	}
	for id := range added.Translated {
		own.Translated[id] = true
	}
	for function := range added.FreedResults {
		own.FreedResults[function] = true
	}
	g.relays.traces = append(g.relays.traces, part.relays.traces...)
	for variable, found := range part.relays.crossings {
		g.relays.crossings[variable] = append(g.relays.crossings[variable], found...)
	}
	g.twins.sightings = append(g.twins.sightings, part.twins.sightings...)
}
