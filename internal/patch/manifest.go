// Package patch makes and reads patch files, and builds a game's file from its
// original and any number of them. docs/reference/patch-file.md describes them.
package patch

import "github.com/vnkit/vnkit/format/pac"

const (
	// Extension ends the name of a patch file.
	Extension = ".vnpatch"
	// StateDir is the folder in a game that holds the backups.
	StateDir = ".vnkit-patches"

	formatVersion  = 2
	manifestMember = "manifest.json"
	deltasMember   = "deltas"
)

// A Hash identifies the bytes of a file. Where a patch rests only on some entries
// of the file, it has just the size, which helps to find the game.
type Hash struct {
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256,omitempty"`
}

// A Manifest says what a patch is, and what it does.
type Manifest struct {
	Format  int    `json:"format"`
	Name    string `json:"name"`
	Version string `json:"version"`
	Game    string `json:"game"`
	Presentation
	Files []File `json:"files"`
	Needs []Need `json:"needs,omitempty"`
}

// A File is one that the patch changes or adds.
type File struct {
	Path   string `json:"path"`
	Before *Hash  `json:"before"` // nil if the patch adds the file
	After  Hash   `json:"after"`
	// Content and Built are of format 1: the digest of all the entries of a WAD
	// or PAC, and its size when the patch was tried.
	Content string `json:"content,omitempty"`
	Built   int64  `json:"built,omitempty"`
	// Optional says that a player who lacks the file can do without this part.
	Optional bool   `json:"optional,omitempty"`
	Recipe   recipe `json:"recipe"`
}

// A Need is a file of the game that is only read.
type Need struct {
	Path string `json:"path"`
	Hash
	// Optional says that what is made from it is left out for a player who lacks it.
	Optional bool `json:"optional,omitempty"`
}

// Requires lists the files of the game that a player must have, and those
// whose part of the patch is left out for a player who has not.
func (m Manifest) Requires() (required, optional []string) {
	for _, need := range m.Originals() {
		if need.Optional {
			optional = append(optional, need.Path)
		} else {
			required = append(required, need.Path)
		}
	}
	return required, optional
}

// Originals lists the files of the game that the patch changes or reads.
func (m Manifest) Originals() (originals []Need) {
	for _, f := range m.Files {
		if f.Before != nil {
			originals = append(originals, Need{f.Path, *f.Before, f.Optional})
		}
	}
	return append(originals, m.Needs...)
}

// A recipe makes content from a base: by pieces, or by an edit of its entries.
type recipe struct {
	// From names the base, where that is not the content being replaced.
	From   *source `json:"from,omitempty"`
	Pieces []piece `json:"pieces,omitempty"`
	Edit   *edit   `json:"edit,omitempty"`
}

// A source is an original file of the game, or an entry of one.
type source struct {
	File   string `json:"file"`
	Entry  *int   `json:"entry,omitempty"` // Format 1 has this in place of the rest.
	Name   string `json:"name,omitempty"`
	SHA256 string `json:"sha256,omitempty"`
}

// A span is an offset and a length.
type span [2]int64

func (s span) within(size int64) bool {
	return s[0] >= 0 && s[1] >= 0 && s[1] <= size && s[0] <= size-s[1]
}

// A piece is a zstd frame whose dictionary is a span of the base or, with no
// frame, that span itself.
type piece struct {
	Size  int64 `json:"size"`
	Base  span  `json:"base,omitzero"`
	Delta span  `json:"delta,omitzero"`
}

// An edit changes the entries of the base, or fills a new archive.
type edit struct {
	NewPAC  *pacHeader `json:"new_pac,omitempty"`
	NewWAD  []byte     `json:"new_wad,omitempty"` // the archive with no entries
	Replace []entry    `json:"replace,omitempty"`
	Delete  []int      `json:"delete,omitempty"` // Format 1 has this in place of Remove.
	Remove  []entry    `json:"remove,omitempty"`
	Add     []entry    `json:"add,omitempty"`
}

func (e *edit) isNew() bool { return e.NewPAC != nil || len(e.NewWAD) > 0 }

type pacHeader struct {
	Layout      pac.Layout      `json:"layout"`
	Compression pac.Compression `json:"compression"`
	Mark        byte            `json:"mark"`
}

// An entry is found by its name or, in a PAK and in format 1, by its index.
type entry struct {
	Index int    `json:"index,omitempty"`
	Name  string `json:"name"`
	// RawName is the name of an added entry, where its bytes are not Name's.
	RawName []byte `json:"raw_name,omitempty"`
	Size    int64  `json:"size"`
	// Before and After are the SHA-256 of the content. A PAK that is edited has
	// neither, so that its other members may be anything.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	recipe
}

func (e entry) rawName() string {
	if len(e.RawName) > 0 {
		return string(e.RawName)
	}
	return e.Name
}
