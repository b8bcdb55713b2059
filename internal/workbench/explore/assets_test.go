package explore

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/vnkit/vnkit/format/tga"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

const divex = "baldr-sky-divex"

func nexasWithMedia() sample.Game {
	var bitmap bytes.Buffer
	_ = bmp.Encode(&bitmap, image.NewGray(image.Rect(0, 0, 8, 4)))

	game := sample.NeXAS()
	game["Visual.pac"] = sample.PAC(divex, sample.Files{"a.png": blankPNG(8, 4), "a.bmp": bitmap.Bytes(), "a.wav": []byte("RIFF\x04\x00\x00\x00WAVE")})
	return game
}

func blankTGA(t *testing.T, width, height int) []byte {
	picture, err := tga.New(image.NewNRGBA(image.Rect(0, 0, width, height)))
	testkit.Must(t, err)
	file, err := picture.MarshalBinary()
	testkit.Must(t, err)
	return file
}

func wantQuestion(t *testing.T, err error, consent string, parts ...string) {
	t.Helper()
	if question, ok := errors.AsType[*Question](err); !ok || question.Consent != consent {
		t.Fatalf("got %v; want to be asked for %q", err, consent)
	}
	testkit.WantError(t, err, parts...)
}

func TestMediaKeepTheirFormat(t *testing.T) {
	f := newFixture(t, nexasWithMedia())
	var photo bytes.Buffer
	testkit.Must(t, jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 8, 4)), nil))

	for _, path := range []string{"Visual.pac/a.png", "Visual.pac/a.bmp", "Visual.pac/a.wav"} {
		f.wantRefused(path, "", nil, "it is empty")
		f.wantRefused(path, "", []byte("BMX notes, and no picture"), "cannot be read as")
		f.wantRefused(path, "", photo.Bytes(), "it is a JPEG")
	}
	f.wantRefused("Visual.pac/a.png", "", blankPNG(8, 4)[:45], "damaged")
	f.wantRefused("Visual.pac/a.png", ".vnasm", []byte(f.download("Script.pac/harbour.bin", "listing")), "is no script")

	testkit.Must(t, f.replace("Visual.pac/a.wav", "b.wav", []byte("RIFF\x08\x00\x00\x00WAVEdata"), Consent{}))
	f.wantSound()
}

func TestAnotherSizeIsAskedAbout(t *testing.T) {
	f := newFixture(t, nexasWithMedia())
	wantQuestion(t, f.replace("Visual.pac/a.png", "big.png", blankPNG(16, 9), Consent{}), "resize", "16x9", "8x4")
	testkit.Must(t, f.replace("Visual.pac/a.png", "big.png", blankPNG(16, 9), Consent{Resize: true}))
	testkit.WantText(t, f.findings(check.Warning), "Visual.pac/a.png", "16x9", "8x4")
}

func TestAFontKeepsItsShape(t *testing.T) {
	f := newFixture(t, sample.DanganronpaWithPictures())
	f.wantRefused(fontPAK+"/0000.tga", "", blankTGA(t, 512, 512), "must keep its size")
	testkit.WantError(t, f.replace(fontPAK+"/0000.tga", "a.png", blankPNG(8, 8), Consent{Resize: true}), "8x8", "must keep its size")
	testkit.WantError(t, f.replace(fontPAK+"/0003.glyphs", "a.glyphs", []byte("no table"), Consent{}), "a.glyphs", "large font")
	testkit.Must(t, f.replace(fontPAK+"/0000.tga", "a.png", blankPNG(512, 384), Consent{}))
}

func TestOnlyAWholePAKReplacesAPAK(t *testing.T) {
	f := newFixture(t, sample.DanganronpaWithPictures())
	testkit.WantError(t, f.replace(plates, "plate.png", blankPNG(256, 64), Consent{}), "plate.png", "not a whole archive")

	whole, other := f.original(plates), sample.PAK(blankTGA(t, 256, 64))
	f.wantRefused(plates, "", blankPNG(256, 64), "not a whole archive")
	f.wantRefused(plates, "", whole[:len(whole)/2], "only the first")
	f.wantRefused(plates, "", other[:len(other)/2], "cannot be read as a TGA")
	f.wantRefused(items, "", sample.TextPAK("One"), "1 of the 3 members")

	testkit.Must(t, f.replace(plates, "mine.pak", other, Consent{}))
	f.wantSound()
}

func TestOnlyASoundScriptOfTheGameReplacesAScript(t *testing.T) {
	f := newFixture(t, sample.Danganronpa())
	f.wantRefused(items+"/0000.txt", "", []byte("Clé"), "cannot stand in")
	f.wantRefused(items+"/0000.txt", "", []byte("\xff\xfeA\x00"), "no terminator")

	listing := f.download(library, "listing")
	f.wantRefused(library, ".vnasm", []byte(strings.Replace(listing, ".game dr1", ".game dr2", 1)), "a listing for Danganronpa 2")
	f.wantRefused(library, ".vnasm", []byte(listing+"go_to 7\n"), `has no "label 7"`)
	f.wantRefused(library, ".vnasm", []byte(listing+"nonsense\n"), "nonsense")

	testkit.Must(t, f.replace(library, "a.vnasm", []byte(listing+"label 7\ngo_to 7\n"), Consent{}))
	f.wantSound()
}

func TestATableIsNoScript(t *testing.T) {
	f := newFixture(t, sample.NeXAS())
	f.wantRefused("Script.pac/harbour.bin", "", f.original("Config.pac/Items.dat"), "cannot stand in")
	f.wantRefused("Script.pac/harbour.bin", ".vnasm", []byte(f.download("Config.pac/Items.dat", "listing")), "cannot stand in")
	f.wantRefused("Config.pac/Items.dat", "", f.original("Script.pac/harbour.bin"), "cannot stand in")
}

func TestCheckReportsWhatOnlyAWholeBuildShows(t *testing.T) {
	f := newFixture(t, sample.Danganronpa())
	f.put(items+"/0007.txt", f.original(items+"/0000.txt"))
	f.wantStopped(items+"/0007.txt", "none can be added")
}

func TestAPAKAndItsMemberAreAChoice(t *testing.T) {
	f := newFixture(t, sample.DanganronpaWithPictures())
	member, whole := plates+"/0000.tga", sample.PAK(blankTGA(t, 256, 64))
	wantOnly := func(path string) {
		t.Helper()
		if got := slices.Collect(maps.Keys(f.assets().Names())); !slices.Equal(got, []string{path}) {
			t.Errorf("%q are replaced; want only %q", got, path)
		}
	}

	testkit.Must(t, f.replace(plates, "a.pak", whole, Consent{}))
	wantQuestion(t, f.replace(member, "a.png", blankPNG(256, 64), Consent{}), "displace", "assets/fr/"+plates)
	wantOnly(plates)
	testkit.Must(t, f.replace(member, "a.png", blankPNG(256, 64), Consent{Displace: true}))
	wantOnly(member)

	wantQuestion(t, f.replace(plates, "a.pak", whole, Consent{}), "displace", plates+"/0000.png")
	testkit.Must(t, f.replace(plates, "a.pak", whole, Consent{Displace: true}))
	wantOnly(plates)
}

func TestOnlyTheCopyThatCountsIsReplaced(t *testing.T) {
	game := sample.NeXAS()
	maps.Copy(game, sample.NeXASUpdate())
	f := newFixture(t, game)
	const hidden, winner = "Script.pac/灯台.bin", "Update.pac/灯台.bin"
	if f.entry(hidden).OverriddenBy != winner || !f.entry(winner).Overrides || f.entry("Script.pac/harbour.bin").OverriddenBy != "" {
		t.Errorf("the tree has %+v and %+v", f.entry(hidden), f.entry(winner))
	}

	mod := new(sample.Unit).Say("", "A mod.").Bytes()
	f.wantRefused(hidden, "", mod, "assets/fr/"+winner)
	f.put("Config.pac/灯台.bin", mod)
	f.wantStopped("Config.pac/灯台.bin", "assets/fr/"+winner)
}

// update changes the game's files, and syncs.
func (f *fixture) update(files sample.Game) {
	f.Helper()
	f.tree.Close()
	testkit.Must(f, files.Write(f.gameDir))
	_, err := f.project.Sync(f.task, project.SyncOptions{})
	testkit.Must(f, err)
	f.open(f.project.Dir)
}

func scriptsOf(script *sample.Unit) sample.Game {
	other := new(sample.Unit).Call(0x46, 1, "Lamp01.png").Say("", "other")
	return sample.Game{"Script.pac": sample.PAC(divex, sample.Files{"a.bin": script.Bytes(), "b.bin": other.Bytes()})}
}

func TestAnAssetThatWouldUndoAnUpdateIsNamed(t *testing.T) {
	const path = "Script.pac/a.bin"
	first := scriptsOf(new(sample.Unit).Say("", "one").Say("", "tow"))
	f := newFixture(t, first)
	mod := func(path string) {
		f.put(path+".vnasm", []byte(strings.Replace(f.download(path, "listing"), `"one"`, `"mine"`, 1)))
	}
	mod(path)
	mod("Script.pac/b.bin")

	// A second sync must not forget, and the game's first version is no update.
	second := scriptsOf(new(sample.Unit).Say("", "one").Say("", "two"))
	for range 2 {
		f.update(second)
		f.wantStopped(path+".vnasm", `added "two" and removed "tow"`)
	}
	f.update(first)
	f.wantSound()

	f.update(scriptsOf(new(sample.Unit).Say("", "one").Say("", "tow").Call(0xAB)))
	f.wantStopped(path+".vnasm", "changed the code")
	testkit.Must(t, f.assets().Revert(f.entry(path)))
	mod(path)
	f.wantSound()
}

func TestAnOutdatedAssetIsKnownInAnotherArchiveAndWithAnOlderLock(t *testing.T) {
	f := newFixture(t, sample.NeXAS())
	listing := []byte(f.download("Script.pac/灯台.bin", "listing") + "\n")
	old := f.put("Script.pac/灯台.bin.vnasm", listing)

	f.project.Lock.Hashes = nil
	f.update(sample.NeXASUpdate())
	f.wantStopped("Script.pac/灯台.bin.vnasm", "undo an update", "assets/fr/Update.pac/灯台.bin.vnasm")
	testkit.Must(t, os.Remove(old))
	f.wantRefused("Update.pac/灯台.bin", ".vnasm", listing, "階段は長かった。")
}

func TestAnAssetThatIsMadeFromTheUpdateIsNotOutdated(t *testing.T) {
	f := newFixture(t, scriptsOf(new(sample.Unit).Say("", "one")))
	f.put("Script.pac/a.bin", new(sample.Unit).Say("", "mine").Say("", "two").Bytes())
	f.update(scriptsOf(new(sample.Unit).Say("", "one").Say("", "two")))
	f.wantSound()
}

func TestASharedAssetLiesUnderTheLanguagesOwn(t *testing.T) {
	const path = "Script.pac/harbour.bin"
	f := newFixture(t, sample.NeXAS())
	say := func(text string) []byte { return new(sample.Unit).Say("", text).Bytes() }
	wantAsset := func(want string) {
		t.Helper()
		if got := f.assets().Names()[path]; got != want {
			t.Errorf("the entry is replaced by %q; want %q", got, want)
		}
	}

	shared := f.assets()
	shared.Share()
	_, err := shared.Replace(f.task, f.entry(path), "a.bin", bytes.NewReader(say("All")), Consent{})
	testkit.Must(t, err)
	testkit.Must(t, f.replace(path, "a.bin", say("Own"), Consent{}))
	wantAsset("assets/fr/" + path)

	testkit.Must(t, f.assets().Revert(f.entry(path)))
	wantAsset("assets/_shared/" + path)
	testkit.WantText(t, f.download(path, "source"), "vnasm 2", `"All"`)
	testkit.WantText(t, f.download(path, "listing"), "vnasm 1", `"All"`)
}
