package wad

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/names"
)

type directory struct {
	path     string
	children []child
}

type child struct {
	name  string
	isDir bool
}

// readDirectories walks the table, whose end is the only sign of where the
// data starts. It returns the table only if keep is set.
func readDirectories(in *binio.Reader, keep bool) []directory {
	var table []directory
	for n := readCount(in, "directories", 8); n > 0 && in.Err() == nil; n-- {
		dir := directory{path: string(readName(in))}
		for k := readCount(in, "children", 5); k > 0 && in.Err() == nil; k-- {
			name, kind := readName(in), in.Uint8()
			if keep {
				dir.children = append(dir.children, child{string(name), kind != 0})
			}
		}

		if keep {
			table = append(table, dir)
		}
	}
	return table
}

func appendDirectories(out []byte, table []directory) []byte {
	out = binary.LittleEndian.AppendUint32(out, uint32(len(table)))
	for _, dir := range table {
		out = binary.LittleEndian.AppendUint32(appendName(out, dir.path), uint32(len(dir.children)))
		for _, c := range dir.children {
			out = appendName(out, c.name)
			if c.isDir {
				out = append(out, 1)
			} else {
				out = append(out, 0)
			}
		}
	}
	return out
}

// A tree holds the children of each directory, by its path.
type tree map[string]map[child]bool

func treeOf(paths []string) tree {
	t := tree{"": {}}
	for _, path := range paths {
		t.add(strings.ReplaceAll(path, `\`, "/"), false)
	}
	return t
}

func (t tree) add(path string, isDir bool) {
	if isDir {
		if t[path] != nil {
			return
		}
		t[path] = map[child]bool{}
	}

	parent := names.Parent(path)
	t.add(parent, true)
	t[parent][child{path[strings.LastIndexByte(path, '/')+1:], isDir}] = true
}

// mendDirectories returns the table for the files in after. What the old table
// still has right keeps its order; the rest follows in the order of the games'
// own archives.
func mendDirectories(old []directory, before, after []string) []directory {
	had, want := treeOf(before), treeOf(after)
	for _, dir := range old {
		if had[dir.path] == nil && checkName(dir.path) == nil {
			want.add(dir.path, true) // it held no file, so the edit did not empty it
		}
	}

	var table []directory
	take := func(dir directory) {
		wanted := want[dir.path]
		if wanted == nil {
			return
		}

		delete(want, dir.path)
		var children []child
		for _, c := range dir.children {
			if wanted[c] {
				delete(wanted, c)
				children = append(children, c)
			}
		}
		table = append(table, directory{dir.path, append(children, slices.SortedFunc(maps.Keys(wanted), compareChildren)...)})
	}

	if len(old) == 0 || old[0].path != "" {
		take(directory{}) // The root comes first.
	}
	for _, dir := range old {
		take(dir)
	}
	for _, path := range slices.SortedFunc(maps.Keys(want), names.Compare) {
		take(directory{path: path})
	}
	return table
}

func compareChildren(a, b child) int {
	switch {
	case a.isDir == b.isDir:
		return names.Compare(a.name, b.name)
	case a.isDir:
		return -1
	default:
		return 1
	}
}
