package all_test

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/all"
	ft "github.com/vnkit/vnkit/format/internal/formattest"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestCorpusArchives(t *testing.T) {
	dir := testkit.Corpus(t, "archives")
	rows := strings.Split(strings.TrimSpace(string(testkit.ReadFile(t, dir, "MANIFEST.tsv"))), "\n")[1:]
	if len(rows) < 29 {
		t.Fatalf("only %d archives", len(rows))
	}

	variants := strings.NewReplacer("head64", "front", "head32", "front32")
	for _, row := range rows {
		cells := strings.Split(row, "\t")
		name, layout, tree, encoding := cells[0], cells[2], cells[4], cells[6]
		t.Run(name, func(t *testing.T) {
			data := testkit.ReadFile(t, dir, name)
			a := ft.Open(t, all.OpenArchive, data)
			if want, _, _ := strings.Cut(variants.Replace(layout), ","); a.Info().Variant != want {
				t.Errorf("read as %+v, want %s", a.Info(), want)
			}

			names, err := charset.Lookup(encoding)
			testkit.Must(t, err)
			got := map[string]string{}
			for _, f := range a.Files() {
				got[names.Decode(f.Name)] = ft.Content(t, f)
			}

			if !maps.Equal(got, testkit.ReadTree(t, filepath.Join(dir, tree))) {
				t.Errorf("the entries differ from %s", tree)
			}
			ft.WantBytes(t, ft.Rewrite(t, a, format.Edit{}), data)
		})
	}
}

func TestCorpusDamageIsRefused(t *testing.T) {
	for name, cause := range map[string]string{"giga-tail-4.pac": "3 bytes early", "giga-tail-7.pac": "3 bytes early", "niflheim-tail-4.pac": "cut short"} {
		data := testkit.ReadFile(t, testkit.Corpus(t, "archives", "defective", name))
		a, err := all.OpenArchive(bytes.NewReader(data), int64(len(data)))
		if a == nil {
			t.Fatalf("%s: nothing can be rescued: %v", name, err)
		}

		for _, f := range a.Files() {
			err = errors.Join(err, binio.CopyFile(io.Discard, f, nil))
		}

		ft.WantKind(t, err, format.ErrCorrupt, cause)
		if len(fault.Split(err)) != 1 {
			t.Errorf("%s: want one fault, got %v", name, err)
		}
	}
	for _, path := range testkit.CorpusFiles(t, "damaged", "") {
		_, err := all.ParseScript(testkit.ReadFile(t, path))
		ft.WantKind(t, err, format.ErrUnrecognized)
	}
}

func TestCorpusScripts(t *testing.T) {
	data := testkit.ReadFile(t, testkit.Corpus(t, "divex-mod", "Update3.pac"))
	mod := ft.Open(t, all.OpenArchive, data)
	ft.WantBytes(t, ft.Rewrite(t, mod, format.Edit{}), data)
	files := map[string]string{}
	entries, err := fs.ReadDir(mod, ".")
	testkit.Must(t, err)
	for _, entry := range entries {
		content, err := fs.ReadFile(mod, entry.Name())
		testkit.Must(t, err)
		files["mod/"+entry.Name()] = string(content)
	}

	for _, game := range []string{"divex", "heart"} {
		for name, content := range testkit.ReadTree(t, testkit.Corpus(t, game)) {
			files[game+"/"+name] = content
		}
	}

	if len(files) < 228 {
		t.Fatalf("only %d files", len(files))
	}

	for name, content := range files {
		t.Run(name, func(t *testing.T) {
			s, err := all.ParseScript([]byte(content))
			testkit.Must(t, err)
			info, lower := s.Info(), strings.ToLower(name)
			want := format.Info{Format: "nexas" + lower[len(lower)-3:], Variant: "standard"}
			if strings.HasSuffix(lower, "__global.bin") {
				want.Variant = "global"
			}

			if info != want {
				t.Errorf("read as %+v", info)
			}
			ft.WantBytes(t, ft.Marshal(t, s), []byte(content))
			ft.WantKind(t, ft.ArchiveLaws(t, all.OpenArchive, []byte(content)), format.ErrUnrecognized)
		})
	}
}
