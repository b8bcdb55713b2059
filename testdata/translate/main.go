// Translate takes the demo's Danganronpa game to an installed patch.
//
//	translate GAME_DIR PROJECT_DIR
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/vnkit/vnkit"
)

var french = map[string]string{"Brass Key": "Clef en laiton", "Pocket Watch": "Montre de poche"}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: translate GAME_DIR PROJECT_DIR")
	}

	err := translate(context.Background(), os.Args[1], os.Args[2])
	for _, problem := range vnkit.Problems(err) {
		log.Print(problem)
	}
	if err != nil {
		os.Exit(1)
	}
}

func translate(ctx context.Context, gameDir, dir string) error {
	if _, err := vnkit.InitProject(ctx, gameDir, dir, vnkit.InitOptions{Language: "fr"}); err != nil {
		return err
	}

	project, err := vnkit.OpenProject(ctx, dir, vnkit.ProjectOptions{})
	if err != nil {
		return err
	}

	lines, err := project.Lines(ctx)
	if err != nil {
		return err
	}

	var edits []vnkit.Edit
	for _, line := range lines {
		if target, ok := french[line.Source]; ok {
			edits = append(edits, vnkit.Edit{Line: line, Target: target})
		}
	}
	if err := project.Save(ctx, edits); err != nil {
		return err
	}

	patch, err := project.MakePatch(ctx, filepath.Join(dir, "release", "french-1.0.vnpatch"), vnkit.PatchOptions{})
	if err != nil {
		return err
	}

	installed, err := vnkit.Install(ctx, patch.Path, gameDir, vnkit.InstallOptions{})
	if err != nil {
		return err
	}

	fmt.Printf("installed %s %s with %d lines\n", installed.Name, installed.Version, patch.Build.Lines)
	return nil
}
