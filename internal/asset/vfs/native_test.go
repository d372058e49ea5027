package vfs

import (
	"path"
	"testing"
)

func TestWindowsPathsSurviveBeingCleanedAndJoined(t *testing.T) {
	for written, want := range map[string]string{
		`c:\Games\fox.glb`:              "C:/Games/fox.glb",
		`\\?\C:\Games\..\fox.glb`:       "C:/fox.glb",
		`C:\`:                           "C:/",
		`\\server\share\art\fox.glb`:    "//server/share/art/fox.glb",
		`//server/share/fox.glb`:        "//server/share/fox.glb",
		`\\?\UNC\server\share\fox.glb`:  "//server/share/fox.glb",
		`/home/artist/textures/fur.png`: "/home/artist/textures/fur.png",
	} {
		name := slash(written, true)
		if got := native(path.Join(slash(name, true), "x", ".."), true); got != want || !IsAbs(name) {
			t.Errorf("%s became %s and then %s, want %s", written, name, got, want)
		}
	}
	if got := native(slash("//UNC/a", false), false); got != "/UNC/a" {
		t.Errorf("elsewhere two slashes gave %s", got)
	}
}

func TestANameTakesTheCaseOfTheDisk(t *testing.T) {
	for _, c := range [][3]string{
		{"C:/Game/Models/Fox.glb", "models/FOX.glb", "Models/Fox.glb"},
		{"D:/Shared/Fox.glb", "linked/fox.glb", "linked/Fox.glb"},
		{"", "models/fox.glb", "models/fox.glb"},
	} {
		if got := withCaseOf(c[0], c[1]); got != c[2] {
			t.Errorf("%s at %s is spelled %s, want %s", c[1], c[0], got, c[2])
		}
	}
}
