package vnkit_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit"
	"github.com/vnkit/vnkit/internal/demo/sample"
)

// This takes a game to an installed patch, and back.
func Example() {
	ctx := context.Background()
	work := folderWithGame()
	defer os.RemoveAll(work)
	gameDir, dir := filepath.Join(work, "game"), filepath.Join(work, "french")

	found, err := vnkit.InitProject(ctx, gameDir, dir, vnkit.InitOptions{Language: "fr"})
	exitOn(err)
	fmt.Println("found", found.Lines, "lines")

	project, err := vnkit.OpenProject(ctx, dir, vnkit.ProjectOptions{})
	exitOn(err)
	lines, err := project.Lines(ctx)
	exitOn(err)

	key := slices.IndexFunc(lines, func(line vnkit.Line) bool { return line.Source == "Brass Key" })
	exitOn(project.Save(ctx, []vnkit.Edit{{Line: lines[key], Target: "Clef en laiton"}}))

	patch, err := project.MakePatch(ctx, filepath.Join(work, "french-1.0.vnpatch"), vnkit.PatchOptions{})
	exitOn(err)
	installed, err := vnkit.Install(ctx, patch.Path, gameDir, vnkit.InstallOptions{})
	exitOn(err)
	fmt.Println("installed", installed.Name, installed.Version, installed.Written)

	removed, err := vnkit.Uninstall(ctx, gameDir, vnkit.UninstallOptions{})
	exitOn(err)
	fmt.Println("restored", removed.Restored)

	// Output:
	// found 9 lines
	// installed french 1.0 [dr1_data_us.wad]
	// restored [dr1_data_us.wad]
}

func ExampleOpenGame() {
	ctx := context.Background()
	work := folderWithGame()
	defer os.RemoveAll(work)

	game, err := vnkit.OpenGame(ctx, filepath.Join(work, "game"), vnkit.GameOptions{})
	exitOn(err)
	defer game.Close()

	lines, err := game.Lines(ctx)
	exitOn(err)
	for _, line := range lines {
		if line.Kind == "choice" {
			fmt.Printf("%q\n", line.Source)
		}
	}

	// Output:
	// "Look\n"
	// "Leave\n"
}

func ExampleProblems() {
	_, err := vnkit.OpenProject(context.Background(), os.TempDir(), vnkit.ProjectOptions{})
	for _, problem := range vnkit.Problems(err) {
		fmt.Println(problem.Severity, problem.Remedy)
	}

	// Output: error project
}

// folderWithGame returns a new folder that has a small game in "game".
func folderWithGame() string {
	work, err := os.MkdirTemp("", "vnkit-example")
	exitOn(err)
	exitOn(sample.Danganronpa().Write(filepath.Join(work, "game")))
	return work
}

func exitOn(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
