package start

import "golang.org/x/sys/windows"

// drives touches none of them, since one on a network may take long to answer.
func drives() (found []Folder) {
	present, _ := windows.GetLogicalDrives() // If that fails, a drive can still be typed.
	for letter := 'A'; letter <= 'Z'; letter++ {
		if present&(1<<(letter-'A')) != 0 {
			found = append(found, Folder{Name: string(letter) + ":", Path: string(letter) + `:\`})
		}
	}
	return found
}
