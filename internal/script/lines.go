package script

import (
	"path"
	"regexp"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/format/pak"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/engine"
)

// A Kind says what a line is to the player.
type Kind string

// The kinds.
const (
	Dialogue Kind = "dialogue"
	Name     Kind = "name"
	Choice   Kind = "choice"
	Text     Kind = "text"
	Unsure   Kind = "unsure"
	// hidden strings are file names and identifiers, which are never offered.
	hidden Kind = ""
)

// NamePrefix starts the id of a speaker's name, which is translated once.
const NamePrefix = "name#"

// A Line is a string that is offered for translation.
type Line struct {
	ID, Speaker, Note, Source string
	Kind                      Kind
	// Room is how many bytes fit in a Baldr Force slot, and otherwise 0.
	Room int
}

// A use is one place where a script uses a string.
type use struct {
	position      string
	kind          Kind
	raw           string
	speaker, note string
	room          int
	at            [3]int // where, in the dialect's own terms
}

// A change gives a use new bytes.
type change struct {
	use
	to string
}

// A dialect is how the text of one format is found and changed.
type dialect interface {
	engine() engine.Engine
	// charset returns the encoding, given the one that the user named. It is
	// nil where the game's profile decides.
	charset(named *charset.Charset) *charset.Charset
	// uses returns every use, the hidden ones too, in story order.
	uses(s *Script) []use
	// rewrite returns a changed copy of the model.
	rewrite(s *Script, uses []use, changes []change, options Translation) (format.Script, error)
}

func dialectOf(model format.Script) dialect {
	switch model := model.(type) {
	case *nexasbin.Script:
		return nexas{model}
	case *nexasdat.Table:
		return table{model}
	case *forcebin.Script:
		return force{model}
	case *lin.Script:
		return linScript{Script: model}
	case *pak.String:
		return pakString{String: model}
	}
	panic("script: no dialect for " + model.Info().Format)
}

// Lines returns the text in story order. A name appears at its first use only.
func (s *Script) Lines() []Line {
	var lines []Line
	seen := map[string]bool{}
	prefix := s.File.EnginePath() + "#"
	for _, u := range s.dialect.uses(s) {
		line, offered := s.line(prefix, u)
		if offered && line.Kind == Name {
			offered, seen[line.ID] = !seen[line.ID], true
		}
		if offered {
			lines = append(lines, line)
		}
	}
	return lines
}

func (s *Script) line(prefix string, u use) (line Line, offered bool) {
	if u.kind == hidden || u.raw == "" {
		return Line{}, false
	}
	line = Line{ID: prefix + u.position, Kind: u.kind, Speaker: u.speaker, Note: u.note, Source: s.Charset.Decode(u.raw), Room: u.room}
	if u.kind == Name {
		line.ID = NamePrefix + line.Source
	}
	return line, u.kind != Unsure || !s.set.namesSomething(line.Source)
}

var (
	fileName = regexp.MustCompile(`(?i)\.(bin|dat|(bin|dat)u8|spm|png|bmp|jpe?g|tga|grp|ogg|wav|opus|fnt|ttf|mpe?g|avi|wmv|mp4|pac|exe|dll|ini|txt|map|mek|waz)$|^https?://\S+$`)
	// An identifier is one ASCII word that no writer would use as a word.
	identifier = regexp.MustCompile(`^[\w\\./-]*(_|\\|[A-Za-z]\d|[a-z][A-Z])[\w\\./-]*$|^[\d.]*\d$`)
)

// namesSomething reports whether a string of unknown role is, by its look, a
// file name or an identifier.
func (set *Set) namesSomething(text string) bool {
	return fileName.MatchString(text) || identifier.MatchString(text) || set.names[names.Fold(text)]
}

func stem(name string) string { return names.Fold(strings.TrimSuffix(name, path.Ext(name))) }

func kindOf(role engine.Role) Kind {
	switch role {
	case engine.Dialogue, engine.More:
		return Dialogue
	case engine.Speaker:
		return Name
	case engine.Choice:
		return Choice
	case engine.Text:
		return Text
	case engine.File:
		return hidden
	}
	return Unsure
}

// Irregular returns why the strings had to be found by searching, or nil.
func (s *Script) Irregular() error {
	if d, ok := s.dialect.(force); ok {
		return d.WalkError
	}
	return nil
}
