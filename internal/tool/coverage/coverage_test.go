package coverage

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

const (
	japanese = "灯台の明かりが、今夜は見えない。"
	english  = "The lighthouse is dark tonight."
)

func quiet(t *testing.T) task.Task { return task.Task{Context: t.Context()}.Quiet() }

func load(t *testing.T, dir string) *game.Game {
	t.Helper()
	folder, err := game.Open(quiet(t), dir, game.Options{})
	testkit.Must(t, err)
	t.Cleanup(folder.Close)

	g, err := folder.Load(quiet(t), false)
	testkit.Must(t, err)
	return g
}

// gameWith loads a sample game with more files in its folder.
func gameWith(t *testing.T, base sample.Game, more sample.Files) *game.Game {
	t.Helper()
	dir := t.TempDir()
	testkit.Must(t, errors.Join(base.Write(dir), more.Write(dir)))
	return load(t, dir)
}

func survey(t *testing.T, g *game.Game) *Report {
	t.Helper()
	report, err := Survey(quiet(t), g, Options{Samples: 20})
	testkit.Must(t, err)
	return report
}

func samplesOf(report *Report) (samples []Sample) {
	for _, kind := range report.Kinds {
		for _, text := range kind.Text {
			for _, s := range text.Samples {
				s.evidence = 0
				samples = append(samples, s)
			}
		}
	}
	return samples
}

const plantedAt = 1003

// planted returns random bytes with text at plantedAt.
func planted(encoding *charset.Charset, text string) []byte {
	raw, _ := encoding.Encode(text)
	return slices.Concat(noise(2, plantedAt-2), []byte("\x00\x00"+raw+"\x00\x00"), noise(3, 500))
}

func TestFindsAPlantedSentence(t *testing.T) {
	pac := func(files sample.Files) []byte { return sample.PAC("baldr-sky-divex", files) }
	places := map[string]func(data []byte) (sample.Game, sample.Files){
		"game.exe":   func(data []byte) (sample.Game, sample.Files) { return sample.Force(), sample.Files{"game.exe": data} },
		"deep/loose": func(data []byte) (sample.Game, sample.Files) { return sample.NeXAS(), sample.Files{"deep/loose": data} },
		"More.pac/inner.pac/x.xyz": func(data []byte) (sample.Game, sample.Files) {
			return sample.NeXAS(), sample.Files{"More.pac": pac(sample.Files{"inner.pac": pac(sample.Files{"x.xyz": data})})}
		},
		"dr1_data.wad/a.pak/0000.pak/0001.raw": func(data []byte) (sample.Game, sample.Files) {
			inner := sample.PAK([]byte("none"), data)
			return sample.Danganronpa(), sample.Files{"dr1_data.wad": sample.WAD(sample.Files{"a.pak": sample.PAK(inner)})}
		},
	}

	for path, place := range places {
		for _, encoding := range []*charset.Charset{charset.ShiftJIS, charset.UTF8, charset.UTF16} {
			for _, text := range []string{japanese, english} {
				want := Sample{File: path, Offset: plantedAt, Encoding: encoding.String(), Text: text}
				if text == english && encoding != charset.UTF16 {
					want.Encoding = "ASCII"
				}

				base, more := place(planted(encoding, text))
				got := samplesOf(survey(t, gameWith(t, base, more)))
				got = slices.DeleteFunc(got, func(s Sample) bool { return strings.HasSuffix(s.File, "/credits.txt") }) // the sample's own
				if !slices.Equal(got, []Sample{want}) {
					t.Errorf("got %+v, want %+v", got, want)
				}
			}
		}
	}
}

func TestFindsWhatAScriptHoldsAndDoesNotOffer(t *testing.T) {
	const hidden = "ひみつのとびらをあける.bin"
	script := new(sample.Unit).Say("", japanese).Load(hidden).Bytes()
	report := survey(t, gameWith(t, sample.NeXAS(), sample.Files{"More.pac": sample.PAC("baldr-sky-divex", sample.Files{"door.bin": script})}))

	if got := samplesOf(report); len(got) != 1 || got[0].Text != hidden || report.Kinds[0].Class != Script {
		t.Errorf("got %+v in %+v", got, report.Kinds[0])
	}
}

func TestARemarkOnScriptsDoesNotExplainTheirNamesakes(t *testing.T) {
	report := survey(t, gameWith(t, sample.NeXAS(), sample.Files{"menu.bin": []byte(english), "a.waz": []byte(english)}))

	unknown, explained := report.Kinds[0], report.Kinds[1]
	if unknown.Extension != ".bin" || unknown.Class != Other || unknown.Remark != "" || explained.Extension != ".waz" || explained.Remark == "" {
		t.Errorf("got %+v, then %+v", unknown, explained)
	}
}

func TestCountsMediaAndDoesNotSearchThem(t *testing.T) {
	text := []byte(english)
	g := gameWith(t, sample.Force(), sample.Files{"a.PNG": text, "b.grp": text, "op.mpg": text, "v.ogg": text, "x.xyz": nil})
	if got := samplesOf(survey(t, g)); len(got) > 0 {
		t.Errorf("got %+v", got)
	}
	testkit.WantText(t, strings.Join(Outline(g), "\n"), "1 movie: ", "2 pictures: ", "executable", "1 .xyz")
}

func TestADamagedArchiveIsNotPassedOver(t *testing.T) {
	inner := sample.PAC("baldr-sky-divex", sample.Files{"x.xyz": noise(1, 500)})
	outer := sample.PAC("baldr-sky-divex", sample.Files{"inner.pac": inner[:len(inner)/2], "y.xyz": []byte(english)})
	g := gameWith(t, sample.NeXAS(), sample.Files{"More.pac": outer})

	_, err := Survey(quiet(t), g, Options{})
	testkit.WantError(t, err, "inner.pac", string(remedy.KeepGoing))

	report, err := Survey(quiet(t), g, Options{Samples: 1, KeepGoing: true})
	testkit.Must(t, err)
	if got := samplesOf(report); len(got) != 1 {
		t.Errorf("got %+v", got)
	}
}

// A canceller stops a job once it has done some bytes.
type canceller struct {
	task.Observer
	cancel func()
	done   atomic.Int64
}

func (c *canceller) Advance(n int64) {
	if c.done.Add(n) > 1<<20 {
		c.cancel()
	}
}

func TestStopsWithinAFileWhenCancelled(t *testing.T) {
	const size = 24 << 20
	g := gameWith(t, sample.NeXAS(), sample.Files{"big.xyz": make([]byte, size)})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()

	observer := &canceller{Observer: quiet(t).Observer, cancel: cancel}
	_, err := Survey(task.Task{Context: ctx, Observer: observer}, g, Options{KeepGoing: true})
	if !errors.Is(err, context.Canceled) || observer.done.Load() >= size {
		t.Errorf("got %v after %d bytes", err, observer.done.Load())
	}
}

func TestAllTextOfTheCorpusIsOfferedOrExplained(t *testing.T) {
	for _, folder := range []string{"dr1", "dr2", "dr2-psp", "divex", "heart", "nexas-data"} {
		for _, kind := range survey(t, load(t, testkit.Corpus(t, folder))).Kinds {
			if len(kind.Text) > 0 && kind.Remark == "" {
				t.Errorf("%s: nothing explains the text of %s files, such as that in %s", folder, kind.Name(), kind.Text[0].Samples[0].File)
			}
		}
	}
}

func TestTheManualQuotesEveryRemark(t *testing.T) {
	page := string(testkit.ReadFile(t, filepath.Join(testkit.Root(), "docs", "translators", "coverage.md")))
	for _, e := range all.Engines {
		for _, leftover := range e.Leftovers {
			testkit.WantText(t, page, append(slices.Clone(leftover.Extensions), leftover.Reason)...)
		}
	}
	for _, common := range commonClasses {
		testkit.WantText(t, page, common.remark)
	}
}
