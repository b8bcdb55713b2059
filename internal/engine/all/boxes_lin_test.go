package all_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

var linShapes = [3]string{"<CLT 4>first %s\nrow\n<CLT>", "<CLT 4>second<CLT> %s\n", "third <CLT 3>%s\n<CLT>"}

// linMirrors has the code that each of linShapes needs, with the string as "show".
var linMirrors = map[string]string{
	"<CLT 4>first":  "style[4] show wait_frame[] wait_frame[] style[0]",
	"<CLT 4>second": "style[4] show style[0] wait_frame[]",
	"third":         "show style[3] wait_frame[] style[0]",
}

// walkLIN lists all that a script does but style its text. Jumps name labels, so the
// order of the code is all there is to it. It also checks the code of each new box.
func walkLIN(t *testing.T, s *lin.Script, numbering lin.Game, profile *engine.Profile) (steps []string, miscounted bool) {
	names := map[byte]string{}
	for name, op := range profile.Opcodes {
		names[byte(op)] = name
	}

	code, _ := lin.Decode(s.Code, numbering)
	var spelt, mirrors []string
	count := 0
	for _, in := range code {
		step := fmt.Sprint(names[in.Op], in.Args)
		switch names[in.Op] {
		case "count":
			count += int(binary.LittleEndian.Uint16(in.Args))
		case "style", "wait_frame":
		case "show":
			count--
			step = "show"
			if i := int(binary.BigEndian.Uint16(in.Args)); i < len(s.Strings) {
				text := charset.UTF16.Decode(s.Strings[i].Text)
				steps = append(steps, strings.Split(strings.ReplaceAll(text, boxMark, "\x00wait[]\x00"), "\x00")...)
				for start, mirror := range linMirrors {
					if strings.HasPrefix(text, start) && !strings.Contains(text, boxMark) {
						step = fmt.Sprint("show", len(mirrors))
						mirrors = append(mirrors, strings.Replace(mirror, "show", step, 1))
					}
				}
			}
		case "":
			steps = append(steps, fmt.Sprint(in))
		default:
			steps = append(steps, step)
		}
		spelt = append(spelt, step)
	}

	rest := strings.Join(spelt, " ")
	for _, mirror := range mirrors {
		var found bool
		_, rest, found = strings.Cut(rest, mirror)
		if !found || strings.HasPrefix(rest, " wait_frame") {
			t.Fatalf("a box lacks the code %q, or has more", mirror)
		}
	}
	return steps, count != 0
}

func TestRealLINScriptsDoTheSameWhenSplit(t *testing.T) {
	for folder, numbering := range map[string]lin.Game{"dr1": lin.DR1, "dr2": lin.DR2, "dr2-psp": lin.DR2} {
		t.Run(folder, func(t *testing.T) {
			scripts := openScripts(t, testkit.Corpus(t, folder), folder[:3])
			checkShare(t, scripts, 97)

			for _, s := range scripts {
				if s.Format.Name != "lin" || !slices.ContainsFunc(s.Text.Uses(&s.Reading), func(u engine.Use) bool { return u.Splits }) {
					continue
				}

				split, marked := splitInThree(t, s, linShapes)
				got, miscounted := walkLIN(t, split.(*lin.Script), numbering, s.Profile)
				want, _ := walkLIN(t, marked.(*lin.Script), numbering, s.Profile)
				sameWalk(t, s.File.Where(), got, want)
				if miscounted {
					t.Errorf("%s has a wrong count", s.File.Where())
				}
			}
		})
	}
}

// The games mark a weak point in statements only, and no menu or debate takes a box.
func TestRealDebateStatementsAreKnown(t *testing.T) {
	for folder, weakPoint := range map[string]string{"dr1": "<CLT 9>", "dr2-psp": "<CLT 17>"} {
		statements := 0
		for _, s := range openScripts(t, testkit.Corpus(t, folder), folder[:3]) {
			for _, use := range s.Text.Uses(&s.Reading) {
				isStatement := use.Box == engine.BoxDebate
				if isStatement {
					statements++
				}
				isWeak := use.Kind == engine.KindDialogue && strings.Contains(s.Charset.Decode(use.Raw), weakPoint)
				if isWeak && !isStatement || isStatement && use.Splits {
					t.Errorf("%s#%s is taken for plain dialogue", s.File.Where(), use.Position)
				}
			}
		}

		t.Logf("%s has %d statements", folder, statements)
		if statements == 0 {
			t.Errorf("%s has a debate", folder)
		}
	}
}

func TestHelpButtonsAreKeptLikeOthers(t *testing.T) {
	profile, err := all.Load("dr1")
	testkit.Must(t, err)
	syntax := profile.Engine.Markup

	lost := syntax.Lost("%HLP_SELECT_2% or %CTRL_MAP%, 100%", "%HLP_SELECT_2 or nothing")
	if !slices.Equal(lost, []string{"%HLP_SELECT_2%", "%CTRL_MAP%"}) || syntax.KeyName(lost[0]) != "S2" {
		t.Errorf("lost %q", lost)
	}
}
