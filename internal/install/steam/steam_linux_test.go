package steam

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// machine returns a folder that holds the home folder and the mounted cards.
func machine(t *testing.T) string {
	dir, usual := t.TempDir(), media
	t.Setenv("HOME", dir+"/home")
	t.Setenv("XDG_DATA_HOME", dir+"/data")
	media = dir + "/media"
	t.Cleanup(func() { media = usual })
	return dir
}

func game(t *testing.T, library string) string {
	return filepath.Dir(testkit.WriteFile(t, library+"/steamapps/common/A Game/data", ""))
}

func wantGames(t *testing.T, want ...string) string {
	t.Helper()
	got, searched := Games()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	return strings.Join(searched, "\n")
}

func TestEachKindOfInstallIsFound(t *testing.T) {
	for _, root := range []string{
		"home/.steam/steam", "home/.local/share/Steam", "data/Steam", "home/.var/app/com.valvesoftware.Steam/.local/share/Steam",
		"home/snap/steam/common/.local/share/Steam", "media/mmcblk0p1", "media/deck/SD [512]",
	} {
		t.Run(root, func(t *testing.T) { wantGames(t, game(t, machine(t)+"/"+root)) })
	}
}

func TestLibrariesOfBothListsAreFoundOnce(t *testing.T) {
	dir := machine(t)
	root, second, third := dir+"/home/.local/share/Steam", dir+`/二番目 "disk"`, dir+"/third"
	want := []string{game(t, root), game(t, second), game(t, third)}
	testkit.WriteFile(t, root+"/steamapps/libraryfolders.vdf", "a{1 "+quote(second+"/")+" 2 "+quote(dir+"/unplugged")+" 3 relative}")
	testkit.WriteFile(t, root+"/config/libraryfolders.vdf", "a{0{path "+quote(root)+"}1{path "+quote(third)+"}}")
	testkit.WriteFile(t, root+"/steamapps/common/stray file", "")
	testkit.Must(t, os.Mkdir(dir+"/home/.steam", 0o755))
	testkit.Must(t, os.Symlink(root, dir+"/home/.steam/steam"))
	testkit.Must(t, os.Symlink(want[0], third+"/steamapps/common/Moved"))
	searched := wantGames(t, want...)
	testkit.WantText(t, searched, second, dir+"/unplugged")
	if strings.Contains(searched, ".steam/steam") || strings.Contains(searched, "relative") {
		t.Errorf("searched a link or a relative path:\n%s", searched)
	}
}

func TestBrokenListHidesNoOtherLibrary(t *testing.T) {
	dir := machine(t)
	root := dir + "/home/.steam/steam"
	testkit.WriteFile(t, root+"/steamapps/libraryfolders.vdf", "a{1 "+quote(dir+"/b")+` 2 "/cut`)
	testkit.WriteFile(t, root+"/config/libraryfolders.vdf", "a{1 "+quote(dir+"/c")+"}")
	testkit.WantText(t, wantGames(t, game(t, root), game(t, dir+"/b"), game(t, dir+"/c")), "steamapps/libraryfolders.vdf", "cut off")
}
