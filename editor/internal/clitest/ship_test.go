package clitest

import (
	"archive/zip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPlayAndShipSayWhatIsWrong(t *testing.T) {
	u := newUser(t)
	u.run(0, "", "new", "game")
	u.run(0, "", "bake", "game", "-o", "game.zip")
	u.run(0, "", "export", "game", "-o", "model.glb")
	if err := os.WriteFile(filepath.Join(u.dir, "game/broken.scene.yaml"), []byte("diorama: 1\nentities: ["), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		status     int
		line, want string
	}{
		{1, "play game", "no display"},
		{1, "play game.zip", "no display"},
		{1, "play nowhere", "nowhere"},
		{1, "play model.glb", "not a scene"},
		{1, "play game/broken.scene.yaml", "broken.scene.yaml:2:"},
		{1, "play game.zip --scene other.scene.yaml", "other.scene.yaml"},
		{2, "play game --frames 0", "at least 1"},
		{2, "play game --screenshot a.bmp", ".png"},
		{2, "play game --size big", "such as 1280x720"},
		{2, "play game --quality best", "ultra"},
		{1, "ship nowhere -o out", "nowhere"},
		{1, "ship game -o .", "in the way"},
		{1, "ship game -o out --name a/b", "--name"},
		{1, "ship game -o out", "broken.scene.yaml:2:"},
	} {
		if _, said := u.run(c.status, "", strings.Fields(c.line)...); !strings.Contains(said, c.want) {
			t.Errorf("%s says %q, want %q", c.line, said, c.want)
		}
	}
	if _, err := os.Stat(filepath.Join(u.dir, "out")); err == nil {
		t.Error("a failed ship left its folder")
	}
}

func TestShipTakesAnotherProgramAndFirstScene(t *testing.T) {
	u := newUser(t)
	u.run(0, "", "new", "game")
	u.run(0, "save game/two.scene.yaml\n", "run", "game")
	if err := os.WriteFile(filepath.Join(u.dir, "other.exe"), []byte("MZ"), 0o644); err != nil {
		t.Fatal(err)
	}
	u.run(0, "", "ship", "game/two.scene.yaml", "-o", "out", "--program", "other.exe", "--name", "Keep")
	archive, err := zip.OpenReader(filepath.Join(u.dir, "out/game.zip"))
	if err != nil {
		t.Fatal(err)
	}
	program, err := os.ReadFile(filepath.Join(u.dir, "out/Keep.exe"))
	if err = errors.Join(err, archive.Close()); err != nil || string(program) != "MZ" || archive.Comment != `{"diorama_game":1,"title":"Keep","scene":"two.scene.yaml"}` {
		t.Errorf("the program is %q and the comment %s: %v", program, archive.Comment, err)
	}
}

func TestNewAddsAGoProgram(t *testing.T) {
	u := newUser(t)
	checkout, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	u.run(0, "", "new", "My Game", "--go", "--source", checkout)
	if _, problems := u.run(0, "", "check", "My Game"); strings.Contains(problems, "spin") {
		t.Errorf("check says %s", problems)
	}
	if answers, _ := u.run(0, "select Cube\nget spin.speed\n", "run", "My Game"); !strings.Contains(answers, "45") {
		t.Errorf("the cube does not spin: %s", answers)
	}
	module, err := os.ReadFile(filepath.Join(u.dir, "My Game/go.mod"))
	if err != nil || !strings.HasPrefix(string(module), "module example.com/my-game\n") || !strings.Contains(string(module), "replace github.com/diorama-editor/diorama => ") {
		t.Errorf("go.mod is %s, %v", module, err)
	}
	if _, said := u.run(1, "", "new", "My Game", "--go"); !strings.Contains(said, "already exists") {
		t.Errorf("a second program gives %q", said)
	}
	u.run(0, "", "new", "older")
	if _, said := u.run(0, "", "new", "older", "--go"); !strings.Contains(said, "go run .") {
		t.Errorf("adding a program to a project says %q", said)
	}
}
