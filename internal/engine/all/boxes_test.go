package all_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/vfs"
)

// boxMark stands between the boxes of a line that was left in one string. A walk of
// such a script shows what the split one must do.
const boxMark = "|||"

func openScripts(t *testing.T, path, id string) []*game.Script {
	root, err := vfs.Open(path, vfs.Options{})
	testkit.Must(t, err)
	t.Cleanup(func() { root.Close() })

	profile, err := all.Load(id)
	testkit.Must(t, err)
	set, err := game.OpenScripts(quiet(t), root.File, game.ScriptOptions{Game: profile}, true)
	testkit.Must(t, err)
	return set.Scripts
}

// splitInThree returns a script with all lines split that can be, and one that has
// boxMark in their place. Both have new names. Each of shapes has a %s for the line.
func splitInThree(t *testing.T, s *game.Script, shapes [3]string) (split, marked format.Script) {
	encode := func(text string) string {
		raw, err := s.Charset.Encode(text)
		testkit.Must(t, err)
		return raw
	}

	uses := s.Text.Uses(&s.Reading)
	var splits, marks []engine.Edit
	for _, use := range uses {
		var boxes []string
		if use.Kind == engine.KindName && use.Raw != "" {
			boxes = []string{use.Raw + encode("2")}
		} else if use.Splits {
			for _, shape := range shapes {
				boxes = append(boxes, encode(fmt.Sprintf(shape, use.Position)))
			}
		} else {
			continue
		}
		splits = append(splits, engine.Edit{Use: use, Boxes: boxes})
		marks = append(marks, engine.Edit{Use: use, Boxes: []string{strings.Join(boxes, encode(boxMark))}})
	}

	rewrite := func(edits []engine.Edit) format.Script {
		if edits == nil {
			return s.Text.Facts().Model
		}
		model, err := s.Text.Rewrite(&s.Reading, uses, edits)
		testkit.Must(t, err)
		data, err := model.MarshalBinary()
		testkit.Must(t, err)
		after, err := s.With(data)
		testkit.Must(t, err)
		if len(after.Flaws()) > len(s.Flaws()) {
			t.Errorf("%s now has flaws: %q", s.File.Where(), after.Flaws())
		}
		return after.Text.Facts().Model
	}
	return rewrite(splits), rewrite(marks)
}

// checkShare fails unless that many percent of the dialogue can be split.
func checkShare(t *testing.T, scripts []*game.Script, percent int) {
	lines, splits := 0, 0
	for _, s := range scripts {
		for _, use := range s.Text.Uses(&s.Reading) {
			if use.Splits && use.Kind != engine.KindDialogue {
				t.Errorf("%s#%s is no dialogue, and splits", s.File.Where(), use.Position)
			}
			if use.Kind == engine.KindDialogue && use.Raw != "" {
				lines++
				if use.Splits {
					splits++
				}
			}
		}
	}

	t.Logf("%d of %d lines of dialogue can be split", splits, lines)
	if lines == 0 || 100*splits < percent*lines {
		t.Errorf("that is under %d%%", percent)
	}
}

func sameWalk(t *testing.T, name string, got, want []string) {
	t.Helper()
	for i := range max(len(got), len(want)) {
		if i >= len(got) || i >= len(want) || got[i] != want[i] {
			t.Fatalf("%s: from step %d it does %q, want %q", name, i, got[i:min(i+4, len(got))], want[i:min(i+4, len(want))])
		}
	}
}
