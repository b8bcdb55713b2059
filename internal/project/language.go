package project

import (
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/tomledit"
)

// AddLanguage syncs the project with one more language, and then names that in
// vnkit.toml. In this order, a sync that fails leaves no language without files.
func (p *Project) AddLanguage(t task.Task, tag string, o SyncOptions) (Synced, error) {
	if err := checkTag(tag); err != nil {
		return Synced{}, task.Usagef("%w", err)
	}

	before := p.Config.Languages
	if slices.ContainsFunc(before, func(other string) bool { return strings.EqualFold(tag, other) }) {
		return Synced{}, task.Usagef("the project has the language %s already", tag)
	}

	after := append(slices.Clone(before), tag)
	p.Config.Languages = after
	synced, err := p.Sync(t, o)
	p.Config.Languages = before
	if err != nil {
		return synced, err
	}
	return synced, p.Set(t, Change{Key: tomledit.Key{"languages"}, Value: after})
}
