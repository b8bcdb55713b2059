package script

import (
	"strings"

	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/markup"
)

// Conform gives a translation the line breaks that the engine expects: those
// typed in an editor become the engine's own, and the source's leading and
// trailing one is taken over.
func Conform(engine game.Engine, source, target string) string {
	if target == "" || target == source {
		return target
	}
	target = MatchEdges(source, target)
	const closing = "<CLT>"
	if text, closed := strings.CutSuffix(target, closing); closed && strings.HasSuffix(source, "\n"+closing) && !strings.HasSuffix(text, "\n") {
		target = text + "\n" + closing // Danganronpa's final break comes before the tag
	}
	if !strings.Contains(source, "\n") {
		target = strings.ReplaceAll(target, "\n", markup.LineBreak(engine))
	}
	return target
}

// MatchEdges makes a target start and end with a line break exactly where its
// source does, as gettext demands, and drops carriage returns that an editor added.
func MatchEdges(source, target string) string {
	if !strings.Contains(source, "\r") {
		target = strings.ReplaceAll(target, "\r\n", "\n")
	}
	if strings.Trim(target, "\n") == "" && target != source {
		return ""
	}
	if !strings.HasPrefix(source, "\n") {
		target = strings.TrimLeft(target, "\n")
	} else if !strings.HasPrefix(target, "\n") {
		target = "\n" + target
	}
	if !strings.HasSuffix(source, "\n") {
		target = strings.TrimRight(target, "\n")
	} else if !strings.HasSuffix(target, "\n") {
		target += "\n"
	}
	return target
}
