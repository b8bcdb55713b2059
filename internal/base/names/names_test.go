package names

import (
	"io/fs"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
)

var (
	flat    = Scheme{Charset: charset.ShiftJIS}
	nested  = Scheme{Charset: charset.UTF8, Folders: true}
	schemes = []Scheme{flat, nested, {Charset: charset.UTF8}, {Charset: charset.ShiftJIS, Folders: true}}
	illegal = regexp.MustCompile(`[\x00-\x1f<>:"\\|?*]|[. ](/|$)|(?i:(^|/)(con|prn|aux|nul|com\d|lpt\d) *([./]|$))`)
)

func randomName(random *rand.Rand) string {
	parts := strings.Split("a|A|.|..|/|/|\\| |%|%|~|2|%2F|%25|2E|%~2|con|NUL|com1|:|\x00|\x95\x5c|\x95|\xfa\x5c|\xff|é|e\u0301|É|\u202e", "|")
	name := ""
	for range random.IntN(6) {
		name += parts[random.IntN(len(parts))]
	}
	return name
}

func checkEscape(t *testing.T, raw string) {
	for _, s := range schemes {
		path, want := s.Escape(raw), raw
		if !fs.ValidPath(path) || illegal.MatchString(path) || !s.Folders && strings.Contains(path, "/") {
			t.Fatalf("%v: %q gives the unsafe %q", s, raw, path)
		}
		if s.Folders {
			want = s.forwardSlashes(raw)
		}

		if back, err := s.Unescape(path); err != nil || back != want {
			t.Fatalf("%v: %q gives %q, and that %q, %v", s, raw, path, back, err)
		}
	}
}

func TestEscape(t *testing.T) {
	for _, c := range []struct {
		scheme    Scheme
		raw, path string
	}{
		{nested, "../x", ".%2E/x"}, {nested, "/x", "%2Fx"}, {nested, `C:\x`, "C%3A/x"}, {nested, "100%.txt", "100%.txt"},
		{flat, "CON", "%43ON"}, {flat, "a/b", "a%2Fb"}, {flat, "\x95\x5c\x83\x5c\x94\x5c.txt", "表ソ能.txt"},
	} {
		if got := c.scheme.Escape(c.raw); got != c.path {
			t.Errorf("%q gives %q, want %q", c.raw, got, c.path)
		}
	}
}

func TestEscapeIsSafeAndReversible(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		checkEscape(t, randomName(random))
	}
}

func FuzzEscape(f *testing.F) {
	f.Add("a/../%2F\x95\x5c%~2")
	f.Fuzz(checkEscape)
}

func TestAssignNeverClashes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, s := range schemes {
		files := make([]*format.File, 5000)
		for i := range files {
			files[i] = &format.File{Name: randomName(random)}
		}

		paths, taken := s.Assign(files), map[string]bool{}
		for _, path := range paths {
			for folder := Parent(path); folder != ""; folder = Parent(folder) {
				taken[Fold(folder)] = true
			}
		}

		for i, path := range paths {
			back, err := s.Unescape(path)
			if taken[Fold(path)] || illegal.MatchString(path) || err != nil || s.Escape(back) != s.Escape(files[i].Name) {
				t.Fatalf("%v: %q gets %q, which clashes or gives back %q, %v", s, files[i].Name, path, back, err)
			}
			taken[Fold(path)] = true
		}
	}
}

func TestCompare(t *testing.T) {
	want := []string{"a/z", "a.txt", "a02", "a2", "A10", "b"}
	got := slices.Clone(want)
	slices.Reverse(got)
	slices.SortFunc(got, Compare)
	if !slices.Equal(got, want) {
		t.Errorf("sorted as %q", got)
	}
}
