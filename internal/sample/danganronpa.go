package sample

// Danganronpa returns a small game in the formats of Danganronpa 1.
func Danganronpa() Game {
	return Game{"dr1_data_us.wad": WAD(Files{
		"Dr1/data/us/credits.txt": []byte("A small game, made for the vnkit demo.\n"),
	})}
}
