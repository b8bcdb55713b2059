package tomledit

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func TestSet(t *testing.T) {
	for _, c := range []struct {
		text, key string
		value     any
		want      string
	}{
		{"a  =  1 # why\nb = 2\n", "a", `x"y`, "a  =  \"x\\\"y\" # why\nb = 2\n"},
		{"a = [\n 1,\n]\nb = 2\n", "a", []string{"x", "y"}, "a = [\"x\", \"y\"]\nb = 2\n"},
		{"# f = \"x\"\n\nb = 2\n", "f", "y", "# f = \"x\"\nf = \"y\"\n\nb = 2\n"},
		{"a = 1\n\n# About t.\n[t]\n", "b", true, "a = 1\nb = true\n\n# About t.\n[t]\n"},
		{"[t]\na = 1\n# [u]\n# w = 1\n", "t.w", 2, "[t]\na = 1\nw = 2\n# [u]\n# w = 1\n"},
		{"[t]\n# \"œ\" = \"oe\"\n", "t.é", Literal("0x8440"), "[t]\n# \"œ\" = \"oe\"\n\"é\" = 0x8440\n"},
		{"a = 1\n", "language.fr.wrap.lines", 3.0, "a = 1\n\n[language.fr.wrap]\nlines = 3\n"},
		{"a = 1\n", `boxes."a.dat:1".lines`, 3, "a = 1\n\n[boxes.\"a.dat:1\"]\nlines = 3\n"},
		{"t.a = 1\n", "t.b", 2, "t.a = 1\nt.b = 2\n"},
		{"t = { a = { x = 1 } }\n", "t.b", 2, "t = { a = { x = 1 }, b = 2 }\n"},
		{"t = {}\n", "t.b.c", 2, "t = { b.c = 2 }\n"},
		{"s = '''\n# f = 1\n'''\n", "f", 2, "s = '''\n# f = 1\n'''\nf = 2\n"},
		{"x = 0\na = 1", "b", 2, "x = 0\na = 1\nb = 2"},
		{"  a = 1\nb = 2 # why\n", "a", nil, "b = 2 # why\n"},
		{"a = 1\nb = 2 # why\n", "b", nil, "a = 1\n# why\n"},
		{"t = { a = 1, b = 2 }\n", "t.a", nil, "t = { b = 2 }\n"},
		{"t = { a = 1, b = 2 }\n", "t.b", nil, "t = { a = 1 }\n"},
		{"[t]\na = 1\n[t.u]\nb = 1\n[v]\n", "t", nil, "[v]\n"},
		{"a = 1\n", "t.b", nil, "a = 1\n"},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			text, want := strings.ReplaceAll(c.text, "\n", newline), strings.ReplaceAll(c.want, "\n", newline)
			if got, err := Set(text, ParseKey(c.key), c.value); got != want || err != nil {
				t.Errorf("%s in %q: got %q, %v; want %q", c.key, text, got, err, want)
			}
		}
	}
}

func TestSetRefuses(t *testing.T) {
	for key, value := range map[string]any{"a.b": 1, "t": 1, "c": Literal("1\nd = 2"), "d": 1.5, "e": "\xff"} {
		if got, err := Set("a = 1\n[t]\nb = 2\n", ParseKey(key), value); err == nil {
			t.Errorf("%s gave %q", key, got)
		}
	}
}

const mixed = "# one\nx = 1 # two\na.x = 2\nb = { x = 3, a = { y = 4 } } # three\n\n# four\n[c.a] # five\n# y = 0\nx = [\n1]\n"

func lookUp(t *testing.T, text string, key Key) (value any) {
	if err := toml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	for _, part := range key {
		table, _ := value.(map[string]any)
		value = table[part]
	}
	return value
}

func TestAnyRunOfChangesKeepsCommentsAndOtherKeys(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	comments := regexp.MustCompile(`#.*`)
	for range 200 {
		text, want := mixed, map[string]any{}
		for range 10 {
			var key Key
			for range random.IntN(4) {
				key = append(key, []string{"a", "b", "c"}[random.IntN(3)])
			}
			key = append(key, []string{"x", "y", "é ."}[random.IntN(3)])
			value := []any{nil, true, int64(7), "a\"\\\n", []any{"p"}}[random.IntN(5)]

			changed, err := Set(text, key, value)
			if err != nil {
				t.Fatalf("%v in %q", err, text)
			}
			text, want[key.String()] = changed, value
		}

		for key, value := range want {
			if got := lookUp(t, text, ParseKey(key)); !reflect.DeepEqual(got, value) {
				t.Fatalf("%s is %v, want %v, in %q", key, got, value, text)
			}
		}
		if !slices.Equal(comments.FindAllString(text, -1), comments.FindAllString(mixed, -1)) {
			t.Fatalf("the comments changed in %q", text)
		}
	}
}

func FuzzSet(f *testing.F) {
	f.Add(mixed, "b.a.x", "text")
	f.Add("[[a]]\r\nb = {\n c = 1, # d\n}", "a.b.c", "")
	f.Fuzz(func(t *testing.T, text, name, value string) {
		key := ParseKey(name)
		if set, err := Set(text, key, value); err == nil && lookUp(t, set, key) != value {
			t.Errorf("%s is not set in %q", key, set)
		}
		if removed, err := Set(text, key, nil); err == nil && lookUp(t, removed, key) != nil {
			t.Errorf("%s is still in %q", key, removed)
		}
	})
}
