package listing

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Options say how listings are written.
type Options struct {
	// Structured asks for structured source, where a format has it.
	Structured bool
	// Force allows a listing that differs to be overwritten.
	Force bool
}

func (o Options) text(s *game.Script, shared sharing) ([]byte, error) {
	if o.Structured {
		return shared.structure(s)
	}
	return Disassemble(s)
}

// Only returns the listing of top, which must be a single script.
func Only(top *vfs.File, set *game.Set, o Options) ([]byte, error) {
	if set.Scripts[0].File != top {
		return nil, task.Usagef("%s holds %s; name an output folder for their listings, or name one, as in %s",
			top.Where(), task.Count(len(set.Scripts), "script"), top.Where()+"/"+set.Scripts[0].File.PathFrom(top))
	}
	text, err := o.text(set.Scripts[0], sharing{})
	return text, top.Blame(err)
}

// Save writes the listing of a script to the file out, or those of a folder or
// an archive into the folder out. It returns how many it wrote, without the file
// that holds what the structured source of several scripts shares.
func Save(t task.Task, top *vfs.File, set *game.Set, out string, o Options) (int, error) {
	if !top.Folder && safefile.SameFile(top.OnDisk().Disk, out) {
		return 0, remedy.Output.For(task.Usagef("%s is the input", out))
	}

	if set.Scripts[0].File == top {
		text, err := Only(top, set, o)
		if err != nil {
			return 0, err
		}

		out = intoFolder(out, top.Base()+Extension)
		if err := mayReplace(out, text, o.Force); err != nil {
			return 0, err
		}
		return 1, safefile.WriteBytes(out, text)
	}

	scripts := slices.DeleteFunc(slices.Clone(set.Scripts), func(s *game.Script) bool { return !Has(s) })
	if len(scripts) == 0 {
		return 0, remedy.ExportText.Errorf("%s holds only strings of text PAKs, which have no listing", top.Where())
	}
	if n := len(set.Scripts) - len(scripts); n > 0 {
		t.Warn(remedy.ExportText.Errorf("left out %s of text PAKs, which have no listing", task.Count(n, "string")))
	}

	var shared sharing
	if o.Structured {
		shared = share(scripts)
	}

	files := len(scripts)
	if shared.file != nil {
		files++
	}

	pathOf := func(s *game.Script) string { return s.File.PathFrom(top) + Extension }
	checked := func(name string, text []byte) (string, []byte, error) {
		return name, text, mayReplace(filepath.Join(out, filepath.FromSlash(name)), text, o.Force)
	}
	return len(scripts), saveTree(t, out, files, func(i int) (string, []byte, error) {
		if i == len(scripts) {
			return checked(shared.path(scripts, pathOf), []byte(shared.file.Text))
		}

		text, err := o.text(scripts[i], shared)
		if err != nil {
			return "", nil, scripts[i].File.Blame(err)
		}
		return checked(pathOf(scripts[i]), text)
	})
}

// intoFolder returns out or, if that is a folder, the file of that name in it.
func intoFolder(out, name string) string {
	if info, err := os.Stat(out); (err == nil && info.IsDir()) || os.IsPathSeparator(out[len(out)-1]) {
		return filepath.Join(out, name)
	}
	return out
}

// mayReplace refuses to overwrite a listing that the user may have edited.
func mayReplace(path string, text []byte, force bool) error {
	if info, err := os.Stat(path); force || err != nil || !safefile.IsFile(info) {
		return nil // writing reports whatever is in the way
	}
	if old, err := textfile.ReadBytes(path); err != nil || !bytes.Equal(old, text) {
		return remedy.Overwrite.Errorf("%s exists and differs, so it may hold your edits", path)
	}
	return nil
}

// saveTree writes all of n files into dir, or none.
func saveTree(t task.Task, dir string, n int, produce func(i int) (name string, data []byte, err error)) error {
	tree, err := safefile.NewTree(dir)
	if err != nil {
		return err
	}
	defer tree.Discard()

	err = parallel.All(t, n, func(i int) error {
		name, data, err := produce(i)
		if err != nil {
			return err
		}
		return tree.WriteBytes(name, data)
	})
	if err != nil {
		return err
	}

	if err := t.Err(); err != nil {
		return err
	}
	return tree.Commit()
}

// Build assembles a listing to the file out, or a folder's listings into the
// folder out. It returns how many files it wrote.
func Build(t task.Task, path, out string, override *engine.Profile) (int, error) {
	root, err := vfs.Open(path, vfs.Options{})
	if err != nil {
		return 0, err
	}
	defer root.Close()

	if !root.Folder {
		if IsInclude(path) {
			return 0, task.Usagef("%s is no script by itself; assemble the listings that include it", path)
		}

		out = intoFolder(out, scriptName(root.Base()))
		if safefile.SameFile(path, out) || isListing(out) {
			return 0, remedy.Output.For(task.Usagef("%s is a listing, and the result is a script", out))
		}
		if vfs.NamesOtherKind(out, scriptName(root.Base())) {
			return 0, remedy.UpdateArchive.For(task.Usagef("the result is one script, and no %s file; write it into a folder", names.Extension(out)))
		}

		data, err := folderAt(filepath.Dir(path)).assembleFile(filepath.Base(path), path, override)
		if err != nil {
			return 0, err
		}
		return 1, safefile.WriteBytes(out, data)
	}

	folder, err := root.Enter()
	if err != nil {
		return 0, err
	}

	others := slices.DeleteFunc(slices.Clone(folder.Files), func(f *vfs.File) bool { return isListing(f.Path) || IsInclude(f.Path) })
	files := slices.DeleteFunc(slices.Clone(folder.Files), func(f *vfs.File) bool { return !isListing(f.Path) })
	if len(files) == 0 {
		return 0, remedy.Disassemble.Errorf("%s holds no listing (*%s)", path, Extension)
	}
	if n := len(others); n > 0 && !safefile.Within(out, path) {
		t.Warnf("left out %s not named *%s", task.Count(n, "file"), Extension)
	}

	listings := folderAt(path)
	return len(files), saveTree(t, out, len(files), func(i int) (string, []byte, error) {
		data, err := listings.assembleFile(files[i].Path, files[i].Disk, override)
		return scriptName(files[i].Path), data, err
	})
}

func isListing(path string) bool { return names.Extension(path) == Extension }

// scriptName takes the last extension off the name of a listing.
func scriptName(listing string) string { return listing[:len(listing)-len(names.Extension(listing))] }

func folderAt(dir string) *Folder { return &Folder{Dir: dir, Name: filepath.ToSlash(dir)} }

func (f *Folder) assembleFile(at, path string, override *engine.Profile) ([]byte, error) {
	text, err := textfile.Read(path)
	if _, ok := errors.AsType[*textfile.EncodingError](err); ok && !isListing(path) {
		return nil, remedy.Disassemble.Errorf("%s is not a listing", path)
	}
	if err != nil {
		return nil, err
	}
	return f.Assemble(at, path, text, override)
}
