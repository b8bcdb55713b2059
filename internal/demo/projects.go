package demo

import (
	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/demo/sample"
)

// projects takes each game from its folder to a checked build.
func (t *tour) projects() {
	t.heading("A project: Danganronpa into French, through a workbook")
	t.startProject("danganronpa", "fr")
	t.run("export -C @projects/danganronpa -o @sheets/fr.xlsx")
	t.translate("sheets/fr.xlsx", danganronpaFrench)
	t.run("import -C @projects/danganronpa @sheets/fr.xlsx")

	t.say("(the game's font has no è, so the project names a font to draw it from)")
	t.write("projects/danganronpa/Go-Regular.ttf", string(goregular.TTF))
	t.edit("projects/danganronpa/vnkit.toml", `# font = "DejaVuSans.ttf"`, `font = "Go-Regular.ttf"`)

	t.run("image export @games/danganronpa/dr1_data_us.wad -o @pictures")
	t.recolour("pictures/"+sample.TexturePath, "projects/danganronpa/assets/fr/dr1_data_us.wad/"+sample.TexturePath)
	t.run("preview -C @projects/danganronpa e01_001_000.lin#2 -o @preview.png")
	t.finishProject("danganronpa", "")

	t.heading("A project: Baldr Force into English, in PO files")
	t.startProject("force", "en")
	t.run("build -C @projects/force --pseudo -o @builds/force")
	t.translate("projects/force/text/en/launch.bin.po", forceEnglish)
	t.translate("projects/force/text/en/landing.bin.po", forceEnglish)
	t.translate("projects/force/text/en/storm.bin.po", forceEnglish)
	t.edit("projects/force/vnkit.toml", "grow = false", "grow = true")
	t.finishProject("force", "")

	t.heading("A project: a later NeXAS game into English, as an override")
	t.startProject("nexas", "en")
	t.run("export -C @projects/nexas -o @sheets/en.csv")
	t.translate("sheets/en.csv", nexasEnglish)
	t.run("import -C @projects/nexas @sheets/en.csv")
	t.say("(the game gets an update, which adds a line and changes another)")
	t.do(func() error { return sample.NeXASUpdate().Write(t.path("games/nexas")) })
	t.run("sync -C @projects/nexas")
	t.finishProject("nexas", "--override")
}

func (t *tour) startProject(game, language string) {
	t.run("init @games/" + game + " @projects/" + game + " --lang " + language)
}

func (t *tour) finishProject(game, buildFlags string) {
	t.run("status -C @projects/" + game + " --summary")
	t.run("check -C @projects/" + game)
	t.run("build -C @projects/" + game + " -o @builds/" + game + " " + buildFlags)
	t.run("grep . @builds/" + game)
}
