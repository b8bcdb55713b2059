package project

import "github.com/vnkit/vnkit/internal/base/names"

// An Input is a file or folder from which a patch is made. It need not exist.
type Input struct {
	Path string
	// Extension, if set, is that of the only files in the folder that count.
	Extension string
	// Written says that a build may write the file itself.
	Written bool
}

// InputsOf lists what the patch of a language is made from, besides the game. It
// takes no lock. Of a project whose settings are at fault, it lists what it can.
func InputsOf(dir, language string) []Input {
	p := &Project{Dir: dir}
	_ = p.readConfig() // A build tells of the fault.

	inputs := []Input{{Path: p.ConfigFile()}}
	tags, _ := p.Tags(language)
	for _, tag := range tags {
		inputs = append(inputs, Input{Path: p.Path(textDir(tag)), Extension: ".po"})

		picture, notes := p.PatchFiles(tag)
		for _, name := range append(p.SettingsFiles(tag), AssetsDir(tag), AssetsDir(Shared), InstallerName(tag), picture, notes) {
			isBuiltInProfile := name == p.Config.Game && names.Extension(name) != ".toml"
			if name != "" && !isBuiltInProfile {
				inputs = append(inputs, Input{Path: p.Path(name), Written: name == LettersName(tag)})
			}
		}
	}
	return inputs
}
