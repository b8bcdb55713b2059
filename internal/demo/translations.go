package demo

var forceEnglish = map[string]string{
	"格納庫の扉が、ゆっくりと開いていく。":                 "The hangar doors slide slowly open.",
	"@v900001@f1Z0001「こちら三号機、いつでも出られます」": `@v900001@f1Z0001"Unit Three, ready to launch."`,
	"@v900002「了解。@r進路@しんろ@は北、風に気をつけて」":   `@v900002"Roger. Head north, and mind the wind."`,
	"@v900003「ただいま戻りました」":                `@v900003"I'm back."`,
}
