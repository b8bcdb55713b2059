package flow

import (
	"slices"

	"github.com/vnkit/vnkit/internal/engine"
)

// roles are the graph's first nodes. Of several that a string reaches, the
// earliest counts.
var roles = []engine.Role{engine.RoleSpeaker, engine.RoleDialogue, engine.RoleMore, engine.RoleChoice, engine.RoleText, engine.RoleFile, engine.RoleUnknown}

// A place holds strings: a unit's variable, or its result.
type place struct {
	unit     int
	variable int32
}

const result = 0

// A graph says which roles a string in each node can reach.
type graph struct {
	sources [][]int // of each node
	reaches []uint8 // a bit for each of roles
	places  map[place]int
}

func newGraph() *graph {
	g := &graph{places: map[place]int{}}
	for i := range roles {
		g.add()
		g.reaches[i] = 1 << i
	}
	return g
}

func (g *graph) add() int {
	g.sources, g.reaches = append(g.sources, nil), append(g.reaches, 0)
	return len(g.sources) - 1
}

func (g *graph) role(role engine.Role) int { return slices.Index(roles, role) }

func (g *graph) node(p place) int {
	n, ok := g.places[p]
	if !ok {
		n = g.add()
		g.places[p] = n
	}
	return n
}

func (g *graph) link(from, to int) { g.sources[to] = append(g.sources[to], from) }

// spread carries each role back to every node that leads to it.
func (g *graph) spread() {
	for role := range roles {
		for pending := []int{role}; len(pending) > 0; {
			n := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			for _, source := range g.sources[n] {
				if g.reaches[source]&(1<<role) == 0 {
					g.reaches[source] |= 1 << role
					pending = append(pending, source)
				}
			}
		}
	}
}

func (g *graph) roleOf(n int) engine.Role {
	isFile := g.reaches[n]&(1<<g.role(engine.RoleFile)) != 0
	for i, role := range roles {
		if g.reaches[n]&(1<<i) == 0 {
			continue
		}
		if isFile && role != engine.RoleFile {
			return engine.RoleUnknown
		}
		return role
	}
	return engine.RoleUnknown
}
