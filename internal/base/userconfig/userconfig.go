// Package userconfig says where vnkit keeps what belongs to a user and to no project.
package userconfig

import (
	"os"
	"path/filepath"
)

// Variable names another folder than the system's own.
const Variable = "VNKIT_CONFIG"

// Path returns where a slash path of that folder lies. It need not exist.
func Path(name string) (string, error) {
	if dir := os.Getenv(Variable); dir != "" {
		return filepath.Join(dir, name), nil
	}

	dir, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "vnkit", name), nil
}
