package e2e

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestSpeakersKindsAndFileNames(t *testing.T) {
	t.Parallel()
	u := new(sample.Unit).Say("Ann", "OK").Call(0x46, 1, "BG001.png").Say("Ann", "Two").Call(0x15D, "and more").
		Say("", "Rain.").Say("Ann", "Three").Call(0xAA, 1, "Yes", 0).Call(0x170, "次の章", 0).Call(0x300, "Maybe text").Call(0x300, "se_door")
	path := tempFile(t, "a.bin", u.Bytes())
	rows := export(t, path)
	wantEqual(t, summary(rows), []string{"name||Ann", "dialogue|Ann|OK", "dialogue|Ann|Two", "dialogue|Ann|and more",
		"dialogue||Rain.", "dialogue|Ann|Three", "choice||Yes", "unsure||Maybe text"})

	wantEqual(t, rows[0].ID, "name#Ann")
	after := export(t, imported(t, path, translated(t, rows, map[string]string{"Ann": "Anne"})))
	wantEqual(t, strings.Count(strings.Join(summary(after), "\n"), "|Anne|"), 4)
}

func TestStringsAreFollowedThroughFunctionsAndVariables(t *testing.T) {
	t.Parallel()
	const push, pop, add, first = 0x04, 0x06, 0x09, -1 << 31
	say := new(sample.Unit).Call(0x15C, 0, -1, sample.Variable(0), sample.Variable(1)).Say("", "Inside")
	play := new(sample.Unit).Call(0x177, sample.Variable(0))
	main := new(sample.Unit).Call(0x8001, "Bo", 7, "Through a function").Call(0x8002, "足音").
		Load("Stored").Op(flow.OpStore, first).Call(0x16, sample.Variable(0)).
		Load("You have ").Op(push, 0).Load(" coins").Op(pop, 1).Op(add, 1).Op(flow.OpArg, 1).Op(flow.OpCall, 1<<16|0x16)

	rows := export(t, tempFile(t, "a.bin", main.Bytes(nexasbin.Function{ID: 1, Unit: say.Unit}, nexasbin.Function{ID: 2, Unit: play.Unit})))
	wantEqual(t, summary(rows), []string{"name||Bo", "dialogue|Bo|Through a function", "text||Stored", "text||You have ", "text|| coins", "dialogue||Inside"})
	testkit.WantText(t, rows[3].Note, `"You have " + " coins"`)
}

// Whatever is done to the uses of a pooled string, each ends up as it was told
// to, and a use as a file name keeps its bytes.
func TestPooledStringsPartAsNeeded(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"one", "two", "three"}
	for range 30 {
		u := new(sample.Unit).Call(0x170, words[0], 0)
		for range 8 {
			u.Say("", words[random.IntN(3)])
		}

		path := tempFile(t, "a.bin", u.Bytes())
		rows := export(t, path)
		var want []string
		for i := range rows {
			rows[i].Target = []string{"", "two", "un", "deux"}[random.IntN(4)]
			want = append(want, "dialogue||"+cmp.Or(rows[i].Target, rows[i].Source))
		}

		out := imported(t, path, rows)
		wantEqual(t, summary(export(t, out)), want)
		script, err := nexasbin.Parse(testkit.ReadFile(t, out))
		testkit.Must(t, err)
		wantEqual(t, script.Main.Constants[script.Main.Code[0].Operand], words[0])
	}
}

func TestUneditedStringsKeepTheirBytes(t *testing.T) {
	t.Parallel()
	u := new(sample.Unit).Say("", "rare").Say("", "plain")
	u.Constants[1] = "\xFA\x5C" // decodes, and encodes as ED 40
	path := tempFile(t, "a.bin", u.Bytes())
	rows := export(t, path)
	rows[0].Target, rows[1].Target = rows[0].Source, "other"
	testkit.WantText(t, string(testkit.ReadFile(t, imported(t, path, rows))), "\xFA\x5C\x00other")
}

func TestVariantsCarryText(t *testing.T) {
	t.Parallel()
	unit := new(sample.Unit).Call(0x70, 0, 0, "Ann", "Hi").Unit
	for name, script := range map[string]nexasbin.Script{
		"early.bin": {Layout: nexasbin.Early, Main: unit},
		"ver.bin":   {Layout: nexasbin.Standard, Main: unit, Version: "VER-1.00", VersionData: []int32{0}},
		"a.binu8":   {Layout: nexasbin.Standard, Main: unit, Sized: true},
	} {
		data, err := script.MarshalBinary()
		testkit.Must(t, err)
		path, target := tempFile(t, name, data), "Ça va ?" // the newer two are UTF-8
		if script.Layout == nexasbin.Early {
			target = "やあ"
		}
		out := imported(t, path, translated(t, export(t, path), map[string]string{"Hi": target}))
		wantEqual(t, summary(export(t, out)), []string{"name||Ann", "dialogue|Ann|" + target})
	}
}

func TestUnknownGameIsInferred(t *testing.T) {
	t.Parallel()
	for _, jump := range []int32{0x3F, 0x40, 0x41} {
		u := new(sample.Unit)
		u.If(jump, func() { u.Call(0x80, 0, 0, "Ann", "Hi") }).Call(0x80, 0, 0, "", "Bye").Call(0x90, 0, 0, "a_b", "c_d")
		path, out := tempFile(t, "a.bin", u.Bytes()), temp(t, "a.po")
		testkit.WantText(t, run(t, "text", "export", path, "-o", out).stderr, "inferred", fmt.Sprintf("jumps are 0x%X", jump), "message call is 0x80")
		wantEqual(t, summary(export(t, path)), []string{"name||Ann", "dialogue|Ann|Hi", "dialogue||Bye"})
	}
}

func TestOwnProfile(t *testing.T) {
	t.Parallel()
	path := tempFile(t, "a.bin", new(sample.Unit).Call(0x75, 1, "Yes").Call(0x76, "次の章").Bytes())
	profile := tempFile(t, "mine.toml", "\uFEFFextends = \"nexas\"\r\n[calls]\r\n0x75 = { args = \"- choice\" }\r\n118 = { args = \"file\" }\r\n")
	wantEqual(t, summary(export(t, path, "--game", profile)), []string{"choice||Yes"})
	mistyped := tempFile(t, "mine.toml", "extends = \"nexas\"\n[calls]\n0x75 = { arg = \"choice\" }\n")
	testkit.WantText(t, exits(t, 2, "info", path, "--game", mistyped).stderr, "mine.toml:3", "arg")
}

func TestTwoGamesTogetherAreNamed(t *testing.T) {
	t.Parallel()
	both := folder(t, sample.Files{
		"a.bin": new(sample.Unit).Say("", "Sky").Call(0x177, "se").Bytes(),
		"b.bin": new(sample.Unit).Call(0x67, 0, 0, "", "Heart").Call(0x177, 1).Bytes(),
	})
	testkit.WantText(t, fails(t, "text", "export", both, "-o", temp(t, "a.po")), "baldr-sky-divex", "baldr-heart", "--game")
}
