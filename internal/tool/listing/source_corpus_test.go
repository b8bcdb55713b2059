package listing_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/tool/listing"
)

var (
	nexasCorpus = []string{"divex", "divex-mod", "heart"}
	plainJump   = regexp.MustCompile(`(?m)^ *jump(_zero|_nonzero)? [^=]`)
)

// A tally counts the text of scripts, with each distinct function once.
type tally struct {
	lines, jumps int
	functions    map[string]bool
}

func (c *tally) add(text, functionStart string) {
	for i, part := range strings.Split(text, functionStart) {
		if i == 0 || !c.functions[part] {
			c.functions[part] = true
			c.lines += strings.Count(part, "\n") + min(i, 1) // The split took a line's end.
			c.jumps += len(plainJump.FindAllString(part, -1))
		}
	}
}

func TestCorpusAsSource(t *testing.T) {
	plain, source := tally{functions: map[string]bool{}}, tally{functions: map[string]bool{}}
	scripts, conditions := 0, map[string]string{}
	for _, name := range nexasCorpus {
		top, set := openScripts(t, testkit.Corpus(t, name), game.ScriptOptions{})
		dir := save(t, top, set, listing.Options{Structured: true})
		texts, built := testkit.ReadTree(t, dir), build(t, dir)
		source.add(texts["shared.vninc"], "\nfunction ")

		for _, s := range set.Scripts {
			if _, isScript := s.Text.Facts().Model.(*nexasbin.Script); !isScript {
				continue
			}
			scripts++

			path := s.File.PathFrom(top)
			want, err := s.File.Bytes()
			testkit.Must(t, err)
			text := texts[path+listing.Extension]
			if built[path] != string(want) || strings.HasPrefix(text, vnasm.Unstructured) {
				t.Errorf("%s/%s does not come back from structured source", name, path)
			}

			listed, err := listing.Disassemble(s)
			testkit.Must(t, err)
			plain.add(string(listed), "\n.function ")
			source.add(text, "\nfunction ")

			uses := s.Text.Uses(&s.Reading)
			for i, phrase := range s.Format.Conditions(&s.Reading, uses) {
				conditions[name+"/"+path] += phrase + ": " + s.Charset.Decode(uses[i].Raw) + "\n"
			}
		}
	}

	// The second option of a real menu leads to this script.
	if !regexp.MustCompile(`(?m)^after the choice "[^"]+": Hell\.bin$`).MatchString(conditions["heart/system.bin"]) {
		t.Errorf("a choice is missing from:\n%s", conditions["heart/system.bin"])
	}

	t.Logf("%d scripts: %d lines for %d, and %d jumps of %d", scripts, source.lines, plain.lines, source.jumps, plain.jumps)
	if scripts < 170 || plain.jumps < 1000 || source.jumps*100 > plain.jumps || source.lines*3 > plain.lines {
		t.Error("want 1% of the jumps and a third of the lines at most, from the whole corpus")
	}
}

// BenchmarkCorpus writes all the real NeXAS scripts, each checked by assembling it.
// "alone" is structured source without an included file, as for a single script.
func BenchmarkCorpus(b *testing.B) {
	whole := func(o listing.Options) func(*testing.B, string) {
		return func(b *testing.B, dir string) {
			top, set := openScripts(b, dir, game.ScriptOptions{})
			save(b, top, set, o)
		}
	}

	for _, way := range []struct {
		name  string
		write func(b *testing.B, dir string)
	}{
		{"plain", whole(listing.Options{})},
		{"structured", whole(listing.Options{Structured: true})},
		{"alone", func(b *testing.B, dir string) {
			_, set := openScripts(b, dir, game.ScriptOptions{})
			for _, s := range set.Scripts {
				if listing.Has(s) {
					_, err := listing.Structure(s)
					testkit.Must(b, err)
				}
			}
		}},
	} {
		b.Run(way.name, func(b *testing.B) {
			for b.ReportAllocs(); b.Loop(); {
				for _, name := range nexasCorpus {
					way.write(b, testkit.Corpus(b, name))
				}
			}
		})
	}
}
