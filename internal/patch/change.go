package patch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A Change is the smallest part of a patch that can go into a game by itself:
// it makes a file, an entry of an archive or a member of a PAK, or removes an entry.
type Change struct {
	Patch *Patch
	// File is a path in the game. Entry is empty unless that is an archive with names.
	File, Entry string
	// members leads from there down through PAKs.
	members []int

	action action
	outer  *entry // the file or the entry
	inner  *entry // the member or, with none, outer
	// start is the edit that names the empty archive, if the file is a new one.
	start *edit
	// parts holds the entries of an archive that is packed anew as a whole.
	parts []Change
}

// An action is what a change does to its file or entry.
type action int

const (
	replaces action = iota
	adds
	removes
	repacks
)

// Path returns the nested path of what changes, from the game's folder.
func (c Change) Path() string {
	paths := c.pathsDown()
	return paths[len(paths)-1]
}

// pathsDown lists the nested paths from the file down to what changes.
func (c Change) pathsDown() []string {
	paths := []string{c.File}
	if c.Entry != "" {
		paths = append(paths, c.File+"/"+c.Entry)
	}
	for _, index := range c.members {
		paths = append(paths, fmt.Sprintf("%s/%04d", paths[len(paths)-1], index))
	}
	return paths
}

// Removes reports whether the change takes an entry away.
func (c Change) Removes() bool { return c.action == removes }

// origin identifies what the members are changed in. It is empty for the original in that place.
func (c Change) origin() string {
	if c.outer.From == nil {
		return ""
	}
	return c.outer.From.SHA256
}

// result identifies what the change leaves in its place.
func (c Change) result() string {
	switch {
	case c.action == repacks:
		return fmt.Sprint(c.start.NewPAC, c.start.NewWAD, Digest(c.parts))
	case len(c.members) > 0:
		return c.origin() + c.inner.After
	}
	return c.inner.After
}

// Digest identifies what some changes make of a file, whichever patches they come from.
func Digest(changes []Change) string {
	var text strings.Builder
	for _, c := range changes {
		fmt.Fprintf(&text, "%q %q %s\n", c.Path(), c.outer.RawName, c.result())
		if c.start != nil {
			fmt.Fprintln(&text, c.start.NewPAC, len(c.start.NewWAD))
		}
	}
	return digest.Bytes([]byte(text.String()))
}

// Room returns about the most bytes that Build writes, given the size of the original.
func Room(original int64, changes []Change) (room int64) {
	const forTables = 1 << 10
	if top := changes[len(changes)-1]; top.action == repacks {
		changes = top.parts
	} else if top.Entry != "" || len(top.members) > 0 {
		room = original
	}

	var last *entry
	for _, c := range changes {
		// Content that does not compress grows by up to an eighth in LZSS.
		room += c.inner.Size + forTables
		if c.Entry != "" {
			room += c.inner.Size / 8
		}
		if c.action == adds && len(c.members) > 0 && c.outer != last {
			room += c.outer.Size + c.outer.Size/8
		}
		last = c.outer
	}
	return room + forTables
}

// asEntry lets a file be treated as the entries within it are.
func (f File) asEntry() *entry {
	e := &entry{Name: f.Path, Size: f.After.Size, After: f.After.SHA256, recipe: f.Recipe}
	if f.Before != nil {
		e.Before = f.Before.SHA256
	}
	return e
}

// byEntries reports whether the recipe makes an archive whose entries have names.
func (f File) byEntries() bool {
	return f.Recipe.Edit != nil && !vfs.KindOf(f.Path).Numbered
}

// changes takes the recipe of a file apart.
func (p *Patch) changes(f File) (changes []Change) {
	whole := Change{Patch: p, File: f.Path, outer: f.asEntry()}
	if f.Before == nil {
		whole.action = adds
	}
	if !f.byEntries() {
		return whole.downTo(whole.outer, nil)
	}

	e := f.Recipe.Edit
	if e.isNew() {
		whole.start = e
	}
	for action, entries := range [][]entry{replaces: e.Replace, adds: e.Add, removes: e.Remove} {
		changes = whole.eachOf(entries, action, changes)
	}

	// An archive that takes the place of the original leaves no room for another patch.
	if e.isNew() && (f.Before != nil || len(changes) == 0) {
		whole.action, whole.inner, whole.parts = repacks, whole.outer, changes
		return []Change{whole}
	}
	return changes
}

// eachOf appends the changes of some entries of c's file.
func (c Change) eachOf(entries []entry, does int, changes []Change) []Change {
	for i := range entries {
		c.Entry, c.action, c.outer = entries[i].Name, action(does), &entries[i]
		changes = c.downTo(c.outer, changes)
	}
	return changes
}

// downTo appends a change for e or, if e edits a PAK, for each of its members.
func (c Change) downTo(e *entry, changes []Change) []Change {
	if e.Edit == nil {
		c.inner = e
		return append(changes, c)
	}

	above := slices.Clip(c.members)
	for i := range e.Edit.Replace {
		c.members = append(above, e.Edit.Replace[i].Index)
		changes = c.downTo(&e.Edit.Replace[i], changes)
	}
	return changes
}
