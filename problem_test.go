package vnkit

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/project"
)

func TestAProblemHasItsPlaceAndLosesNoText(t *testing.T) {
	for message, want := range map[string]Problem{
		"text/fr/a b.lin.po:88: too long: cut it": {File: "text/fr/a b.lin.po", Line: 88},
		`C:\my game\vnkit.toml:3:14: no value`:    {File: `C:\my game\vnkit.toml`, Line: 3, Column: 14},
		"Script.pac: entry 41 is cut\nshort":      {File: "Script.pac"},
		"open game/a.wad: no such file":           {},
		`"a.po:3: x" is no language`:              {},
		"1.0: no version":                         {},
	} {
		got := Problems(errors.New(message))[0]
		if got.File != want.File || got.Line != want.Line || got.Column != want.Column || got.String() != message {
			t.Errorf("%q gave %#v", message, got)
		}
	}
}

// The command line prints these results, so a key that one lacks would be lost to its users.
func TestResultsHaveEveryKeyOfTheirJobs(t *testing.T) {
	for _, pair := range [][2]any{
		{InitResult{}, project.Found{}}, {SyncResult{}, project.Synced{}}, {BuildResult{}, build.Result{}},
		{InstallResult{}, install.Installed{}}, {UninstallResult{}, install.Removed{}}, {Problem{}, check.Finding{}},
	} {
		public := jsonKeys(pair[0])
		for _, key := range jsonKeys(pair[1]) {
			if key != "-" && !slices.Contains(public, key) {
				t.Errorf("%T lacks %q, which %T has", pair[0], key, pair[1])
			}
		}
	}
}

func jsonKeys(result any) (keys []string) {
	for field := range reflect.TypeOf(result).Fields() {
		keys = append(keys, field.Tag.Get("json"))
	}
	return keys
}
