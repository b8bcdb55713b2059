package engine

import "testing"

func TestBuiltInProfiles(t *testing.T) {
	for _, id := range IDs {
		if p := BuiltIn(id); p.ID != id || p.Base != id || p.Name == "" || p.Engine == "" || len(p.Claims) == 0 {
			t.Errorf("%s is incomplete: %+v", id, p)
		}
	}

	heart := BuiltIn("baldr-heart")
	if heart.Opcodes["val"] != 0 || heart.Opcodes["line"] != 0x2C || heart.Opcodes["jump"] != 0x41 || heart.Tables["plugin.dat"].Columns != 7 {
		t.Errorf("baldr-heart does not extend nexas: %+v", heart)
	}
}
