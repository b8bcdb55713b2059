package demo

// modding changes single archives, with no project.
func (t *tour) modding() {
	t.heading("Change a file in a WAD")
	t.run("ls @games/danganronpa/dr1_data_us.wad -l")
	t.write("mod/files/Dr1/data/us/credits.txt", "Changed by a mod.\n")
	t.run("update @games/danganronpa/dr1_data_us.wad @mod/files -o @mod/dr1_data_us.wad")
	t.run("cat @mod/dr1_data_us.wad Dr1/data/us/credits.txt")

	t.heading("Translate the scripts in a Baldr Force PAC")
	t.run("info @games/force/Script.pac")
	t.run("text export @games/force/Script.pac -o @mod/force.po --lang en")
	t.translate("mod/force.po", forceEnglish)
	t.say("(a line before the choice is longer than its source, so the jumps must move)")
	t.run("analyze @games/force/Script.pac")
	t.run("text import @games/force/Script.pac @mod/force.po -o @mod/Script.pac --grow")
	t.run("diff @games/force/Script.pac @mod/Script.pac")
	t.run("verify @mod/Script.pac @mod/dr1_data_us.wad")
	t.run("text export @mod/Script.pac -o @mod/result.json")
	t.show("mod/result.json")

	t.heading("Search a WAD, and read a script's logic")
	t.run("grep -i key @games/danganronpa/dr1_data_us.wad")
	t.run("disasm @games/nexas/Script.pac/harbour.bin")
}
