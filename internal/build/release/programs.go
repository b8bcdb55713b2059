package release

import (
	"debug/buildinfo"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/userconfig"
)

// A System is a kind of computer that players have.
type System struct {
	// ID is Go's name for it, such as windows-amd64.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Own says that this program runs on it.
	Own bool `json:"own"`
	// Program is the vnkit that a zip for it takes, or "" if none is at hand.
	Program string `json:"program"`
}

const ownSystem = runtime.GOOS + "-" + runtime.GOARCH

var systems = []System{
	{ID: "windows-amd64", Name: "Windows"},
	{ID: "linux-amd64", Name: "Linux and Steam Deck"},
	{ID: "darwin-arm64", Name: "macOS on Apple silicon"},
	{ID: "darwin-amd64", Name: "macOS on Intel"},
	{ID: "windows-arm64", Name: "Windows on ARM"},
	{ID: "linux-arm64", Name: "Linux on ARM"},
}

func systemName(id string) string {
	if i := slices.IndexFunc(systems, func(s System) bool { return s.ID == id }); i >= 0 {
		return systems[i].Name
	}
	return id
}

// Systems lists those that a zip can be made for.
func Systems() []System {
	all := slices.Clone(systems)
	for i, s := range all {
		all[i].Own = s.ID == ownSystem
		all[i].Program, _ = ProgramFor(s.ID)
	}
	return all
}

// ProgramFor returns the vnkit for a system: this one, or one that Keep was given.
func ProgramFor(system string) (string, error) {
	if system == ownSystem {
		return os.Executable()
	}

	path, err := keptPath(system)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("a zip for %s needs vnkit's program for that system; choose it first", systemName(system))
	}
	return path, nil
}

func keptPath(system string) (string, error) {
	if !slices.ContainsFunc(systems, func(s System) bool { return s.ID == system }) {
		return "", task.Usagef("%q is not a system such as windows-amd64", system)
	}
	return userconfig.Path("programs/" + system + "/vnkit")
}

// Keep stores the vnkit for a system, for all of this user's projects. It never
// runs the program. Messages call it name.
func Keep(system, name string, content io.Reader) error {
	path, err := keptPath(system)
	if err != nil {
		return err
	}

	return safefile.Write(path, func(f *os.File) error {
		if _, err := io.Copy(f, content); err != nil {
			return err
		}

		found, err := identify(f.Name(), name)
		if err == nil && found.system != system {
			return fmt.Errorf("%s is vnkit for %s; choose the one for %s", name, systemName(found.system), systemName(system))
		}
		return err
	})
}

// An identity is what a vnkit program says of itself.
type identity struct{ system, version string }

// identify reads the program at path, which messages call name.
func identify(path, name string) (identity, error) {
	if _, err := os.Stat(path); err != nil {
		return identity{}, err
	}

	info, err := buildinfo.ReadFile(path)
	if err != nil || info.Main.Path != module {
		return identity{}, fmt.Errorf("%s is not a vnkit program; give vnkit's own file for the players' system, such as vnkit.exe, taken out of its archive", name)
	}

	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	return identity{settings["GOOS"] + "-" + settings["GOARCH"], info.Main.Version}, nil
}

// isOwnVersion reports whether the program is of the release that is running.
func (i identity) isOwnVersion() bool {
	own, ok := debug.ReadBuildInfo()
	return !ok || own.Main.Version == i.version
}
