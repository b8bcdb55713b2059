package foreign

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/catalog/sheet"
)

// An input is a file, and the path that it was found under.
type input struct{ path, top string }

var readers = map[string]struct {
	extensions []string
	read       func(*importer, input) error
}{
	"drat":         {[]string{".po", ".xml"}, (*importer).readDRAT},
	"circle":       {[]string{".txt"}, (*importer).readCircle},
	"zbspac":       {[]string{".txt"}, (*importer).readZbspac},
	"name-message": {[]string{".json"}, (*importer).readNameMessage},
	"source-map":   {[]string{".json"}, (*importer).readSourceMap},
	"nexas-tool":   {[]string{".json", ".csv"}, (*importer).readNeXASTool},
	"vntextpatch":  {[]string{".xlsx"}, (*importer).readVNTextPatch},
	nameListFormat: {[]string{".xml"}, (*importer).readNameList},
	"sheet":        {[]string{".xlsx", ".csv", ".tsv"}, (*importer).readSheet},
}

// Read returns the translations in files and folders. Its error joins the
// faults of them all, and then nothing is to be imported.
func Read(t task.Task, paths []string, g GameText, o Options) (Result, error) {
	if err := o.settle(); err != nil {
		return Result{}, err
	}

	im := newImporter(t, g, o)
	if o.Script != "" {
		if _, err := im.scripts.find(o.Script); err != nil {
			return Result{}, task.Usagef("the script to import into: %w", err)
		}
	}

	var errs []error
	for _, top := range paths {
		errs = append(errs, im.readTree(top))
	}

	im.alignWithGame()
	if err := cmp.Or(t.Err(), errors.Join(errs...)); err != nil {
		return Result{}, err
	}

	im.follower.Report(t)
	im.result.Followed = im.follower.Followed
	if im.doubtful > 0 {
		t.Warnf("marked as drafts, since the files leave in doubt which line they mean: %s", task.Count(im.doubtful, "translation"))
	}
	return im.result, nil
}

// settle infers the format from the other options, and refuses those that do not go together.
func (o *Options) settle() error {
	o.Format = strings.ToLower(o.Format)
	columns := o.SourceColumn != "" || o.TargetColumn != ""
	if columns {
		o.Format = cmp.Or(o.Format, "sheet")
	} else if o.Originals != "" {
		o.Format = cmp.Or(o.Format, "name-message")
	}

	switch {
	case o.Format != "" && !slices.Contains(Formats, o.Format):
		return task.Usagef("%q is not a format; choose one of %s", o.Format, strings.Join(Formats, ", "))
	case o.Format == "sheet" && (o.SourceColumn == "" || o.TargetColumn == ""):
		return remedy.ImportFormat.For(task.Usagef("a sheet needs both the column of its source and that of its target"))
	case o.Format != "sheet" && columns:
		return task.Usagef("the columns of %s files are fixed; name either the format or the columns", o.Format)
	case o.Format != "name-message" && o.Originals != "":
		return task.Usagef("originals apply to name-message files only")
	}
	return nil
}

func (im *importer) readTree(top string) error {
	files, err := filesOf(top)
	if err != nil {
		return err
	}

	format := im.options.Format
	if format == "" {
		format = Sniff(top)
		if format == "" {
			return remedy.ImportFormat.Errorf("%s is not plainly one tool's work, and the formats are %s", top, strings.Join(Formats, ", "))
		}
	}

	reader := readers[format]
	filesBefore := im.result.Files
	var errs []error
	for _, file := range files {
		if im.task.Err() != nil {
			break
		}
		if IsNameList(file) {
			im.result.Files++
			errs = append(errs, im.readNameList(input{file, top}))
			continue
		}
		if file != top && !slices.Contains(reader.extensions, names.Extension(file)) {
			continue
		}

		// A file named after a script is read whatever it looks like, so that damage is told.
		if file != top && format != "sheet" && !im.scripts.has(scriptName(file)) && sniffFile(file) != format {
			im.task.Warnf("left out %s: it is not a %s file", file, format)
			continue
		}

		im.result.Files++
		errs = append(errs, reader.read(im, input{file, top}))
	}

	if im.result.Files == filesBefore {
		return fmt.Errorf("%s holds no %s file (%s)", top, format, strings.Join(reader.extensions, ", "))
	}
	return errors.Join(errs...)
}

// filesOf returns a file itself, or those below a folder, without hidden ones
// and the lock files of spreadsheets.
func filesOf(top string) ([]string, error) {
	if info, err := os.Stat(top); err != nil || !info.IsDir() {
		return []string{top}, err
	}

	var files []string
	root := top + string(filepath.Separator) // The separator has a link to a folder followed.
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}

		hidden := strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() {
			files = append(files, path)
		}
		return nil
	})
	return files, err
}

// Sniff returns the format that a file or folder plainly has. It returns "" for
// vnkit's own catalogs, for unknown files and for a mixture.
func Sniff(path string) string {
	files, _ := filesOf(path)
	found := ""
	for _, file := range files {
		format := sniffFile(file)
		// Any settings file looks like a source map, so one does not speak for its folder.
		// Nor does a list of names, which goes with any format.
		if format == "" || (format == "source-map" || format == nameListFormat) && file != path {
			continue
		}
		if found != "" && format != found {
			return ""
		}
		found = format
	}
	return found
}

var signatures = []struct {
	extension, format string
	pattern           *regexp.Regexp
}{
	{".po", "drat", regexp.MustCompile(`(?m)^msgctxt "\d{4,}( \|[^"#]*)?"`)},
	{".xml", "drat", regexp.MustCompile(`<ORIGINAL N°\d+>`)},
	{".xml", nameListFormat, regexp.MustCompile(`<names[\s/>]`)},
	{".txt", "zbspac", regexp.MustCompile(`(?m)^ZBSPAC-TRANSLATION `)},
	{".txt", "circle", regexp.MustCompile(`(?m)^○\d{8}○`)},
	{".json", "nexas-tool", regexp.MustCompile(`[{,]\s*"(UnknowArray1|ConstantStrings|Opcodes|Types|Records)"\s*:\s*[^\s"]`)},
	{".json", "source-map", regexp.MustCompile(`^\s*\{\s*("([^"\\]|\\.)*"\s*:\s*("|null)|\})`)},
	{".json", "name-message", regexp.MustCompile(`[{,]\s*"(message|pre_src|pre_jp)"\s*:`)},
	{".csv", "nexas-tool", regexp.MustCompile(`^([^#\r\n]*[\r\n]+){0,5}([ "]*` + typeName + `[ "]*[,;\t]?)+([,;\t][^#\r\n]*)?[\r\n]`)},
}

func sniffFile(path string) string {
	const head = 16 << 10
	extension := names.Extension(path)
	if extension == ".xlsx" {
		if sheets, _ := sheet.Read(path, nil); slices.ContainsFunc(sheets, hasVNTextPatchHeader) {
			return "vntextpatch"
		}
	}

	text := ""
	for _, s := range signatures {
		if s.extension != extension {
			continue
		}
		if text == "" {
			text, _ = textfile.Read(path) // Whoever reads the file reports why it cannot be read.
		}
		if s.pattern.MatchString(text[:min(len(text), head)]) {
			return s.format
		}
	}
	return ""
}
