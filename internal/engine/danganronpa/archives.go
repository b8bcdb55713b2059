package danganronpa

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/vfs"
)

var archives = engine.Archives{
	Rank:       rank,
	Unmounted:  unmounted,
	LanguageOf: languageOf,
	Languages: []engine.Language{
		{ID: "us", Name: "English", Tag: "en"},
		{ID: "jp", Name: "Japanese", Tag: "ja"},
		{ID: "ch", Name: "Chinese", Tag: "zh"},
	},
	// Those who play with a controller do not get the keyboard archives.
	HiddenCopiesPlayed: true,
	Override:           override,
	Shape:              func(*engine.Profile, *vfs.Container) (vfs.Shape, error) { return vfs.Shape{}, nil },
}

// A wadName is a name such as dr1_data_keyboard_us.wad, taken apart.
type wadName struct {
	game     string // is empty for a name of another form
	keyboard bool
	language string
}

var wadPattern = regexp.MustCompile(`^(dr[12])_data(_keyboard)?(?:_([a-z]{2}))?\.wad$`)

func parseName(name string) wadName {
	match := wadPattern.FindStringSubmatch(names.Fold(name))
	if match == nil {
		return wadName{}
	}
	return wadName{game: match[1], keyboard: match[2] != "", language: match[3]}
}

// rank puts a language's archive above the common one, and the keyboard's above both.
func rank(name string) (rank int) {
	wad := parseName(name)
	if wad.keyboard {
		rank += 2
	}
	if wad.language != "" {
		rank++
	}
	return rank
}

// unmounted leaves a folder alone that has none of the games' archives.
func unmounted(files []*vfs.File, language string) (map[*vfs.File]string, error) {
	reasons := map[*vfs.File]string{}
	games, languages := map[string]bool{}, map[string]bool{}
	for _, f := range files {
		wad := parseName(f.Base())
		if wad.game == "" {
			reasons[f] = "the game loads no archive of that name"
			continue
		}

		games[wad.game] = true
		if wad.language != "" {
			languages[wad.language] = true
			if wad.language != language {
				reasons[f] = "it is in another language"
			}
		}
	}

	switch {
	case len(games) == 0:
		return nil, nil
	case len(games) > 1:
		return nil, errors.New("holds the archives of both Danganronpa games; give the folder of one")
	case len(languages) > 0 && !languages[language]:
		present := strings.Join(slices.Sorted(maps.Keys(languages)), ", ")
		return nil, remedy.SourceLanguage.Errorf("has no archive in the language %q, only in %s", language, present)
	}
	return reasons, nil
}

// languageOf goes by a path such as Dr1/data/jp/script/x.lin.
func languageOf(path string) string {
	top, rest, _ := strings.Cut(path, "/")
	data, rest, _ := strings.Cut(rest, "/")
	language, _, inFolder := strings.Cut(rest, "/")

	if inFolder && len(language) == 2 && strings.EqualFold(data, "data") && strings.HasPrefix(strings.ToLower(top), "dr") {
		return strings.ToLower(language)
	}
	return ""
}

// override uses the keyboard's archive, as the games load none that is meant for mods.
func override(p *engine.Profile, top *vfs.File, language string) engine.Override {
	name := fmt.Sprintf("%s_data_keyboard_%s.wad", p.Base, language)
	if parseName(top.Base()).keyboard {
		name = top.Base()
	}
	return engine.Override{Name: name, Condition: `the player picks "Keyboard and Mouse" in the game's launcher`}
}
