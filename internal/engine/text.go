package engine

import (
	"fmt"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A Format is a kind of file that holds text.
type Format struct {
	// Name is the Format of its files' Info.
	Name string
	// Extensions lists, in lower case, the endings of its files' names.
	Extensions []string
	// Parse returns format.ErrUnrecognized for a file of another format.
	Parse func(data []byte) (Text, error)
	// Listing is optional. It is set if the files can be written as listings.
	Listing Listing
	// Conditions is optional. It returns, for each of a file's uses, a short phrase that
	// says under which choice or condition the game gets there, or "" if it is under none.
	// A phrase is one line of plain text, such as `after the choice "Wait"` or `if a == 1`.
	Conditions func(r *Reading, uses []Use) []string
	// Flaws is optional. It says what would go wrong in the game with a file that parses.
	Flaws func(r *Reading) []string

	// Data marks a format that holds no code. Such a file may fit by chance, so
	// it is tried last, and does not show an engine by itself.
	Data bool
	// Holds is optional. It picks out, by their place, the files of a format
	// that their content cannot show. No other file is tried as one.
	Holds func(f *vfs.File) bool
	// SharesCatalog says that the files of one folder make one catalog.
	SharesCatalog bool

	// Names is optional. It is a pattern for path.Match, in lower case, for a format
	// of a few files that go by their name. A game's other files are not read for it.
	Names string
	// Loose says that a file of those Names may also lie beside the game's archives.
	Loose bool
	// Charset is optional. It is set if the format has an encoding of its own.
	Charset *charset.Charset
	// Link is optional. It sets the Leader of r, if that is among files.
	Link func(r *Reading, files []*Reading)
}

// Text is a parsed file that holds lines. Nothing modifies it.
type Text interface {
	format.Script
	// Facts returns what the file shows without its game being known.
	Facts() Facts
	// Uses returns every use of every string, hidden ones too, in story order.
	Uses(r *Reading) []Use
	// Rewrite returns a copy with the edits in it. They are in story order.
	Rewrite(r *Reading, uses []Use, edits []Edit) (format.Script, error)
}

// Facts describe a parsed file.
type Facts struct {
	// Model is the value that the file's format package gave.
	Model format.Script
	// Counts has keys such as "instructions" and "strings".
	Counts map[string]int
	// Charset is the encoding that the file's layout implies, if there is one.
	Charset *charset.Charset
	// Irregular says why the strings had to be found by searching, if they had.
	Irregular error
	// OpenEnded says that the file ends inside a string, which its format allows.
	OpenEnded bool
}

// A Reading is a parsed file, as one game reads it.
type Reading struct {
	File   *vfs.File
	Format *Format
	Text   Text

	// The rest is set once the game has been recognised.
	Profile *Profile
	Charset *charset.Charset
	// Analysis returns that of the whole game, for an engine that has Growth.
	Analysis func() Analysis
	// Leader is the file whose text this one must keep in step with. Both have one
	// catalog. Followers are the files that refer to this one.
	Leader    *Reading
	Followers []*Reading
}

// A Kind says what a line is to the player.
type Kind string

// The kinds. Hidden strings are file names and identifiers, and are never offered.
const (
	KindDialogue Kind = "dialogue"
	KindName     Kind = "name"
	KindChoice   Kind = "choice"
	KindText     Kind = "text"
	KindUnsure   Kind = "unsure"
	KindHidden   Kind = ""
)

// A Use is one place where a file uses a string.
type Use struct {
	// Position ends the line's id. It is unique in the file, and must stay the
	// same in later releases, since catalogs store it.
	Position string
	Kind     Kind
	// Raw holds the string's bytes, in the game's encoding.
	Raw           string
	Speaker, Note string
	// Room is how many bytes fit without growing, for an engine that has Growth.
	Room int
	// Message is shared by the uses that the player sees as one text, each after
	// the one before it. It is 0 for a use that stands alone.
	Message int
	// Markup names one of the engine's OtherMarkup, or is empty for the usual one.
	Markup string
	// Box names the place on screen that the use shares with others, such as
	// "char.dat:3" for a table's column. Settings store the name, so it must stay the
	// same in later releases, and be as names.Fold leaves it. Left empty, dialogue and
	// choices get the box of their kind, and KindText that of its catalog.
	Box string
	// Splits says that the use can take several text boxes.
	Splits bool
	// Echo marks a use of the file's Leader. It is not offered a second time, but
	// gets an Edit whenever that use does.
	Echo bool

	// Stored is the string's place in the file, which several uses may share.
	Stored Place
	// Site is for the format's own ends, such as the number of an instruction.
	Site int
}

// The boxes that several engines have.
const (
	BoxDialogue = "dialogue"
	BoxChoice   = "choice"
	// BoxDebate holds the statements that are drawn in a font file's second font.
	BoxDebate = "debate"
)

// ArgumentBox names the box of a call's argument, which is counted from 0.
func ArgumentBox(call int32, argument int) string { return fmt.Sprintf("call-0x%x:%d", call, argument) }

// MaxPieces is the most uses that share a Message. A longer one counts as several.
const MaxPieces = 64

// ContinuesNote is the Note of a use that is added to the message before it. Where
// a project's lock lists no messages, this is all that shows them, so it must stay.
const ContinuesNote = "continues the message before"

// A Place numbers a stored string as other tools do.
type Place struct {
	// Group is the row of a table, or the function of a script with 0 for its
	// main code. Index is the column, or the number of the string in the group.
	Group, Index int
}

// An Edit gives one use its translation.
type Edit struct {
	Use
	// Boxes holds a string for each text box, in the game's encoding. It has
	// just one unless the use Splits.
	Boxes []string
}
