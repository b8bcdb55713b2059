package align

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestSameGoesByNeighbours(t *testing.T) {
	for _, c := range []struct {
		old, new string
		want     []int
	}{
		{"a … b … c", "x … a … b … c", []int{None, None, 0, 1, 2, 3, 4}},
		{"a … b … c", "a b … c x", []int{0, 2, 3, 4, None}},
		{"a b c", "c a b", []int{2, 0, 1}},
		{"", "a", []int{None}},
	} {
		if got := Same(strings.Fields(c.old), strings.Fields(c.new)); !slices.Equal(got, c.want) {
			t.Errorf("%q to %q: %v, want %v", c.old, c.new, got, c.want)
		}
	}
}

func TestEditedGoesByLikenessAndThenByPlace(t *testing.T) {
	old := []string{"start", "The key is gone.", "dropped", "middle", "Yes", "end"}
	new := []string{"start", "added", "more", "The brass key is gone.", "middle", "Sure", "end"}
	same := Same(old, new)
	got := Edited(old, new, same, func(i int) bool { return !slices.Contains(same, i) }, func(k int) bool { return same[k] == None })
	if want := []int{None, None, None, 1, None, 4, None}; !slices.Equal(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}

func TestSameUsesEveryOldLineItCanOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	lines := func() (lines []string) {
		for range random.IntN(40) {
			lines = append(lines, strconv.Itoa(random.IntN(25)))
		}
		return lines
	}

	for range 500 {
		old, new := lines(), lines()
		match, used := Same(old, new), map[int]bool{}
		for k, i := range match {
			if i != None && (used[i] || old[i] != new[k]) {
				t.Fatalf("%v to %v: wrong match %v", old, new, match)
			}
			used[i] = true
		}

		for i, text := range old {
			for k := range new {
				if !used[i] && match[k] == None && new[k] == text {
					t.Fatalf("%v to %v: %v leaves out %q", old, new, match, text)
				}
			}
		}
	}
}
