package release

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/patch"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestSameInputsGiveTheSameZip(t *testing.T) {
	self, err := os.Executable()
	testkit.Must(t, err)
	var zips [2][]byte
	for i := range zips {
		dir := testkit.WriteTree(t, map[string]string{"p": "patch"})
		testkit.Must(t, writeBundle(dir+"/out.zip", dir+"/p", self, patch.Manifest{Name: "fr", Version: "1"}))
		zips[i] = testkit.ReadFile(t, dir, "out.zip")
	}

	if !bytes.Equal(zips[0], zips[1]) {
		t.Error("the zips differ")
	}
}

func TestReadmeCarriesTheLicences(t *testing.T) {
	self, err := os.Executable()
	testkit.Must(t, err)
	dir := testkit.WriteTree(t, map[string]string{"p": "patch", "vnkit": string(testkit.ReadFile(t, self))})
	readme := func() string {
		testkit.Must(t, writeBundle(dir+"/out.zip", dir+"/p", dir+"/vnkit", patch.Manifest{Name: "fr"}))
		z, err := zip.OpenReader(dir + "/out.zip")
		testkit.Must(t, err)
		defer z.Close()
		text, err := fs.ReadFile(z, "Readme fr.txt")
		testkit.Must(t, err)
		return string(text)
	}
	testkit.WantText(t, readme(), "are in LICENSES.txt")

	gather := exec.Command(testkit.Program(t, "sh"), "internal/build/release/licenses.sh", filepath.Join(dir, licensesFile))
	gather.Dir, gather.Stderr = testkit.Root(), os.Stderr
	testkit.Must(t, gather.Run())
	testkit.WantText(t, readme(), "The vnkit authors", "Bigelow & Holmes", "spf13/cobra", "Apache License", "xxhash/LICENSE.txt")
}

func TestOtherProgramsAreRefused(t *testing.T) {
	dir := testkit.WriteTree(t, map[string]string{"p": "patch", "game.exe": "MZ and no more"})
	for _, program := range []string{dir + "/game.exe", dir, testkit.Program(t, "go")} {
		testkit.WantError(t, writeBundle(dir+"/out.zip", dir+"/p", program, patch.Manifest{}), program, "not a vnkit program")
	}
	if files := testkit.ReadTree(t, dir); len(files) != 2 {
		t.Errorf("%d files, want the 2 from before", len(files))
	}
}

func TestFileName(t *testing.T) {
	for name, want := range map[string]string{"日本語 patch": "日本語 patch", "../a: b?\n": "_a_ b__", "..": "patch", strings.Repeat("語", 99): strings.Repeat("語", 60)} {
		if got := fileName(name); got != want {
			t.Errorf("%q gave %q, want %q", name, got, want)
		}
	}
}

func TestPatchesBeside(t *testing.T) {
	dir := testkit.WriteTree(t, map[string]string{"a.VNPATCH": "", "._a.vnpatch": "", "b.vnpatch/c": ""})
	for program, want := range map[string][]string{
		"vnkit":                    {filepath.Join(dir, "a.VNPATCH")},
		"b.vnpatch/vnkit":          nil,
		"b.vnpatch/Install fr.exe": {filepath.Join(dir, "b.vnpatch", "fr.vnpatch")},
	} {
		if got := PatchesBeside(filepath.Join(dir, program)); !slices.Equal(got, want) {
			t.Errorf("beside %s: %q, want %q", program, got, want)
		}
	}
}

func TestTypedFolder(t *testing.T) {
	home := testkit.WriteTree(t, map[string]string{"Ken's ゲーム (1)/game.exe": ""})
	t.Setenv("HOME", home)
	dir := filepath.Join(home, "Ken's ゲーム (1)")
	forms := []string{dir, ` "` + dir + `" `, filepath.Join(dir, "game.exe")}
	if runtime.GOOS != "windows" {
		forms = append(forms, "'"+home+`/Ken'\''s ゲーム (1)' `, home+`/Ken\'s\ ゲーム\ \(1\) `, "~/Ken's ゲーム (1)/", (&url.URL{Scheme: "file", Path: dir}).String())
	}

	for _, typed := range forms {
		if got, ok := TypedFolder(typed); !ok || got != dir {
			t.Errorf("%s gave %q", typed, got)
		}
	}

	for _, typed := range []string{"", `""`, dir + "x"} {
		if got, ok := TypedFolder(typed); ok {
			t.Errorf("%q gave %q", typed, got)
		}
	}
}
