package project

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/base/tomledit"
)

// A Change gives a key of vnkit.toml a value, as tomledit.Set takes it. Nil removes the key.
type Change struct {
	Key   tomledit.Key `json:"key"`
	Value any          `json:"value"`
}

// ParseKey reads a dotted key. The name of a box needs no quotes, though it often has a dot.
func ParseKey(typed string) tomledit.Key {
	key := tomledit.ParseKey(typed)
	if last := len(key) - 1; last > 2 && strings.EqualFold(key[0], "boxes") {
		return tomledit.Key{key[0], strings.Join(key[1:last], "."), key[last]}
	}
	return key
}

// Set changes vnkit.toml, and p with it, and keeps the file's comments, order and
// line ends. It refuses settings that cannot be used. It needs Write access.
func (p *Project) Set(t task.Task, changes ...Change) error {
	changed, file, err := p.with(changes)
	if err != nil {
		return err
	}
	if err := p.newFaults(changed); err != nil {
		return err
	}

	if _, err := p.write(t, map[string][]byte{configName: file}); err != nil {
		return err
	}
	p.Config, p.Profile, p.configKey = changed.Config, changed.Profile, changed.configKey
	return nil
}

// with returns the project, and its vnkit.toml, as they would be after the changes.
func (p *Project) with(changes []Change) (*Project, []byte, error) {
	old, err := textfile.ReadBytes(p.ConfigFile())
	if err != nil {
		return nil, nil, err
	}
	text, err := textfile.Decode(configName, old, encoding.Nop)
	if err != nil {
		return nil, nil, err
	}

	for _, change := range changes {
		key, _ := asSpelled(text, change.Key)
		text, err = tomledit.Set(text, key, change.Value)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", configName, err)
		}
	}

	changed := &Project{Dir: p.Dir, Lock: p.Lock, local: p.local, tried: true}
	if err := changed.parseConfig(text); err != nil {
		return nil, nil, err
	}

	const mark = "\ufeff"
	if bytes.HasPrefix(old, []byte(mark)) {
		text = mark + text
	}
	return changed, []byte(text), nil
}

// asSpelled returns key in the letter case that the file has for it, since settings
// are read in any case. Only characters differ by theirs. It also reports whether
// the file has the key.
func asSpelled(text string, key tomledit.Key) (_ tomledit.Key, found bool) {
	var table map[string]any
	_ = toml.Unmarshal([]byte(text), &table) // Setting the key reports a fault.

	key = slices.Clone(key)
	for i, part := range key {
		if _, exact := table[part]; !exact && (i == 0 || !strings.EqualFold(key[i-1], "characters")) {
			for _, name := range slices.Sorted(maps.Keys(table)) {
				if strings.EqualFold(name, part) {
					key[i] = name
				}
			}
		}
		_, found = table[key[i]]
		table, _ = table[key[i]].(map[string]any)
	}
	return key, found
}

// newFaults returns what keeps changed from being used and was not so in p. Old
// faults pass, so that they can be mended one at a time.
func (p *Project) newFaults(changed *Project) error {
	known := map[string]bool{}
	var faults []error
	for _, each := range []*Project{p, changed} {
		for _, tag := range each.Config.Languages {
			_, err := each.Rules(tag)
			for _, single := range fault.Split(err) {
				if each == changed && !known[single.Error()] {
					faults = append(faults, single)
				}
				known[single.Error()] = true
			}
		}
	}
	return errors.Join(faults...)
}
