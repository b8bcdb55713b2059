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

// result stands for a unit's result. No string variable has this operand.
const result = 0

// A graph says which roles a string in each node can reach.
type graph struct {
	sources [][]int // the nodes that lead to each node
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

// add returns a new node.
func (g *graph) add() int {
	g.sources = append(g.sources, nil)
	g.reaches = append(g.reaches, 0)
	return len(g.sources) - 1
}

// role returns the node of a role.
func (g *graph) role(role engine.Role) int { return slices.Index(roles, role) }

// node returns the node of a place, which it adds on first sight.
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
		pending := []int{role}
		for len(pending) > 0 {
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

// roleOf returns the role of a string in a node. One that is both text and a
// file name has none, since to translate it might break the game.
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
