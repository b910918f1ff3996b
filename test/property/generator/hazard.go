package generator

import (
	"fmt"
	"strings"
)

// A hazard is code that depends on the order of the first record's fields.
type hazard struct {
	name string

	// members are chosen so that the best order, if it ignored the hazard,
	// would change what the hazard prints or stop it from compiling.
	members []*scalar

	// extra is C text for a further member, placed before members[extraAt].
	extra   string
	extraAt int

	needsTag bool // the build tag defines WITH_EXTRA

	// The code is a set of templates: see addHazard for the placeholders.
	cDeclarations, cBody   string
	goDeclarations, goBody string
}

func (g *generator) shapeForHazard(r *record) {
	h := g.hazard
	r.members = g.scalars(h.members...)
	if h.extra != "" {
		r.irregular = true
		extra := &member{kind: verbatimMember, source: h.extra}
		r.members = append(r.members[:h.extraAt:h.extraAt], append([]*member{extra}, r.members[h.extraAt:]...)...)
	}
}

func (g *generator) addHazard() {
	h, r := g.hazard, g.records[0]
	mirror := r.mirrors[0]
	var fields, reportAll text
	for _, f := range mirror.fields {
		fields.line("%s %s", f.name, f.typeName())
	}
	placeholders := []string{"CTYPE", r.cType(), "MIRROR", mirror.name, "FIELDS", strings.TrimSpace(fields.String())}
	for i, l := range cLeaves(r.members, "") {
		// $0 is the first member in C, and @0 in the mirror.
		placeholders = append(placeholders, fmt.Sprint("$", i), l.path, fmt.Sprint("@", i), exported(l.path))
		reportAll.line("report(%s);", fill(l.spelling.read, "v."+l.path))
	}
	placeholders = append(placeholders, "REPORT_V;", strings.TrimSpace(reportAll.String()))
	// The outermost struct that holds the first: a hazard passes down to members.
	outer, path := r, ""
	for _, candidate := range g.records {
		for _, m := range candidate.members {
			if m.nested == outer {
				outer, path = candidate, m.name+subscripts(m.length)[0]+"."+path
			}
		}
	}
	expand := strings.NewReplacer(append(placeholders, "OUTER", outer.cType(), "PATH.", path)...).Replace

	if h.cBody != "" {
		g.prototypes.line("void run_hazard(void);")
		g.c.line(`static void report(int n) { dprintf(2, "%s%%d\n", n); }`+"\n", HazardPrefix)
		if h.cDeclarations != "" {
			g.c.line("%s\n", expand(h.cDeclarations))
		}
		g.c.line("void run_hazard(void) {\n%s}", prefixLines("  ", expand(h.cBody)))
		g.cgo.statements.line("C.run_hazard()")
	} else {
		g.cgo.declarations.line("func report(n int) { println(%q, n) }\n", strings.TrimSpace(HazardPrefix))
		g.cgo.declarations.line("%s\n", expand(h.goDeclarations))
		g.cgo.statements.line("%s", expand(h.goBody))
	}
}
