package engine

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/internal/base/charset"
)

// A Profile describes one game, as docs/modders/game-profiles.md explains. Profiles are
// shared, so never modify one.
type Profile struct {
	ID       string
	Name     string
	Engine   *Engine `toml:"-"`
	EngineID string  `toml:"engine"`
	Encoding Encoding
	// Steam lists the names of the folders that Steam installs the game in.
	Steam []string
	// Claims lists the extensions that must be scripts or tables in this game.
	Claims   []string
	PAC      PAC
	Box      Box
	Override Updates
	// Boxes is keyed by the names in Use.Box.
	Boxes map[string]Box
	// Opcodes numbers the instructions by name.
	Opcodes map[string]int32
	Calls   map[Number]Call
	// Arguments names the values of Danganronpa's instructions, with spaces between the names.
	Arguments map[string]string
	// Variables gives names to variables in structured source. A key is the name that
	// the source would show without it.
	Variables map[string]string
	// Speakers names characters by their number or, in Baldr Force, colour.
	Speakers map[Number]string
	// SpriteSpeaker is the speaker number that means "the latest sprite".
	SpriteSpeaker int32 `toml:"sprite_speaker"`
	// Styles gives the colour of Danganronpa's <CLT n>, for previews.
	Styles map[Number]Colour
	// Tables is keyed by lower-case file name.
	Tables map[string]Table
	// Jumps applies to Baldr Force only.
	Jumps Jumps

	// Inferred says what was worked out from the scripts, for a game with no
	// profile of its own.
	Inferred string `toml:"-"`
	// Base is the id of the built-in profile that this one is or extends.
	Base string `toml:"extends"`
	// Custom says that the profile comes from a user's file.
	Custom bool `toml:"-"`
}

// PAC is the kind of archive that a game uses.
type PAC struct {
	Layout      pac.Layout
	Compression string
	Mark        string
}

// A Box is the size of a text box, in columns and lines. 0 is no bound.
type Box struct {
	Width, Lines int
	// Pixels takes the place of Width where the widths of the game's font are known.
	Pixels int
}

// BoxNamed returns the size of a box, if the profile gives it.
func (p *Profile) BoxNamed(name string) (box Box, given bool) {
	box, given = p.Boxes[name]
	if !given && name == BoxDialogue {
		return p.Box, p.Box != Box{}
	}
	return box, given
}

// Updates says which UpdateN.pac archives a game mounts, and what they cannot hold.
type Updates struct {
	// Highest is the N of the last one.
	Highest int
	// Never lists, in lower case, the files that load only from their own archive.
	Never []string
}

// A Call describes an engine function or, from 0x8000 up in NeXAS, a script's.
type Call struct {
	Name string
	Args Roles
}

// A Table gives roles to columns, counted from 0. It applies only to a table
// with that many Columns, since games use the same file names.
type Table struct {
	Columns             int
	Text, Speaker, File []int
}

// A Role says what a string is used for.
type Role string

// The roles.
const (
	RoleUnknown  Role = "-"
	RoleDialogue Role = "dialogue"
	RoleMore     Role = "more" // continues the message before it
	RoleSpeaker  Role = "speaker"
	RoleChoice   Role = "choice"
	RoleText     Role = "text"
	RoleFile     Role = "file" // a file name or identifier: never translated
	// RoleFiles stands alone, for a call whose strings are all file names.
	RoleFiles Role = "files"
)

// Roles lists the roles of a call's arguments. In a profile they are one string.
type Roles []Role

// UnmarshalText reads roles that spaces separate.
func (r *Roles) UnmarshalText(text []byte) error {
	*r = nil
	for _, word := range strings.Fields(string(text)) {
		if !slices.Contains(Roles{RoleUnknown, RoleDialogue, RoleMore, RoleSpeaker, RoleChoice, RoleText, RoleFile, RoleFiles}, Role(word)) {
			return fmt.Errorf("%q is not a role; use dialogue, more, speaker, choice, text, file, files or -", word)
		}
		*r = append(*r, Role(word))
	}
	return nil
}

// At returns the role of argument i.
func (r Roles) At(i int) Role {
	switch {
	case len(r) == 1 && r[0] == RoleFiles:
		return RoleFile
	case i < len(r):
		return r[i]
	}
	return RoleUnknown
}

// A Number is a TOML key such as 15 or 0x15C.
type Number struct{ N int32 }

// UnmarshalText reads a decimal or hexadecimal key.
func (n *Number) UnmarshalText(text []byte) error {
	value, err := strconv.ParseInt(string(text), 0, 32)
	if err != nil {
		return fmt.Errorf("%q is not a number such as 15 or 0x15C", text)
	}
	n.N = int32(value)
	return nil
}

// A Colour is written "#RRGGBB".
type Colour struct {
	R, G, B uint8 `toml:"-"`
}

// UnmarshalText reads the six digits.
func (c *Colour) UnmarshalText(text []byte) error {
	digits, marked := strings.CutPrefix(string(text), "#")
	rgb, err := hex.DecodeString(digits)
	if !marked || err != nil || len(rgb) != 3 {
		return fmt.Errorf("%q is not a colour such as \"#FFD84A\"", text)
	}
	*c = Colour{rgb[0], rgb[1], rgb[2]}
	return nil
}

// An Encoding is a charset that a TOML file names.
type Encoding struct {
	*charset.Charset `toml:"-"`
}

// UnmarshalText looks the name up.
func (e *Encoding) UnmarshalText(text []byte) (err error) {
	e.Charset, err = charset.Lookup(string(text))
	return err
}

// Kind returns what a string in that role is to the player.
func (r Role) Kind() Kind {
	switch r {
	case RoleDialogue, RoleMore:
		return KindDialogue
	case RoleSpeaker:
		return KindName
	case RoleChoice:
		return KindChoice
	case RoleText:
		return KindText
	case RoleFile:
		return KindHidden
	}
	return KindUnsure
}

// Call returns the description of a call, which is empty for an unknown one.
func (p *Profile) Call(id int32) Call { return p.Calls[Number{id}] }

// Header returns the header of a new archive for the game.
func (p PAC) Header() (*pac.Header, error) {
	h := &pac.Header{Layout: p.Layout}
	if !slices.Contains([]pac.Layout{pac.Front, pac.Front32, pac.Tail, pac.Inverted}, p.Layout) {
		return nil, fmt.Errorf("%q is not a layout; use front, front32, tail or inverted", p.Layout)
	}
	if len(p.Mark) > 1 {
		return nil, fmt.Errorf("the mark %q is more than one byte", p.Mark)
	} else if p.Mark != "" {
		h.Mark = p.Mark[0]
	}

	for _, h.Compression = range []pac.Compression{pac.None, pac.LZSS, pac.Huffman, pac.Zlib, pac.ZlibMixed, pac.Zstd, pac.ZstdMixed} {
		if h.Compression.String() == p.Compression {
			return h, nil
		}
	}
	return nil, fmt.Errorf("%q is not a compression; use none, lzss, huffman, zlib, zlib-mixed, zstd or zstd-mixed", p.Compression)
}
