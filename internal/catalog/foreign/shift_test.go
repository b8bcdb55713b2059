package foreign

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// A talk has a game of eight lines, and its messages in English and in French.
func talk(t *testing.T, voiced, named bool) (g GameText, english, french []string) {
	unit := new(sample.Unit)
	for i := range 8 {
		var voice, speaker, name string
		if voiced {
			voice = fmt.Sprintf("@v%08d", i+1)
		}
		if named {
			speaker, name = []string{"Ann", "Bob"}[i%2], []string{"Anne", "Robert"}[i%2]
		}

		unit.Say(speaker, fmt.Sprintf("%sLine %d", voice, i))
		english = append(english, fmt.Sprintf(`{"name":%q,"message":"%sLine %d"}`, speaker, voice, i))
		french = append(french, fmt.Sprintf(`{"name":%q,"message":"%sLigne %d"}`, name, voice, i))
	}
	return sampleGame(t, sample.Game{"a.bin": unit.Bytes()}), english, french
}

func messageFile(messages []string) files {
	return files{"a.json": "[" + strings.Join(messages, ",\n") + "]"}
}

func TestShiftIsRefusedWhereItStarts(t *testing.T) {
	for _, voiced := range []bool{true, false} {
		g, english, french := talk(t, voiced, !voiced)
		twin := Options{Originals: testkit.WriteTree(t, messageFile(english))}
		for _, o := range []Options{{}, twin} {
			_, err := readFiles(t, g, o, messageFile(slices.Concat(french[:2], french[3:], french[7:])))
			testkit.WantError(t, err, "a.json:3: from here on")

			_, err = readFiles(t, g, o, messageFile(slices.Concat(french[:4], french[3:7])))
			testkit.WantError(t, err, "a.json:5: from here on")

			// One slip is no shift.
			slipped := slices.Clone(french)
			slipped[3] = strings.NewReplacer("Robert", "Anne", "00000004", "00000005").Replace(slipped[3])
			_, err = readFiles(t, g, o, messageFile(slipped))
			testkit.Must(t, err)
		}
	}
}

func TestShiftWithNoClueComesInAsDrafts(t *testing.T) {
	g, _, french := talk(t, false, false)
	result, err := readFiles(t, g, Options{}, messageFile(slices.Concat(french[:2], french[3:], french[7:])))
	testkit.Must(t, err)
	if len(result.Rows) != len(french) {
		t.Fatalf("got %d rows", len(result.Rows))
	}

	for _, row := range result.Rows {
		if row.State != "fuzzy" {
			t.Errorf("%s is %s", row.ID, row.State)
		}
	}
}

func TestShiftShowsInLengthsBesideARepeat(t *testing.T) {
	unit := new(sample.Unit)
	var french []string
	for i, words := range []int{3, 9, 1, 12, 2, 8, 1, 14, 3, 10, 1, 7} {
		unit.Say("", fmt.Sprint(strings.Repeat("word ", words), i))
		french = append(french, fmt.Sprintf(`{"message":"%s%d"}`, strings.Repeat("parole ", words), i))
	}
	g := sampleGame(t, sample.Game{"a.bin": unit.Bytes()})

	_, err := readFiles(t, g, Options{}, messageFile(slices.Concat(french[:2], french[3:], french[11:])))
	testkit.WantError(t, err, "a.json:3: from here on")

	_, err = readFiles(t, g, Options{}, messageFile(slices.Concat(french[:4], french[3:11])))
	testkit.WantError(t, err, "a.json:5: from here on")

	// Two lines may well have one translation.
	for i := 1; i < len(french); i++ {
		_, err = readFiles(t, g, Options{}, messageFile(slices.Concat(french[:i], french[i-1:i], french[i+1:])))
		testkit.Must(t, err)
	}
}

func TestSourceMap(t *testing.T) {
	g := pooledGame(t)
	o := Options{Format: "source-map"}
	wantImport(t, g, o, files{"all.json": `{"Hi ": "Salut", "Ann": "Anne", "Bye": null, "Gone": "x"}`}, pooledRows, `the game has no line "Gone"`)

	_, err := readFiles(t, g, o, files{"intro.json": `{"Hi": 1}`})
	testkit.WantError(t, err, "intro.json:1:", "must be text")
}
