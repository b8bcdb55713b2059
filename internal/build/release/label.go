package release

import "github.com/vnkit/vnkit/internal/project"

// A Label is the name and version that were given to a patch.
type Label struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

const labelsCache = "labels"

// Labels returns, by language, what was last remembered on this machine.
func Labels(p *project.Project) map[string]Label {
	var labels map[string]Label
	p.ReadCache(labelsCache, &labels)
	if labels == nil {
		return map[string]Label{}
	}
	return labels
}

// Remember keeps the label, to be offered for a language's next patch.
func (l Label) Remember(p *project.Project, tag string) {
	labels := Labels(p)
	labels[tag] = l
	_ = p.WriteCache(labelsCache, labels) // A build says if caches fail.
}
