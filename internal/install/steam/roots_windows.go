package steam

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/windows/registry"
)

func roots() (roots []string) {
	for _, place := range []struct {
		hive       registry.Key
		key, value string
	}{
		{registry.CURRENT_USER, `Software\Valve\Steam`, "SteamPath"},
		{registry.LOCAL_MACHINE, `Software\WOW6432Node\Valve\Steam`, "InstallPath"},
		{registry.LOCAL_MACHINE, `Software\Valve\Steam`, "InstallPath"},
	} {
		key, err := registry.OpenKey(place.hive, place.key, registry.QUERY_VALUE)
		if err != nil {
			continue
		}
		if path, _, err := key.GetStringValue(place.value); err == nil && filepath.IsAbs(path) {
			roots = append(roots, path)
		}
		key.Close()
	}

	for _, variable := range []string{"ProgramFiles(x86)", "ProgramFiles"} {
		if dir := os.Getenv(variable); dir != "" {
			roots = append(roots, filepath.Join(dir, "Steam"))
		}
	}
	return roots
}
