package nexas

import "github.com/vnkit/vnkit/internal/engine"

var leftovers = []engine.Leftover{
	{Extensions: scriptFormat.Extensions, Parsed: true, Reason: "the names of variables and files, which the code goes by"},
	{Extensions: tableFormat.Extensions, Parsed: true, Reason: "the names of files and fonts, which the game looks up"},
	{Extensions: []string{".mek"}, Parsed: true, Reason: "labels for the computer player's behaviour, which seem meant for the makers' editor"},
	{Extensions: []string{".grp"}, Reason: "lists whose labels seem meant for the makers' editor; some games keep pictures in such files"},
	{Extensions: []string{".waz", ".spm"}, Reason: "the labels of moves and animations, which seem meant for the makers' editor"},
}
