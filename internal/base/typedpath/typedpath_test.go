package typedpath

import (
	"path/filepath"
	"testing"
)

func TestFolderThatIsYetToBeMade(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	dir := filepath.Join(home, "my new")

	for typed, want := range map[string]string{
		"": "", "~": home, "~ken": "~ken", "~/my new": dir, ` "~/my new" `: dir, "'" + dir + "'": dir, "“" + dir + "”": dir,
	} {
		if got := Read(typed); got != want {
			t.Errorf("%q gave %q, want %q", typed, got, want)
		}
	}
}
