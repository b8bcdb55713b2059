package workbench

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/project"
)

// Export returns the content of a catalog whose format goes by its name.
func (l *LiveProject) Export(t task.Task, tag, name string, o project.ExportOptions) (data []byte, err error) {
	err = l.withFile(t, tag, project.Read, name, func(p *project.Project, tag, path string) error {
		if err := catalog.CheckName(path); err != nil {
			return err
		}
		if _, err := p.Export(t, tag, path, o); err != nil {
			return err
		}

		data, err = os.ReadFile(path)
		return err
	})
	return data, err
}

// Imported is what an import did or would do, with the warnings that it gave.
type Imported struct {
	project.Imported
	Warnings []string `json:"warnings"`
}

// Import takes in a file that is known only by its name and content.
func (l *LiveProject) Import(t task.Task, tag, name string, content io.Reader, o project.ImportOptions) (result Imported, err error) {
	access := project.Write
	if o.DryRun {
		access = project.Read
	} else {
		defer l.Forget()
	}

	warnings := &warningList{Observer: t.Observer}
	t.Observer = warnings
	err = l.withFile(t, tag, access, name, func(p *project.Project, tag, path string) error {
		err := safefile.Write(path, func(f *os.File) error {
			_, err := io.Copy(f, content)
			return err
		})
		if err != nil {
			return err
		}

		result.Imported, err = p.Import(t, tag, []string{path}, o)
		result.Warnings = []string{}
		for _, warning := range warnings.all {
			result.Warnings = append(result.Warnings, l.explain(shortened{warning, path}))
		}
		return err
	})

	result.Findings = check.Worded(result.Findings, l.Wording)
	for i := range result.Findings {
		result.Findings[i].File = name
	}
	for i := range result.Conflicts {
		result.Conflicts[i].File = name
	}
	for i, row := range result.Unmatched {
		result.Unmatched[i].File, result.Unmatched[i].Reason = name, l.Wording.Say(row.Reason, row.Remedy)
	}
	return result, err
}

// withFile gives a job a path that ends in name, and removes the file afterwards.
func (l *LiveProject) withFile(t task.Task, tag string, access project.Access, name string, job func(p *project.Project, tag, path string) error) error {
	if name != filepath.Base(name) || !filepath.IsLocal(name) {
		return task.Usagef("%.200q is no name for a file", name)
	}

	dir, discard, err := safefile.Scratch(os.TempDir())
	if err != nil {
		return err
	}
	defer discard()

	path := filepath.Join(dir, name)
	err = l.use(t, tag, access, func(p *project.Project, tag string) error { return job(p, tag, path) })

	var errs []error
	for _, single := range fault.Split(err) {
		errs = append(errs, shortened{single, path})
	}
	return errors.Join(errs...)
}

// A shortened error speaks of a temporary file by the name that the user knows.
type shortened struct {
	err  error
	path string
}

func (s shortened) Error() string {
	return strings.ReplaceAll(fault.Plain(s.err), s.path, filepath.Base(s.path))
}

func (s shortened) Unwrap() error { return s.err }

// A warningList keeps a task's warnings.
type warningList struct {
	task.Observer
	mu  sync.Mutex
	all []error
}

func (w *warningList) Warn(warning error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.all = append(w.all, warning)
}
