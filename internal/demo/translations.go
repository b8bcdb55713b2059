package demo

var forceEnglish = map[string]string{
	"格納庫の扉が、ゆっくりと開いていく。":                 "The hangar doors slide slowly open.",
	"@v900001@f1Z0001「こちら三号機、いつでも出られます」": `@v900001@f1Z0001"Unit Three, ready to launch."`,
	"@v900002「了解。@r進路@しんろ@は北、風に気をつけて」":   `@v900002"Roger. Head north, and mind the wind."`,
	"@v900003「ただいま戻りました」":                `@v900003"I'm back."`,
	"前方に嵐。":  "A storm is gathering straight ahead.",
	"引き返す":   "Turn back",
	"このまま進む": "Fly on",
	"「戻ります」": `"Returning to base."`,
}

var danganronpaFrench = map[string]string{
	"The library is colder than it was\nthis morning.\n": "Il fait plus froid dans cette salle de lecture que ce matin, et la lampe est éteinte.",
	"Someone has moved the <CLT 3>brass key<CLT>.\n":     "Quelqu'un a déplacé la <CLT 3>clé en laiton<CLT>.",
	"<CLT 4>I should look behind the clock.\n<CLT>":      "<CLT 4>Je devrais regarder derrière l'horloge.<CLT>",
	"Look\n":                              "Regarder",
	"Leave\n":                             "Partir",
	"Press %CTRL_MAP% to open the map.\n": "Appuyez sur %CTRL_MAP% pour ouvrir la carte.",
	"Brass Key":                           "Clé en laiton",
	"Pocket Watch":                        "Montre à gousset",
}

var nexasEnglish = map[string]string{
	"ミナ":         "Mina",
	"ロク":         "Roku",
	"霧の港に、朝が来た。": "Morning came to the harbour, though the fog was so thick that nobody there could have sworn to it.",
	"@v00010001「@r灯台@とうだい@の明かりが消えてる！」": `@v00010001"The lighthouse has gone dark!"`,
	"@v00020001「見に行こう。@nまだ間に合う」":       `@v00020001"Let's go and see.@nThere's still time."`,
	"階段をのぼる":       "Climb the stairs",
	"港で待つ":         "Wait in the harbour",
	"「うん」":         `"All right."`,
	"「油が切れていただけだ」": `"It had only run out of oil."`,
	"古いランプ":        "Old Lamp",
	"油の缶":          "Oil Can",
}
