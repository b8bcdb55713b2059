package game

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// NamePrefix starts the id of a speaker's name, which is translated once.
const NamePrefix = catalog.NamePrefix

// A Line is a string that is offered for translation.
type Line struct {
	ID, Speaker, Note, Source string
	Kind                      engine.Kind
	// Room is how many bytes fit in the string's slot, or 0 if it lies in none.
	Room int
	// Message is set if the player sees the line as a piece of a longer text.
	Message *Message
	// Markup names the line's syntax, as for Engine.Syntax.
	Markup string
	// Box names the place on screen that shows the line, unless its kind does.
	Box string
	// Splits says that the line can take several text boxes.
	Splits bool
}

// A Message is a text that the game puts together from several lines.
type Message struct{ Pieces []Line }

// Syntax returns that of a line's translation.
func (s *Script) Syntax(line Line) *markup.Syntax {
	syntax := s.Engine.Syntax(line.Markup).For(line.Source)
	if line.Message != nil {
		for _, piece := range line.Message.Pieces {
			syntax = syntax.For(piece.Source)
		}
	}
	return syntax
}

// Lines returns the text in story order. A name appears at its first use only.
func (s *Script) Lines() []Line { return s.offered(s.Text.Uses(&s.Reading)) }

// linesInContext is Lines with notes that also say when the game gets to each line.
func (s *Script) linesInContext() []Line {
	uses := s.Text.Uses(&s.Reading)
	isOffered := func(use engine.Use) bool {
		_, offered := s.line("", use)
		return offered
	}
	if s.Format.Conditions == nil || !slices.ContainsFunc(uses, isOffered) {
		return s.offered(uses)
	}

	conditions := s.Format.Conditions(&s.Reading, uses)
	uses = slices.Clone(uses)
	for i, condition := range conditions {
		// A name is translated once, wherever it is said.
		if condition != "" && uses[i].Kind != engine.KindName {
			uses[i].Note = strings.TrimPrefix(uses[i].Note+"; "+condition, "; ")
		}
	}
	return s.offered(uses)
}

func (s *Script) offered(uses []engine.Use) []Line {
	named := map[string]bool{}
	all := s.linesOf(uses)
	lines := all[:0]
	for i, line := range all {
		if line.ID == "" || uses[i].Echo || named[line.ID] {
			continue
		}

		lines = append(lines, line)
		if line.Kind == engine.KindName {
			named[line.ID] = true
		}
	}
	return lines
}

// linesOf returns a line for each use. That of a use which is not offered has no id.
func (s *Script) linesOf(uses []engine.Use) []Line {
	lines := make([]Line, len(uses))
	messages := map[int][]int{}
	prefix := s.idPrefix()
	for i, use := range uses {
		line, offered := s.line(prefix, use)
		if !offered {
			continue
		}

		lines[i] = line
		if use.Message != 0 && use.Kind == engine.KindDialogue {
			messages[use.Message] = append(messages[use.Message], i)
		}
	}

	for _, pieces := range messages {
		if len(pieces) == 1 {
			continue
		}

		message := &Message{}
		for _, i := range pieces {
			lines[i].Message, lines[i].Box = message, lines[pieces[0]].Box
			message.Pieces = append(message.Pieces, lines[i])
		}
	}
	return lines
}

func (s *Script) idPrefix() string { return s.File.EnginePath() + "#" }

func (s *Script) line(prefix string, use engine.Use) (line Line, offered bool) {
	if use.Kind == engine.KindHidden || use.Raw == "" {
		return Line{}, false
	}
	if use.Echo {
		prefix = s.Leader.File.EnginePath() + "#"
	}

	line = Line{ID: prefix + use.Position, Kind: use.Kind, Speaker: use.Speaker, Note: use.Note, Source: s.Charset.Decode(use.Raw), Room: use.Room, Markup: use.Markup}
	line.Box = s.boxOf(use)
	line.Splits = use.Splits
	if use.Kind == engine.KindName {
		line.ID = NamePrefix + line.Source
	}
	return line, use.Kind != engine.KindUnsure || !s.set.namesSomething(line.Source)
}

func (s *Script) boxOf(use engine.Use) string {
	switch {
	case use.Kind == engine.KindName:
		return "" // A name is translated once, wherever it is shown.
	case s.Engine.Syntax(use.Markup).Limit != nil:
		return use.Box // The limit says what fits, and no box need be inferred.
	case use.Kind == engine.KindText && use.Box == "":
		return names.Fold(path.Base(s.CatalogPath()))
	}
	return use.Box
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

// Lines returns the lines of each script, and warns of doubts. A name appears
// at its first use in the whole set only.
func (set *Set) Lines(t task.Task) ([][]Line, error) { return set.gather(t, (*Script).Lines) }

// LinesInContext is Lines for a translator: a line's note also names the choice or
// the condition that it lies under. Finding those takes time.
func (set *Set) LinesInContext(t task.Task) ([][]Line, error) {
	return set.gather(t, (*Script).linesInContext)
}

func (set *Set) gather(t task.Task, linesOf func(*Script) []Line) ([][]Line, error) {
	all := make([][]Line, 0, len(set.Scripts))
	err := set.visit(t, linesOf, func(_ *Script, lines []Line) { all = append(all, lines) })
	return all, err
}

// visit hands over the lines of each script in order. It finds those of a few scripts
// at a time, so that all need not be in memory.
func (set *Set) visit(t task.Task, linesOf func(*Script) []Line, take func(*Script, []Line)) error {
	const atOnce = 256
	named := map[string]bool{}
	var garbled []string
	for scripts := range slices.Chunk(set.Scripts, atOnce) {
		lines := make([][]Line, len(scripts))
		err := parallel.Each(len(lines), func(i int) error {
			lines[i] = linesOf(scripts[i])
			return t.Err()
		})
		if err != nil {
			return err
		}

		for i, s := range scripts {
			if err := s.Text.Facts().Irregular; err != nil {
				t.Warnf("%s: %v; its strings were found by searching, so some may be missed or false", s.File.Where(), err)
			}
			garbled = append(garbled, s.garbled(lines[i])...)
			take(s, withoutNamed(lines[i], named))
		}
	}

	if len(garbled) > 0 {
		t.Warn(remedy.Encoding.Errorf("bytes that do not decode, shown as U+FFFD, are in %s; the first is %s", task.Count(len(garbled), "line"), garbled[0]))
	}
	return nil
}

// withoutNamed drops the names that earlier scripts had, and notes the others.
func withoutNamed(lines []Line, named map[string]bool) []Line {
	lines = slices.DeleteFunc(lines, func(line Line) bool { return named[line.ID] })
	for _, line := range lines {
		if line.Kind == engine.KindName {
			named[line.ID] = true
		}
	}
	return lines
}

// garbled names the lines that have bytes which do not decode.
func (s *Script) garbled(lines []Line) (places []string) {
	for _, line := range lines {
		if strings.ContainsRune(line.Source, utf8.RuneError) {
			places = append(places, line.ID+", read as "+s.Charset.String())
		}
	}
	return places
}
