package format_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

const module = "github.com/vnkit/vnkit"

// Lines are added to testdata/api.txt, and never changed or removed.
func TestAPIIsAsPromised(t *testing.T) {
	promised := strings.Split(strings.TrimSpace(string(testkit.ReadFile(t, "testdata", "api.txt"))), "\n")
	var exported []string
	for _, pkg := range publicPackages(t) {
		exported = append(exported, describe(pkg)...)
	}

	for _, line := range promised {
		if !slices.Contains(exported, line) {
			t.Errorf("promised, but changed or gone: %s", line)
		}
	}

	for _, line := range exported {
		if strings.Contains(line, "internal/") {
			t.Errorf("names an internal type: %s", line)
		} else if !slices.Contains(promised, line) {
			t.Errorf("unexport this, or promise it in testdata/api.txt: %s", line)
		}
	}
}

func publicPackages(t *testing.T) (packages []*types.Package) {
	out, err := exec.Command("go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}", "..", "./...").Output()
	testkit.Must(t, err)
	for line := range strings.Lines(string(out)) {
		path, compiled, _ := strings.Cut(strings.TrimSpace(line), " ")
		if !strings.Contains(path, "/internal/") {
			open := func(string) (io.ReadCloser, error) { return os.Open(compiled) }
			pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
			testkit.Must(t, err)
			packages = append(packages, pkg)
		}
	}
	return packages
}

// describe returns a line for each exported name, field and method.
func describe(pkg *types.Package) (lines []string) {
	add := func(name string, typ types.Type, more string) {
		text := types.TypeString(withoutParameterNames(typ), shortPath)
		lines = append(lines, fmt.Sprintf("%s.%s %s%s", pkg.Name(), name, text, more))
	}

	for _, name := range slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) }) {
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			add(name, object.Type(), " = "+object.Val().ExactString())
		case *types.TypeName:
			if object.IsAlias() {
				add(name, types.Unalias(object.Type()), " (alias)")
			}

			switch under := object.Type().Underlying().(type) {
			case *types.Struct:
				lines = append(lines, pkg.Name()+"."+name+" struct")
				for field := range under.Fields() {
					if field.Exported() {
						add(name+"."+field.Name(), field.Type(), map[bool]string{true: " (embedded)"}[field.Embedded()])
					}
				}
			case *types.Interface:
				lines = append(lines, pkg.Name()+"."+name+" interface")
			default:
				add(name, under, "")
			}

			ofValue := types.NewMethodSet(object.Type())
			for _, set := range []*types.MethodSet{ofValue, types.NewMethodSet(types.NewPointer(object.Type()))} {
				for method := range set.Methods() {
					if m := method.Obj(); m.Exported() && (set == ofValue || ofValue.Lookup(pkg, m.Name()) == nil) {
						add(name+"."+m.Name(), m.Type(), map[bool]string{false: " (on a pointer)"}[set == ofValue])
					}
				}
			}
		default:
			add(name, object.Type(), "")
		}
	}
	return lines
}

func shortPath(pkg *types.Package) string {
	if pkg.Path() == module {
		return pkg.Name()
	}
	return strings.TrimPrefix(pkg.Path(), module+"/")
}

func withoutParameterNames(typ types.Type) types.Type {
	f, ok := typ.(*types.Signature)
	if !ok {
		return typ
	}

	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var list []*types.Var
		for v := range tuple.Variables() {
			list = append(list, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(list...)
	}
	return types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
}
