package main

// This file joins the value graphs of a package's parts, and cuts the whole down to what the link needs.

func joinValues(parts []*gathered) *valueFacts {
	if len(parts) == 0 {
		parts = append(parts, newGathered(summary{}))
	}
	for _, part := range parts[1:] {
		parts[0].values.merge(&part.values)
	}
	return &parts[0].values
}

func (v *valueFacts) merge(part *valueFacts) {
	numbers := append(make([]int, 0, len(part.nodes)), plainNumber, otherValue)
	for _, node := range part.nodes[firstNode:] {
		var number int
		if node.key != nil {
			number = v.node(*node.key, node)
		} else if number = v.byObject[node.object]; number == 0 {
			number = len(v.nodes)
			v.byObject[node.object], v.nodes = number, append(v.nodes, node)
		} else if node.isOpen && !v.nodes[number].isOpen {
			// Only the part with a function's declaration knows that its parameters are open.
			v.nodes[number] = node
		}
		numbers = append(numbers, number)
	}
	part.forEachStep(func(step *placedStep) { step.node, step.to = numbers[step.node], numbers[step.to] })
	v.steps = append(v.steps, part.steps...)
}

func (v *valueFacts) forEachStep(visit func(*placedStep)) {
	for _, chunk := range v.steps {
		for i := range chunk {
			visit(&chunk[i])
		}
	}
}

func (step valueStep) copies() bool { return step.form == formCopied || step.form == formPassed }

// reached marks the nodes that a term or an open place leads to.
func (v *valueFacts) reached() []bool {
	copies := make([][]int, len(v.nodes))
	v.forEachStep(func(step *placedStep) {
		if step.copies() {
			copies[step.node] = append(copies[step.node], step.to)
		}
	})
	var stack []int
	for number, node := range v.nodes {
		if node.isOpen {
			stack = append(stack, number)
		}
	}
	reached := make([]bool, len(v.nodes))
	for len(stack) > 0 {
		number := stack[len(stack)-1]
		stack, reached[number], copies[number] = append(stack[:len(stack)-1], copies[number]...), true, nil
	}
	return reached
}

// stepsToReport returns the first of each step from a node that is reached.
func (v *valueFacts) stepsToReport() (kept []*placedStep) {
	reached, isKept := v.reached(), make(map[valueStep]bool, 2*len(v.nodes))
	v.forEachStep(func(step *placedStep) {
		// A node that is left out is a plain number to those that it is copied to.
		if !reached[step.node] && step.copies() && step.traits == 0 && reached[step.to] {
			step.valueStep = valueStep{form: formCopied, to: step.to}
		} else if !reached[step.node] {
			return
		}
		if !isKept[step.valueStep] {
			isKept[step.valueStep], kept = true, append(kept, step)
		}
	})
	return kept
}

func (v *valueFacts) graph(l *loader) valueGraph {
	steps := v.stepsToReport()
	result := valueGraph{Nodes: firstNode, Places: make([]valuePlace, 0, len(v.nodes)), Steps: make([]uint64, 0, 8*len(steps))}
	numbers := make([]int, len(v.nodes))
	numbers[otherValue] = otherValue
	renumber := func(number int) uint64 {
		if number >= firstNode && numbers[number] == 0 {
			numbers[number], result.Nodes = result.Nodes, result.Nodes+1
			if node := v.nodes[number]; node.of != nil {
				result.Terms = append(result.Terms, valueTerm{numbers[number], node.kind, node.of, node.field})
			} else if node.place != nil {
				end := node.place()
				result.Places = append(result.Places, valuePlace{numbers[number], end.Kind, end.Name, end.Folder, end.Slot, end.Number, end.Route, end.Owner, end.Field})
			}
		}
		return uint64(numbers[number])
	}
	for _, step := range steps {
		file, offset := l.siteOf(step.at)
		result.Steps = append(result.Steps, uint64(step.form), uint64(step.traits), renumber(step.node), renumber(step.to),
			step.numbers[0], step.numbers[1], uint64(file), uint64(offset))
	}
	return result
}
